#include "xml/outline.h"

#include "base/unicode.h"
#include "files/input_limits.h"

#include <stdlib.h>
#include <strings.h>

#define SPACES " \t\r\n"

typedef struct {
    st_arena *arena;
    st_xml_outline *outline;
    uint32_t open, depth;
    size_t count;
} outliner;

static void on_start(void *context, st_xml *xml, int tag, int parent) {
    outliner *self = context;
    st_span text = self->outline->text;
    const char *start = st_span_last((st_span){text.data, st_xml_offset(xml)}, '<');
    ST_PUSH(self->arena, self->outline->elements,
            (st_written_element){st_xml_place(xml), start ? (uint32_t)(start - text.data) : 0,
                                 .parent = self->open, .depth = self->depth++});
    self->open = (uint32_t)self->outline->elements.count - 1;
}

static void on_end(void *context, st_xml *xml, int tag) {
    outliner *self = context;
    st_written_element *element = &self->outline->elements.items[self->open];
    element->end = (uint32_t)st_xml_offset(xml);
    element->past = (uint32_t)self->outline->elements.count;
    self->open = element->parent;
    self->depth--;
}

static void note_place(void *context, st_xml *xml, int tag, int parent) {
    outliner *self = context;
    if (self->count < self->outline->elements.count)
        self->outline->elements.items[self->count++].place = st_xml_place(xml);
}

static bool read_all(outliner *self, st_xml *xml, st_span bytes, st_xml_reader reader) {
    static const char *const no_tags[] = {NULL};
    static const st_xml_format format = {.tags = no_tags};
    reader.format = &format;
    reader.size_limit = ST_MAX_FILE_BYTES;
    st_overlay *held = st_overlay_new(self->arena, &st_disk);
    st_overlay_put(held, "", bytes);
    st_document document;
    return st_xml_read(xml, &reader, self, &document, self->arena, &held->files, "");
}

static int compare_places(const void *first, const void *second) {
    st_place a = (*(const st_written_element *const *)first)->place,
             b = (*(const st_written_element *const *)second)->place;
    return a.line != b.line ? ST_ORDER(a.line, b.line) : ST_ORDER(a.column, b.column);
}

st_xml_outline st_outline_xml(st_arena *arena, st_xml *xml, st_span bytes, st_span text) {
    st_xml_outline outline = {.text = text};
    outliner self = {arena, .outline = &outline};
    // Offsets are right only in UTF-8, and columns are a reader's only in the file's own encoding.
    if (!read_all(&self, xml, text, (st_xml_reader){.start = on_start, .end = on_end}) ||
        (bytes.data != text.data &&
         !read_all(&self, xml, bytes, (st_xml_reader){.start = note_place})))
        return (st_xml_outline){.text = text};
    ST_EACH (element, outline.elements)
        ST_PUSH(arena, outline.by_place, element);
    ST_SORT(outline.by_place, compare_places);
    return outline;
}

const st_written_element *st_element_at(const st_xml_outline *outline, st_place place) {
    const st_written_element *wanted = &(st_written_element){.place = place};
    const st_written_element *const *all = outline->by_place.items;
    size_t count = outline->by_place.count;
    const st_written_element *const *found =
        count ? bsearch(&wanted, all, count, sizeof(void *), compare_places) : NULL;
    if (!found || (found > all && !compare_places(found - 1, found)) ||
        (found + 1 < all + count && !compare_places(found + 1, found)))
        return NULL;
    return *found;
}

// A well-formed tag ends in >, so none of the searches below runs past the text.
static st_span name_at(const char *at) {
    return (st_span){at, strcspn(at, SPACES "=/>")};
}

st_span st_start_tag_name(const st_xml_outline *outline, const st_written_element *element) {
    return name_at(outline->text.data + element->start + 1);
}

st_span st_end_tag_name(const st_xml_outline *outline, const st_written_element *element) {
    const char *last = st_span_last((st_span){outline->text.data, element->end}, '<');
    return last && last[1] == '/' ? name_at(last + 2) : (st_span){0};
}

st_written_attribute st_attribute_in(const st_xml_outline *outline,
                                     const st_written_element *element, const char *name) {
    st_written_attribute found = {0};
    st_span tag = st_start_tag_name(outline, element);
    for (const char *at = tag.data + tag.size;;) {
        st_span written = name_at(at + strspn(at, SPACES));
        if (!written.size)
            return found;
        const char *quote = written.data + strcspn(written.data, "\"'");
        st_span value = {quote + 1, strcspn(quote + 1, *quote == '"' ? "\"" : "'")};
        if (st_span_is(written, name))
            return (st_written_attribute){written, value};
        if (!found.name.data && written.size == strlen(name) &&
            strncasecmp(written.data, name, written.size) == 0)
            found = (st_written_attribute){written, value};
        at = value.data + value.size + 1;
    }
}

// Returns where the reference ends.
static const char *add_referenced(st_text *text, const char *at) {
    static const char *const entities[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&quot;", "\""}, {"&apos;", "'"}};
    for (size_t i = 0; i < ST_COUNT(entities); i++)
        if (strncmp(at, entities[i][0], strlen(entities[i][0])) == 0)
            st_text_add(text, entities[i][1]);
    if (at[1] == '#') {
        long character = at[2] == 'x' ? strtol(at + 3, NULL, 16) : strtol(at + 2, NULL, 10);
        st_text_character(text, (int)character);
    }
    return at + strcspn(at, ";");
}

const char *st_unescaped(st_arena *arena, st_span value) {
    st_text text = {.arena = arena};
    const char *written = st_copy(arena, value);
    if (!strchr(written, '&'))
        return written;
    for (const char *at = written; *at; at += *at != '\0')
        if (*at == '&')
            at = add_referenced(&text, at);
        else
            st_text_bytes(&text, at, 1);
    return st_text_string(&text);
}
