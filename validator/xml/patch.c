#include "xml/patch.h"

#include "base/map.h"

typedef struct {
    st_span old, with;
    size_t turn;
} edit;

struct st_patch {
    st_arena *arena;
    st_span text;
    bool (*is_number)(st_span attribute);
    const char *line_end, *empty_end;
    st_span step; // of an indent
    char quote;
    size_t decimals; // that numbers are padded to
    ST_LIST(edit) edits;
    st_map opened; // the last edit inside each element that was <a/>
};

static size_t decimals_of(st_span number) {
    const char *dot = st_span_last(number, '.');
    st_span digits = dot ? st_between(dot + 1, st_end_of(number)) : (st_span){0};
    return digits.size && st_all_digits(digits) ? digits.size : 0;
}

static void learn_style(st_patch *self, const st_outline *sample) {
    st_span outer = st_indent_of(self->text, sample->whole),
            inner = st_indent_of(self->text, sample->first->whole);
    if (outer.data && inner.data && inner.size >= outer.size)
        self->step = st_between(inner.data + outer.size, st_end_of(inner));
    for (const st_outline *child = sample->first; child; child = child->next) {
        if (!child->content.data)
            self->empty_end = *child->attributes_end == ' ' ? " />" : "/>";
        ST_EACH (attribute, child->attributes) {
            self->quote = attribute->value.data[-1];
            if (self->is_number(attribute->name) && decimals_of(attribute->value) &&
                st_end_of(attribute->value)[-1] == '0' && !self->decimals)
                self->decimals = decimals_of(attribute->value);
        }
    }
}

st_patch *st_patch_new(st_arena *arena, st_span text, const st_outline *sample,
                       bool (*is_number)(st_span attribute)) {
    st_patch *self = ST_NEW(arena, st_patch);
    const char *first_end = memchr(text.data, '\n', text.size);
    bool uses_crlf = first_end && first_end > text.data && first_end[-1] == '\r';
    *self = (st_patch){.arena = arena,
                       .text = text,
                       .is_number = is_number,
                       .line_end = uses_crlf ? "\r\n" : "\n",
                       .empty_end = "/>",
                       .step = st_span_of("  "),
                       .quote = '"'};
    if (sample && sample->first)
        learn_style(self, sample);
    return self;
}

static void add_span(st_text *out, st_span span) {
    st_text_bytes(out, span.data, span.size);
}

static void put(st_patch *self, st_span old, st_span with) {
    ST_PUSH(self->arena, self->edits, (edit){old, with, self->edits.count});
}

static void write_value(const st_patch *self, st_text *out, const st_written_attribute *attribute,
                        char quote) {
    st_span value = attribute->value;
    for (const char *at = value.data; at < st_end_of(value); at++)
        add_span(out, *at == '\'' && quote == '\'' ? st_span_of("&apos;") : (st_span){at, 1});
    if (!self->is_number(attribute->name) || memchr(value.data, 'e', value.size))
        return;
    for (size_t count = decimals_of(value); count < self->decimals; count++)
        st_text_add(out, count ? "0" : ".0");
}

static void write_attribute(const st_patch *self, st_text *out,
                            const st_written_attribute *attribute) {
    st_text_format(out, " %.*s=%c", ST_SPAN_ARGS(attribute->name), self->quote);
    write_value(self, out, attribute, self->quote);
    st_text_bytes(out, &self->quote, 1);
}

// An `indent` without data keeps all on one line.
static void start_line(const st_patch *self, st_text *out, st_span indent, size_t depth) {
    if (!indent.data)
        return;
    st_text_add(out, self->line_end);
    add_span(out, indent);
    while (depth--)
        add_span(out, self->step);
}

static void write_element(const st_patch *self, st_text *out, const st_outline *element,
                          st_span indent, size_t depth) {
    st_text_format(out, "<%.*s", ST_SPAN_ARGS(element->name));
    ST_EACH (attribute, element->attributes)
        write_attribute(self, out, attribute);
    st_text_add(out, element->first ? ">" : self->empty_end);
    if (!element->first)
        return;
    for (const st_outline *child = element->first; child; child = child->next) {
        start_line(self, out, indent, depth + 1);
        write_element(self, out, child, indent, depth + 1);
    }
    start_line(self, out, indent, depth);
    st_text_format(out, "</%.*s>", ST_SPAN_ARGS(element->name));
}

void st_patch_remove(st_patch *patch, const st_outline *element) {
    put(patch, st_with_its_lines(patch->text, element->whole), st_span_of(""));
}

void st_patch_replace(st_patch *patch, const st_outline *element, const st_outline *fresh) {
    st_text out = {.arena = patch->arena};
    write_element(patch, &out, fresh, st_indent_of(patch->text, element->whole), 0);
    put(patch, element->whole, st_text_span(&out));
}

// Past the comments that follow on the line, which speak of what is before them. NULL if anything
// else does.
static const char *next_line(const st_patch *self, const char *at) {
    bool is_in_comment = false;
    for (const char *end = st_end_of(self->text); at < end; at++) {
        if (*at == '\n')
            return is_in_comment ? NULL : at + 1;
        if (st_span_starts_with(st_between(at, end), is_in_comment ? "-->" : "<!--")) {
            at += is_in_comment ? 2 : 3;
            is_in_comment = !is_in_comment;
        } else if (!is_in_comment && (unsigned char)*at > ' ') {
            return NULL;
        }
    }
    return NULL;
}

// Turns <a/> into <a></a>, and returns the place between the two.
static const char *open_up(st_patch *self, const st_outline *parent) {
    const char *end = st_end_of(parent->whole);
    void **slot = st_map_slot(self->arena, &self->opened,
                              (st_span){(const char *)&parent->whole.data, sizeof end});
    if (*slot)
        return end;
    *slot = self;
    st_text closing = {.arena = self->arena};
    start_line(self, &closing, st_indent_of(self->text, parent->whole), 0);
    st_text_format(&closing, "</%.*s>", ST_SPAN_ARGS(parent->name));
    put(self, st_between(end - strlen("/>"), end), st_span_of(">"));
    ST_PUSH(self->arena, self->edits, (edit){{end, 0}, st_text_span(&closing), SIZE_MAX});
    return end;
}

void st_patch_add(st_patch *patch, const st_outline *parent, const st_outline *sibling,
                  const st_outline *fresh) {
    const st_outline *like = sibling ? sibling : parent->first;
    st_span indent = st_indent_of(patch->text, like ? like->whole : parent->whole);
    const char *at = sibling                ? st_end_of(sibling->whole)
                     : parent->content.data ? parent->content.data
                                            : open_up(patch, parent),
               *line = indent.data && parent->content.data ? next_line(patch, at) : NULL;
    st_text out = {.arena = patch->arena};
    start_line(patch, &out, indent, !like);
    write_element(patch, &out, fresh, indent, !like);
    if (line)
        st_text_add(&out, patch->line_end);
    const char *from = out.data + (line ? strlen(patch->line_end) : 0);
    put(patch, (st_span){line ? line : at, 0}, st_between(from, out.data + out.size));
}

static void patch_attributes(st_patch *self, const st_outline *element, const st_outline *before,
                             const st_outline *after) {
    ST_EACH (wanted, after->attributes) {
        const st_written_attribute *was =
                                       before ? st_outline_attribute(before, wanted->name) : NULL,
                                   *held = st_outline_attribute(element, wanted->name);
        if (was && st_span_equals(was->value, wanted->value))
            continue;
        st_text out = {.arena = self->arena};
        if (held)
            write_value(self, &out, wanted, held->value.data[-1]);
        else
            write_attribute(self, &out, wanted);
        put(self, held ? held->value : (st_span){element->attributes_end, 0}, st_text_span(&out));
    }
    ST_EACH (held, element->attributes)
        if (before && st_outline_attribute(before, held->name) &&
            !st_outline_attribute(after, held->name))
            put(self, held->whole, st_span_of(""));
}

static st_span name_of(const st_outline *element) {
    const st_written_attribute *name = st_outline_attribute(element, st_span_of("name"));
    return name ? name->value : st_span_of("");
}

static const st_outline *counterpart(const st_outline *parent, const st_outline *of,
                                     const char *listed_tag) {
    for (const st_outline *child = parent ? parent->first : NULL; child; child = child->next)
        if (st_span_equals(child->name, of->name) &&
            (!st_span_is(of->name, listed_tag) || st_span_equals(name_of(child), name_of(of))))
            return child;
    return NULL;
}

void st_patch_element(st_patch *patch, const st_outline *element, const st_outline *before,
                      const st_outline *after, const char *listed_tag) {
    patch_attributes(patch, element, before, after);
    const st_outline *last = NULL;
    for (const st_outline *wanted = after->first; wanted; wanted = wanted->next) {
        const st_outline *was = counterpart(before, wanted, listed_tag),
                         *held = counterpart(element, wanted, listed_tag);
        last = held ? held : last;
        if (was && st_span_equals(was->whole, wanted->whole))
            continue;
        if (held)
            st_patch_element(patch, held, was, wanted, listed_tag);
        else
            st_patch_add(patch, element, last, wanted);
    }
    for (const st_outline *held = element->first; held; held = held->next)
        if (counterpart(before, held, listed_tag) && !counterpart(after, held, listed_tag))
            st_patch_remove(patch, held);
}

// What is added at a place comes before what is taken out there.
static int compare_edits(const void *first, const void *second) {
    const edit *a = first, *b = second;
    return a->old.data != b->old.data   ? ST_ORDER(a->old.data, b->old.data)
           : a->old.size != b->old.size ? ST_ORDER(a->old.size, b->old.size)
                                        : ST_ORDER(a->turn, b->turn);
}

st_span st_patched_text(st_patch *patch) {
    st_text out = {.arena = patch->arena};
    const char *done = patch->text.data;
    ST_SORT(patch->edits, compare_edits);
    ST_EACH (each, patch->edits) {
        if (each->old.data > done)
            add_span(&out, st_between(done, each->old.data));
        add_span(&out, each->with);
        done = st_end_of(each->old) > done ? st_end_of(each->old) : done;
    }
    add_span(&out, st_between(done, st_end_of(patch->text)));
    return st_text_span(&out);
}
