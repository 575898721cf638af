// An enemy: it runs to the player, strikes, flinches and dies.
#include "game/components.h"
#include "game/path.h"
#include "game/steering.h"

// How far the player may get from the end of a path before the enemy takes a new one.
static const float STALE_DISTANCE = 2;

typedef struct {
    st_component component;
    st_actor actor;
    st_path path;
    vec3s tried_from, tried_to; // when there was no way
} enemy;

// The game's timer starts later in its frame than it is read, so a pause takes one frame more.
static void rest(st_actor *actor, const st_world *world) {
    actor->ready_frame =
        world->frame + (size_t)actor->kind->seconds_between_blows * ST_FRAMES_A_SECOND + 1;
}

static void set_out(enemy *self, st_world *world) {
    st_actor *actor = &self->actor;
    vec3s goal = world->player.position;
    if (actor->has_no_way && glms_vec3_eqv(self->tried_from, actor->position) &&
        glms_vec3_eqv(self->tried_to, goal))
        return;
    self->tried_from = actor->position;
    self->tried_to = goal;
    actor->has_no_way = !st_path_lay(&self->path, world->field->routes, actor->position, goal,
                                     &world->field->effort);
    st_begin(actor, actor->has_no_way ? ST_STANDING : ST_RUNNING);
}

static bool try_attack(st_actor *actor, const st_world *world) {
    if (world->frame < actor->ready_frame || !st_is_in_attack_range(actor, &world->player))
        return false;
    actor->facing = glms_vec3_sub(world->player.position, actor->position);
    st_begin(actor, ST_ATTACKING);
    return true;
}

static vec3s follow_path(enemy *self, st_world *world) {
    st_actor *actor = &self->actor;
    const st_points *dots = &self->path.dots;
    actor->dots_passed = st_path_nearest(&self->path, actor->position, &world->field->effort);
    actor->aim = dots->items[actor->dots_passed + (actor->dots_passed + 1 < dots->count)];
    return st_steer_to(actor, actor->aim);
}

// In a crowd it does nothing but make room.
static void run(enemy *self, st_world *world) {
    st_actor *actor = &self->actor;
    vec3s steering = st_steer_clear(actor, world);
    if (!glms_vec3_eq(steering, 0))
        st_accelerate(actor, steering);
    else if (glms_vec3_distance(world->player.position, *ST_LAST(self->path.dots)) > STALE_DISTANCE)
        set_out(self, world);
    else if (try_attack(actor, world))
        actor->velocity = glms_vec3_zero();
    else
        st_accelerate(actor, follow_path(self, world));
}

static void attack(st_actor *actor, st_world *world) {
    float part = actor->elapsed / actor->kind->attack_length;
    if (part >= 1) {
        st_begin(actor, ST_STANDING);
    } else if (part > ST_BLOW_MOMENT && world->frame >= actor->ready_frame) {
        rest(actor, world);
        if (st_is_in_attack_range(actor, &world->player))
            st_world_send(world, (st_message){.type = ST_SWUNG, .actor = actor});
    }
}

static void update(st_component *component, st_world *world) {
    enemy *self = (enemy *)component;
    st_actor *actor = &self->actor;
    actor->elapsed += ST_FRAME;
    if (actor->activity == ST_RUNNING) {
        run(self, world);
    } else if (actor->activity == ST_ATTACKING) {
        attack(actor, world);
    } else if (actor->activity == ST_STANDING) {
        if (st_is_in_attack_range(actor, &world->player))
            try_attack(actor, world);
        else
            set_out(self, world);
    } else if (actor->activity == ST_HURT) {
        if (!actor->health || actor->elapsed >= actor->kind->flinch_length)
            st_begin(actor, actor->health ? ST_STANDING : ST_DYING);
    } else if (actor->elapsed >= actor->kind->death_length) {
        st_begin(actor, ST_GONE);
        st_world_retire(world, component);
    }
    actor->position.y = ST_ENEMY_HEIGHT;
    // It keeps its velocity while it stands or flinches, and so its facing.
    if (!glms_vec3_eq(actor->velocity, 0))
        actor->facing = actor->velocity;
}

static void receive(st_component *component, st_world *world, const st_message *hit) {
    st_actor *actor = &((enemy *)component)->actor;
    if (hit->actor != actor || actor->activity >= ST_HURT)
        return;
    actor->health -= hit->spell->damage < actor->health ? hit->spell->damage : actor->health;
    st_begin(actor, ST_HURT);
    st_world_send(world, (st_message){.type = ST_WOUNDED, .actor = actor});
}

st_actor *st_add_enemy(st_world *world, const st_enemy_kind *kind, vec3s marker) {
    enemy *self = ST_MAKE(world->arena, enemy,
                          .component = {.priority = ST_ENEMY_PRIORITY,
                                        .update = update,
                                        .hears = ST_HEARS(ST_SPELL_HIT),
                                        .receive = receive},
                          .actor = {.kind = kind,
                                    .position = marker,
                                    .velocity = glms_vec3_one(),
                                    .health = kind->health},
                          .path.arena = world->arena);
    rest(&self->actor, world);
    st_world_add(world, &self->component);
    return world->enemies[world->enemy_count++] = &self->actor;
}
