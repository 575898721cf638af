#include "native/ledger/previous.h"

#include "native/convert/lighting.h"

const char *st_object_name_of(const st_node *node) {
    return node->content == ST_ENTITY && node->content_name[0] ? st_node_label(node) : node->name;
}

bool st_has_classic_lighting(const st_scene *scene) {
    ST_EACH (node, scene->nodes)
        if (node->content == ST_LIGHT && node->light->has_attenuation)
            return st_is_classic_light(node->light);
    return !glms_vec3_eqv(scene->ambient, scene->background);
}

const st_node *st_previous_node(const st_previous *previous, const char *name) {
    return previous ? st_map_get(&previous->by_name, st_span_of(name)) : NULL;
}

typedef struct {
    ST_LIST(const st_node *) nodes;
    size_t taken;
} queue;

// The height is left out, since an export changes an enemy's.
static queue *queue_at(st_arena *arena, st_map *spots, st_content content, vec3s position) {
    vec3s spot = glms_vec3_adds(st_rounded_vector(position, 1000), 0.0F);
    const char *key = st_format(arena, "%d %.3f %.3f", content, spot.x, spot.z);
    return st_map_ensure(arena, spots, st_span_of(key), sizeof(queue));
}

static st_content content_of(const st_blender_object *object) {
    return object->kind == ST_OBJECT_LIGHT    ? ST_LIGHT
           : object->kind == ST_OBJECT_CAMERA ? ST_CAMERA
                                              : ST_ENTITY;
}

const st_previous *st_find_previous(const st_plan *plan, st_project *project, st_xml *xml,
                                    const char *scene_path) {
    st_arena *arena = plan->arena;
    st_previous *self = ST_NEW(arena, st_previous);
    self->level = st_level_read(project, xml, arena, scene_path);
    if (!self->level->scene->nodes.count)
        return self;
    st_map names = {0}, spots = {0};
    ST_EACH (node, plan->nodes)
        st_set_add(arena, &names, (*node)->name);
    ST_EACH (object, plan->snapshot->objects)
        if (object->kind == ST_OBJECT_EMPTY)
            st_set_add(arena, &names, object->name);
    ST_EACH (node, self->level->scene->nodes) {
        const char *name = st_object_name_of(node);
        bool is_carrier = st_is_carrier_name(name);
        if ((is_carrier || st_map_get(&names, st_span_of(name))) && !st_previous_node(self, name)) {
            *st_map_slot(arena, &self->by_name, st_span_of(name)) = node;
        } else if (!is_carrier) {
            queue *waiting = queue_at(arena, &spots, node->content, node->transform.position);
            ST_PUSH(arena, waiting->nodes, node);
        }
    }
    ST_EACH (each, plan->nodes) {
        const st_planned_node *node = *each;
        if (!spots.entries || st_previous_node(self, node->name))
            continue;
        queue *waiting =
            queue_at(arena, &spots, content_of(node->object), node->placement.node.position);
        if (waiting->taken < waiting->nodes.count)
            *st_map_slot(arena, &self->by_name, st_span_of(node->name)) =
                (void *)waiting->nodes.items[waiting->taken++];
    }
    return self;
}
