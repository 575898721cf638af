#include "cli/cli.h"

#include "base/number.h"
#include "base/suggest.h"

#define ALL_CHOICES (~0U)

// `choices` end with NULL, and only those whose bit is in `offered` count.
static int choose(st_arena *arena, st_given given, const char *const *choices, unsigned offered) {
    st_strings accepted = {0};
    for (int i = 0; choices[i]; i++) {
        if (!(offered & 1U << i))
            continue;
        if (st_equal(choices[i], given.value))
            return i;
        ST_PUSH(arena, accepted, choices[i]);
    }
    st_fail("--%s cannot be \"%s\"; %s", given.option, given.value,
            st_suggestion(arena, given.value, &accepted));
}

static float number_from(st_given given, float least) {
    float value;
    if (!st_parse_number(st_span_of(given.value), &value) || value < least || value > 1e9F)
        st_fail("--%s takes a number from %g up, written with a dot, not \"%s\"", given.option,
                least, given.value);
    return value;
}

static void take_format(st_invocation *call, st_given given) {
    static const char *const names[] = {"text", "json", "sarif", "github", "markdown", NULL};
    call->format = (st_output_format)choose(call->arena, given, names, call->command->formats);
}

static void take_ignored_rules(st_invocation *call, st_given given) {
    for (const char *at = given.value; *at; at += strspn(at, ", ")) {
        st_span name = {at, strcspn(at, ", ")};
        ST_PUSH(call->arena, call->check.ignored_rules, st_copy(call->arena, name));
        st_require_rule(call->arena, *ST_LAST(call->check.ignored_rules), "--ignore: ");
        at += name.size;
    }
}

static void take_media(st_invocation *call, st_given given) {
    if (st_os_kind(given.value) != ST_PATH_FOLDER)
        st_fail("--media: there is no folder %s", given.value);
    call->check.media = st_os_path(call->arena, given.value);
}

static void take_dialect(st_invocation *call, st_given given) {
    call->check.dialect = choose(call->arena, given, st_dialect_names, ALL_CHOICES);
}

static void take_most_findings(st_invocation *call, st_given given) {
    call->check.most_findings = (size_t)number_from(given, 1);
}

static void take_rule_file(st_invocation *call, st_given given) {
    st_require_path(given.value);
    ST_PUSH(call->arena, call->rule_files, st_os_path(call->arena, given.value));
}

static void take_shape(st_invocation *call, st_given given) {
    call->fit_method = (st_fit_method)choose(call->arena, given, st_fit_method_names, ALL_CHOICES);
}

static void take_body_name(st_invocation *call, st_given given) {
    call->body_name = given.value;
}

static void take_player(st_invocation *call, st_given given) {
    call->playtest.pilot = (st_pilot)choose(call->arena, given, st_pilot_names, ALL_CHOICES);
}

static void take_range(st_invocation *call, st_given given) {
    call->playtest.range = number_from(given, 0);
}

static void take_spell(st_invocation *call, st_given given) {
    call->playtest.spell = (st_spell_id)choose(call->arena, given, st_spell_names, ALL_CHOICES);
}

static void take_output(st_invocation *call, st_given given) {
    call->output = st_os_path(call->arena, given.value);
}

#define SETS(member) .flag = offsetof(st_invocation, member)

const st_option st_options[] = {
    {.name = "help", SETS(wants_help), .letter = 'h', .suits_any_command = true},
    {.name = "version", SETS(wants_version), .suits_any_command = true},
    {.name = "format", .take = take_format},
    {"strict", SETS(is_strict)},
    {"fix", SETS(fixes)},
    {"diff", SETS(shows_diff)},
    {.name = "ignore", .take = take_ignored_rules},
    {.name = "media", .take = take_media},
    {.name = "dialect", .take = take_dialect},
    {.name = "max-findings", .take = take_most_findings},
    {"staged", SETS(is_staged)},
    {.name = "rules", .take = take_rule_file},
    {.name = "shape", .take = take_shape},
    {.name = "name", .take = take_body_name},
    {"replace", SETS(replaces)},
    {.name = "player", .take = take_player},
    {.name = "range", .take = take_range},
    {.name = "spell", .take = take_spell},
    {.name = "output", .take = take_output, .letter = 'o'},
    {"animate", SETS(is_animated)},
    {"dry-run", SETS(is_dry_run)},
    {"remove", SETS(removes)},
    {"list", SETS(lists)},
    {"force", SETS(is_forced)},
    {0},
};
