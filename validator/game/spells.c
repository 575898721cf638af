// Spells in flight: level and straight, up to an obstacle or the first enemy.
#include "game/components.h"

// In the game a spell that misses flies for ever. This far beyond every enemy, it is forgotten.
static const float OVERSHOOT = 50;

static bool hits(const st_flight *self, const st_actor *enemy) {
    float reach = glms_vec3_norm(enemy->kind->half_size) + ST_SPELL_RADIUS;
    if (glms_vec3_distance2(self->ball.centre, enemy->position) > reach * reach)
        return false;
    st_shape box = st_actor_box(enemy);
    return st_shapes_meet(&box, &self->ball);
}

static void burst(const st_flight *self, st_world *world) {
    st_world_send(
        world, (st_message){.type = ST_BURST, .spell = self->spell, .vector = self->ball.centre});
}

// Returns whether it flies on.
static bool fly(st_flight *self, st_world *world) {
    self->ball.centre = st_moved(self->ball.centre, self->velocity, ST_FRAME);
    if (st_obstacle_stopping(&world->field->obstacles, &self->ball, &world->field->effort)) {
        burst(self, world);
        return false;
    }
    float furthest = 0;
    for (size_t i = 0; i < world->enemy_count; i++) {
        const st_actor *enemy = world->enemies[i];
        if (hits(self, enemy)) {
            st_world_send(world,
                          (st_message){.type = ST_SPELL_HIT, .actor = enemy, .spell = self->spell});
            burst(self, world);
            return false;
        }
        furthest = glm_max(furthest, glms_vec3_distance(enemy->position, world->player.position));
    }
    return glms_vec3_distance(self->ball.centre, world->player.position) < furthest + OVERSHOOT;
}

static void update(st_component *component, st_world *world) {
    size_t kept = 0;
    ST_EACH (each, world->flights)
        if (fly(each, world))
            world->flights.items[kept++] = *each;
    world->flights.count = kept;
}

static void receive(st_component *component, st_world *world, const st_message *cast) {
    st_shape ball = {.kind = ST_SPHERE,
                     .centre = st_moved(cast->actor->position, GLMS_YUP, ST_SPELL_LIFT),
                     .extent = glms_vec3_fill(ST_SPELL_RADIUS)};
    ST_PUSH(world->arena, world->flights,
            (st_flight){cast->spell, ball, glms_vec3_scale(cast->vector, ST_SPELL_SPEED)});
}

void st_add_spells(st_world *world) {
    st_component *self = ST_MAKE(world->arena, st_component, .priority = ST_SPELL_PRIORITY,
                                 .update = update, .hears = ST_HEARS(ST_CAST), .receive = receive);
    st_world_add(world, self);
}
