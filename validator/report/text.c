#include "base/unicode.h"
#include "files/lines.h"
#include "report/report.h"

typedef struct {
    const char *bold, *faint, *plain, *severity[3];
} palette;

static const palette coloured = {.bold = "\033[1m",
                                 .faint = "\033[36m",
                                 .plain = "\033[0m",
                                 .severity = {"", "\033[1;33m", "\033[1;31m"}};
static const palette uncoloured = {.bold = "", .faint = "", .plain = "", .severity = {"", "", ""}};

// Findings come in order, so each file is read once, from the top.
typedef struct {
    st_arena *arena;
    const char *path;
    st_lines lines;
} source;

static st_span source_line(source *from, st_files *files, const st_finding *finding) {
    if (!files || !finding->place.line || st_equal(finding->rule, st_rules[ST_LIMIT_EXCEEDED].name))
        return (st_span){0};
    if (!from->path || !st_equal(from->path, finding->file)) {
        st_arena_clear(from->arena);
        *from =
            (source){from->arena, finding->file, st_lines_open(from->arena, files, finding->file)};
    }
    return st_lines_find(&from->lines, finding->place.line);
}

static size_t skip_characters(st_span line, size_t count) {
    size_t at = 0;
    for (; at < line.size; at++)
        if (!st_is_inside_character(line.data[at]) && count-- == 0)
            break;
    return at;
}

// A whole scene may be on one line, so only the part around the column is shown.
static const char *excerpt(st_arena *arena, st_span line, uint32_t column) {
    enum { WIDTH = 140 };
    size_t start = column > WIDTH / 2 ? skip_characters(line, column - 1) : 0;
    st_span rest = {line.data + start, line.size - start};
    size_t size = skip_characters(rest, WIDTH);
    char *shown = st_copy(arena, (st_span){rest.data, size});
    for (size_t i = 0; i < size; i++)
        if (shown[i] == '\t')
            shown[i] = ' ';
    return st_format(arena, "%s%s%s", start ? "..." : "",
                     st_printable(arena, (st_span){shown, size}), size < rest.size ? "..." : "");
}

// "3 more like this: a, b and c", or NULL if the finding has no repeats.
static const char *repeats_line(st_arena *arena, const st_finding *finding) {
    enum { MOST_NAMED = 4 };
    if (!finding->repeats)
        return NULL;
    st_text line = {.arena = arena};
    st_text_format(&line, "%zu more like this", finding->repeats);
    for (size_t i = 0; i < finding->others.count && i < MOST_NAMED && finding->place.line; i++) {
        const st_occurrence *other = &finding->others.items[i];
        st_text_format(&line, "%sline %u", i ? ", " : ": ", other->place.line);
        if (other->node)
            st_text_format(&line, " (%s)", st_printable(arena, st_span_of(other->node)));
    }
    st_text_add(&line, finding->repeats > MOST_NAMED && finding->place.line ? ", ..." : "");
    return line.data;
}

const char *st_finding_paragraph(st_arena *arena, const st_finding *finding) {
    const char *lines[] = {finding->effect, finding->help, repeats_line(arena, finding)};
    st_text text = {.arena = arena};
    st_text_add(&text, finding->message);
    for (size_t i = 0; i < ST_COUNT(lines); i++)
        if (lines[i] && lines[i][0])
            st_text_format(&text, "\n%s", lines[i]);
    return st_text_string(&text);
}

const char *st_summary_line(st_arena *arena, const st_report *report) {
    const char *omitted =
        report->omitted
            ? st_format(arena, " (%zu not shown: raise --max-findings)", report->omitted)
            : "";
    return st_format(arena, "%zu error%s, %zu warning%s%s", report->errors,
                     st_plural(report->errors), report->warnings, st_plural(report->warnings),
                     omitted);
}

const char *st_mended_line(st_arena *arena, const st_mended *mended) {
    return st_format(arena, "%s: mended %zu place%s [%s]",
                     st_printable(arena, st_span_of(mended->file)), mended->places,
                     st_plural(mended->places), mended->rule);
}

static void write_finding(st_text *out, const st_finding *finding, st_span line,
                          const palette *colours) {
    st_arena *arena = out->arena;
    st_text_format(out, "%s%s:", colours->bold, st_printable(arena, st_span_of(finding->file)));
    if (finding->place.line)
        st_text_format(out, "%u:%u:", finding->place.line, finding->place.column);
    st_text_format(out, " %s%s:%s %s%s%s [%s]\n", colours->severity[finding->severity],
                   st_severity_names[finding->severity], colours->plain, colours->bold,
                   finding->message, colours->plain, finding->rule);
    const char *shown = line.size ? excerpt(arena, line, finding->place.column) : "";
    if (line.size)
        st_text_format(out, "%s%5u |%s %s\n", colours->faint, finding->place.line, colours->plain,
                       shown);
    const char *node = finding->node ? st_printable(arena, st_span_of(finding->node)) : "";
    const char *lines[] = {strstr(shown, node) || strstr(finding->message, node)
                               ? NULL
                               : st_format(arena, "in \"%s\"", node),
                           finding->effect, finding->help, repeats_line(arena, finding),
                           finding->edits.count ? "--fix mends this" : NULL};
    for (size_t i = 0; i < ST_COUNT(lines); i++)
        if (lines[i] && lines[i][0])
            st_text_format(out, "      %s=%s %s\n", colours->faint, colours->plain, lines[i]);
}

void st_report_text(st_text *out, const st_report *report, st_files *files, bool in_colour) {
    source from = {.arena = st_subarena(out->arena)};
    ST_EACH (finding, report->findings)
        write_finding(out, *finding, source_line(&from, files, *finding),
                      in_colour ? &coloured : &uncoloured);
    st_arena_clear(from.arena);
    ST_EACH (note, report->notes)
        st_text_format(out, "note: %s\n", *note);
    ST_EACH (mended, report->mended)
        st_text_format(out, "%s\n", st_mended_line(out->arena, mended));
    if (report->mendable)
        st_text_format(out, "%zu can be mended with --fix\n", report->mendable);
    st_text_format(out, "%s\n", st_summary_line(out->arena, report));
}
