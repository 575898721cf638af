#include "native/navmesh/navmesh.h"

#include "geometry/spot.h"
#include "native/navmesh/scenery.h"
#include "native/navmesh/search.h"
#include "native/plan/drafts.h"

// A floor this near to 0 is as good as there.
static const float NEARLY_LEVEL = 0.25F;

static st_navmesh_input input_of(const st_plan *plan, const st_level *level,
                                 const st_navmesh_recipe *recipe) {
    st_navmesh_input input = st_gather_scenery(plan, level->catalog);
    input.has_player = level->player != NULL;
    input.widest = st_enemy_kinds;
    input.recipe = recipe;
    input.field = st_field_around(plan->arena, level,
                                  st_bounds_of(input.floors.vertices, input.floors.vertex_count),
                                  ST_PLAYTEST_EFFORT);
    ST_EACH (node, level->scene->nodes) {
        if (node->role != ST_ROLE_ENEMY)
            continue;
        ST_PUSH(plan->arena, input.spawns, node->transform.position);
        ST_PUSH(plan->arena, input.markers, st_flat(node->transform.position));
        if (st_kind_of(node)->half_size.x > input.widest->half_size.x)
            input.widest = st_kind_of(node);
    }
    if (input.has_player)
        ST_PUSH(plan->arena, input.markers, st_flat(input.field->start));
    return input;
}

static void note_stranded(st_plan *plan, st_triangles mesh) {
    st_surface surface = st_surface_build(plan->arena, mesh);
    const st_planned_node *player = st_node_with_role(plan, ST_ROLE_PLAYER);
    uint32_t home = player ? st_surface_island(&surface, player->placement.node.position) : ST_NONE;
    ST_EACH (node, plan->nodes) {
        if ((*node)->parsed.role != ST_ROLE_PLAYER && (*node)->parsed.role != ST_ROLE_ENEMY)
            continue;
        uint32_t island = st_surface_island(&surface, (*node)->placement.node.position);
        if (home != ST_NONE && island != home)
            st_add_note(plan, (*node)->name,
                        "cut off from the player: open a way, or lower the agent's radius");
        else if (st_surface_under(&surface, (*node)->placement.node.position) == ST_NONE)
            st_add_note(plan, (*node)->name,
                        "off the navmesh: behind or too near an obstacle, or not over a floor");
    }
}

static void note_shortfalls(st_plan *plan, const st_tried_navmesh *made) {
    const st_trial_result *result = &made->result;
    if (made->mesh.triangle_count > ST_BRISK_NAVMESH_TRIANGLES)
        st_add_note(plan, NULL,
                    "the floor needs %zu triangles, and over %d load slowly: make it smaller, or "
                    "group the small obstacles",
                    made->mesh.triangle_count, ST_BRISK_NAVMESH_TRIANGLES);
    if (!st_is_sound(result))
        st_add_note(plan, NULL,
                    "%zu of %zu trial runs stall or touch an obstacle, as at %s: make the level "
                    "smaller, or its passages wider",
                    result->failures, result->runs,
                    st_spot_text(plan->arena, *ST_LAST(result->spots)));
    note_stranded(plan, made->mesh);
}

st_plan_navmesh st_make_navmesh(st_plan *plan, const st_level *level,
                                const st_navmesh_recipe *recipe) {
    st_navmesh_input input = input_of(plan, level, recipe);
    st_tried_navmesh made = st_search_navmesh(plan->arena, &input);
    if (fabsf(input.floor_height) > NEARLY_LEVEL) {
        st_add_note(plan, NULL,
                    "the floor is at a height of %.3g m, but the game keeps enemies at 0: click "
                    "Move Level to the Ground",
                    input.floor_height);
        for (size_t i = 0; i < made.mesh.vertex_count; i++)
            made.mesh.vertices[i].y = input.floor_height;
    }
    note_shortfalls(plan, &made);
    return (st_plan_navmesh){made.mesh, st_fingerprint_scenery(plan, level->catalog, recipe)};
}

typedef struct {
    st_plan *plan;
    const st_level *level;
    st_plan_navmesh result;
} attempt;

static void make_again(void *context) {
    attempt *self = context;
    self->result = st_make_navmesh(self->plan, self->level, self->plan->options->navmesh_recipe);
}

st_plan_navmesh st_follow_level(st_plan *plan, st_layout layout, st_overlay *staged, st_xml *xml,
                                const char *scene_path) {
    const st_navmesh_recipe *recipe = plan->options->navmesh_recipe;
    attempt self = {.plan = plan};
    if (!recipe || !recipe->sources[0] || !st_node_with_role(plan, ST_ROLE_NAVMESH))
        return self.result;
    st_overlay *trial = st_overlay_new(plan->arena, &staged->files);
    st_project *project = st_project_new(plan->arena, &trial->files, layout);
    const st_catalog *catalog = st_project_catalog(project, xml);
    if (!catalog->document.is_readable ||
        st_equal(st_fingerprint_scenery(plan, catalog, recipe), recipe->sources))
        return self.result;
    st_overlay_put(trial, scene_path, st_game_scene(plan, NULL));
    self.level = st_level_read(project, xml, plan->arena, scene_path);
    st_error error;
    if (!st_try(make_again, &self, &error))
        st_add_note(plan, st_role_names[ST_ROLE_NAVMESH], "kept as it was, since %s",
                    error.message);
    return self.result;
}
