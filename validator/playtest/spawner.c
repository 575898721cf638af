// Brings each enemy once it is due and fewer than five are alive.
#include "playtest/components.h"

typedef struct {
    st_component component;
    const st_scenario *scenario;
    uint32_t next;
    double free_since[ST_MOST_ENEMIES_ALIVE]; // the empty places, oldest first
    size_t free_count;
} spawner;

static void receive(st_component *component, st_world *world, const st_message *died) {
    spawner *self = (spawner *)component;
    self->free_since[self->free_count++] = died->at;
}

static double update(st_component *component, st_world *world) {
    spawner *self = (spawner *)component;
    for (; self->next < self->scenario->spawns.count && self->free_count; self->next++) {
        const st_spawn *spawn = &self->scenario->spawns.items[self->next];
        if (spawn->seconds > world->now)
            return spawn->seconds;
        st_actor enemy = {spawn->node, .enemy = self->next};
        st_add_follower(world, self->scenario, enemy);
        st_add_attacker(world, enemy);
        st_world_send(world, (st_message){ST_SPAWNED, self->next,
                                          .at = fmax(spawn->seconds, self->free_since[0])});
        memmove(self->free_since, self->free_since + 1, --self->free_count * sizeof(double));
    }
    return INFINITY;
}

void st_add_spawner(st_world *world, const st_scenario *scenario) {
    spawner *self = ST_NEW(world->arena, spawner);
    *self =
        (spawner){{ST_SPAWNER_PRIORITY, ST_HEARS(ST_DIED), receive, update, .actor.enemy = ST_NONE},
                  scenario,
                  .free_count = ST_MOST_ENEMIES_ALIVE};
    st_world_add(world, &self->component);
}
