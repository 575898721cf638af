#include "rules/table.h"

#include "base/suggest.h"

const char *const st_severity_names[3] = {"off", "warning", "error"};

const st_rule st_rules[ST_RULE_COUNT] = {
#define RULE(constant, name, severity, ...) {FAMILY, name, ST_##severity, __VA_ARGS__},
#include "rules/table.def"
};

static const char *const fixes[ST_RULE_COUNT] = {
#define FIX(constant, text) [ST_##constant] = text,
#include "rules/fixes.def"
};

const char *st_rule_fix(const st_rule *rule) {
    return fixes[rule - st_rules];
}

const st_rule *st_rule_named(const char *name) {
    for (size_t i = 0; i < ST_RULE_COUNT; i++)
        if (st_equal(st_rules[i].name, name))
            return &st_rules[i];
    return NULL;
}

bool st_is_custom_rule(const char *name) {
    const char *slash = strchr(name, '/');
    return slash && slash > name && slash[1] &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_/")];
}

void st_require_rule(st_arena *arena, const char *name, const char *where) {
    if (st_rule_named(name) || st_is_custom_rule(name))
        return;
    st_strings names = {0};
    for (size_t i = 0; i < ST_RULE_COUNT; i++)
        ST_PUSH(arena, names, st_rules[i].name);
    st_fail("%sthere is no rule \"%s\"; %s", where, name,
            st_nearest(name, &names) ? st_suggestion(arena, name, &names)
                                     : st_words("`stvalidate explain` lists them"));
}
