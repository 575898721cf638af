#include "native/navmesh/trial.h"

#include "game/journey.h"

enum { RANDOM_RUNS = 1000, ENOUGH_FAILURES = 30, MOST_SPAWNS = 200 };

typedef struct {
    st_arena *arena, *scratch;
    const st_area *area;
    st_field field;
    st_trial_result result;
} trial;

// One that starts behind a door has to come through it, so only its way on from there counts.
static const vec3s *first_touch(const st_area *area, const st_trail *trail) {
    bool has_come_out = false;
    ST_EACH (step, trail->steps) {
        size_t cell = st_cell_at(&area->grid, step->position);
        has_come_out |= area->covered[cell] || area->trodden[cell];
        if (has_come_out && area->clearance[cell] == 0)
            return &step->position;
    }
    return NULL;
}

// Returns whether it went well.
static bool run(trial *self, const st_enemy_kind *kind, vec3s from, vec3s goal, bool *is_lost) {
    goal.y = ST_PLAYER_MARKER_HEIGHT;
    st_journey journey =
        st_travel(self->scratch, &self->field, kind, st_flat(from), st_player_start(goal));
    const vec3s *spot =
        journey.end == ST_STALLS ? &journey.trail.latest : first_touch(self->area, &journey.trail);
    *is_lost = journey.end == ST_STALLS || journey.end == ST_HAS_NO_WAY;
    if (spot)
        ST_PUSH(self->arena, self->result.spots, *spot);
    st_arena_clear(self->scratch);
    return !spot;
}

typedef ST_LIST(uint32_t) cells;

// An additive recurrence of the plastic number, which spreads pairs evenly with no generator.
static vec3s sample(const st_area *area, const cells *from, size_t number, int axis) {
    const double steps[] = {0.7548776662466927, 0.5698402909980532};
    double part = fmod((double)(number + 1) * steps[axis], 1);
    return st_cell_centre(&area->grid, from->items[(size_t)(part * (double)from->count)]);
}

st_trial_result st_try_navmesh(st_arena *arena, const st_navmesh_input *input, const st_area *area,
                               st_triangles mesh) {
    st_arena *own = st_subarena(arena);
    st_surface surface = st_surface_build(own, st_facing_one_way(own, mesh, ST_NAVMESH_FACES_UP));
    trial self = {.arena = arena,
                  .scratch = st_subarena(own),
                  .area = area,
                  .field = {.arena = own,
                            .routes = st_routes_build(own, &surface),
                            .obstacles = st_index_obstacles(own, (st_obstacle_list){0}),
                            .effort = ST_CHECK_EFFORT}};
    cells spots = {0};
    for (uint32_t i = 0; i < st_cell_count(&area->grid); i++)
        if (area->trodden[i])
            ST_PUSH(own, spots, i);
    bool can_run = self.field.routes->loading == ST_LOADS && spots.count, is_lost;
    for (size_t i = 0; can_run && input->has_player && i < input->spawns.count && i < MOST_SPAWNS;
         i++) {
        for (const st_enemy_kind *kind = st_enemy_kinds; kind <= input->widest; kind++) {
            self.result.failed_spawns +=
                !run(&self, kind, input->spawns.items[i], input->field->start, &is_lost);
            self.result.lost_spawns += is_lost;
        }
    }
    for (size_t i = 0; can_run && i < RANDOM_RUNS && self.result.failures < ENOUGH_FAILURES &&
                       self.field.effort.left;
         i++, self.result.runs++)
        self.result.failures +=
            !run(&self, &st_enemy_kinds[i % ST_COUNT(st_enemy_kinds)], sample(area, &spots, i, 0),
                 sample(area, &spots, i, 1), &is_lost);
    st_arena_clear(own);
    return self.result;
}
