#include "native/navmesh/scenery.h"

static const float STEEPEST_NORMAL = 0.7F, FURTHEST = 20000;
// A floor that is higher than this is a ceiling.
static const float HEAD = 2;

static const char *given_type(st_arena *arena, const st_planned_node *node) {
    return st_copy(arena,
                   node->entity ? st_name_parse(node->entity).subject : node->parsed.subject);
}

static bool is_floor_body(const st_plan *plan, const st_catalog *catalog,
                          const st_planned_node *node) {
    if (node->parsed.role != ST_ROLE_BODY || st_is_chunk(node->object))
        return false;
    const st_body *body = st_catalog_find(catalog, given_type(plan->arena, node));
    // A shared floor stays one under the boxes that were placed on it.
    if (!body || !body->is_own)
        body = st_catalog_find(catalog, st_copy(plan->arena, node->parsed.subject));
    return body && !body->is_obstacle;
}

typedef struct {
    st_points floors, solids; // three corners a triangle
    float feet;               // the height of the player's
} scenery;

// Characters wade through a floor body at any height. Anything else is walked on only where it is
// level with the player's feet, as blocks may be.
static bool is_walked_on(const st_triangles *mesh, size_t triangle, float feet, bool is_floor) {
    float up = glms_vec3_normalize(st_triangle_normal(mesh, triangle)).y,
          rise = st_triangle_centre(mesh, triangle).y - feet;
    return is_floor ? fabsf(up) > STEEPEST_NORMAL && rise < HEAD
                    : up > STEEPEST_NORMAL && fabsf(rise) < ST_CLIMB;
}

static void add_scenery(const st_plan *plan, scenery *all, const st_planned_node *node,
                        bool is_floor) {
    st_arena *scratch = st_subarena(plan->arena);
    st_triangles mesh = st_world_triangles(scratch, plan->snapshot, node->object);
    // Recast's cell numbers overflow far enough out.
    if (st_bounds_difference(st_bounds_of(mesh.vertices, mesh.vertex_count), (st_bounds){0}) >
        FURTHEST)
        st_fail("\"%s\" reaches past the limit of %g m from the origin", node->name, FURTHEST);
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        st_points *into = is_walked_on(&mesh, i, all->feet, is_floor) ? &all->floors
                          : is_floor                                  ? NULL
                                                                      : &all->solids;
        for (size_t corner = 0; into && corner < 3; corner++)
            ST_PUSH(plan->arena, *into, st_corner(&mesh, i, corner));
    }
    st_arena_clear(scratch);
}

// Of the floor under the player that is nearest to its feet.
static float height_of_floor(const st_triangles *floors, vec3s feet) {
    float height = INFINITY;
    for (size_t i = 0; i < floors->triangle_count; i++) {
        float own =
            st_is_over_triangle(floors, i, feet) ? st_triangle_height(floors, i, feet) : INFINITY;
        height = fabsf(own - feet.y) < fabsf(height - feet.y) ? own : height;
    }
    return isinf(height) ? feet.y : height;
}

st_navmesh_input st_gather_scenery(const st_plan *plan, const st_catalog *catalog) {
    scenery all = {.feet = st_floor_height(plan)};
    ST_EACH (node, plan->nodes)
        if ((*node)->mesh && (*node)->parsed.role == ST_ROLE_BODY)
            add_scenery(plan, &all, *node, is_floor_body(plan, catalog, *node));
    // The game needs no floor body, so a level may stand on plain props.
    bool has_floor = all.floors.count > 0;
    ST_EACH (node, plan->nodes)
        if (!has_floor && (*node)->mesh && (*node)->parsed.role == ST_ROLE_PROP)
            add_scenery(plan, &all, *node, false);
    if (!all.floors.count)
        st_fail("there is no floor to bake on: add a floor body, or put the player %g m above the "
                "ground",
                ST_PLAYER_MARKER_HEIGHT);
    st_navmesh_input found = {
        .floors = st_loose_triangles(plan->arena, all.floors.items, all.floors.count),
        .solids = st_loose_triangles(plan->arena, all.solids.items, all.solids.count),
        .floor_height = all.feet};
    const st_planned_node *player = st_node_with_role(plan, ST_ROLE_PLAYER);
    if (player)
        found.floor_height =
            height_of_floor(&found.floors, st_moved(player->placement.node.position, GLMS_YUP,
                                                    -ST_PLAYER_MARKER_HEIGHT));
    return found;
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    return st_hash((st_span){bytes, size}, hash);
}

static uint64_t hash_geometry(const st_blender_mesh *mesh) {
    uint64_t hash = mix(0, mesh->positions, mesh->vertex_count * sizeof(vec3s));
    hash = mix(hash, mesh->corner_vertices, mesh->corner_count * sizeof(uint32_t));
    return mix(hash, mesh->triangle_corners, 3 * mesh->triangle_count * sizeof(uint32_t));
}

static uint64_t hash_body(uint64_t hash, const st_body *body) {
    return body ? mix(hash + body->is_obstacle, body->shapes.items,
                      body->shapes.count * sizeof(st_shape))
                : hash;
}

// One that is a ceiling leaves the floor to the props.
static bool gives_a_floor(const st_plan *plan, const st_planned_node *floor_body) {
    st_arena *scratch = st_subarena(plan->arena);
    st_triangles mesh = st_world_triangles(scratch, plan->snapshot, floor_body->object);
    float feet = st_floor_height(plan);
    bool is_found = false;
    for (size_t i = 0; i < mesh.triangle_count && !is_found; i++)
        is_found = is_walked_on(&mesh, i, feet, true);
    st_arena_clear(scratch);
    return is_found;
}

// A fingerprint only tells when to make it again. Whatever navmesh is written, the rules then check
// it. It is a sum over the nodes, so that renaming one changes nothing.
const char *st_fingerprint_scenery(const st_plan *plan, const st_catalog *catalog,
                                   const st_navmesh_recipe *recipe) {
    const st_snapshot *snapshot = plan->snapshot;
    uint64_t *of_mesh = ST_ARRAY(plan->arena, uint64_t, snapshot->meshes.count), sums[2] = {0};
    bool has_floor_body = false;
    ST_EACH (each, plan->nodes) {
        const st_planned_node *node = *each;
        st_role role = node->parsed.role;
        const char *subject = given_type(plan->arena, node);
        uint64_t hash = mix(role, &node->placement.node.position, sizeof(vec3s));
        if (node->mesh && (role == ST_ROLE_BODY || role == ST_ROLE_PROP)) {
            uint64_t *geometry = &of_mesh[node->object->data];
            *geometry = *geometry ? *geometry : hash_geometry(node->mesh->source);
            hash = hash_body(mix(*geometry, &node->object->world, sizeof(mat4s)),
                             role == ST_ROLE_BODY ? st_catalog_find(catalog, subject) : NULL);
            has_floor_body =
                has_floor_body || (is_floor_body(plan, catalog, node) && gives_a_floor(plan, node));
        } else if (node->is_carrier) {
            hash = hash_body(hash, st_catalog_find(catalog, subject));
        } else if (role == ST_ROLE_BODY) {
            // The game collides with it, though Blender shows no mesh.
            hash = hash_body(mix(0, &node->object->world, sizeof(mat4s)),
                             st_catalog_find(catalog, subject));
        } else if (role != ST_ROLE_ENEMY && role != ST_ROLE_PLAYER) {
            continue;
        }
        sums[role == ST_ROLE_PROP] +=
            role == ST_ROLE_ENEMY ? st_hash(st_span_of(subject), hash) : hash;
    }
    float numbers[] = {recipe->agent_radius, recipe->agent_height, recipe->cell_size,
                       snapshot->metres_per_unit};
    return st_format(
        plan->arena, "%016llx",
        (unsigned long long)mix(sums[0] + (has_floor_body ? 0 : sums[1]), numbers, sizeof numbers));
}
