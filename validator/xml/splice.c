#include "xml/splice.h"

#include "base/unicode.h"
#include "files/input_limits.h"
#include "xml/markup.h"
#include "xml/outline.h"

#define END_NOTE "<!-- end of "

struct st_splicer {
    st_overlay *staged;
    const char *path, *encoding, *root, *key;
    int tag;
    st_span text; // as UTF-8
    ST_LIST(st_element *) elements;
    st_map by_key;
    st_text appended;
    size_t depth, root_end;
    bool uses_crlf;
    void (*on_growth)(st_overlay *staged, const char *path);
};

static size_t tag_start(st_span text, size_t inside) {
    while (inside > 0 && text.data[--inside] != '<') {
    }
    return inside;
}

static void on_start(void *context, st_xml *xml, int tag, int parent) {
    st_splicer *self = context;
    st_arena *arena = self->staged->arena;
    if (self->depth++ != 1)
        return;
    st_element *element = ST_NEW(arena, st_element);
    *element = (st_element){
        .tag = tag, .text.data = self->text.data + tag_start(self->text, st_xml_offset(xml))};
    ST_PUSH(arena, self->elements, element);
    st_span value = self->key && tag == self->tag ? st_xml_value(xml, self->key) : (st_span){0};
    if (!value.data)
        return;
    void **slot = st_map_slot(arena, &self->by_key, st_span_of(st_copy(arena, value)));
    element->has_namesake = *slot != NULL;
    *slot = element;
}

static void on_end(void *context, st_xml *xml, int tag) {
    st_splicer *self = context;
    if (--self->depth == 0) {
        self->root_end = st_xml_offset(xml);
    } else if (self->depth == 1) {
        st_span *text = &(*ST_LAST(self->elements))->text;
        text->size = (size_t)(self->text.data + st_xml_offset(xml) - text->data);
    }
}

st_splicer *st_splicer_open(st_overlay *staged, st_xml *xml, const char *path,
                            const st_xml_format *format, int tag, const char *key) {
    st_arena *arena = staged->arena;
    st_span file = st_files_read(&staged->files, arena, path);
    st_splicer *self = ST_NEW(arena, st_splicer);
    *self = (st_splicer){.staged = staged,
                         .path = path,
                         .encoding = st_encoding_of(file),
                         .root = format->tags[0],
                         .key = key,
                         .tag = tag,
                         .appended.arena = arena};
    self->text = st_transcode(arena, file, self->encoding, "UTF-8");
    st_overlay *decoded = st_overlay_new(arena, &st_disk);
    st_overlay_put(decoded, path, self->text);
    st_xml_reader reader = {.format = format,
                            .size_limit = ST_MAX_FILE_BYTES,
                            .start = on_start,
                            .end = on_end,
                            .text = NULL};
    st_document document;
    if (!self->text.data ||
        !st_xml_read(xml, &reader, self, &document, arena, &decoded->files, path))
        st_fail("cannot change %s: it is not well-formed XML", path);
    self->uses_crlf = memchr(self->text.data, '\r', self->text.size) != NULL;
    return self;
}

st_element *st_splicer_find(const st_splicer *splicer, const char *value) {
    return st_map_get(&splicer->by_key, st_span_of(value));
}

void st_splicer_append(st_splicer *splicer, const char *markup) {
    st_span indent = splicer->elements.count
                         ? st_indent_of(splicer->text, (*ST_LAST(splicer->elements))->text)
                         : (st_span){0};
    if (!indent.data)
        indent = st_span_of("    ");
    st_text_format(&splicer->appended, "%.*s%s\n", ST_SPAN_ARGS(indent), markup);
}

void st_splicer_append_apart(st_splicer *splicer, const char *markup, const char *name) {
    st_text note = {.arena = splicer->staged->arena};
    st_text_add(&note, END_NOTE);
    st_text_xml(&note, name);
    for (char *at = note.data + strlen(END_NOTE); *at; at++)
        if (*at == '-')
            *at = '_';
    st_text_add(&note, " -->");
    st_splicer_append(splicer, markup);
    st_splicer_append(splicer, note.data);
}

void st_splicer_on_growth(st_splicer *splicer, void (*call)(st_overlay *staged, const char *path)) {
    splicer->on_growth = call;
}

static void add_in_style(const st_splicer *self, st_text *out, const char *markup) {
    if (self->uses_crlf)
        st_text_with_returns(out, st_span_of(markup));
    else
        st_text_add(out, markup);
}

static st_span with_its_note(st_span file, st_span element) {
    st_span lines = st_with_its_lines(file, element);
    const char *note = st_end_of(lines), *end = st_end_of(file);
    while (note < end && (*note == ' ' || *note == '\t'))
        note++;
    const char *last = st_span_starts_with(st_between(note, end), END_NOTE)
                           ? memchr(note, '>', (size_t)(end - note))
                           : NULL;
    if (!last || last[-1] != '-' || last[-2] != '-')
        return lines;
    return st_between(lines.data, st_end_of(st_with_its_lines(file, st_between(note, last + 1))));
}

// Returns where the file goes on.
static const char *add_appended(const st_splicer *self, st_text *out, const char *done) {
    const char *end_tag = self->text.data + tag_start(self->text, self->root_end),
               *root_end = self->text.data + self->root_end;
    bool is_empty_root = end_tag[1] != '/';
    st_text_bytes(out, done, (size_t)((is_empty_root ? root_end - strlen("/>") : end_tag) - done));
    add_in_style(self, out, is_empty_root ? ">\n" : end_tag[-1] == '\n' ? "" : "\n");
    add_in_style(self, out, self->appended.data);
    if (is_empty_root)
        st_text_format(out, "</%s>", self->root);
    return is_empty_root ? root_end : end_tag;
}

void st_splicer_close(st_splicer *splicer) {
    st_arena *arena = splicer->staged->arena;
    st_span text = splicer->text;
    st_text out = {.arena = arena};
    const char *done = text.data;
    ST_EACH (each, splicer->elements) {
        const st_element *element = *each;
        if (!element->markup)
            continue;
        st_span old = element->markup[0] ? element->text : with_its_note(text, element->text);
        st_text_bytes(&out, done, (size_t)(old.data - done));
        add_in_style(splicer, &out, element->markup);
        done = old.data + old.size;
    }
    if (splicer->appended.size)
        done = add_appended(splicer, &out, done);
    if (splicer->appended.size && splicer->on_growth)
        splicer->on_growth(splicer->staged, splicer->path);
    if (done == text.data)
        return;
    st_text_bytes(&out, done, (size_t)(text.data + text.size - done));
    st_overlay_put(splicer->staged, splicer->path,
                   st_transcode(arena, st_text_span(&out), "UTF-8", splicer->encoding));
}

void st_splice_file(st_overlay *staged, st_xml *xml, const char *path, st_splice splice) {
    st_splicer *splicer = st_splicer_open(staged, xml, path, splice.format, splice.tag, NULL);
    st_element *first = NULL;
    ST_EACH (element, splicer->elements)
        if (!first && (*element)->tag == splice.tag && splice.tag != ST_OTHER_TAG)
            first = *element;
    if (first)
        first->markup = splice.markup;
    else
        st_splicer_append(splicer, splice.markup);
    st_splicer_close(splicer);
}
