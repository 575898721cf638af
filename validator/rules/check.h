// What a rule has to work with: one file's check, which takes findings and goes on.
#pragma once

#include "base/suggest.h"
#include "level/level.h"
#include "rules/config.h"
#include "rules/finding.h"

typedef struct st_check st_check;
typedef void st_checker(st_check *check, const char *subject);

// A file, or a part of the media folder, that is checked once however many levels use it.
typedef struct {
    st_checker *checker;
    const char *subject; // a path; for a material or particle template, its name
} st_task;

typedef struct {
    st_strings ignored_rules;
    const char *media; // NULL to find it from each file
    st_dialect dialect;
    bool hides_lines;     // for one who sees the scene's objects, and not its file
    size_t most_findings; // of one rule in one file; 0 for the default
    // Called on each readable scene after our rules. Files are then checked one at a time.
    void (*extra_rules)(void *context, st_check *check, const st_level *level);
    void *extra_context;
} st_check_options;

struct st_check {
    st_arena *arena;   // lasts as long as the report
    st_arena *scratch; // lasts for this check
    st_arena *momentary;
    st_xml *xml;
    bool has_spare_core;
    st_project *project;
    const st_config *config;
    const st_check_options *options;
    st_report report;
    ST_LIST(st_task) further;
    st_map tallies; // by file, then by rule
    // A check of the files before a change only lists its findings' identities. One with a baseline
    // leaves out as many findings of each identity as that has.
    bool is_of_before;
    st_strings identities;
    const st_map *baseline;           // a size_t for each identity
    st_map met;                       // the same, of this check so far
    st_cause *last_cause;             // of the latest st_flag, or NULL if that was left out
    const st_dictionary *enemy_kinds; // NULL until st_known_enemy_kinds is asked
};

// Where a finding is. `cause` groups repeats; by default the message does.
typedef struct {
    const char *file;
    st_place place;
    const char *node;
    const char *cause;
    const vec3s *position;
    st_correction correction;
} st_at;

st_at st_at_node(const st_level *level, const st_node *node);
st_at st_at_content(const st_level *level, const st_node *node);
// For what the scene as a whole lacks.
st_at st_at_scene(const st_level *level);

static inline st_at st_for_cause(st_at at, const char *cause) {
    at.cause = cause;
    return at;
}

// Says how a name is written here, for a rule that may find out what was meant.
static inline st_at st_written_as(st_at at, st_correction_kind kind, const char *written) {
    at.correction = (st_correction){kind, written, NULL};
    return at;
}

// Has --fix write `meant` here, unless it is NULL.
static inline st_at st_meaning(st_at at, const char *meant) {
    at.correction.meant = meant;
    return at;
}

// At an entity, which --fix is to rename unless the last argument is NULL.
st_at st_at_misnamed(const st_level *level, const st_node *node, const char *name);
st_at st_at_wrong_subject(st_check *check, const st_level *level, const st_node *node,
                          const char *subject);

// In st_flag's format, this ends the message and starts advice that replaces the rule's own.
#define ST_MEND "\f"

// Returns the finding, or NULL if it is ignored, a repeat or past the cap.
st_finding *st_flag(st_check *check, st_rule_id rule, st_at at, const char *format, ...)
    ST_PRINTF(4, 5);
st_finding *st_flag_rule(st_check *check, const st_rule *rule, st_at at, const char *message);

// Adds a correction to the latest finding, for a place that it only counts.
void st_also_correct(st_check *check, st_rule_id rule, st_at at);

// Replaces the rule's general help. Does nothing to NULL.
void st_help(st_check *check, st_finding *finding, const char *format, ...) ST_PRINTF(3, 4);

// Replaces what the rule says that the game does, if it says anything. `effect` is a literal.
static inline void st_effect(st_finding *finding, const char *effect) {
    if (finding && finding->effect)
        finding->effect = st_words(effect);
}

// " (line 12)", to follow the name of something else that a message is about.
const char *st_line_note(st_check *check, uint32_t line);

// "did you mean", if `typed` is near one of the known words, which is then returned.
const char *st_help_nearest(st_check *check, st_finding *finding, const char *typed,
                            const st_dictionary *known);

void st_check_also(st_check *check, st_checker *checker, const char *subject);

// Whether a scene is a level to play, as opposed to a menu's backdrop.
bool st_is_playable(const st_check *check, const st_level *level);
