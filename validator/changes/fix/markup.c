// Corrections of an XML file's tags, attributes and names.
#include "base/suggest.h"
#include "base/unicode.h"
#include "changes/fix/source.h"
#include "formats/names.h"
#include "xml/places.h"

#include <strings.h>

// In a scene. Ogre keeps the names of nodes and of entities apart.
enum { NODE_DEPTH = 2, CONTENT_DEPTH, NAMED_DEPTHS };

typedef struct {
    st_arena *arena;
    st_places places;
    st_map names[NAMED_DEPTHS]; // those that the scene has
    st_map claims;              // by the name that mends ask for
} markup;

typedef const st_outline element;

typedef struct {
    element *entity;
    bool is_contested; // by another entity
} claim;

// The one of this name, or else one in another case. The spans have no data if there is neither.
static st_written_attribute attribute_in(element *tag, const char *name) {
    const st_written_attribute *found = st_outline_attribute(tag, st_span_of(name));
    ST_EACH (other, tag->attributes)
        if (!found && other->name.size == strlen(name) &&
            !strncasecmp(other->name.data, name, other->name.size))
            found = other;
    return found ? *found : (st_written_attribute){0};
}

static void replace_value(st_mend *mend, st_span value, const char *meant) {
    if (!value.data)
        return;
    st_arena *arena = mend->source->arena;
    st_text escaped = {.arena = arena}, quoted = {.arena = arena};
    st_text_xml(&escaped, meant);
    for (const char *at = st_text_string(&escaped); *at; at++)
        if (*at == '\'' && value.data[-1] == '\'')
            st_text_add(&quoted, "&apos;");
        else
            st_text_bytes(&quoted, at, 1);
    st_replace(mend, value, st_text_string(&quoted));
}

static void rename_tag(st_mend *mend, element *tag) {
    st_correction correction = mend->proposal->correction;
    if (!st_span_is(tag->name, correction.written))
        return;
    st_replace(mend, tag->name, correction.meant);
    if (tag->content.data)
        st_replace(mend, (st_span){st_end_of(tag->content) + strlen("</"), tag->name.size},
                   correction.meant);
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
static void mend_rotation(st_mend *mend, element *tag) {
    static const char *const names[] = {"qx", "qy", "qz", "qw"};
    st_span prefixed[ST_COUNT(names)];
    for (size_t i = 0; i < ST_COUNT(names); i++) {
        prefixed[i] = attribute_in(tag, names[i]).name;
        if (!prefixed[i].data == !attribute_in(tag, names[i] + 1).name.data)
            return;
    }
    rename_tag(mend, tag);
    for (size_t i = 0; i < ST_COUNT(names); i++)
        if (prefixed[i].data)
            st_replace(mend, prefixed[i], names[i] + 1);
}

static const char *value_of(const markup *self, element *tag, const char *attribute) {
    st_span value = attribute_in(tag, attribute).value;
    return value.data ? st_unescaped(self->arena, value) : NULL;
}

static claim *claim_on(markup *self, const char *name) {
    return st_map_ensure(self->arena, &self->claims, st_span_of(name), sizeof(claim));
}

static void survey_names(markup *self, const st_source *source) {
    ST_EACH (mend, source->mends) {
        const st_proposal *proposal = (*mend)->proposal;
        if (proposal->correction.kind != ST_CORRECT_NAME)
            continue;
        claim *made = claim_on(self, proposal->correction.meant);
        element *entity = st_element_at(&self->places, proposal->place);
        *made = (claim){entity, made->is_contested || (made->entity && made->entity != entity)};
    }
    if (!self->claims.entries)
        return;
    element *root = self->places.root;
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
static void rename_in_metadata(const markup *self, st_mend *mend, element *node) {
    st_correction correction = mend->proposal->correction;
    for (element *tag = node->first; tag; tag = st_outline_after(tag, node)) {
        st_span data = attribute_in(tag, "data").value;
        const char *key = data.data ? value_of(self, tag, "name") : NULL;
        st_span meant = key ? metadata_value(correction.meant, key) : (st_span){0};
        if (meant.size &&
            st_span_is(metadata_value(correction.written, key), st_unescaped(self->arena, data)))
            replace_value(mend, data, st_copy(self->arena, meant));
    }
}

static void rename_entity(markup *self, st_mend *mend, element *entity) {
    st_correction correction = mend->proposal->correction;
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
    replace_value(mend, attribute_in(entity, "name").value, correction.meant);
    if (renames_node)
        replace_value(mend, attribute_in(node, "name").value, correction.meant);
    rename_in_metadata(self, mend, node);
}

static void mend_element(markup *self, st_mend *mend, element *tag) {
    st_correction correction = mend->proposal->correction;
    st_correction_kind kind = correction.kind;
    if ((kind == ST_CORRECT_SOLE_TAG || kind == ST_CORRECT_ROTATION) &&
        has_twin(self, tag, correction))
        return;
    if (kind == ST_CORRECT_TAG || kind == ST_CORRECT_SOLE_TAG) {
        rename_tag(mend, tag);
    } else if (kind == ST_CORRECT_ROTATION) {
        mend_rotation(mend, tag);
    } else if (kind == ST_CORRECT_NAME) {
        rename_entity(self, mend, tag);
    } else if (kind == ST_CORRECT_VALUE) {
        replace_value(mend, attribute_in(tag, correction.written).value, correction.meant);
    } else if (kind == ST_CORRECT_ATTRIBUTE) {
        st_span name = attribute_in(tag, correction.written).name;
        if (name.data)
            st_replace(mend, name, correction.meant);
    }
}

void st_mend_markup(st_source *source, st_xml *xml) {
    markup self = {.arena = source->arena,
                   .places = st_places_in(source->arena, xml, source->bytes, source->text)};
    survey_names(&self, source);
    ST_EACH (mend, source->mends) {
        element *tag = st_element_at(&self.places, (*mend)->proposal->place);
        if (tag)
            mend_element(&self, *mend, tag);
    }
}
