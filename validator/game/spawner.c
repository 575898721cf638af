// Takes corpses away, and brings each enemy once it is due and there is room.
#include "game/components.h"

typedef struct {
    st_component component;
    st_spawns spawns;
    size_t next;
    float clock; // the game adds frames up in single precision, and so drifts
} spawner;

static void remove_gone(st_world *world) {
    size_t kept = 0;
    for (size_t i = 0; i < world->enemy_count; i++) {
        if (world->enemies[i]->activity == ST_GONE)
            st_world_send(world, (st_message){.type = ST_VANISHED, .actor = world->enemies[i]});
        else
            world->enemies[kept++] = world->enemies[i];
    }
    world->enemy_count = kept;
}

static void update(st_component *component, st_world *world) {
    spawner *self = (spawner *)component;
    remove_gone(world);
    for (; world->enemies_to_come && world->enemy_count < ST_MOST_ENEMIES_ALIVE &&
           self->spawns.items[self->next].seconds <= self->clock;
         world->enemies_to_come--) {
        const st_node *marker = self->spawns.items[self->next].node;
        st_actor *enemy = st_add_enemy(world, st_kind_of(marker), marker->transform.position);
        enemy->number = self->next++;
        st_world_send(world, (st_message){.type = ST_SPAWNED, .actor = enemy});
    }
    self->clock += ST_FRAME;
}

void st_add_spawner(st_world *world, st_spawns spawns, float clock) {
    spawner *self = ST_MAKE(world->arena, spawner,
                            .component = {.priority = ST_SPAWNER_PRIORITY, .update = update},
                            .spawns = spawns, .clock = clock);
    world->enemies_to_come = spawns.count;
    st_world_add(world, &self->component);
}
