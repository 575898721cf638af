#include "formats/scene_revise.h"

#include "base/unicode.h"
#include "xml/patch.h"

typedef struct {
    st_arena *arena, *scratch;
    st_patch *patch;
    const st_outline *nodes;
} reviser;

static bool is_number(st_span attribute) {
    static const char *const texts[] = {"name", "meshFile", "type", "data", "projectionType"};
    for (size_t i = 0; i < ST_COUNT(texts); i++)
        if (st_span_is(attribute, texts[i]))
            return false;
    return true;
}

static const st_outline *child_of(const st_outline *element, const char *tag) {
    return st_outline_child(element, st_span_of(tag));
}

static const st_outline *written(const reviser *self, st_draft draft, const char *part) {
    return child_of(st_outline_of(self->scratch, st_write_scene(self->scratch, &draft)), part);
}

static const st_outline *written_node(const reviser *self, const st_draft_node *node) {
    return written(self, (st_draft){.nodes = node, .node_count = 1}, "nodes")->first;
}

static st_draft_node as_draft(st_arena *arena, const st_node *node) {
    st_draft_node made = {.name = node->name, .transform = node->transform};
    if (node->content == ST_LIGHT) {
        made.light = node->light;
    } else if (node->content == ST_CAMERA) {
        made.camera = node->camera;
    } else if (node->content == ST_ENTITY) {
        made.entity = node->content_name;
        made.mesh_file = node->mesh ? node->mesh->text : NULL;
        st_add_metadata(arena, &made,
                        st_name_parse(st_node_has_own_body(node) ? node->name : made.entity));
    }
    return made;
}

static bool is_same_text(const char *a, const char *b) {
    return a && b ? st_equal(a, b) : a == b;
}

// If so, the two would be written alike.
static bool is_same_draft(const st_draft_node *a, const st_draft_node *b) {
    const st_transform *from = &a->transform, *to = &b->transform;
    bool is_same = glms_vec3_eqv(from->position, to->position) &&
                   glms_vec3_eqv(from->scale, to->scale) &&
                   glm_vec4_eqv((float *)from->rotation.raw, (float *)to->rotation.raw) &&
                   a->light == b->light && a->camera == b->camera && st_equal(a->name, b->name) &&
                   is_same_text(a->entity, b->entity) && is_same_text(a->mesh_file, b->mesh_file) &&
                   a->properties.count == b->properties.count;
    for (size_t i = 0; is_same && i < a->properties.count; i++) {
        const st_property *own = &a->properties.items[i], *other = &b->properties.items[i];
        is_same = st_equal(own->key, other->key) && st_equal(own->type, other->type) &&
                  st_span_equals(own->value, other->value);
    }
    return is_same;
}

static void revise_node(const reviser *self, st_outline *element, const st_node *old,
                        st_draft_node wanted) {
    st_draft_node was = as_draft(self->scratch, old);
    if (is_same_draft(&was, &wanted))
        return;
    st_outline_deepen(self->arena, element);
    // A node that did without metadata goes on so.
    if (was.entity && !child_of(element, "userData"))
        was.properties.count = wanted.properties.count = 0;
    st_patch_element(self->patch, element, written_node(self, &was), written_node(self, &wanted),
                     "property");
}

// A new node follows the one before it in the draft. So a sorted file stays sorted, and in any file
// additions are spread out, where they seldom meet in a merge.
static void revise_nodes(const reviser *self, const st_scene *old, st_outline **elements,
                         const st_draft *draft, const st_origin *origins) {
    bool *stays = ST_ARRAY(self->arena, bool, old->nodes.count);
    st_outline *last = NULL;
    for (size_t i = 0; i < draft->node_count; i++) {
        const st_node *node = origins[i].node;
        if (node) {
            stays[node - old->nodes.items] = true;
            last = elements[node - old->nodes.items];
        }
        if (!node)
            st_patch_add(self->patch, self->nodes, last, written_node(self, &draft->nodes[i]));
        else if (origins[i].is_rewritten)
            st_patch_replace(self->patch, last, written_node(self, &draft->nodes[i]));
        else
            revise_node(self, last, node, draft->nodes[i]);
        st_arena_clear(self->scratch);
    }
    for (size_t i = 0; i < old->nodes.count; i++)
        if (!stays[i])
            st_patch_remove(self->patch, elements[i]);
}

st_span st_revise_scene(st_arena *arena, st_span file, const st_scene *old, const st_draft *draft,
                        const st_origin *origins) {
    enum { DEPTH_OF_NODES = 3 };
    const char *encoding = st_encoding_of(file);
    st_span text = st_transcode(arena, file, encoding, "UTF-8");
    const st_outline *root = text.data ? st_shallow_outline_of(arena, text, DEPTH_OF_NODES) : NULL,
                     *nodes = root ? child_of(root, "nodes") : NULL,
                     *environment = root ? child_of(root, "environment") : NULL;
    if (!nodes || !environment)
        return (st_span){0};
    st_outline **elements = ST_ARRAY(arena, st_outline *, old->nodes.count);
    size_t count = 0;
    for (st_outline *child = nodes->first; child; child = child->next)
        if (st_span_is(child->name, "node") && count++ < old->nodes.count)
            elements[count - 1] = child;
    if (count != old->nodes.count)
        return (st_span){0};
    if (nodes->first) // it shows the file's style
        st_outline_deepen(arena, nodes->first);
    for (st_outline *child = environment->first; child; child = child->next)
        st_outline_deepen(arena, child);
    reviser self = {
        .arena = arena,
        .scratch = st_subarena(arena),
        .patch = st_patch_new(arena, text, nodes->first ? nodes->first : environment, is_number),
        .nodes = nodes};
    revise_nodes(&self, old, elements, draft, origins);
    st_draft before = {.ambient = old->ambient, .background = old->background},
             after = {.ambient = draft->ambient, .background = draft->background};
    st_patch_element(self.patch, environment, written(&self, before, "environment"),
                     written(&self, after, "environment"), "property");
    return st_transcode(arena, st_patched_text(self.patch), "UTF-8", encoding);
}
