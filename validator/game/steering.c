#include "game/steering.h"

static const float PERSONAL_SPACE = 2, FLIGHT = 2, FORESIGHT = 0.5F;
static const float NEAR_ENOUGH = 0.1F, SLOWING_DISTANCE = 0.8F, EAGERNESS = 10, HARDEST = 7;

static vec3s capped(vec3s vector, float most, bool is_over) {
    return is_over ? glms_vec3_scale(glms_vec3_normalize(vector), most) : vector;
}

// Turns towards where it would be clear of the other, `time` from now, at the same speed.
static vec3s swerve(const st_actor *self, const st_actor *other, float time, float overlap) {
    vec3s own = st_moved(self->position, self->velocity, time),
          theirs = st_moved(other->position, other->velocity, time),
          clear = st_moved(own, st_direction(theirs, own), overlap);
    return glms_vec3_sub(
        glms_vec3_scale(st_direction(self->position, clear), glms_vec3_norm(self->velocity)),
        self->velocity);
}

vec3s st_steer_clear(const st_actor *self, const st_world *world) {
    const st_actor *threat = NULL;
    float soonest = INFINITY, overlap = 0;
    for (size_t i = 0; i < world->enemy_count; i++) {
        const st_actor *other = world->enemies[i];
        if (other == self)
            continue;
        vec3s offset = glms_vec3_sub(other->position, self->position),
              drift = glms_vec3_sub(other->velocity, self->velocity);
        float distance = glms_vec3_norm(offset), speed = glms_vec3_norm(drift);
        if (distance <= PERSONAL_SPACE)
            return glms_vec3_scale(st_direction(other->position, self->position), FLIGHT);
        // The game has the sign of the nearest approach wrong: it heeds those that are drawing
        // away.
        float time = speed > 0 ? glms_vec3_dot(offset, drift) / (speed * speed) : 0;
        if (time <= 0 || time > FORESIGHT || time >= soonest)
            continue;
        soonest = time;
        float gap = distance - speed * time;
        if (gap <= PERSONAL_SPACE) {
            threat = other;
            overlap = PERSONAL_SPACE - gap;
        }
    }
    return threat ? swerve(self, threat, soonest, overlap) : glms_vec3_zero();
}

// The dots are nearer together than the slowing distance, so no enemy reaches its top speed.
vec3s st_steer_to(const st_actor *self, vec3s dot) {
    vec3s offset = glms_vec3_sub(dot, self->position);
    float distance = glms_vec3_norm(offset), top = self->kind->speed;
    if (distance <= NEAR_ENOUGH)
        return glms_vec3_zero();
    float speed = distance > SLOWING_DISTANCE ? top : top * distance / SLOWING_DISTANCE;
    vec3s wanted = glms_vec3_scale(glms_vec3_scale(offset, 1 / distance), speed),
          steering = glms_vec3_scale(glms_vec3_sub(wanted, self->velocity), EAGERNESS);
    return capped(steering, HARDEST, glms_vec3_norm(steering) > HARDEST);
}

void st_accelerate(st_actor *self, vec3s steering) {
    float top = self->kind->speed;
    vec3s velocity =
        glms_vec3_eq(steering, 0) ? steering : st_moved(self->velocity, steering, ST_FRAME);
    self->position = st_moved(self->position, self->velocity, ST_FRAME);
    self->velocity = capped(velocity, top, glms_vec3_norm2(velocity) > top * top);
}
