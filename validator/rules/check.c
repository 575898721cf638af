#include "rules/check.h"

#include "base/suggest.h"
#include "base/unicode.h"

enum { DEFAULT_MOST_FINDINGS = 20, MOST_OCCURRENCES = 100 };

st_at st_at_node(const st_level *level, const st_node *node) {
    return (st_at){level->scene->document.path, node->place, node->name[0] ? node->name : NULL,
                   .position = &node->transform.position};
}

st_at st_at_content(const st_level *level, const st_node *node) {
    st_at at = st_at_node(level, node);
    at.place = node->content_place;
    return at;
}

st_at st_at_scene(const st_level *level) {
    return (st_at){level->scene->document.path, .place = level->scene->nodes_place};
}

static const char *printable(st_check *check, const char *text) {
    return st_printable(check->arena, st_span_of(text));
}

static void add_repeat(st_check *check, st_finding *finding, st_at at) {
    if (finding->repeats++ < MOST_OCCURRENCES)
        ST_PUSH(check->arena, finding->others,
                (st_occurrence){at.place, st_copy_string(check->arena, at.node),
                                at.position ? *at.position : finding->position});
}

// What one rule has found in one file.
typedef struct {
    st_map causes; // to the finding, or to the tally itself for one that was counted but not kept
    size_t count;
} tally;

// As st_map_record, for a key that does not last.
static void *record_for(st_check *check, st_map *map, const char *key, size_t size) {
    void *record = st_map_get(map, st_span_of(key));
    return record ? record
                  : st_map_record(check->scratch, map,
                                  st_span_of(st_copy_string(check->scratch, key)), size);
}

static tally *tally_of(st_check *check, const char *file, const st_rule *rule) {
    st_map *by_rule = record_for(check, &check->tallies, file, sizeof *by_rule);
    return record_for(check, by_rule, rule->name, sizeof(tally));
}

static size_t most_findings(const st_check *check) {
    return check->options->most_findings ? check->options->most_findings : DEFAULT_MOST_FINDINGS;
}

static st_finding *new_finding(st_check *check, const st_rule *rule, st_severity severity, st_at at,
                               const char *message) {
    st_arena *arena = check->arena;
    st_finding *finding = ST_NEW(arena, st_finding);
    *finding = (st_finding){.rule = st_copy_string(arena, rule->name),
                            .severity = severity,
                            .file = st_copy_string(arena, at.file),
                            .place = at.place,
                            .node = st_copy_string(arena, at.node),
                            .message = printable(check, message),
                            // What the game does is beside the point for another loader.
                            .effect = check->options->is_ogre_dialect ? NULL : rule->effect,
                            .help = rule->mend,
                            .has_position = at.position != NULL,
                            .position = at.position ? *at.position : glms_vec3_zero()};
    ST_PUSH(arena, check->report.findings, finding);
    return finding;
}

static bool is_old(st_check *check, const st_rule *rule, st_severity severity, st_at at,
                   const char *message) {
    if (!check->is_of_before && !check->baseline)
        return false;
    const char *identity =
        st_finding_identity(check->momentary, rule->name, severity, at.file, at.node, message);
    size_t allowed = check->is_of_before ? SIZE_MAX : st_baseline_count(check->baseline, identity);
    st_arena *arena = check->is_of_before ? check->arena : check->scratch;
    bool is_known = allowed && st_baseline_add(arena, &check->met, identity, 1) <= allowed;
    st_arena_clear(check->momentary);
    check->left_out += is_known;
    return is_known;
}

st_finding *st_flag_rule(st_check *check, const st_rule *rule, st_at at, const char *message) {
    st_severity severity =
        st_config_severity(check->config, check->momentary, rule, at.file, at.node);
    if (severity == ST_OFF || st_strings_have(&check->options->ignored_rules, rule->name) ||
        is_old(check, rule, severity, at, message))
        return NULL;
    tally *found = tally_of(check, at.file, rule);
    st_span cause = st_span_of(at.cause ? at.cause : message);
    void *earlier = st_map_get(&found->causes, cause);
    if (earlier) {
        if (earlier != found)
            add_repeat(check, earlier, at);
        return NULL;
    }
    ++*(severity == ST_ERROR ? &check->report.errors : &check->report.warnings);
    st_finding *finding = ++found->count <= most_findings(check)
                              ? new_finding(check, rule, severity, at, message)
                              : NULL;
    check->report.omitted += !finding;
    cause.data = st_copy(check->scratch, cause);
    *st_map_slot(check->scratch, &found->causes, cause) = finding ? (void *)finding : found;
    return finding;
}

// The format is split, and not the text, which holds users' names.
st_finding *st_flag(st_check *check, st_rule_id rule, st_at at, const char *format, ...) {
    char message[4096], own_format[1024];
    const char *mend = strchr(format, ST_MEND[0]);
    snprintf(own_format, sizeof own_format, "%.*s", (int)strcspn(format, ST_MEND), format);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(message, sizeof message, own_format, arguments);
    va_end(arguments);
    st_finding *finding = st_flag_rule(check, &st_rules[rule], at, message);
    if (finding && mend) {
        va_start(arguments, format);
        const char *both = st_vformat(check->scratch, format, arguments);
        va_end(arguments);
        finding->help = printable(check, both + length + strlen(ST_MEND));
    }
    return finding;
}

void st_help(st_check *check, st_finding *finding, const char *format, ...) {
    if (!finding)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *help = st_vformat(check->scratch, format, arguments);
    va_end(arguments);
    finding->help = printable(check, help);
}

const char *st_help_nearest(st_check *check, st_finding *finding, const char *typed,
                            const st_strings *candidates) {
    const char *meant = finding ? st_nearest(typed, candidates) : NULL;
    if (meant)
        st_help(check, finding, "did you mean \"%s\"?", meant);
    return st_copy_string(check->arena, meant);
}

void st_check_also(st_check *check, st_task_kind kind, const char *subject) {
    ST_PUSH(check->arena, check->further, (st_task){kind, st_copy_string(check->arena, subject)});
}

bool st_is_playable(const st_check *check, const st_level *level) {
    return !level->id || !st_config_is_backdrop(check->config, level->id);
}

const char *st_finding_mended_name(st_arena *arena, const st_finding *finding, const char *name) {
    if (!finding->meant_subject)
        return finding->meant_name;
    st_name parsed = st_name_parse(name);
    parsed.subject = st_span_of(finding->meant_subject);
    return st_name_write(arena, parsed);
}
