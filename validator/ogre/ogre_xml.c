#include "ogre/ogre_xml.h"

#include "files/input_limits.h"

#include <strings.h>

enum { MOST_PARTS = 64, NO_PART = -1 };

typedef struct {
    const st_xml_part *parts;
    int count;
    void *context;
    st_document *document;
    int tag_of[MOST_PARTS]; // parts of one name have one tag
    struct {
        int part;
        uint64_t inside;
    } open[MOST_PARTS];
    size_t depth, unread_depth;
} walk;

bool st_is_ogre_xml(const char *path) {
    size_t size = strlen(path), ending = strlen(".xml");
    return size >= ending && strcasecmp(path + size - ending, ".xml") == 0;
}

static bool belongs_in(const st_xml_part *part, int parent) {
    return part->parent == parent || (part->other_parent && part->other_parent == parent);
}

static void on_other(void *context, int parent, st_place place) {
    walk *self = context;
    for (int i = 0; i < self->count && !self->unread_depth; i++) {
        const st_xml_part *part = &self->parts[i];
        if (part->count != ST_LISTED || !belongs_in(part, self->open[self->depth].part))
            continue;
        const char *format = st_words("Ogre takes this for a <%s>, like everything inside <%s>");
        st_flaw flaw = {.kind = ST_FLAW_MESH,
                        .help = st_words("remove it, or make it a <!-- comment -->"),
                        .subject = part->name,
                        .place = place};
        if (st_document_has_room(self->document, flaw.kind))
            flaw.message = st_format(self->document->arena, format, part->name,
                                     self->parts[self->open[self->depth].part].name);
        st_document_add(self->document, flaw);
    }
}

static int part_of(const walk *self, int tag) {
    for (int i = 0; i < self->count; i++)
        if (self->tag_of[i] == tag && belongs_in(&self->parts[i], self->open[self->depth].part))
            return i;
    return NO_PART;
}

static void on_start(void *context, st_xml *xml, int tag, int parent) {
    walk *self = context;
    int part = self->unread_depth ? NO_PART : part_of(self, tag);
    uint64_t *seen = &self->open[self->depth].inside;
    if (part == NO_PART || (self->parts[part].count == ST_ONCE && *seen & ST_PART(part))) {
        on_other(self, parent, st_xml_place(xml));
        self->unread_depth++;
        return;
    }
    *seen |= ST_PART(part);
    self->open[++self->depth].part = part;
    self->open[self->depth].inside = 0;
    if (self->parts[part].end)
        st_xml_place(xml); // which is gone by then
    if (self->parts[part].start)
        self->parts[part].start(self->context, xml);
}

static void on_end(void *context, st_xml *xml, int tag) {
    walk *self = context;
    if (self->unread_depth) {
        self->unread_depth--;
        return;
    }
    const st_xml_part *part = &self->parts[self->open[self->depth].part];
    if (part->end)
        part->end(self->context, xml, self->open[self->depth].inside);
    self->depth--;
}

bool st_ogre_xml_read(const st_xml_part *parts, size_t count, void *context, st_document *document,
                      st_arena *arena, st_files *files, const char *path) {
    walk self = {.parts = parts,
                 .count = (int)count,
                 .context = context,
                 .document = document,
                 .open = {{.part = NO_PART}}};
    const char *tags[MOST_PARTS + 1] = {0};
    for (int i = 0; i < self.count; i++) {
        int tag = 0;
        while (tags[tag] && !st_equal(tags[tag], parts[i].name))
            tag++;
        tags[tag] = parts[i].name;
        self.tag_of[i] = tag;
    }
    st_xml_format format = {.tags = tags,
                            .on_other = on_other,
                            .size_limit = ST_MAX_FILE_BYTES,
                            .start = on_start,
                            .end = on_end};
    st_arena *scratch = st_subarena(arena);
    st_xml_read(st_xml_new(scratch), &format, &self, document, arena, files, path);
    st_arena_clear(scratch);
    return document->is_readable;
}

bool st_ogre_xml_is_true(st_xml *xml, const char *attribute) {
    static const char *const beginnings[] = {"true", "yes", "1", "on"};
    st_span value = st_xml_value(xml, attribute);
    for (size_t i = 0; i < ST_COUNT(beginnings); i++)
        if (value.size >= strlen(beginnings[i]) &&
            strncasecmp(value.data, beginnings[i], strlen(beginnings[i])) == 0)
            return true;
    return false;
}

const char *st_ogre_xml_name(st_xml *xml, const char *attribute) {
    const char *name = st_xml_string(xml, attribute);
    return name ? name : "";
}

float st_ogre_xml_number_or(st_xml *xml, const char *attribute, float absent) {
    return st_xml_value(xml, attribute).data ? st_xml_number(xml, attribute) : absent;
}

bool st_ogre_xml_require(st_xml *xml, st_document *document, const char *attribute) {
    if (st_xml_value(xml, attribute).data)
        return true;
    st_document_refuse(document, ST_FLAW_MESH, st_xml_place(xml), NULL,
                       "this element lacks its attribute \"%s\"", attribute);
    return false;
}

uint32_t st_ogre_xml_index(st_xml *xml, st_document *document, const char *attribute) {
    enum { MOST_DIGITS = 9 };
    st_span text = st_xml_value(xml, attribute);
    uint32_t index = 0;
    if (text.size && text.size <= MOST_DIGITS && st_all_digits(text)) {
        for (size_t i = 0; i < text.size; i++)
            index = 10 * index + (uint32_t)(text.data[i] - '0');
        return index;
    }
    float value = st_ogre_xml_require(xml, document, attribute) ? st_xml_number(xml, attribute) : 0;
    if (value >= 0 && value < 1e9F)
        return (uint32_t)value;
    st_document_refuse(document, ST_FLAW_MESH, st_xml_place(xml), NULL,
                       "%s=\"%g\" is out of range: these are counted from 0", attribute, value);
    return 0;
}
