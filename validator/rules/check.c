#include "rules/check.h"

#include "base/unicode.h"

enum { DEFAULT_MOST_FINDINGS = 20, MOST_OCCURRENCES = 100 };

st_at st_at_node(const st_level *level, const st_node *node) {
    return (st_at){.file = level->scene->document.path,
                   .place = node->place,
                   .node = node->name[0] ? node->name : NULL,
                   .position = &node->transform.position};
}

st_at st_at_content(const st_level *level, const st_node *node) {
    st_at at = st_at_node(level, node);
    at.place = node->content_place;
    return at;
}

st_at st_at_scene(const st_level *level) {
    return (st_at){.file = level->scene->document.path, .place = level->scene->nodes_place};
}

st_at st_at_misnamed(const st_level *level, const st_node *node, const char *name) {
    return st_meaning(
        st_written_as(st_at_content(level, node), ST_CORRECT_NAME, node->content_name), name);
}

st_at st_at_wrong_subject(st_check *check, const st_level *level, const st_node *node,
                          const char *subject) {
    if (!subject)
        return st_at_content(level, node);
    const char *name = node->content_name;
    st_span old = st_name_parse(name).subject;
    return st_at_misnamed(level, node,
                          st_format(check->scratch, "%.*s%s%s", (int)(old.data - name), name,
                                    subject, old.data + old.size));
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
    st_map causes; // to an st_cause
    size_t count;
} tally;

static tally *tally_of(st_check *check, const char *file, const st_rule *rule) {
    st_map *by_rule =
        st_map_ensure(check->scratch, &check->tallies, st_span_of(file), sizeof *by_rule);
    return st_map_ensure(check->scratch, by_rule, st_span_of(rule->name), sizeof(tally));
}

static size_t most_findings(const st_check *check) {
    return check->options->most_findings ? check->options->most_findings : DEFAULT_MOST_FINDINGS;
}

static st_finding *new_finding(st_check *check, const st_rule *rule, st_severity severity, st_at at,
                               const char *message) {
    st_arena *arena = check->arena;
    st_finding *finding = ST_MAKE(
        arena, st_finding, .rule = st_copy_string(arena, rule->name), .severity = severity,
        .file = st_copy_string(arena, at.file), .place = at.place,
        .node = st_copy_string(arena, at.node), .message = printable(check, message),
        // What the game does is beside the point for another loader.
        .effect = check->options->dialect == ST_OGRE_DIALECT || !rule->effect
                      ? NULL
                      : st_words(rule->effect),
        .help = rule->mend ? st_words(rule->mend) : NULL, .has_position = at.position != NULL,
        .position = at.position ? *at.position : glms_vec3_zero());
    ST_PUSH(arena, check->report.findings, finding);
    return finding;
}

// Messages point at other places as "line 12" or "file:12".
static bool ends_before_a_line_number(const st_text *text) {
    static const char word[] = "line ";
    const char *end = text->data + text->size;
    return end[-1] == ':' || (text->size >= strlen(word) && st_equal(end - strlen(word), word));
}

// What stays the same of a finding when lines are added above it.
static const char *identity_of(st_arena *arena, const st_rule *rule, st_severity severity, st_at at,
                               const char *message) {
    st_text identity = {.arena = arena};
    const char *node = at.node ? at.node : "";
    st_text_format(&identity, "%s %d %zu %s %zu %s ", rule->name, severity, strlen(at.file),
                   at.file, strlen(node), node);
    for (bool is_quoted = false; *message; message++) {
        is_quoted ^= *message == '"';
        if (is_quoted || !st_all_digits((st_span){message, 1}) ||
            !ends_before_a_line_number(&identity))
            st_text_bytes(&identity, message, 1);
    }
    return identity.data;
}

static bool is_old(st_check *check, const st_rule *rule, st_severity severity, st_at at,
                   const char *message) {
    if (!check->is_of_before && !check->baseline)
        return false;
    const char *identity = identity_of(check->momentary, rule, severity, at, message);
    bool is_known = check->is_of_before;
    if (is_known) {
        ST_PUSH(check->arena, check->identities, st_copy_string(check->arena, identity));
    } else {
        const size_t *allowed = st_map_get(check->baseline, st_span_of(identity));
        size_t *met = st_map_ensure(check->scratch, &check->met, st_span_of(identity), sizeof *met);
        is_known = allowed && ++*met <= *allowed;
    }
    st_arena_clear(check->momentary);
    return is_known;
}

static st_severity severity_at(st_check *check, const st_rule *rule, st_at at) {
    return st_strings_have(&check->options->ignored_rules, rule->name)
               ? ST_OFF
               : st_config_severity(check->config, check->momentary, rule, at.file, at.node);
}

static void propose(st_check *check, st_cause *cause, st_at at) {
    st_arena *arena = check->arena;
    if (!at.correction.kind || !at.correction.meant)
        return;
    const char *last = check->report.proposals.count ? ST_LAST(check->report.proposals)->file : "";
    ST_PUSH(arena, check->report.proposals,
            (st_proposal){{at.correction.kind, st_copy_string(arena, at.correction.written),
                           st_copy_string(arena, at.correction.meant)},
                          st_equal(last, at.file) ? last : st_copy_string(arena, at.file),
                          at.place,
                          cause,
                          check->project});
    if (cause->finding)
        cause->finding->has_correction = true;
}

void st_also_correct(st_check *check, st_rule_id rule, st_at at) {
    if (check->last_cause && severity_at(check, &st_rules[rule], at) != ST_OFF)
        propose(check, check->last_cause, at);
}

static st_cause *new_cause(st_check *check, const st_rule *rule, st_severity severity, st_at at,
                           const char *message, bool is_shown) {
    ++*(severity == ST_ERROR ? &check->report.errors : &check->report.warnings);
    check->report.omitted += !is_shown;
    return ST_MAKE(check->arena, st_cause, .rule = rule->name, .severity = severity,
                   .finding = is_shown ? new_finding(check, rule, severity, at, message) : NULL);
}

st_finding *st_flag_rule(st_check *check, const st_rule *rule, st_at at, const char *message) {
    st_severity severity = severity_at(check, rule, at);
    check->last_cause = NULL;
    if (severity == ST_OFF || is_old(check, rule, severity, at, message))
        return NULL;
    tally *found = tally_of(check, at.file, rule);
    st_span key = st_span_of(at.cause ? at.cause : message);
    st_cause *cause = st_map_get(&found->causes, key);
    bool is_repeat = cause != NULL;
    if (!is_repeat) {
        cause =
            new_cause(check, rule, severity, at, message, ++found->count <= most_findings(check));
        key.data = st_copy(check->scratch, key);
        *st_map_slot(check->scratch, &found->causes, key) = cause;
    } else if (cause->finding) {
        add_repeat(check, cause->finding, at);
    }
    check->last_cause = cause;
    propose(check, cause, at);
    return is_repeat ? NULL : cause->finding;
}

// The format is split, and not the text, which holds users' names.
st_finding *st_flag(st_check *check, st_rule_id rule, st_at at, const char *format, ...) {
    char message[4096], own_format[1024];
    format = st_words(format);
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
    const char *help = st_vformat(check->scratch, st_words(format), arguments);
    va_end(arguments);
    finding->help = printable(check, help);
}

const char *st_help_nearest(st_check *check, st_finding *finding, const char *typed,
                            const st_dictionary *known) {
    const char *meant = finding ? st_look_up_nearest(typed, known) : NULL;
    if (meant)
        st_help(check, finding, "did you mean \"%s\"?", meant);
    return st_copy_string(check->arena, meant);
}

const char *st_line_note(st_check *check, uint32_t line) {
    return check->options->hides_lines ? "" : st_format(check->scratch, " (line %u)", line);
}

void st_check_also(st_check *check, st_checker *checker, const char *subject) {
    ST_PUSH(check->arena, check->further,
            (st_task){checker, st_copy_string(check->arena, subject)});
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
