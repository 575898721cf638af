// A unified diff of a file's very bytes, so that a patch keeps its encoding and line ends.
#include "base/unicode.h"
#include "report/report.h"

enum { CONTEXT = 3 };

typedef ST_LIST(st_span) lines;

typedef struct {
    st_text *out;
    st_arena *scratch;
    lines old, new;
    bool is_for_terminal;
} diff;

// Each with its line end.
static lines split(st_arena *arena, st_span text) {
    lines all = {0};
    while (text.size)
        ST_PUSH(arena, all, st_take_line(&text));
    return all;
}

// As git writes it: in C's quotes if need be, and with a tab to end a name that has spaces.
static void add_path(st_text *out, const char *opening, const char *side, const char *path) {
    if (!strpbrk(path, "\"\\") && st_equal(path, st_printable(out->arena, st_span_of(path)))) {
        st_text_format(out, "%s %s%s%s\n", opening, side, path, strchr(path, ' ') ? "\t" : "");
        return;
    }
    st_text_format(out, "%s \"%s", opening, side);
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        st_text_format(out, *at < ' ' || *at > '~' || strchr("\"\\", *at) ? "\\%03o" : "%c", *at);
    st_text_add(out, "\"\n");
}

static void add_readable(const diff *self, st_span line) {
    line.size -= line.size && line.data[line.size - 1] == '\r';
    char *shown = st_copy(self->scratch, line);
    size_t size = 0;
    for (size_t i = 0; i < line.size; i++)
        if (line.data[i])
            shown[size++] = (char)(line.data[i] == '\t' ? ' ' : line.data[i]);
    st_text_add(self->out, st_printable(self->scratch, (st_span){shown, size}));
}

static void add_lines(const diff *self, const char *sign, const lines *all, size_t from,
                      size_t to) {
    for (size_t i = from; i < to; i++) {
        st_span line = all->items[i];
        bool has_end = line.data[line.size - 1] == '\n';
        line.size -= has_end;
        st_text_add(self->out, sign);
        if (self->is_for_terminal)
            add_readable(self, line);
        else
            st_text_bytes(self->out, line.data, line.size);
        st_text_add(self->out, has_end ? "\n" : "\n\\ No newline at end of file\n");
    }
}

static void add_heading(const diff *self, size_t first, size_t old_end, size_t new_end) {
    st_text_format(self->out, "@@ -%zu,%zu +%zu,%zu @@\n", first + (old_end > first),
                   old_end - first, first + (new_end > first), new_end - first);
}

static bool is_same(const diff *self, size_t line) {
    return st_span_equals(self->old.items[line], self->new.items[line]);
}

static size_t less_context(size_t count) {
    return count > CONTEXT ? count - CONTEXT : 0;
}

// Nearly all mends keep to their line, so there is no need to search for what has moved.
static void compare_line_by_line(const diff *self) {
    size_t count = self->old.count;
    for (size_t at = 0; at < count; at++) {
        if (is_same(self, at))
            continue;
        size_t last = at;
        for (size_t i = at; i < count && i <= last + CONTEXT + CONTEXT + 1; i++)
            last = is_same(self, i) ? last : i;
        size_t first = less_context(at), end = count - less_context(count - last - 1);
        add_heading(self, first, end, end);
        for (size_t from = first, to = first; from < end; from = to) {
            bool is_context = is_same(self, from);
            while (to < end && is_same(self, to) == is_context)
                to++;
            add_lines(self, is_context ? " " : "-", &self->old, from, to);
            if (!is_context)
                add_lines(self, "+", &self->new, from, to);
        }
        at = last;
    }
}

static void compare_as_one_change(const diff *self) {
    const lines *old = &self->old, *new = &self->new;
    size_t shorter = old->count < new->count ? old->count : new->count, head = 0, tail = 0;
    while (head < shorter && is_same(self, head))
        head++;
    while (head + tail < shorter &&
           st_span_equals(old->items[old->count - tail - 1], new->items[new->count - tail - 1]))
        tail++;
    size_t unshown = less_context(tail);
    add_heading(self, less_context(head), old->count - unshown, new->count - unshown);
    add_lines(self, " ", old, less_context(head), head);
    add_lines(self, "-", old, head, old->count - tail);
    add_lines(self, "+", new, head, new->count - tail);
    add_lines(self, " ", old, old->count - tail, old->count - unshown);
}

void st_report_diff(st_text *out, const char *path, st_span before, st_span after,
                    bool is_for_terminal) {
    st_arena *scratch = st_subarena(out->arena);
    diff self = {.out = out,
                 .scratch = scratch,
                 .old = split(scratch, before),
                 .new = split(scratch, after),
                 .is_for_terminal = is_for_terminal};
    if (before.data)
        add_path(out, "---", "a/", path);
    else
        st_text_add(out, "--- /dev/null\n");
    add_path(out, "+++", "b/", path);
    (self.old.count == self.new.count ? compare_line_by_line : compare_as_one_change)(&self);
    st_arena_clear(scratch);
}
