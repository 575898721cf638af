#include "native/plan/plan.h"

#include "base/words.h"
#include "game/facts.h"
#include "native/convert/lighting.h"
#include "native/plan/losses.h"
#include "native/plan/shears.h"

void st_add_note(st_plan *plan, const char *object, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = st_vformat(plan->arena, st_words(format), arguments);
    va_end(arguments);
    ST_PUSH(plan->arena, plan->notes, (st_note){text, object});
}

mat3s st_from_blender_then(mat3s after, float metres_per_unit) {
    mat3s change = glms_mat3_identity();
    for (int i = 0; i < 3; i++)
        change.col[i] = glms_vec3_scale(st_from_blender(change.col[i]), metres_per_unit);
    return glms_mat3_mul(after, change);
}

static vec3s *mapped_points(st_arena *arena, const st_blender_mesh *mesh, mat3s map, vec3s move) {
    vec3s *points = ST_ARRAY(arena, vec3s, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        points[i] = glms_vec3_add(glms_mat3_mulv(map, mesh->positions[i]), move);
    return points;
}

st_triangles st_mapped_triangles(st_arena *arena, const st_blender_mesh *mesh, mat3s map,
                                 vec3s move) {
    st_triangles mapped = {.vertices = mapped_points(arena, mesh, map, move),
                           .indices = ST_ARRAY(arena, uint32_t, 3 * mesh->triangle_count),
                           .vertex_count = mesh->vertex_count,
                           .triangle_count = mesh->triangle_count};
    bool is_mirrored = glms_mat3_det(map) < 0;
    for (size_t first = 0; first < 3 * mesh->triangle_count; first += 3)
        for (size_t i = 0; i < 3; i++)
            mapped.indices[first + i] =
                mesh->corner_vertices[mesh->triangle_corners[first +
                                                             st_wound_corner(i, is_mirrored)]];
    return mapped;
}

vec3s *st_drawn_points(st_arena *arena, const st_drawn_mesh *mesh) {
    return mapped_points(arena, mesh->source, mesh->to_game, glms_vec3_zero());
}

st_triangles st_drawn_triangles(st_arena *arena, const st_drawn_mesh *mesh) {
    return st_mapped_triangles(arena, mesh->source, mesh->to_game, glms_vec3_zero());
}

st_triangles st_world_triangles(st_arena *arena, const st_snapshot *snapshot,
                                const st_blender_object *object) {
    mat3s change = st_from_blender_then(glms_mat3_identity(), snapshot->metres_per_unit);
    return st_mapped_triangles(arena, &snapshot->meshes.items[object->data],
                               glms_mat3_mul(change, glms_mat4_pick3(object->world)),
                               glms_mat3_mulv(change, glms_vec3(object->world.col[3])));
}

// The game draws the relic, so one that is only an empty gets this gem.
static const st_blender_mesh *stand_in_relic(st_arena *arena) {
    static const vec3s points[] = {{{0.3F, 0, 0.6F}},  {{0, 0.3F, 0.6F}}, {{-0.3F, 0, 0.6F}},
                                   {{0, -0.3F, 0.6F}}, {{0, 0, 1.2F}},    {{0, 0, 0}}};
    static const uint32_t vertices[] = {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4,
                                        1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5};
    enum { CORNERS = ST_COUNT(vertices) };
    st_triangles shape = {.vertices = (vec3s *)points,
                          .indices = (uint32_t *)vertices,
                          .vertex_count = ST_COUNT(points),
                          .triangle_count = CORNERS / 3};
    vec3s *normals = ST_ARRAY(arena, vec3s, CORNERS);
    for (size_t i = 0; i < CORNERS; i++)
        normals[i] = st_triangle_normal(&shape, i / 3);
    st_blender_mesh *gem = ST_NEW(arena, st_blender_mesh);
    *gem = st_mesh_of(arena, "relic", &shape);
    gem->corner_normals = normals;
    return gem;
}

static st_drawn_mesh *drawn_mesh(st_plan *plan, st_map *known, const st_blender_mesh *source,
                                 const st_placement *placement, float metres_per_unit) {
    st_drawn_mesh wanted = {.source = source,
                            .to_game = st_from_blender_then(placement->rest, metres_per_unit),
                            .has_rest = placement->has_rest};
    st_span key = {(const char *)&wanted, offsetof(st_drawn_mesh, has_rest)};
    st_drawn_mesh *mesh = st_map_get(known, key);
    if (!mesh) {
        mesh = ST_NEW(plan->arena, st_drawn_mesh);
        *mesh = wanted;
        *st_map_slot(plan->arena, known, (st_span){(const char *)mesh, key.size}) = mesh;
        ST_PUSH(plan->arena, plan->meshes, mesh);
    }
    return mesh;
}

static void choose_mesh(st_plan *plan, st_map *known, st_planned_node *node) {
    const st_blender_object *object = node->object;
    if (object->kind == ST_OBJECT_MESH && st_role_is_drawn(node->parsed.role)) {
        const st_blender_mesh *source = &plan->snapshot->meshes.items[object->data];
        if (source->triangle_count && source->corner_normals)
            node->mesh =
                drawn_mesh(plan, known, source, &node->placement, plan->snapshot->metres_per_unit);
    } else if (object->kind == ST_OBJECT_EMPTY && node->parsed.role == ST_ROLE_RELIC &&
               !object->mesh_file && plan->target->is_level) {
        node->mesh = drawn_mesh(plan, known, stand_in_relic(plan->arena), &node->placement, 1);
        st_add_note(plan, object->name,
                    "the game draws the relic, so this empty was given a plain gem");
    }
}

const char *st_unshared_name(st_arena *arena, const char *name) {
    const char *stem = st_without_number(arena, name);
    return st_equal(stem, st_role_names[ST_ROLE_PLAYER]) ||
                   st_equal(stem, st_role_names[ST_ROLE_RELIC]) ||
                   st_equal(stem, st_role_names[ST_ROLE_NAVMESH])
               ? stem
               : name;
}

// The name that an object asks for. Another may have a better claim to it.
static const char *wanted_name(const st_blender_object *object) {
    return object->node_name ? object->node_name : object->name;
}

// An empty that is nearly a marker is kept, for the rules to say so.
static bool gets_a_node(st_plan *plan, const st_blender_object *object,
                        const st_vocabulary *known) {
    if (plan->target->has_hierarchy || object->mesh_file ||
        (object->kind != ST_OBJECT_EMPTY && object->kind != ST_OBJECT_INSTANCER))
        return true;
    st_role role = st_name_parse(st_unshared_name(plan->arena, wanted_name(object))).role;
    if (role == ST_ROLE_PROP) {
        role = st_near_miss_of(plan->arena, known, object->name).role;
        if (role == ST_ROLE_PROP || role == ST_ROLE_BODY)
            return false;
    }
    return object->kind == ST_OBJECT_EMPTY || !st_role_is_drawn(role);
}

static st_frame frame_of(const st_plan *plan, const st_blender_object *object) {
    if (object->kind == ST_OBJECT_LIGHT)
        return st_light_frame(plan->snapshot->lights.items[object->data].type,
                              plan->target->has_reversed_beams ? ST_FRAME_REVERSED : ST_FRAME_VIEW);
    return object->kind == ST_OBJECT_CAMERA ? ST_FRAME_VIEW : ST_FRAME_MESH;
}

// Real objects keep their names; instances take what is left.
static int compare_claims(const void *first, const void *second) {
    const st_blender_object *a = (*(st_planned_node *const *)first)->object,
                            *b = (*(st_planned_node *const *)second)->object;
    int order = strcmp(a->owner ? a->owner : "", b->owner ? b->owner : "");
    order = order ? order : ST_ORDER(!a->node_name, !b->node_name);
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : ST_ORDER(a, b);
}

static int compare_names(const void *first, const void *second) {
    int order =
        strcmp((*(st_planned_node *const *)first)->name, (*(st_planned_node *const *)second)->name);
    return order ? order : compare_claims(first, second);
}

static const char *free_name(st_plan *plan, st_map *taken, st_map *counters, const char *name) {
    st_arena *arena = plan->arena;
    const char *family = st_name_renumber(arena, name, 0);
    bool is_single = st_equal(family, st_name_renumber(arena, name, 1));
    // The game allows one of each, and its rules will say so.
    if (is_single && plan->target->is_level)
        return name;
    size_t *counter = st_map_ensure(arena, counters, st_span_of(family), sizeof *counter);
    for (;;) {
        ++*counter;
        const char *tried = is_single ? st_format(arena, "%s_%03zu", name, *counter)
                                      : st_name_renumber(arena, name, *counter);
        if (st_set_add(arena, taken, tried))
            return tried;
    }
}

const st_planned_node *st_node_with_role(const st_plan *plan, st_role role) {
    ST_EACH (node, plan->nodes)
        if ((*node)->parsed.role == role)
            return *node;
    return NULL;
}

st_map st_nodes_by_name(const st_plan *plan) {
    st_map nodes = {0};
    ST_EACH (node, plan->nodes)
        *st_map_slot(plan->arena, &nodes, st_span_of((*node)->name)) = *node;
    return nodes;
}

float st_floor_height(const st_plan *plan) {
    const st_planned_node *player = st_node_with_role(plan, ST_ROLE_PLAYER);
    return player ? player->placement.node.position.y - ST_PLAYER_MARKER_HEIGHT : 0;
}

static void name_nodes(st_plan *plan) {
    st_map taken = {0}, counters = {0};
    ST_SORT(plan->nodes, compare_claims);
    ST_EACH (node, plan->nodes)
        if (st_set_add(plan->arena, &taken, wanted_name((*node)->object)))
            (*node)->name = wanted_name((*node)->object);
    ST_EACH (each, plan->nodes) {
        st_planned_node *node = *each;
        if (!node->name)
            node->name = free_name(plan, &taken, &counters, wanted_name(node->object));
        // A second player.001 keeps its name, for the rules to speak of.
        const char *unshared = st_unshared_name(plan->arena, node->name);
        if (st_set_add(plan->arena, &taken, unshared))
            node->name = unshared;
        if (!plan->target->is_one_mesh && node->object->kind != ST_OBJECT_LIGHT &&
            node->object->kind != ST_OBJECT_CAMERA)
            node->parsed = st_name_parse(node->name);
    }
    ST_SORT(plan->nodes, compare_names);
}

static void even_out(st_placement *placement) {
    if (glms_vec3_max(placement->node.scale) > glms_vec3_min(placement->node.scale) * 1.00001F)
        st_placement_unscale(placement);
}

static void link_nodes(st_plan *plan, st_planned_node *by_object) {
    ST_EACH (node, plan->nodes) {
        const st_blender_object *object = (*node)->object;
        // Bones that turn in a stretched mesh's space would have to shear.
        if (object->kind == ST_OBJECT_MESH && plan->snapshot->meshes.items[object->data].skin)
            even_out(&(*node)->placement);
        uint32_t parent = plan->target->has_hierarchy ? (*node)->object->parent : ST_NONE;
        if (parent == ST_NONE) {
            ST_PUSH(plan->arena, plan->roots, *node);
            continue;
        }
        ST_PUSH(plan->arena, by_object[parent].children, *node);
        // Ogre stretches a turned child along the child's own axes; an even scale means the same to
        // all.
        even_out(&by_object[parent].placement);
    }
}

void st_add_nodes(st_plan *plan, const st_planned_nodes *nodes) {
    ST_EACH (node, *nodes) {
        ST_PUSH(plan->arena, plan->nodes, *node);
        ST_PUSH(plan->arena, plan->roots, *node);
    }
    if (nodes->count)
        ST_SORT(plan->nodes, compare_names);
}

st_plan *st_make_plan(st_arena *arena, const st_snapshot *snapshot,
                      const st_export_options *options, const st_vocabulary *known) {
    st_plan *plan = ST_MAKE(arena, st_plan, .arena = arena, .snapshot = snapshot,
                            .options = options, .target = &st_targets[options->target]);
    st_planned_node *by_object = ST_ARRAY(arena, st_planned_node, snapshot->objects.count),
                    *next = by_object;
    ST_EACH (object, snapshot->objects) {
        *next =
            (st_planned_node){.object = object,
                              .placement = st_place_object(object->world, frame_of(plan, object),
                                                           snapshot->metres_per_unit)};
        if (gets_a_node(plan, object, known))
            ST_PUSH(arena, plan->nodes, next);
        next++;
    }
    name_nodes(plan);
    link_nodes(plan, by_object);
    st_share_shears(plan);
    st_map meshes = {0};
    ST_EACH (node, plan->nodes) {
        choose_mesh(plan, &meshes, *node);
        if ((*node)->mesh)
            ST_PUSH(arena, (*node)->mesh->nodes, *node);
        if ((*node)->object->kind == ST_OBJECT_LIGHT)
            ST_PUSH(arena, plan->lights, *node);
    }
    st_note_losses(plan);
    return plan;
}
