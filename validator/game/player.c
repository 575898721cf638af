#include "game/components.h"

enum { MANA_REGAINED = 10, SECONDS_TO_REGAIN = 5 };

typedef struct {
    st_component component;
    bool is_immortal;
    vec3s heading; // for this frame; zero to stand
    float rested;  // since the last cast, or the last mana
} player;

static void walk(player *self, st_actor *actor) {
    actor->activity = glms_vec3_eq(self->heading, 0) ? ST_STANDING : ST_RUNNING;
    actor->velocity = glms_vec3_scale(glms_vec3_normalize(self->heading), ST_PLAYER_SPEED);
    if (actor->activity == ST_STANDING)
        return;
    actor->facing = self->heading;
    actor->stepped_from = actor->position;
    actor->position = st_moved(actor->position, actor->velocity, ST_FRAME);
}

static void update(st_component *component, st_world *world) {
    player *self = (player *)component;
    st_actor *actor = &world->player;
    actor->elapsed += ST_FRAME * ST_PLAYER_PACE;
    if (actor->activity <= ST_RUNNING)
        walk(self, actor);
    else if (actor->elapsed >= (actor->activity == ST_HURT ? ST_STUN_LENGTH : ST_CAST_LENGTH))
        st_begin(actor, ST_STANDING);
    self->heading = glms_vec3_zero();
    self->rested += ST_FRAME;
    if (actor->mana < ST_PLAYER_MANA && self->rested >= SECONDS_TO_REGAIN) {
        actor->mana += MANA_REGAINED;
        actor->mana = actor->mana > ST_PLAYER_MANA ? ST_PLAYER_MANA : actor->mana;
        self->rested = 0;
    }
}

// A cast cuts a stun short.
static void cast(player *self, st_world *world, const st_spell *spell, vec3s mark) {
    st_actor *actor = &world->player;
    if (actor->activity == ST_ATTACKING || actor->mana < spell->mana)
        return;
    st_begin(actor, ST_ATTACKING);
    actor->mana -= spell->mana;
    actor->facing = st_direction(st_flat(actor->position), st_flat(mark));
    self->rested = 0;
    st_world_send(
        world,
        (st_message){.type = ST_CAST, .actor = actor, .spell = spell, .vector = actor->facing});
}

static void take_blow(const player *self, st_world *world, const st_actor *enemy) {
    st_actor *actor = &world->player;
    int damage = self->is_immortal ? 0 : enemy->kind->damage;
    if (actor->activity == ST_HURT)
        return;
    actor->health -= damage < actor->health ? damage : actor->health;
    st_begin(actor, ST_HURT);
    st_world_send(world, (st_message){.type = ST_STRUCK, .actor = enemy});
}

static void receive(st_component *component, st_world *world, const st_message *message) {
    player *self = (player *)component;
    if (message->type == ST_TOLD_TO_WALK)
        self->heading = st_flat(message->vector);
    else if (message->type == ST_TOLD_TO_CAST)
        cast(self, world, message->spell, message->vector);
    else
        take_blow(self, world, message->actor);
}

void st_add_player(st_world *world, bool is_immortal) {
    player *self = ST_NEW(world->arena, player);
    unsigned hears = ST_HEARS(ST_TOLD_TO_WALK) | ST_HEARS(ST_TOLD_TO_CAST) | ST_HEARS(ST_SWUNG);
    *self = (player){.component = {.priority = ST_PLAYER_PRIORITY,
                                   .update = update,
                                   .hears = hears,
                                   .receive = receive},
                     .is_immortal = is_immortal};
    st_world_add(world, &self->component);
}
