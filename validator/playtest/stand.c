#include "playtest/components.h"

typedef struct {
    st_component component;
    st_playtest_options options;
} pilot;

static void update(st_component *component, st_world *world) {
    const st_playtest_options *options = &((pilot *)component)->options;
    const st_actor *nearest = NULL;
    float least = options->range;
    for (size_t i = 0; i < world->enemy_count; i++) {
        float distance = glms_vec3_distance(world->enemies[i]->position, world->player.position);
        if (world->enemies[i]->health && distance < least) {
            least = distance;
            nearest = world->enemies[i];
        }
    }
    if (nearest && world->player.activity <= ST_RUNNING)
        st_world_send(world, (st_message){.type = ST_TOLD_TO_CAST,
                                          .actor = &world->player,
                                          .spell = &st_spells[options->spell],
                                          .vector = nearest->position});
}

void st_add_standing_pilot(st_world *world, st_playtest_options options) {
    pilot *self =
        ST_MAKE(world->arena, pilot, .component = {.priority = ST_PILOT_PRIORITY, .update = update},
                .options = options);
    st_world_add(world, &self->component);
}
