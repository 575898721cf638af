#pragma once

#include "base/text.h"

typedef enum { ST_OFF, ST_WARNING, ST_ERROR } st_severity;

// As the config and the reports spell them.
extern const char *const st_severity_names[3];

typedef enum {
#define RULE(constant, ...) ST_##constant,
#include "rules/table.def"
#undef RULE
    ST_RULE_COUNT
} st_rule_id;

typedef struct {
    const char *family;
    const char *name;
    st_severity severity;
    const char *summary, *effect, *mend;
} st_rule;

extern const st_rule st_rules[ST_RULE_COUNT];

// What --fix does about a rule, or NULL if it never mends it.
const char *st_rule_fix(const st_rule *rule);

// NULL if there is none.
const st_rule *st_rule_named(const char *name);

// A team's own rules are called <team>/<rule>, so they never collide with ours.
bool st_is_custom_rule(const char *name);

// Fails with a suggestion unless this names a rule. `where` opens the message.
void st_require_rule(st_arena *arena, const char *name, const char *where);
