// Corrections of an XML file's tags, attributes and names.
#include "base/suggest.h"
#include "changes/fix/source.h"
#include "formats/names.h"
#include "xml/editor.h"

#include <strings.h>

// In a scene. Ogre keeps the names of nodes and of entities apart.
enum { NODE_DEPTH = 2, CONTENT_DEPTH, NAMED_DEPTHS };

typedef const st_xml_element element;

typedef struct {
    st_arena *arena;
    st_editor *editor;
    element *next;              // in the file's order, while places are being found
    st_map places;              // the claim on each that a mend has
    st_map names[NAMED_DEPTHS]; // those that the scene has
    st_map claims;              // by the name that mends ask for
} markup;

typedef struct {
    element *by;
    bool is_contested; // by another element
} claim;

static void lay_claim(claim *made, element *tag) {
    *made = (claim){.by = tag, .is_contested = made->is_contested || (made->by && made->by != tag)};
}

// A finding has the line and column that the XML reader gave, so that is asked again.
static void note_place(void *context, st_xml *xml, int tag, int parent) {
    markup *self = context;
    st_place place = st_xml_place(xml);
    claim *wanted = st_map_get(&self->places, st_place_key(&place));
    if (wanted)
        lay_claim(wanted, self->next);
    self->next = self->next ? st_outline_after(self->next, self->editor->root) : NULL;
}

// NULL unless exactly one element is at the mend's place.
static element *element_of(const markup *self, const st_mend *mend) {
    const claim *found = st_map_get(&self->places, st_place_key(&mend->proposal->place));
    return found->is_contested ? NULL : found->by;
}

// The one of this name, or else one in another case, or NULL.
static const st_xml_attribute *attribute_in(element *tag, const char *name) {
    const st_xml_attribute *found = st_outline_attribute(tag, st_span_of(name));
    ST_EACH (other, tag->attributes)
        if (!found && other->name.size == strlen(name) &&
            !strncasecmp(other->name.data, name, other->name.size))
            found = other;
    return found;
}

static void rename_tag(const markup *self, st_correction correction, element *tag) {
    if (st_span_is(tag->name, correction.written))
        st_editor_rename(self->editor, tag, correction.meant);
}

// Whether a sibling is, or may be meant as, the same element. Which to keep would be a guess.
static bool has_twin(const markup *self, element *tag, st_correction correction) {
    enum { MOST_SIBLINGS = 100 };
    size_t count = 0;
    for (element *other = tag->parent->first; other; other = other->next) {
        const char *name = st_copy(self->arena, other->name);
        if (++count > MOST_SIBLINGS || (other != tag && (st_resembles(name, correction.meant) ||
                                                         st_equal(name, correction.written))))
            return true;
    }
    return false;
}

// Ogre's <rotation> has x or qx, and so on, unless it gives angles.
static void mend_rotation(const markup *self, st_correction correction, element *tag) {
    static const char *const names[] = {"qx", "qy", "qz", "qw"};
    for (size_t i = 0; i < ST_COUNT(names); i++)
        if (!attribute_in(tag, names[i]) == !attribute_in(tag, names[i] + 1))
            return;
    rename_tag(self, correction, tag);
    for (size_t i = 0; i < ST_COUNT(names); i++)
        if (attribute_in(tag, names[i]))
            st_replace(self->editor->file, attribute_in(tag, names[i])->name,
                       st_span_of(names[i] + 1));
}

static const char *value_of(const markup *self, element *tag, const char *name) {
    const st_xml_attribute *attribute = attribute_in(tag, name);
    return attribute ? st_unescaped(self->arena, attribute->value) : NULL;
}

static claim *claim_on(markup *self, const char *name) {
    return st_map_ensure(self->arena, &self->claims, st_span_of(name), sizeof(claim));
}

static void survey_names(markup *self, const st_source *source) {
    ST_EACH (mend, source->mends)
        if ((*mend)->proposal->correction.kind == ST_CORRECT_NAME)
            lay_claim(claim_on(self, (*mend)->proposal->correction.meant), element_of(self, *mend));
    if (!self->claims.entries)
        return;
    element *root = self->editor->root;
    for (element *tag = root; tag; tag = st_outline_after(tag, root)) {
        size_t depth = 0;
        for (element *above = tag; above != root && depth < NAMED_DEPTHS; above = above->parent)
            depth++;
        const char *name =
            depth == NODE_DEPTH || depth == CONTENT_DEPTH ? value_of(self, tag, "name") : NULL;
        if (name && st_map_get(&self->claims, st_span_of(name)))
            st_set_add(self->arena, &self->names[depth], name);
    }
}

static st_span metadata_value(const char *name, const char *key) {
    st_property properties[ST_MOST_METADATA];
    size_t count = st_name_metadata(st_name_parse(name), properties);
    for (size_t i = 0; i < count; i++)
        if (st_equal(properties[i].key, key))
            return properties[i].value;
    return (st_span){0};
}

// The properties that repeated the old name go on repeating it.
static void rename_in_metadata(const markup *self, st_correction correction, element *node) {
    for (element *tag = node->first; tag; tag = st_outline_after(tag, node)) {
        const char *data = value_of(self, tag, "data"), *key = value_of(self, tag, "name");
        st_span meant = data && key ? metadata_value(correction.meant, key) : (st_span){0};
        if (meant.size && st_span_is(metadata_value(correction.written, key), data))
            st_editor_set_value(self->editor, attribute_in(tag, "data"),
                                st_copy(self->arena, meant));
    }
}

static void rename_entity(markup *self, st_correction correction, element *entity) {
    element *node = entity->parent;
    const char *node_name = value_of(self, node, "name"), *name = value_of(self, entity, "name");
    if (!node_name || !name || !st_equal(name, correction.written))
        return;
    bool renames_node = st_equal(node_name, name);
    st_span meant = st_span_of(correction.meant);
    bool is_taken = claim_on(self, correction.meant)->is_contested ||
                    st_map_get(&self->names[CONTENT_DEPTH], meant) ||
                    (renames_node && st_map_get(&self->names[NODE_DEPTH], meant));
    // The game makes nothing of an enemy's name, so enemies may share one.
    if (is_taken && st_name_parse(correction.meant).role != ST_ROLE_ENEMY)
        return;
    st_editor_set_value(self->editor, attribute_in(entity, "name"), correction.meant);
    if (renames_node)
        st_editor_set_value(self->editor, attribute_in(node, "name"), correction.meant);
    rename_in_metadata(self, correction, node);
}

static void mend_element(markup *self, st_correction correction, element *tag) {
    st_correction_kind kind = correction.kind;
    if ((kind == ST_CORRECT_SOLE_TAG || kind == ST_CORRECT_ROTATION) &&
        has_twin(self, tag, correction))
        return;
    bool is_of_attribute = kind == ST_CORRECT_VALUE || kind == ST_CORRECT_ATTRIBUTE;
    const st_xml_attribute *written =
        is_of_attribute ? attribute_in(tag, correction.written) : NULL;
    if (kind == ST_CORRECT_TAG || kind == ST_CORRECT_SOLE_TAG)
        rename_tag(self, correction, tag);
    else if (kind == ST_CORRECT_ROTATION)
        mend_rotation(self, correction, tag);
    else if (kind == ST_CORRECT_NAME)
        rename_entity(self, correction, tag);
    else if (written && kind == ST_CORRECT_VALUE)
        st_editor_set_value(self->editor, written, correction.meant);
    else if (written)
        st_replace(self->editor->file, written->name, st_span_of(correction.meant));
}

void st_mend_markup(st_source *source, st_xml *xml) {
    markup self = {.arena = source->arena, .editor = st_editor_new(source->file, SIZE_MAX)};
    self.next = self.editor->root;
    ST_EACH (mend, source->mends)
        st_map_ensure(self.arena, &self.places, st_place_key(&(*mend)->proposal->place),
                      sizeof(claim));
    if (!st_xml_scan(xml, self.arena, source->bytes, note_place, &self))
        return;
    survey_names(&self, source);
    ST_EACH (mend, source->mends) {
        element *tag = element_of(&self, *mend);
        source->file->owner = *mend;
        if (tag)
            mend_element(&self, (*mend)->proposal->correction, tag);
    }
}
