#include "native/workspace/bake.h"

#include "game/facts.h"
#include "geometry/surface.h"
#include "native/workspace/recast.h"

#include <stdlib.h>

static const float CLIMB = 0.3F, CELL_HEIGHT = 0.05F, STEEPEST_NORMAL = 0.7F, FURTHEST = 20000;

typedef struct {
    st_plan *plan;
    const st_planned_node *player;
    ST_LIST(vec3s) vertices;
    ST_LIST(uint32_t) indices, floor_indices;
    ST_LIST(unsigned char) is_walkable;
    st_bounds floor_bounds;
    float feet;
} terrain;

static bool is_floor(const st_plan *plan, const st_catalog *catalog, const st_planned_node *node) {
    const st_body *body = st_catalog_find(catalog, st_copy(plan->arena, node->parsed.subject));
    return body && !body->is_obstacle && !st_is_chunk(node->object);
}

// The top of an obstacle is walked on only if it is level with the player's feet, as blocks may be.
static void add_solid(terrain *all, const st_planned_node *node, bool is_floor_body) {
    st_arena *arena = all->plan->arena;
    st_triangles mesh = st_world_triangles(arena, all->plan->model, node->object);
    // Recast's cell numbers overflow far enough out.
    if (st_bounds_difference(st_bounds_of(mesh.vertices, mesh.vertex_count), (st_bounds){0}) >
        FURTHEST)
        st_fail("\"%s\" reaches past the limit of %g m from the origin", node->name, FURTHEST);
    uint32_t first = (uint32_t)all->vertices.count;
    for (size_t i = 0; i < mesh.vertex_count; i++)
        ST_PUSH(arena, all->vertices, mesh.vertices[i]);
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        float up = glms_vec3_normalize(st_triangle_normal(&mesh, i)).y;
        bool is_walkable =
            is_floor_body
                ? fabsf(up) > STEEPEST_NORMAL
                : up > STEEPEST_NORMAL && fabsf(st_triangle_centre(&mesh, i).y - all->feet) < CLIMB;
        ST_PUSH(arena, all->is_walkable, is_walkable);
        for (size_t corner = 0; corner < 3; corner++) {
            ST_PUSH(arena, all->indices, first + mesh.indices[3 * i + corner]);
            if (!is_walkable)
                continue;
            ST_PUSH(arena, all->floor_indices, *ST_LAST(all->indices));
            all->floor_bounds = st_bounds_add(all->floor_bounds, st_corner(&mesh, i, corner));
        }
    }
}

static terrain gather_terrain(st_plan *plan, const st_catalog *catalog) {
    terrain all = {plan, .floor_bounds = st_no_bounds(), .feet = st_floor_height(plan)};
    ST_EACH (node, plan->nodes)
        if ((*node)->parsed.role == ST_ROLE_PLAYER)
            all.player = *node;
    ST_EACH (node, plan->nodes)
        if ((*node)->mesh && (*node)->parsed.role == ST_ROLE_BODY)
            add_solid(&all, *node, is_floor(plan, catalog, *node));
    // The game needs no floor body, so a level may stand on plain props.
    bool has_floor = all.floor_indices.count > 0;
    ST_EACH (node, plan->nodes)
        if (!has_floor && (*node)->mesh && (*node)->parsed.role == ST_ROLE_PROP)
            add_solid(&all, *node, false);
    if (!all.floor_indices.count)
        st_fail("there is no floor to bake on: add a floor body, or put the player %g m above the "
                "ground",
                ST_PLAYER_MARKER_HEIGHT);
    return all;
}

static st_recast_input recast_input(const terrain *all, st_bake_options options) {
    enum { MOST_CELLS_ALONG = 2000, HIGHEST = 300 };
    st_bounds bounds = st_bounds_grow(all->floor_bounds, 0.5F);
    vec3s size = st_bounds_size(bounds);
    float smallest_cell = glm_max(size.x, size.z) / MOST_CELLS_ALONG;
    if (smallest_cell > 2 || size.y > HIGHEST)
        st_fail("the floors span %.0f x %.0f x %.0f m, which is past the limit of 4,000 m across "
                "and %d m high",
                ST_XYZ(size), HIGHEST);
    float cell = options.cell_size > 0 ? options.cell_size
                                       : glm_max(options.agent_radius / 3, 3 * smallest_cell);
    return (st_recast_input){(const float *)all->vertices.items,
                             (const int *)all->indices.items,
                             all->is_walkable.items,
                             (int)all->vertices.count,
                             (int)all->is_walkable.count,
                             {bounds.min.x, bounds.min.y - CELL_HEIGHT / 2, bounds.min.z},
                             {bounds.max.x, bounds.max.y + options.agent_height, bounds.max.z},
                             glm_max(cell, glm_max(smallest_cell, 0.03F)),
                             CELL_HEIGHT,
                             options.agent_radius,
                             glm_max(options.agent_height, 3 * CELL_HEIGHT),
                             CLIMB,
                             .outline_error = 1.3F};
}

static void free_output(void *context) {
    free(((st_recast_output *)context)->vertices);
    free(((st_recast_output *)context)->indices);
}

static st_surface run_recast(st_arena *arena, const st_recast_input *input) {
    st_recast_output *output = ST_NEW(arena, st_recast_output);
    st_defer(arena, free_output, output);
    if (!st_recast_bake(input, output))
        st_fail("the level is too intricate for Recast: raise the cell size");
    if (!output->triangle_count)
        st_fail("no floor is left for an agent of radius %g m to stand on", input->agent_radius);
    return st_surface_build(arena, (st_triangles){(vec3s *)output->vertices, output->indices,
                                                  output->vertex_count, output->triangle_count});
}

static bool starts_here(const st_planned_node *node) {
    return node->parsed.role == ST_ROLE_PLAYER || node->parsed.role == ST_ROLE_ENEMY;
}

// Recast also finds floor inside walls and behind them.
static st_triangles used_islands(const terrain *all, const st_surface *surface) {
    st_arena *arena = all->plan->arena;
    bool *is_used = ST_ARRAY(arena, bool, surface->island_count), is_on;
    ST_EACH (node, all->plan->nodes) {
        uint32_t triangle =
            starts_here(*node)
                ? st_surface_locate(surface, (*node)->placement.node.position, &is_on)
                : ST_NONE;
        if (triangle != ST_NONE && (is_on || *node == all->player))
            is_used[surface->island_of[triangle]] = true;
    }
    size_t count = surface->mesh.triangle_count;
    st_triangles kept = {ST_ARRAY(arena, vec3s, 3 * count),
                         .indices = ST_ARRAY(arena, uint32_t, 3 * count)};
    for (size_t i = 0; i < count; i++) {
        if (all->player && !is_used[surface->island_of[i]])
            continue;
        for (size_t corner = 0; corner < 3; corner++) {
            kept.indices[kept.vertex_count] = (uint32_t)kept.vertex_count;
            kept.vertices[kept.vertex_count++] = st_corner(&surface->mesh, i, corner);
        }
        kept.triangle_count++;
    }
    return st_weld(arena, kept);
}

// Recast's heights are the tops of voxels.
static void settle_on_floor(const terrain *all, st_triangles *mesh) {
    st_surface floor = st_surface_build(
        all->plan->arena, (st_triangles){all->vertices.items, all->floor_indices.items,
                                         all->vertices.count, all->floor_indices.count / 3});
    for (vec3s *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        bool is_on;
        float height =
            st_triangle_height(&floor.mesh, st_surface_locate(&floor, *vertex, &is_on), *vertex);
        vertex->y =
            fabsf(height - vertex->y) < 3 * CELL_HEIGHT ? height : vertex->y - CELL_HEIGHT / 2;
    }
}

static void note_stranded(const terrain *all, st_triangles mesh) {
    st_surface surface = st_surface_build(all->plan->arena, mesh);
    bool is_on;
    uint32_t home = all->player ? surface.island_of[st_surface_locate(
                                      &surface, all->player->placement.node.position, &is_on)]
                                : ST_NONE;
    ST_EACH (node, all->plan->nodes) {
        if (!starts_here(*node))
            continue;
        uint32_t island =
            surface
                .island_of[st_surface_locate(&surface, (*node)->placement.node.position, &is_on)];
        if (home != ST_NONE && island != home)
            st_add_note(all->plan, (*node)->name,
                        "cut off from the player: open a way, or lower the agent's radius");
        else if (!is_on)
            st_add_note(all->plan, (*node)->name,
                        "off the navmesh: too near an obstacle, or not over a floor");
    }
}

st_triangles st_bake_navmesh(st_plan *plan, const st_catalog *catalog, st_bake_options options) {
    terrain all = gather_terrain(plan, catalog);
    st_recast_input input = recast_input(&all, options);
    st_triangles mesh;
    // A rougher outline has fewer triangles, but must not stray into what the radius keeps clear.
    do {
        st_surface surface = run_recast(plan->arena, &input);
        mesh = used_islands(&all, &surface);
        input.outline_error *= 1.5F;
    } while (mesh.triangle_count > ST_BRISK_NAVMESH_TRIANGLES &&
             input.outline_error * input.cell_size <= options.agent_radius);
    if (mesh.triangle_count > ST_BRISK_NAVMESH_TRIANGLES)
        st_add_note(plan, NULL,
                    "the outlines of the obstacles need %zu triangles, and over %d load slowly: "
                    "group the small "
                    "obstacles, or raise the agent's radius",
                    mesh.triangle_count, ST_BRISK_NAVMESH_TRIANGLES);
    settle_on_floor(&all, &mesh);
    note_stranded(&all, mesh);
    return mesh;
}
