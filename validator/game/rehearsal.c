#include "game/rehearsal.h"

#include <stdatomic.h>

typedef struct {
    const st_node *enemy;
    st_departure departure;
    st_arena *arena;
    st_journey journey;
    size_t cost; // 0 unless it was followed to its end
} run;

struct st_rehearsal {
    const st_level *level;
    st_effort effort;
    ST_LIST(run *) runs;
    st_map by_departure;
    atomic_size_t next, spent;
};

st_rehearsal *st_rehearsal_new(st_arena *arena, const st_level *level, size_t most,
                               st_effort effort) {
    st_rehearsal *self = ST_NEW(arena, st_rehearsal);
    *self = (st_rehearsal){.level = level, .effort = effort};
    ST_EACH (node, level->scene->nodes) {
        if (self->runs.count == most)
            break;
        if (node->role != ST_ROLE_ENEMY || node->is_flawed)
            continue;
        st_departure departure = st_departure_of(node);
        if (st_map_get(&self->by_departure, st_departure_key(&departure)))
            continue;
        run *added = ST_NEW(arena, run);
        *added = (run){.enemy = node, .departure = departure, .arena = st_subarena(arena)};
        *st_map_slot(arena, &self->by_departure, st_departure_key(&added->departure)) = added;
        ST_PUSH(arena, self->runs, added);
    }
    return self;
}

void st_rehearse(st_rehearsal *self) {
    st_field field = {.routes = st_level_routes(self->level), .start = st_start_in(self->level)};
    for (size_t i; field.routes && self->spent < self->effort.left &&
                   (i = self->next++) < self->runs.count;) {
        run *taken = self->runs.items[i];
        ST_ASSERT(!taken->cost); // no other thread has had this run
        field.effort = self->effort;
        taken->journey = st_travel_unseen(taken->arena, &field, st_kind_of(taken->enemy),
                                          taken->enemy->transform.position, field.start);
        ST_ASSERT(field.effort.left <= self->effort.left);
        size_t cost = self->effort.left - field.effort.left;
        taken->cost = field.effort.left ? cost : 0;
        self->spent += cost;
    }
}

const st_journey *st_rehearsed_journey(const st_rehearsal *self, const st_node *enemy,
                                       st_effort *effort) {
    st_departure departure = st_departure_of(enemy);
    const run *found = st_map_get(&self->by_departure, st_departure_key(&departure));
    if (!found || !found->cost || found->cost >= effort->left)
        return NULL;
    st_spend(effort, found->cost);
    return &found->journey;
}
