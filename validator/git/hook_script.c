#include "git/hook_script.h"

#define SHEBANG "#!/bin/sh\n"
#define STOP_ON_FAILURE " || exit"

// In the order that they stand in.
typedef enum { MARK, RUN_EARLIER, NAME_PROGRAM, FIND_PROGRAM, RUN_PROGRAM, LINE_KINDS } line_kind;

static const char *const openings[LINE_KINDS] = {
    [MARK] = "# Written by `stvalidate hook install`.",
    [RUN_EARLIER] =
        "if [ -x \"$0" ST_EARLIER_HOOK "\" ]; then \"$0" ST_EARLIER_HOOK "\" \"$@\" || exit; fi",
    [NAME_PROGRAM] = "program=",
    [FIND_PROGRAM] = "[ -x \"$program\" ] || program=stvalidate",
    [RUN_PROGRAM] = "\"$program\" --staged",
};

static void add_quoted(st_text *script, const char *word) {
    st_text_add(script, "'");
    for (; *word; word++)
        if (*word == '\'')
            st_text_add(script, "'\\''");
        else
            st_text_bytes(script, word, 1);
    st_text_add(script, "'");
}

static void add_options(st_text *script, const char *option, const st_strings *values) {
    ST_EACH (value, *values) {
        st_text_add(script, option);
        add_quoted(script, *value);
    }
}

static void add_line(st_text *script, line_kind kind, const st_hook_command *command) {
    st_text_add(script, openings[kind]);
    if (kind == NAME_PROGRAM)
        add_quoted(script, command->program);
    if (kind == RUN_PROGRAM) {
        st_text_add(script, command->is_strict ? " --strict" : "");
        add_options(script, " --ignore ", &command->ignored_rules);
        add_options(script, " --rules ", &command->rule_files);
        st_text_add(script, STOP_ON_FAILURE);
    }
    st_text_add(script, "\n");
}

static bool take(const char **rest, const char *text) {
    bool is_there = st_starts_with(*rest, text);
    *rest += is_there ? strlen(text) : 0;
    return is_there;
}

// What add_quoted writes.
static bool take_quoted(const char **rest) {
    do {
        const char *end = take(rest, "'") ? strchr(*rest, '\'') : NULL;
        if (!end)
            return false;
        *rest = end + 1;
    } while (take(rest, "\\'"));
    return true;
}

static bool take_options(const char **rest) {
    take(rest, " --strict");
    while (take(rest, " --ignore ") || take(rest, " --rules "))
        if (!take_quoted(rest))
            return false;
    take(rest, STOP_ON_FAILURE);
    return true;
}

// Where our line of this kind ends, if it starts here; else NULL.
static const char *end_of(line_kind kind, const char *rest) {
    if (kind == RUN_PROGRAM)
        take(&rest, "exec "); // as release 1.0 wrote it
    bool matches = take(&rest, openings[kind]) && (kind != NAME_PROGRAM || take_quoted(&rest)) &&
                   (kind != RUN_PROGRAM || take_options(&rest));
    return matches && (!*rest || take(&rest, "\n") || take(&rest, "\r\n")) ? rest : NULL;
}

static const char *next_line(const char *at) {
    at += strcspn(at, "\n");
    return at + (*at != '\0');
}

typedef struct {
    st_span lines[LINE_KINDS]; // `data` is NULL for one that is absent
    size_t count;
} our_lines;

static our_lines find_ours(const char *script) {
    our_lines found = {0};
    for (line_kind kind = 0; kind < LINE_KINDS; kind++)
        for (const char *at = script; *at; at = next_line(at)) {
            const char *end = end_of(kind, at);
            if (!end)
                continue;
            found.lines[kind] = (st_span){at, (size_t)(end - at)};
            found.count++;
            script = end;
            break;
        }
    return found;
}

// Uninstalling leaves that line alone in a hook that must go on running two people's lines.
static bool only_runs_earlier(const our_lines *ours) {
    return ours->lines[RUN_EARLIER].data && !ours->lines[MARK].data && ours->count == 1;
}

st_hook_owner st_hook_owner_of(const char *script) {
    our_lines ours = find_ours(script);
    if (ours.count == LINE_KINDS || only_runs_earlier(&ours))
        return ST_HOOK_IS_OURS;
    return strstr(script, openings[MARK]) ? ST_HOOK_IS_REWRITTEN : ST_HOOK_IS_ANOTHERS;
}

// Copies the script up to one of our lines, and passes over that.
static void copy_up_to(st_text *out, const char **rest, st_span line) {
    if (!line.data)
        return;
    st_text_bytes(out, *rest, (size_t)(line.data - *rest));
    *rest = line.data + line.size;
}

const char *st_hook_with(st_arena *arena, const char *script, const st_hook_command *command) {
    st_text out = {.arena = arena};
    st_text_add(&out, script ? "" : SHEBANG);
    script = script ? script : "";
    our_lines ours = find_ours(script);
    if (only_runs_earlier(&ours))
        ours = (our_lines){.lines[MARK] = ours.lines[RUN_EARLIER]};
    for (line_kind kind = 0; kind < LINE_KINDS; kind++) {
        copy_up_to(&out, &script, ours.lines[kind]);
        add_line(&out, kind, command);
    }
    st_text_add(&out, script);
    return st_text_string(&out);
}

const char *st_hook_without(st_arena *arena, const char *script, bool runs_earlier_hook) {
    st_text out = {.arena = arena};
    our_lines ours = find_ours(script);
    size_t run_earlier_at = 0;
    for (line_kind kind = 0; kind < LINE_KINDS; kind++) {
        copy_up_to(&out, &script, ours.lines[kind]);
        run_earlier_at = kind == RUN_EARLIER ? out.size : run_earlier_at;
    }
    st_text_add(&out, script);
    const char *theirs = st_text_string(&out), *rest = theirs;
    take(&rest, SHEBANG);
    if (st_is_blank(st_span_of(rest)))
        return NULL;
    return runs_earlier_hook ? st_format(arena, "%.*s%s\n%s", (int)run_earlier_at, theirs,
                                         openings[RUN_EARLIER], theirs + run_earlier_at)
                             : theirs;
}

const char *st_merge_driver_script(st_arena *arena, const char *program) {
    // Git takes a single % for the start of a placeholder.
    st_text escaped = {.arena = arena}, script = {.arena = arena};
    for (; *program; program++)
        st_text_format(&escaped, *program == '%' ? "%c%%" : "%c", *program);
    st_text_add(&script, openings[NAME_PROGRAM]);
    add_quoted(&script, st_text_string(&escaped));
    st_text_format(
        &script, "; %s; %s", openings[FIND_PROGRAM],
        "\"$program\" hook merge -- %O %A %B %P; status=$?; [ $status -le 1 ] && exit $status; "
        "git merge-file -L ours -L base -L theirs %A %O %B");
    return st_text_string(&script);
}
