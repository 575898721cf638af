#include "xml/editor.h"

#include "base/unicode.h"
#include "xml/markup.h"

st_editor *st_editor_new(st_rewrite *file, size_t depth) {
    st_span text = file->text;
    const char *first_end = text.size ? memchr(text.data, '\n', text.size) : NULL;
    bool uses_crlf = first_end && first_end > text.data && first_end[-1] == '\r';
    return ST_MAKE(file->arena, st_editor, .file = file,
                   .root = text.size ? st_shallow_outline_of(file->arena, text, depth) : NULL,
                   .escaped.arena = file->arena, .line_end = uses_crlf ? "\r\n" : "\n",
                   .empty_end = "/>", .indent_step = st_span_of("  "), .quote = '"');
}

st_editor *st_editor_open(st_arena *arena, st_xml *xml, st_files *files, const char *path,
                          size_t depth) {
    st_span bytes = st_files_read(files, arena, path);
    bool is_well_formed = bytes.data && st_xml_scan(xml, arena, bytes, NULL, NULL);
    st_editor *self = is_well_formed ? st_editor_new(st_rewrite_new(arena, bytes), depth) : NULL;
    if (!self || !self->root)
        st_fail("cannot change %s: it is not well-formed XML", path);
    self->path = path;
    return self;
}

void st_editor_close(st_editor *editor, st_overlay *staged) {
    ST_ASSERT(editor->path);
    if (editor->file->replacements.count)
        st_overlay_put(staged, editor->path, st_rewritten(editor->file));
}

static st_span indent_of(const st_editor *self, const st_xml_element *element) {
    return st_indent_of(self->file->text, element->whole);
}

static size_t decimals_of(st_span number) {
    const char *dot = st_span_last(number, '.');
    st_span digits = dot ? st_span_between(dot + 1, st_span_end(number)) : (st_span){0};
    return digits.size && st_all_digits(digits) ? digits.size : 0;
}

void st_editor_follow_style(st_editor *editor, const st_xml_element *sample,
                            bool (*is_number)(st_span attribute)) {
    editor->is_number = is_number;
    st_span outer = indent_of(editor, sample),
            inner = sample->first ? indent_of(editor, sample->first) : (st_span){0};
    if (outer.data && inner.data && inner.size >= outer.size)
        editor->indent_step = st_span_between(inner.data + outer.size, st_span_end(inner));
    for (const st_xml_element *child = sample->first; child; child = child->next) {
        if (!child->content.data)
            editor->empty_end = *child->attributes_end == ' ' ? " />" : "/>";
        ST_EACH (attribute, child->attributes) {
            editor->quote = attribute->value.data[-1];
            if (!editor->decimals && is_number(attribute->name) &&
                st_span_end(attribute->value)[-1] == '0')
                editor->decimals = decimals_of(attribute->value);
        }
    }
}

static void add_span(st_text *out, st_span span) {
    st_text_bytes(out, span.data, span.size);
}

// `value` is escaped already, as between double quotes.
static void write_value(const st_editor *self, st_text *out, st_span name, st_span value,
                        char quote) {
    for (const char *at = value.data; at < st_span_end(value); at++)
        add_span(out, *at == '\'' && quote == '\'' ? st_span_of("&apos;") : (st_span){at, 1});
    if (!self->decimals || !self->is_number(name) || memchr(value.data, 'e', value.size))
        return;
    for (size_t count = decimals_of(value); count < self->decimals; count++)
        st_text_add(out, count ? "0" : ".0");
}

static void write_attribute(const st_editor *self, st_text *out, st_span name, st_span value) {
    st_text_format(out, " %.*s=%c", ST_SPAN_ARGS(name), self->quote);
    write_value(self, out, name, value, self->quote);
    st_text_bytes(out, &self->quote, 1);
}

static st_span escaped(st_editor *self, const char *value) {
    self->escaped.size = 0;
    st_text_xml(&self->escaped, value);
    return st_text_span(&self->escaped);
}

void st_editor_set_value(st_editor *editor, const st_xml_attribute *attribute, const char *value) {
    st_text out = {.arena = editor->file->arena};
    write_value(editor, &out, attribute->name, escaped(editor, value), attribute->value.data[-1]);
    st_replace(editor->file, attribute->value, st_text_span(&out));
}

void st_editor_set(st_editor *editor, const st_xml_element *element, st_span attribute,
                   const char *value) {
    const st_xml_attribute *held = st_outline_attribute(element, attribute);
    if (held) {
        st_editor_set_value(editor, held, value);
        return;
    }
    st_text out = {.arena = editor->file->arena};
    write_attribute(editor, &out, attribute, escaped(editor, value));
    st_replace(editor->file, (st_span){element->attributes_end, 0}, st_text_span(&out));
}

void st_editor_rename(st_editor *editor, const st_xml_element *element, const char *tag) {
    st_replace(editor->file, element->name, st_span_of(tag));
    if (element->content.data)
        st_replace(editor->file,
                   (st_span){st_span_end(element->content) + strlen("</"), element->name.size},
                   st_span_of(tag));
}

// An `indent` without data keeps all on one line.
static void start_line(const st_editor *self, st_text *out, st_span indent, size_t depth) {
    if (!indent.data)
        return;
    st_text_add(out, self->line_end);
    add_span(out, indent);
    while (depth--)
        add_span(out, self->indent_step);
}

static void write_element(const st_editor *self, st_text *out, const st_xml_element *element,
                          st_span indent, size_t depth) {
    st_text_format(out, "<%.*s", ST_SPAN_ARGS(element->name));
    ST_EACH (attribute, element->attributes)
        write_attribute(self, out, attribute->name, attribute->value);
    st_text_add(out, element->first ? ">" : self->empty_end);
    if (!element->first)
        return;
    for (const st_xml_element *child = element->first; child; child = child->next) {
        start_line(self, out, indent, depth + 1);
        write_element(self, out, child, indent, depth + 1);
    }
    start_line(self, out, indent, depth);
    st_text_format(out, "</%.*s>", ST_SPAN_ARGS(element->name));
}

void st_editor_remove(st_editor *editor, st_span part) {
    st_replace(editor->file, st_with_its_lines(editor->file->text, part), st_span_of(""));
}

void st_editor_replace(st_editor *editor, const st_xml_element *element,
                       const st_xml_element *model) {
    st_text out = {.arena = editor->file->arena};
    write_element(editor, &out, model, indent_of(editor, element), 0);
    st_replace(editor->file, element->whole, st_text_span(&out));
}

// Past the comments that follow on the line, which speak of what is before them. NULL if anything
// else does.
static const char *next_line(const st_editor *self, const char *at) {
    bool is_in_comment = false;
    for (const char *end = st_span_end(self->file->text); at < end; at++) {
        if (*at == '\n')
            return is_in_comment ? NULL : at + 1;
        if (st_span_starts_with(st_span_between(at, end), is_in_comment ? "-->" : "<!--")) {
            at += is_in_comment ? 2 : 3;
            is_in_comment = !is_in_comment;
        } else if (!is_in_comment && (unsigned char)*at > ' ') {
            return NULL;
        }
    }
    return NULL;
}

// Turns <a/> into <a></a>. Its content is then the empty place between the / and the >, which
// become the end of the start tag and the end tag.
static void give_content(st_editor *self, st_xml_element *element, st_span end_indent) {
    if (element->content.data)
        return;
    const char *last = st_span_end(element->whole) - 1;
    ST_ASSERT(last[-1] == '/' && *last == '>');
    st_text end_tag = {.arena = self->file->arena};
    start_line(self, &end_tag, end_indent, 0);
    st_text_format(&end_tag, "</%.*s>", ST_SPAN_ARGS(element->name));
    st_replace(self->file, (st_span){last - 1, 1}, st_span_of(">"));
    st_replace(self->file, (st_span){last, 1}, st_text_span(&end_tag));
    element->content.data = last;
}

void st_editor_insert(st_editor *editor, st_xml_element *parent, const st_xml_element *sibling,
                      const st_xml_element *model) {
    ST_ASSERT(!sibling || sibling->parent == parent);
    const st_xml_element *like = sibling ? sibling : parent->first;
    st_span indent = indent_of(editor, like ? like : parent);
    give_content(editor, parent, indent);
    const char *at = sibling ? st_span_end(sibling->whole) : parent->content.data,
               *line = indent.data ? next_line(editor, at) : NULL;
    st_text out = {.arena = editor->file->arena};
    start_line(editor, &out, indent, !like);
    write_element(editor, &out, model, indent, !like);
    if (line)
        st_text_add(&out, editor->line_end);
    const char *from = out.data + (line ? strlen(editor->line_end) : 0);
    st_replace(editor->file, (st_span){line ? line : at, 0},
               st_span_between(from, out.data + out.size));
}

void st_editor_write(st_editor *editor, st_span old, const char *markup) {
    st_text out = {.arena = editor->file->arena};
    if (st_equal(editor->line_end, "\n"))
        st_text_add(&out, markup);
    else
        st_text_with_returns(&out, st_span_of(markup));
    st_replace(editor->file, old, st_text_span(&out));
}

void st_editor_put(st_editor *editor, const st_xml_element *element, const char *markup) {
    ST_ASSERT(markup[0]);
    st_xml_element *root = editor->root;
    st_span old = element ? element->whole : (st_span){0};
    if (!element) {
        give_content(editor, root, (st_span){0});
        old.data = st_span_end(root->content);
        st_span indent = root->last ? indent_of(editor, root->last) : (st_span){0};
        markup = st_format(editor->file->arena, "%s%.*s%s\n",
                           editor->has_appended || old.data[-1] == '\n' ? "" : "\n",
                           ST_SPAN_ARGS(indent.data ? indent : st_span_of("    ")), markup);
        editor->has_appended = true;
    }
    st_editor_write(editor, old, markup);
}

void st_editor_put_before(st_editor *editor, const st_xml_element *element, const char *markup) {
    st_span indent = indent_of(editor, element);
    const char *at = element->whole.data;
    if (indent.data) {
        at = indent.data;
        markup = st_format(editor->file->arena, "%.*s%s\n", ST_SPAN_ARGS(indent), markup);
    }
    st_editor_write(editor, (st_span){at, 0}, markup);
}
