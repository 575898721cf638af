// Writes down what happens to each enemy.
#include "playtest/components.h"

typedef struct {
    st_component component;
    st_playtest *results;
} recorder;

static void receive(st_component *component, st_world *world, const st_message *message) {
    st_playtest *results = ((recorder *)component)->results;
    st_enemy_record *enemy = &results->enemies.items[message->enemy];
    results->end = fmax(results->end, message->at);
    if (message->type == ST_ROUTED) {
        enemy->spawns = message->at;
        enemy->journey = *message->journey;
    } else if (message->type == ST_DIED) {
        enemy->dies = message->at;
    } else if (message->type == ST_STRUCK) {
        enemy->damage += enemy->kind->damage;
        results->total.damage += enemy->kind->damage;
        if (results->total.damage >= ST_PLAYER_HEALTH && isinf(results->falls))
            results->falls = message->at;
    }
}

void st_add_recorder(st_world *world, st_playtest *results) {
    recorder *self = ST_NEW(world->arena, recorder);
    unsigned hears =
        ST_HEARS(ST_ROUTED) | ST_HEARS(ST_ARRIVED) | ST_HEARS(ST_STRUCK) | ST_HEARS(ST_DIED);
    *self = (recorder){{ST_RECORDER_PRIORITY, hears, receive, .actor.enemy = ST_NONE}, results};
    st_world_add(world, &self->component);
}
