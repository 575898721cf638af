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

static bool is_within_cap(st_check *check, const st_rule *rule) {
    size_t most =
        check->options->most_findings ? check->options->most_findings : DEFAULT_MOST_FINDINGS;
    size_t *count = st_map_get(&check->counts, st_span_of(rule->name));
    if (!count) {
        st_span name = st_span_of(st_copy_string(check->scratch, rule->name));
        count = *st_map_slot(check->scratch, &check->counts, name) = ST_NEW(check->scratch, size_t);
    }
    return ++*count <= most;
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

st_finding *st_flag_rule(st_check *check, const st_rule *rule, st_at at, const char *message) {
    st_severity severity =
        st_config_severity(check->config, check->momentary, rule, at.file, at.node);
    if (severity == ST_OFF || st_strings_have(&check->options->ignored_rules, rule->name))
        return NULL;
    uint64_t cause = st_hash(st_span_of(at.cause ? at.cause : message),
                             st_hash(st_span_of(rule->name), st_hash(st_span_of(at.file), 0)));
    st_span key = {(const char *)&cause, sizeof cause};
    void *earlier = st_map_get(&check->causes, key);
    if (earlier) {
        if (earlier != check)
            add_repeat(check, earlier, at);
        return NULL;
    }
    ++*(severity == ST_ERROR ? &check->report.errors : &check->report.warnings);
    st_finding *finding =
        is_within_cap(check, rule) ? new_finding(check, rule, severity, at, message) : NULL;
    check->report.omitted += !finding;
    // The check itself marks a cause that was counted but not kept.
    key.data = st_copy(check->scratch, key);
    *st_map_slot(check->scratch, &check->causes, key) = finding ? (void *)finding : check;
    return finding;
}

st_finding *st_flag(st_check *check, st_rule_id rule, st_at at, const char *format, ...) {
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return st_flag_rule(check, &st_rules[rule], at, message);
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
