// Writes down what happens to each character.
#include "playtest/components.h"

typedef struct {
    st_component component;
    st_playtest *results;
    double *deadline;
} recorder;

static void update(st_component *component, st_world *world) {
    st_playtest *results = ((recorder *)component)->results;
    double now = st_seconds(world->frame);
    st_trail_extend(world->arena, &results->trail, now, world->player.position);
    for (size_t i = 0; i < world->enemy_count; i++) {
        const st_actor *actor = world->enemies[i];
        st_enemy_record *enemy = &results->enemies.items[actor->number];
        st_trail_extend(world->arena, &enemy->trail, now, actor->position);
        enemy->has_no_way = actor->has_no_way;
        if (!enemy->has_reached && now > enemy->spawns &&
            st_is_in_attack_range(actor, &world->player)) {
            enemy->has_reached = true;
            enemy->arrives = now;
            enemy->metres = enemy->trail.metres;
        }
    }
}

static void receive(st_component *component, st_world *world, const st_message *message) {
    recorder *self = (recorder *)component;
    if (message->type == ST_CAST) {
        self->results->casts++;
        return;
    }
    st_enemy_record *enemy = &self->results->enemies.items[message->actor->number];
    double now = st_seconds(world->frame), news_until = now;
    if (message->type == ST_SPAWNED) {
        enemy->spawns = now;
        enemy->alone = st_journey_of(world->field, enemy->node);
        news_until += ST_LAST(enemy->alone->trail.steps)->seconds;
    } else if (message->type == ST_WOUNDED) {
        self->results->hits++;
        enemy->dies = message->actor->health ? INFINITY : now;
    } else if (message->type == ST_VANISHED) {
        enemy->vanishes = now;
    } else {
        enemy->damage += enemy->kind->damage;
        // Blows that the player cannot die of would never end.
        if (self->results->options.pilot == ST_IDLE)
            return;
    }
    *self->deadline = fmax(*self->deadline, news_until + ST_PATIENCE_SECONDS);
}

void st_add_recorder(st_world *world, st_playtest *results, double *deadline) {
    recorder *self = ST_NEW(world->arena, recorder);
    unsigned hears = ST_HEARS(ST_CAST) | ST_HEARS(ST_SPAWNED) | ST_HEARS(ST_WOUNDED) |
                     ST_HEARS(ST_VANISHED) | ST_HEARS(ST_STRUCK);
    *self = (recorder){
        {.priority = ST_WATCHER_PRIORITY, .update = update, .hears = hears, .receive = receive},
        results,
        deadline};
    st_world_add(world, &self->component);
}
