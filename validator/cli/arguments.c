#include "base/suggest.h"
#include "cli/cli.h"

#include <getopt.h>

enum {
    TEXT_OR_JSON = 1 << ST_FORMAT_TEXT | 1 << ST_FORMAT_JSON,
    ANY_REPORT = TEXT_OR_JSON | 1 << ST_FORMAT_SARIF | 1 << ST_FORMAT_GITHUB,
};

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

// The first is the default.
static const st_subcommand commands[] = {
    {"check", st_command_check,
     OPTIONS("format", "strict", "ignore", "media", "dialect", "max-findings", "staged", "rules",
             "fix", "diff"),
     ANY_REPORT},
    {"bodies", st_command_bodies, OPTIONS("media", "shape", "name", "replace"), 0},
    {"playtest", st_command_playtest, OPTIONS("format", "media", "player", "range", "spell"),
     TEXT_OR_JSON},
    {"map", st_command_map,
     OPTIONS("media", "output", "animate", "ignore", "player", "range", "spell"), 0},
    {"hook", st_command_hook, OPTIONS("strict", "ignore", "rules"), 0},
    {"info", st_command_info, OPTIONS("media"), 0},
    {"level", st_command_level, OPTIONS("format", "media", "dry-run"), TEXT_OR_JSON},
    {"unused", st_command_unused, OPTIONS("format", "media", "remove"), TEXT_OR_JSON},
    {"undo", st_command_undo, OPTIONS("media", "dry-run", "list", "force"), 0},
    {"explain", st_command_explain, OPTIONS("format"),
     1 << ST_FORMAT_TEXT | 1 << ST_FORMAT_MARKDOWN},
};

static bool goes_with(const st_subcommand *command, const st_option *option) {
    for (const char *const *name = command->options; *name; name++)
        if (st_equal(*name, option->name))
            return true;
    return option->suits_any_command;
}

// getopt_long answers with an option's letter, or else with this plus its place in the table.
enum { PAST_LETTERS = 256 };

static int code_of(const st_option *option) {
    return option->letter ? option->letter : PAST_LETTERS + (int)(option - st_options);
}

static const st_option *option_with(int code) {
    for (const st_option *option = st_options; option->name; option++)
        if (code_of(option) == code)
            return option;
    return NULL;
}

typedef struct {
    st_text letters;
    ST_LIST(struct option) words;
} getopt_tables;

static getopt_tables describe_options(st_arena *arena) {
    getopt_tables tables = {.letters.arena = arena};
    st_text_add(&tables.letters, ":"); // getopt_long is to print nothing
    for (const st_option *option = st_options; option->name; option++) {
        if (option->letter)
            st_text_format(&tables.letters, "%c%s", option->letter, option->take ? ":" : "");
        ST_PUSH(arena, tables.words,
                (struct option){option->name, option->take ? required_argument : no_argument, NULL,
                                code_of(option)});
    }
    ST_PUSH(arena, tables.words, (struct option){0});
    return tables;
}

static _Noreturn void refuse_option(st_arena *arena, const char *written) {
    const st_option *known = option_with(optopt);
    if (known)
        st_fail("--%s %s; see --help", known->name,
                known->take ? "needs a value" : "takes no value");
    written = optopt ? st_format(arena, "-%c", optopt) : written;
    st_strings names = {0};
    for (const st_option *option = st_options; option->name; option++)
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
    int skipped = find_command(call, count > 1 ? arguments[1] : NULL);
    count -= skipped;
    arguments += skipped;
    getopt_tables tables = describe_options(call->arena);
    for (int code; (code = getopt_long(count, arguments, tables.letters.data, tables.words.items,
                                       NULL)) != -1;) {
        const st_option *option = option_with(code);
        if (!option)
            refuse_option(call->arena, arguments[optind - 1]);
        if (!goes_with(call->command, option))
            st_fail("--%s does not go with %s; see --help", option->name, call->command->name);
        if (option->take)
            option->take(call, (st_given){option->name, optarg});
        else
            *(bool *)((char *)call + option->flag) = true;
    }
    bool takes_paths =
        call->command->run != st_command_explain && call->command->run != st_command_hook &&
        call->command->run != st_command_level && call->command->run != st_command_undo;
    for (int i = optind; i < count; i++)
        ST_PUSH(call->arena, call->operands,
                takes_paths ? st_os_path(call->arena, arguments[i]) : arguments[i]);
}

void st_require_path(const char *path) {
    st_path_kind kind = st_os_kind(path);
    if (kind != ST_PATH_FILE)
        st_fail("%s: %s", path, kind == ST_PATH_MISSING ? "no such file" : "this is not a file");
}
