#include "native/plan/drafts.h"

#include "files/input_limits.h"
#include "native/convert/lighting.h"
#include "native/plan/physics.h"

static const st_camera *camera_of(const st_plan *plan, const st_blender_camera *camera) {
    const float nearest = 1e-4F, unit = plan->snapshot->metres_per_unit;
    // An orthographic camera has no use for its angle, so that keeps its size for an import.
    float half_height = camera->half_height * (camera->is_orthographic ? unit : 1);
    return ST_MAKE(plan->arena, st_camera, .is_orthographic = camera->is_orthographic,
                   .fov = glm_deg(2 * atanf(half_height)),
                   .near = glm_max(camera->clip_start * unit, nearest),
                   .far = camera->clip_end * unit);
}

// With its light or camera.
static st_draft_node start_node(const st_plan *plan, const st_planned_node *node) {
    const st_blender_object *object = node->object;
    st_draft_node made = {.name = node->name, .transform = node->placement.node};
    if (object->kind == ST_OBJECT_LIGHT) {
        st_light *light = ST_NEW(plan->arena, st_light);
        *light =
            st_convert_light(&plan->snapshot->lights.items[object->data],
                             plan->options->has_classic_lighting, plan->snapshot->metres_per_unit);
        light->is_shadowless &= plan->target->has_shadowless_lights;
        made.light = light;
    } else if (object->kind == ST_OBJECT_CAMERA) {
        made.camera = camera_of(plan, &plan->snapshot->cameras.items[object->data]);
        made.aspect = plan->snapshot->cameras.items[object->data].aspect;
    }
    return made;
}

static const char *drawn_file(const st_planned_node *node) {
    return node->lit_file ? node->lit_file : node->mesh->file;
}

static st_draft draft_of(const st_plan *plan, const st_draft_node *nodes) {
    bool is_classic = plan->options->has_classic_lighting;
    vec3s world = glms_vec3_clamp(st_screen_colour(plan->snapshot->world_colour, is_classic), 0, 1),
          as_in_blender =
              glms_vec3_clamp(st_screen_colour(plan->snapshot->world_colour, false), 0, 1);
    return (st_draft){.nodes = nodes,
                      .node_count = plan->roots.count,
                      .ambient = plan->snapshot->ambient ? *plan->snapshot->ambient
                                                         : st_ambient_of(world, is_classic),
                      .background = plan->options->light ? as_in_blender : world};
}

static st_draft_node game_node(const st_plan *plan, const st_planned_node *node,
                               const char *navmesh) {
    st_draft_node made = start_node(plan, node);
    if (made.light || made.camera)
        return made;
    bool is_navmesh = node->parsed.role == ST_ROLE_NAVMESH;
    if (is_navmesh) // its vertices are in world space already
        made.transform = st_no_transform();
    made.entity = node->entity ? node->entity : node->name;
    made.mesh_file = node->mesh                ? drawn_file(node)
                     : node->is_carrier        ? plan->carrier_mesh
                     : node->object->mesh_file ? node->object->mesh_file
                     : is_navmesh              ? navmesh
                                               : NULL;
    st_add_metadata(plan->arena, &made,
                    node->is_carrier ? st_name_parse(node->entity) : node->parsed);
    return made;
}

st_draft st_game_draft(const st_plan *plan, const char *navmesh) {
    st_draft_node *nodes = ST_ARRAY(plan->arena, st_draft_node, plan->roots.count);
    for (size_t i = 0; i < plan->roots.count; i++)
        nodes[i] = game_node(plan, plan->roots.items[i], navmesh);
    return draft_of(plan, nodes);
}

st_span st_game_scene(const st_plan *plan, const char *navmesh) {
    st_draft draft = st_game_draft(plan, navmesh);
    return st_write_scene(plan->arena, &draft);
}

// Ogre's own loader knows no markers, and would draw them: they are empty nodes with metadata.
static st_draft_node ogre_node(const st_plan *plan, const st_planned_node *node,
                               const char *navmesh) {
    st_draft_node made = start_node(plan, node);
    st_role role = node->parsed.role;
    made.mesh_file = node->mesh               ? drawn_file(node)
                     : st_role_is_drawn(role) ? node->object->mesh_file
                                              : NULL;
    made.entity = made.mesh_file ? node->name : NULL;
    if (role != ST_ROLE_PROP)
        st_add_metadata(plan->arena, &made, node->parsed);
    if (role == ST_ROLE_NAVMESH && navmesh)
        ST_PUSH(plan->arena, made.properties,
                (st_property){"meshFile", "str", st_span_of(navmesh)});
    ST_EACH (own, node->object->properties)
        if (role == ST_ROLE_PROP || !st_is_metadata_key(st_span_of(own->key)))
            ST_PUSH(plan->arena, made.properties,
                    (st_property){own->key, own->type, st_span_of(own->value)});
    st_add_physics(plan->arena, node, &made);
    return made;
}

static st_draft_node *ogre_nodes(const st_plan *plan, st_planned_node *const *planned, size_t count,
                                 const st_planned_node *parent, const char *navmesh, size_t depth) {
    st_draft_node *nodes = ST_ARRAY(plan->arena, st_draft_node, count);
    for (size_t i = 0; i < count; i++) {
        const st_planned_node *node = planned[i];
        if (depth > ST_MAX_DEPTH)
            st_fail("\"%s\" has over %d parents, which is the limit", node->name, ST_MAX_DEPTH);
        nodes[i] = ogre_node(plan, node, navmesh);
        if (parent)
            nodes[i].transform =
                st_relative_transform(&parent->placement.node, node->placement.node);
        nodes[i].child_count = node->children.count;
        nodes[i].children =
            ogre_nodes(plan, node->children.items, node->children.count, node, navmesh, depth + 1);
    }
    return nodes;
}

st_draft st_ogre_draft(const st_plan *plan, const char *navmesh, st_draft_node **roots) {
    enum { DEPTH_OF_ROOTS = 2 };
    *roots = ogre_nodes(plan, plan->roots.items, plan->roots.count, NULL, navmesh, DEPTH_OF_ROOTS);
    return draft_of(plan, *roots);
}
