#include "base/number.h"
#include "base/suggest.h"
#include "cli/cli.h"

#include <getopt.h>

enum {
    TEXT_OR_JSON = 1 << ST_FORMAT_TEXT | 1 << ST_FORMAT_JSON,
    ANY_REPORT = TEXT_OR_JSON | 1 << ST_FORMAT_SARIF | 1 << ST_FORMAT_GITHUB,
};

// The first is the default.
static const st_command commands[] = {
    {"check", st_command_check, "fsimdxSr", ANY_REPORT},
    {"bodies", st_command_bodies, "mpnR", 0},
    {"playtest", st_command_playtest, "fmPgc", TEXT_OR_JSON},
    {"map", st_command_map, "moaiPgc", 0},
    {"hook", st_command_hook, "sir", 0},
    {"info", st_command_info, "m", 0},
    {"explain", st_command_explain, "f", 1 << ST_FORMAT_TEXT | 1 << ST_FORMAT_MARKDOWN},
};

static const struct option options[] = {
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {"format", required_argument, NULL, 'f'},
    {"strict", no_argument, NULL, 's'},
    {"ignore", required_argument, NULL, 'i'},
    {"media", required_argument, NULL, 'm'},
    {"dialect", required_argument, NULL, 'd'},
    {"max-findings", required_argument, NULL, 'x'},
    {"staged", no_argument, NULL, 'S'},
    {"rules", required_argument, NULL, 'r'},
    {"shape", required_argument, NULL, 'p'},
    {"name", required_argument, NULL, 'n'},
    {"replace", no_argument, NULL, 'R'},
    {"player", required_argument, NULL, 'P'},
    {"range", required_argument, NULL, 'g'},
    {"spell", required_argument, NULL, 'c'},
    {"output", required_argument, NULL, 'o'},
    {"animate", no_argument, NULL, 'a'},
    {0},
};

// `choices` end with NULL, and only those whose bit is in `offered` count.
static int choose(st_arena *arena, const char *option, const char *const *choices,
                  unsigned offered) {
    st_strings accepted = {0};
    for (int i = 0; choices[i]; i++) {
        if (!(offered & 1U << i))
            continue;
        if (st_equal(choices[i], optarg))
            return i;
        ST_PUSH(arena, accepted, choices[i]);
    }
    st_fail("--%s cannot be \"%s\"; %s", option, optarg, st_suggestion(arena, optarg, &accepted));
}

static float number_from(const char *option, float least) {
    float value;
    if (!st_parse_number(st_span_of(optarg), &value) || value < least || value > 1e9F)
        st_fail("--%s takes a number from %g up, written with a dot, not \"%s\"", option, least,
                optarg);
    return value;
}

static void add_ignored_rules(st_invocation *call) {
    for (const char *at = optarg; *at; at += strspn(at, ", ")) {
        st_span name = {at, strcspn(at, ", ")};
        ST_PUSH(call->arena, call->check.ignored_rules, st_copy(call->arena, name));
        st_require_rule(call->arena, *ST_LAST(call->check.ignored_rules), "--ignore: ");
        at += name.size;
    }
}

static void take_option(st_invocation *call, int letter, const char *name) {
    st_arena *arena = call->arena;
    switch (letter) {
    case 'f':
        call->format = (st_output_format)choose(
            arena, name, (const char *[]){"text", "json", "sarif", "github", "markdown", NULL},
            call->command->formats);
        break;
    case 's':
        call->is_strict = true;
        break;
    case 'i':
        add_ignored_rules(call);
        break;
    case 'm':
        if (st_os_kind(optarg) != ST_PATH_FOLDER)
            st_fail("--media: there is no folder %s", optarg);
        call->check.media = optarg;
        break;
    case 'd':
        call->check.is_ogre_dialect =
            choose(arena, name, (const char *[]){"sion-tower", "ogre", NULL}, ~0U);
        break;
    case 'S':
        call->is_staged = true;
        break;
    case 'r':
        st_require_path(optarg);
        ST_PUSH(arena, call->rule_files, optarg);
        break;
    case 'p':
        call->fit_method = (st_fit_method)choose(arena, name, st_fit_method_names, ~0U);
        break;
    case 'n':
        call->body_name = optarg;
        break;
    case 'R':
        call->replaces = true;
        break;
    case 'P':
        call->playtest.pilot = (st_pilot)choose(arena, name, st_pilot_names, ~0U);
        break;
    case 'g':
        call->playtest.range = number_from(name, 0);
        break;
    case 'c':
        call->playtest.spell = (st_spell_id)choose(arena, name, st_spell_names, ~0U);
        break;
    case 'o':
        call->output = optarg;
        break;
    case 'a':
        call->is_animated = true;
        break;
    case 'x':
        call->check.most_findings = (size_t)number_from(name, 1);
        break;
    default:
        break;
    }
}

static const char *option_name(int letter) {
    const struct option *option = options;
    while (option->name && option->val != letter)
        option++;
    return option->name;
}

static _Noreturn void refuse_option(st_arena *arena, const char *written) {
    st_strings names = {0};
    for (const struct option *option = options; option->name; option++)
        ST_PUSH(arena, names, st_format(arena, "--%s", option->name));
    const char *name = st_copy(arena, (st_span){written, strcspn(written, "=")});
    st_fail("unknown option %s; %s", written,
            st_nearest(name, &names) ? st_suggestion(arena, name, &names) : "see --help");
}

// Returns how many arguments name the command: 0 or 1.
static int find_command(st_invocation *call, const char *word) {
    st_strings names = {0};
    call->command = &commands[0];
    for (size_t i = 0; word && i < ST_COUNT(commands); i++) {
        ST_PUSH(call->arena, names, commands[i].name);
        if (st_equal(word, commands[i].name)) {
            call->command = &commands[i];
            return 1;
        }
    }
    if (word && st_nearest(word, &names) && st_os_kind(word) == ST_PATH_MISSING)
        st_fail("there is no file or command \"%s\"; %s", word,
                st_suggestion(call->arena, word, &names));
    return 0;
}

void st_parse_arguments(st_invocation *call, int count, char **arguments) {
    call->playtest = ST_PLAYTEST_DEFAULTS;
    optind = 1 + find_command(call, count > 1 ? arguments[1] : NULL);
    for (int letter; (letter = getopt_long(count, arguments, ":ho:", options, NULL)) != -1;) {
        if (letter == ':')
            st_fail("%s needs a value; see --help", arguments[optind - 1]);
        if (!option_name(letter))
            refuse_option(call->arena,
                          optopt ? st_format(call->arena, "-%c", optopt) : arguments[optind - 1]);
        call->wants_help |= letter == 'h';
        call->wants_version |= letter == 'V';
        if (strchr(call->command->options, letter))
            take_option(call, letter, option_name(letter));
        else if (letter != 'h' && letter != 'V')
            st_fail("--%s does not go with %s; see --help", option_name(letter),
                    call->command->name);
    }
    for (int i = optind; i < count; i++)
        ST_PUSH(call->arena, call->operands, arguments[i]);
}

void st_require_path(const char *path) {
    st_path_kind kind = st_os_kind(path);
    if (kind != ST_PATH_FILE)
        st_fail("%s: %s", path, kind == ST_PATH_MISSING ? "no such file" : "this is not a file");
}
