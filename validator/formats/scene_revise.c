#include "formats/draft.h"

#include "xml/editor.h"

typedef struct {
    st_arena *arena, *scratch;
    st_editor *editor;
    st_xml_element *nodes;
} reviser;

static bool is_number(st_span attribute) {
    static const char *const texts[] = {"name", "meshFile", "type", "data", "projectionType"};
    for (size_t i = 0; i < ST_COUNT(texts); i++)
        if (st_span_is(attribute, texts[i]))
            return false;
    return true;
}

static void revise_attributes(const reviser *self, const st_xml_element *element,
                              const st_xml_element *before, const st_xml_element *after) {
    ST_EACH (wanted, after->attributes) {
        const st_xml_attribute *was = before ? st_outline_attribute(before, wanted->name) : NULL;
        if (!was || !st_span_equals(was->value, wanted->value))
            st_editor_set(self->editor, element, wanted->name,
                          st_unescaped(self->scratch, wanted->value));
    }
    ST_EACH (held, element->attributes)
        if (before && st_outline_attribute(before, held->name) &&
            !st_outline_attribute(after, held->name))
            st_replace(self->editor->file, held->whole, st_span_of(""));
}

static st_span name_of(const st_xml_element *element) {
    const st_xml_attribute *name = st_outline_attribute(element, st_span_of("name"));
    return name ? name->value : st_span_of("");
}

// The child with the same tag, and for a property the same name.
static st_xml_element *counterpart(const st_xml_element *parent, const st_xml_element *of) {
    for (st_xml_element *child = parent ? parent->first : NULL; child; child = child->next)
        if (st_span_equals(child->name, of->name) &&
            (!st_span_is(of->name, "property") || st_span_equals(name_of(child), name_of(of))))
            return child;
    return NULL;
}

// `before` and `after` are how we would write the element, as it was and as it is to be. Only what
// differs between those two is done to the file, so all that we would not have written stays.
static void revise_element(const reviser *self, st_xml_element *element,
                           const st_xml_element *before, const st_xml_element *after) {
    revise_attributes(self, element, before, after);
    const st_xml_element *last = NULL;
    for (const st_xml_element *wanted = after->first; wanted; wanted = wanted->next) {
        st_xml_element *was = counterpart(before, wanted), *held = counterpart(element, wanted);
        last = held ? held : last;
        if (was && st_span_equals(was->whole, wanted->whole))
            continue;
        if (held)
            revise_element(self, held, was, wanted);
        else
            st_editor_insert(self->editor, element, last, wanted);
    }
    for (const st_xml_element *held = element->first; held; held = held->next)
        if (counterpart(before, held) && !counterpart(after, held))
            st_editor_remove(self->editor, held->whole);
}

static const st_xml_element *written(const reviser *self, st_draft draft, const char *part) {
    return st_outline_child(st_outline_of(self->scratch, st_write_scene(self->scratch, &draft)),
                            part);
}

static const st_xml_element *written_node(const reviser *self, const st_draft_node *node) {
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

static void revise_node(const reviser *self, st_xml_element *element, const st_node *old,
                        st_draft_node wanted) {
    st_draft_node was = as_draft(self->scratch, old);
    if (is_same_draft(&was, &wanted))
        return;
    st_outline_deepen(self->arena, element);
    // A node that did without metadata goes on so.
    if (was.entity && !st_outline_child(element, "userData"))
        was.properties.count = wanted.properties.count = 0;
    revise_element(self, element, written_node(self, &was), written_node(self, &wanted));
}

// A new node follows the one before it in the draft. So a sorted file stays sorted, and in any file
// additions are spread out, where they seldom meet in a merge.
static void revise_nodes(const reviser *self, const st_scene *old, st_xml_element **elements,
                         const st_draft *draft, const st_origin *origins) {
    bool *stays = ST_ARRAY(self->arena, bool, old->nodes.count);
    st_xml_element *last = NULL;
    for (size_t i = 0; i < draft->node_count; i++) {
        const st_node *node = origins[i].node;
        if (node) {
            stays[node - old->nodes.items] = true;
            last = elements[node - old->nodes.items];
        }
        if (!node)
            st_editor_insert(self->editor, self->nodes, last, written_node(self, &draft->nodes[i]));
        else if (origins[i].is_rewritten)
            st_editor_replace(self->editor, last, written_node(self, &draft->nodes[i]));
        else
            revise_node(self, last, node, draft->nodes[i]);
        st_arena_clear(self->scratch);
    }
    for (size_t i = 0; i < old->nodes.count; i++)
        if (!stays[i])
            st_editor_remove(self->editor, elements[i]->whole);
}

st_span st_revise_scene(st_arena *arena, st_span file, const st_scene *old, const st_draft *draft,
                        const st_origin *origins) {
    enum { DEPTH_OF_NODES = 3 };
    st_editor *editor = st_editor_new(st_rewrite_new(arena, file), DEPTH_OF_NODES);
    st_xml_element *nodes = st_outline_child(editor->root, "nodes"),
                   *environment = st_outline_child(editor->root, "environment");
    if (!nodes || !environment)
        return (st_span){0};
    st_xml_element **elements = ST_ARRAY(arena, st_xml_element *, old->nodes.count);
    size_t count = 0;
    for (st_xml_element *child = nodes->first; child; child = child->next)
        if (st_span_is(child->name, "node") && count++ < old->nodes.count)
            elements[count - 1] = child;
    if (count != old->nodes.count)
        return (st_span){0};
    if (nodes->first) // it shows the file's style
        st_outline_deepen(arena, nodes->first);
    for (st_xml_element *child = environment->first; child; child = child->next)
        st_outline_deepen(arena, child);
    st_editor_follow_style(editor, nodes->first ? nodes->first : environment, is_number);
    reviser self = {
        .arena = arena, .scratch = st_subarena(arena), .editor = editor, .nodes = nodes};
    revise_nodes(&self, old, elements, draft, origins);
    st_draft before = {.ambient = old->ambient, .background = old->background},
             after = {.ambient = draft->ambient, .background = draft->background};
    revise_element(&self, environment, written(&self, before, "environment"),
                   written(&self, after, "environment"));
    return st_rewritten(editor->file);
}
