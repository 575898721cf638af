#include "native/navmesh/area.h"

#include "game/ground.h"
#include "geometry/outline.h"
#include "geometry/topology.h"
#include "native/navmesh/recast.h"

#include <stdlib.h>

// In metres. Cells make obstacles a little larger than they are.
static const float CELL_ERROR = 0.15F, PASSAGE_HALF_WIDTH = 0.35F;

static st_grid grid_over(const st_navmesh_input *input) {
    enum { MOST_CELLS_ALONG = 2000, USUAL_CELLS_ALONG = 700, BORDER = 3 };
    const float usual_cell = 0.1F, finest_cell = 0.03F, coarsest_cell = 2;
    st_bounds bounds = st_bounds_of(input->floors.vertices, input->floors.vertex_count);
    vec3s size = st_bounds_size(bounds);
    float longest = glm_max(size.x, size.z), least = longest / MOST_CELLS_ALONG;
    if (least > coarsest_cell)
        st_fail("the floors span %.0f x %.0f m, which is past the limit of 4,000 m across", size.x,
                size.z);
    float cell = input->recipe->cell_size > 0
                     ? glm_max(input->recipe->cell_size, finest_cell)
                     : glm_clamp(longest / USUAL_CELLS_ALONG, usual_cell, 2 * usual_cell);
    cell = glm_max(cell, least);
    // By half a cell, so that walls on round numbers do not lie on the cells' edges.
    return (st_grid){.corner = glms_vec3_subs(bounds.min, (BORDER + 0.5F) * cell),
                     .cell = cell,
                     .width = (int)(size.x / cell) + 2 * BORDER + 2,
                     .depth = (int)(size.z / cell) + 2 * BORDER + 2};
}

static st_recast_mask for_recast(const st_grid *grid, st_mask mask, float low, float high) {
    return (st_recast_mask){.cells = mask,
                            .width = grid->width,
                            .depth = grid->depth,
                            .cell_size = grid->cell,
                            .min = {grid->corner.x, low, grid->corner.z},
                            .max = {grid->corner.x + (float)grid->width * grid->cell, high,
                                    grid->corner.z + (float)grid->depth * grid->cell}};
}

static void rasterise(st_recast_mask mask, const st_triangles *mesh) {
    if (!st_recast_rasterise(&mask, (const float *)mesh->vertices, (int)mesh->vertex_count,
                             (const int *)mesh->indices, (int)mesh->triangle_count))
        st_fail("out of memory");
}

// A collider may be larger than its mesh, and an enemy inside one cannot be hit.
static st_triangles collider_slices(st_arena *arena, const st_navmesh_input *input) {
    float low = input->floor_height + ST_CLIMB, high = input->floor_height + ST_WAIST_HEIGHT;
    st_points corners = {0};
    ST_EACH (obstacle, input->field->obstacles.list) {
        st_outline outline = st_shape_slice(&obstacle->shape, low, high);
        for (size_t i = 0; outline.count > 2 && i < 3 * (outline.count - 2); i++) {
            vec3s corner = outline.corners[i % 3 ? i / 3 + i % 3 : 0];
            ST_PUSH(arena, corners, st_vec3(corner.x, low + ST_CLIMB / 10, corner.z));
        }
    }
    return st_loose_triangles(arena, corners.items, corners.count);
}

static st_mask free_floor(st_arena *arena, const st_grid *grid, const st_navmesh_input *input) {
    st_mask floor = st_new_mask(arena, grid), blocked = st_new_mask(arena, grid);
    st_bounds bounds =
        st_bounds_grow(st_bounds_of(input->floors.vertices, input->floors.vertex_count), 1);
    rasterise(for_recast(grid, floor, bounds.min.y, bounds.max.y), &input->floors);
    st_recast_mask body =
        for_recast(grid, blocked, input->floor_height + ST_CLIMB,
                   input->floor_height + glm_max(input->recipe->agent_height, 2 * ST_CLIMB));
    st_triangles colliders = collider_slices(arena, input);
    rasterise(body, &input->solids);
    rasterise(body, &colliders);
    for (size_t i = 0; i < st_cell_count(grid); i++)
        floor[i] &= !blocked[i];
    return floor;
}

// Without a player, that is wherever one would fit.
static st_mask find_trodden(st_arena *arena, const st_area *area, const st_navmesh_input *input) {
    const st_ground *ground =
        input->has_player ? st_survey_ground(arena, input->field, (st_obstacle_list){0}) : NULL;
    st_mask trodden = st_new_mask(arena, &area->grid);
    float least = ST_PLAYER_HALF_SIZE.x - (ground ? CELL_ERROR : 0);
    for (size_t i = 0; i < st_cell_count(&area->grid); i++)
        trodden[i] = area->clearance[i] >= least &&
                     (!ground || st_is_walkable(ground, st_cell_centre(&area->grid, i)));
    return trodden;
}

// Slivers have their middles so close together that an enemy stops dead between them. So whatever
// is too thin to hold a disc joins the lanes, and all are widened as far as the obstacles allow.
static void widen_lanes(st_arena *arena, const st_area *area, st_mask covered, st_mask lanes,
                        float least) {
    const st_grid *grid = &area->grid;
    const float *depth = st_distances_to(arena, grid, covered, false);
    st_mask thick = st_new_mask(arena, grid);
    for (size_t i = 0; i < st_cell_count(grid); i++)
        thick[i] = depth[i] > PASSAGE_HALF_WIDTH;
    const float *to_thick = st_distances_to(arena, grid, thick, true);
    for (size_t i = 0; i < st_cell_count(grid); i++)
        lanes[i] |= covered[i] && to_thick[i] > GLM_SQRT2f * (PASSAGE_HALF_WIDTH + grid->cell);
    const float *to_lane = st_distances_to(arena, grid, lanes, true);
    for (size_t i = 0; i < st_cell_count(grid); i++)
        covered[i] |=
            to_lane[i] <= PASSAGE_HALF_WIDTH + grid->cell / 2 && area->clearance[i] >= least;
}

// What is wide enough for the widest enemy, and lanes through the rest: wherever the player can
// pass, into deep nooks, and to each marker.
static st_mask find_covered(st_arena *arena, const st_area *area, const st_navmesh_input *input) {
    const float shallow_nook = 0.8F;
    const st_grid *grid = &area->grid;
    size_t count = st_cell_count(grid);
    float wanted = area->wanted_clearance,
          least = glm_max(input->recipe->agent_radius - CELL_ERROR, grid->cell);
    st_mask covered = st_new_mask(arena, grid), is_kept = st_new_mask(arena, grid),
            lanes = st_new_mask(arena, grid);
    for (size_t i = 0; i < count; i++)
        is_kept[i] = area->clearance[i] >= wanted;
    const float *to_wide = st_distances_to(arena, grid, is_kept, true),
                *to_trodden = st_distances_to(arena, grid, area->trodden, true);
    for (size_t i = 0; i < count; i++) {
        bool is_passage = area->clearance[i] >= least && to_trodden[i] <= CELL_ERROR;
        covered[i] = is_kept[i] || is_passage;
        is_kept[i] |= is_passage && to_wide[i] > wanted + shallow_nook;
    }
    ST_EACH (marker, input->markers) {
        size_t cell = st_cell_at(grid, *marker);
        lanes[cell] = covered[cell];
        is_kept[cell] |= covered[cell];
    }
    st_thin(arena, grid, covered, is_kept, area->clearance);
    widen_lanes(arena, area, covered, lanes, least);
    return covered;
}

static size_t nearest_covered(const st_area *area, vec3s point) {
    size_t nearest = st_cell_at(&area->grid, point);
    float least = area->covered[nearest] ? 0 : INFINITY;
    for (size_t i = 0; least > 0 && i < st_cell_count(&area->grid); i++) {
        float distance =
            area->covered[i] ? st_flat_distance(st_cell_centre(&area->grid, i), point) : INFINITY;
        nearest = distance < least ? i : nearest;
        least = glm_min(distance, least);
    }
    return nearest;
}

// There is floor inside walls and behind them too. An enemy just behind a door does better with
// none: from off the navmesh it walks straight on to it, as the game's first level has them do.
static void drop_unused(st_arena *arena, st_area *area, const st_navmesh_input *input) {
    const float deepest_closet = 4;
    const st_grid *grid = &area->grid;
    uint32_t count;
    const uint32_t *patch_of = st_number_patches(arena, grid, area->covered, true, &count);
    bool *is_used = ST_ARRAY(arena, bool, count + 1);
    is_used[patch_of[nearest_covered(area, input->field->start)]] = true;
    for (size_t i = 0; i < st_cell_count(grid); i++)
        area->covered[i] = patch_of[i] && is_used[patch_of[i]];
    const float *to_home = st_distances_to(arena, grid, area->covered, true);
    ST_EACH (spawn, input->spawns)
        is_used[patch_of[st_cell_at(grid, *spawn)]] |=
            to_home[st_cell_at(grid, *spawn)] > deepest_closet;
    for (size_t i = 0; i < st_cell_count(grid); i++)
        area->covered[i] = patch_of[i] && is_used[patch_of[i]];
}

st_area st_measure_area(st_arena *arena, const st_navmesh_input *input) {
    st_area area = {.grid = grid_over(input)};
    area.clearance =
        st_distances_to(arena, &area.grid, free_floor(arena, &area.grid, input), false);
    area.trodden = find_trodden(arena, &area, input);
    return area;
}

void st_choose_covered(st_arena *arena, st_area *area, const st_navmesh_input *input, float sway) {
    area->wanted_clearance =
        glm_max(input->recipe->agent_radius, input->widest->half_size.x + sway);
    area->covered = find_covered(arena, area, input);
    if (input->has_player)
        drop_unused(arena, area, input);
    area->depth = st_distances_to(arena, &area->grid, area->covered, false);
}

static void free_output(void *context) {
    free(((st_recast_triangles *)context)->vertices);
    free(((st_recast_triangles *)context)->indices);
}

st_triangles st_cover_area(st_arena *arena, const st_area *area) {
    st_recast_triangles *output = ST_NEW(arena, st_recast_triangles);
    st_recast_mask mask = for_recast(&area->grid, area->covered, 0, 1);
    st_defer(arena, free_output, output);
    if (!st_recast_triangulate(&mask, output))
        st_fail("the level is too intricate for Recast: raise the cell size");
    st_triangles mesh = {.vertices = (vec3s *)output->vertices,
                         .indices = output->indices,
                         .vertex_count = output->vertex_count,
                         .triangle_count = output->triangle_count};
    return mesh.triangle_count ? st_weld(arena, mesh) : mesh;
}
