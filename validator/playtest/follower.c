// Walks an enemy along the shortest way, until it is within attack range.
#include "playtest/components.h"

typedef struct {
    st_component component;
    const st_scenario *scenario;
    st_journey journey;
    bool is_walking;
    size_t leg;       // that it is on
    double leg_start; // when it set out on it
} follower;

static void stop_in_range(st_route *route, vec3s target) {
    route->length = 0;
    for (size_t i = 0; i + 1 < route->points.count; i++) {
        vec3s *leg = &route->points.items[i];
        float part = st_first_within(leg[0], leg[1], target, ST_ATTACK_RANGE);
        if (part <= 1) {
            leg[1] = glms_vec3_lerp(leg[0], leg[1], part);
            route->points.count = i + 2;
        }
        route->length += glms_vec3_distance(leg[0], leg[1]);
    }
}

// A thin upright slab along each leg, from the ankles to the waist.
static const st_node *first_obstacle(const st_world *world, const st_route *route,
                                     const st_node *target) {
    for (size_t i = 0; i + 1 < route->points.count; i++) {
        vec3s from = route->points.items[i],
              along = glms_vec3_sub(route->points.items[i + 1], from);
        vec3s x = glms_vec3_normalize(along), z = glms_vec3_normalize(glms_vec3_cross(x, GLMS_YUP));
        st_shape slab = {
            ST_OBB,
            glms_vec3_add(glms_vec3_add(from, glms_vec3_scale(along, 0.5F)), st_vec3(0, 0.6F, 0)),
            st_vec3(glms_vec3_norm(along) / 2, 0.3F, 0),
            {.col = {x, glms_vec3_cross(z, x), z}}};
        const st_actor *hit = glms_vec3_norm2(z) > 0 ? st_world_hit(world, &slab, target) : NULL;
        if (hit)
            return hit->node;
    }
    return NULL;
}

static void set_out(follower *self, st_world *world, double at) {
    const st_actor *actor = &self->component.actor;
    const st_node *target = self->scenario->target;
    st_journey *journey = &self->journey;
    vec3s start = actor->node->transform.position;
    journey->route = st_route_from(world->arena, self->scenario->routes, start);
    stop_in_range(&journey->route, target->transform.position);
    self->is_walking = journey->route.points.count > 0;
    self->leg_start = at;
    journey->arrives = self->is_walking
                           ? at + (double)journey->route.length / st_kind_of(actor->node)->speed
                           : INFINITY;
    journey->obstacle = first_obstacle(world, &journey->route, target);
    st_world_send(world, (st_message){ST_ROUTED, actor->enemy, at, .journey = journey});
    st_world_send(world, (st_message){ST_MOVED, actor->enemy, at, .position = start});
}

static void receive(st_component *component, st_world *world, const st_message *message) {
    if (message->type == ST_SPAWNED)
        set_out((follower *)component, world, message->at);
    component->is_done = message->type == ST_DIED;
}

static double update(st_component *component, st_world *world) {
    follower *self = (follower *)component;
    const st_route *route = &self->journey.route;
    uint32_t enemy = component->actor.enemy;
    if (!self->is_walking)
        return INFINITY;
    for (; self->leg + 1 < route->points.count; self->leg++) {
        const vec3s *leg = &route->points.items[self->leg];
        double duration =
            (double)glms_vec3_distance(leg[0], leg[1]) / st_kind_of(component->actor.node)->speed;
        if (self->leg_start + duration > world->now) {
            vec3s position =
                glms_vec3_lerp(leg[0], leg[1], (float)((world->now - self->leg_start) / duration));
            st_world_send(world, (st_message){ST_MOVED, enemy, world->now, .position = position});
            return world->now;
        }
        self->leg_start += duration;
        st_world_send(world, (st_message){ST_MOVED, enemy, self->leg_start, .position = leg[1]});
    }
    self->is_walking = false;
    st_world_send(world, (st_message){ST_ARRIVED, enemy, .at = self->journey.arrives});
    return INFINITY;
}

void st_add_follower(st_world *world, const st_scenario *scenario, st_actor enemy) {
    follower *self = ST_NEW(world->arena, follower);
    *self = (follower){{ST_FOLLOWER_PRIORITY, ST_HEARS(ST_SPAWNED) | ST_HEARS(ST_DIED), receive,
                        update, .actor = enemy},
                       .scenario = scenario};
    st_world_add(world, &self->component);
}
