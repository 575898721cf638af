// The two sides of a fight: each enemy's attacks, and the player's steady fire.
#include "playtest/components.h"

// The news of a death takes this long to come, so an attack waits to be sure that it was made.
static const double NEWS_DELAY = 3 * ST_TICK;

typedef struct {
    st_component component;
    double next_attack;
} attacker;

static void attack_until(attacker *self, st_world *world, double end) {
    const st_actor *actor = &self->component.actor;
    for (; self->next_attack < end;
         self->next_attack += st_kind_of(actor->node)->seconds_between_attacks)
        st_world_send(world, (st_message){ST_STRUCK, actor->enemy, .at = self->next_attack});
}

static void attacker_receive(st_component *component, st_world *world, const st_message *message) {
    attacker *self = (attacker *)component;
    if (message->type == ST_ARRIVED)
        self->next_attack = message->at;
    else
        attack_until(self, world, message->at);
    component->is_done = message->type == ST_DIED;
}

// Attacks alone keep no playtest going: an enemy that is never killed would attack for ever.
static double attacker_update(st_component *component, st_world *world) {
    attack_until((attacker *)component, world, world->now - NEWS_DELAY);
    return INFINITY;
}

void st_add_attacker(st_world *world, st_actor enemy) {
    attacker *self = ST_NEW(world->arena, attacker);
    *self = (attacker){{ST_COMBAT_PRIORITY, ST_HEARS(ST_ARRIVED) | ST_HEARS(ST_DIED),
                        attacker_receive, attacker_update, .actor = enemy},
                       INFINITY};
    st_world_add(world, &self->component);
}

typedef struct {
    uint32_t enemy;
    double health;
    vec3s position;
    double seen_at;        // INFINITY until it has been seen
    double in_range_since; // INFINITY while it is out of range
} foe;

typedef struct {
    st_component component;
    const st_scenario *scenario;
    foe foes[ST_MOST_ENEMIES_ALIVE];
    size_t count;
    double busy_until; // the player's fire is accounted for up to here
} defender;

static float distance_to(const defender *self, vec3s position) {
    return glms_vec3_distance(st_flat(position),
                              st_flat(self->component.actor.node->transform.position));
}

static void see(defender *self, foe *seen, const st_message *moved) {
    float range = self->scenario->options.range;
    if (distance_to(self, moved->position) > range + 1e-4F) {
        seen->in_range_since = INFINITY;
    } else if (isinf(seen->seen_at)) {
        seen->in_range_since = moved->at;
    } else if (isinf(seen->in_range_since)) {
        float part = st_first_within(seen->position, moved->position,
                                     self->component.actor.node->transform.position, range);
        seen->in_range_since = seen->seen_at + (moved->at - seen->seen_at) * glm_min(part, 1);
    }
    seen->position = moved->position;
    seen->seen_at = moved->at;
}

static void defender_receive(st_component *component, st_world *world, const st_message *message) {
    defender *self = (defender *)component;
    if (message->type == ST_SPAWNED)
        self->foes[self->count++] = (foe){
            message->enemy, st_kind_of(self->scenario->spawns.items[message->enemy].node)->health,
            .seen_at = INFINITY, .in_range_since = INFINITY};
    for (size_t i = 0; i < self->count && message->type == ST_MOVED; i++)
        if (self->foes[i].enemy == message->enemy)
            see(self, &self->foes[i], message);
}

// Of those equally near, the one that came first.
static foe *nearest_foe(defender *self) {
    foe *nearest = NULL;
    for (foe *each = self->foes; each < self->foes + self->count; each++)
        if (!isinf(each->in_range_since) &&
            (!nearest ||
             distance_to(self, each->position) < distance_to(self, nearest->position) - 1e-3F))
            nearest = each;
    return nearest;
}

// What the player knows is a tick old.
static double defender_update(st_component *component, st_world *world) {
    defender *self = (defender *)component;
    double rate = self->scenario->options.damage, known = world->now - ST_TICK;
    for (foe *aim; rate > 0 && (aim = nearest_foe(self));) {
        double start = fmax(self->busy_until, aim->in_range_since),
               killed = start + aim->health / rate;
        self->busy_until = fmax(start, fmin(killed, known));
        aim->health -= (self->busy_until - start) * rate;
        if (killed > known)
            return world->now;
        st_world_send(world, (st_message){ST_DIED, aim->enemy, .at = killed});
        memmove(aim, aim + 1, (size_t)(self->foes + --self->count - aim) * sizeof *aim);
    }
    return INFINITY;
}

void st_add_defender(st_world *world, const st_scenario *scenario) {
    defender *self = ST_NEW(world->arena, defender);
    *self =
        (defender){{ST_COMBAT_PRIORITY, ST_HEARS(ST_SPAWNED) | ST_HEARS(ST_MOVED), defender_receive,
                    defender_update, .actor = {scenario->player, .enemy = ST_NONE}},
                   .scenario = scenario};
    st_world_add(world, &self->component);
}
