#include "playtest/world.h"

enum { MOST_BUSY_TICKS = 50000000 };

st_world *st_world_new(st_arena *arena, const st_level *level) {
    st_world *world = ST_NEW(arena, st_world);
    st_colliders colliders = st_level_colliders(arena, level);
    ST_LIST(st_bounds) boxes = {0};
    world->arena = arena;
    ST_EACH (collider, colliders) {
        if (!collider->is_obstacle)
            continue;
        ST_PUSH(arena, world->statics, (st_actor){collider->node, ST_NONE, &collider->shape});
        ST_PUSH(arena, boxes,
                st_bounds_grow(st_shape_bounds(&collider->shape),
                               collider->shape.kind == ST_PLANE ? 1e6F : 0));
    }
    world->index = st_spatial_build(arena, boxes.items, boxes.count);
    return world;
}

void st_world_add(st_world *world, st_component *component) {
    ST_PUSH(world->arena, world->joining, component);
}

void st_world_send(st_world *world, st_message message) {
    ST_PUSH(world->arena, world->outbox, message);
}

typedef struct {
    const st_world *world;
    const st_shape *box;
    const st_node *ignored;
} probe;

static bool is_hit(void *context, uint32_t item) {
    const probe *asked = context;
    const st_actor *actor = &asked->world->statics.items[item];
    return actor->node != asked->ignored && st_shape_meets_box(actor->shape, asked->box);
}

const st_actor *st_world_hit(const st_world *world, const st_shape *box, const st_node *ignored) {
    uint32_t item =
        st_spatial_find(world->index, st_shape_bounds(box), is_hit, &(probe){world, box, ignored});
    return item == ST_NONE ? NULL : &world->statics.items[item];
}

// Drops the components that are done, and sorts the new ones in after others of their priority.
static void change_components(st_world *world) {
    size_t kept = 0;
    ST_EACH (component, world->components)
        if (!(*component)->is_done)
            world->components.items[kept++] = *component;
    world->components.count = kept;
    ST_EACH (component, world->joining) {
        ST_PUSH(world->arena, world->components, *component);
        st_component **at = ST_LAST(world->components);
        for (; at > world->components.items && at[-1]->priority > (*component)->priority; at--)
            at[0] = at[-1];
        *at = *component;
    }
    world->joining.count = 0;
}

static void deliver(st_world *world, st_component *component) {
    uint32_t own = component->actor.enemy;
    ST_EACH (message, world->inbox)
        if (component->hears & ST_HEARS(message->type) && (own == ST_NONE || own == message->enemy))
            component->receive(component, world, message);
}

// Returns when the next tick is needed.
static double tick(st_world *world) {
    __typeof__(world->inbox) delivered = world->inbox;
    world->inbox = world->outbox;
    world->outbox = delivered;
    world->outbox.count = 0;
    change_components(world);
    double next = INFINITY;
    ST_EACH (each, world->components) {
        st_component *component = *each;
        deliver(world, component);
        double wanted = component->update && !component->is_done
                            ? component->update(component, world)
                            : INFINITY;
        next = wanted < next ? wanted : next;
    }
    return world->outbox.count || world->joining.count ? world->now : next;
}

void st_world_run(st_world *world) {
    double number = 0;
    for (size_t busy = 0; busy < MOST_BUSY_TICKS; busy++) {
        world->now = number * ST_TICK;
        double next = tick(world);
        if (isinf(next))
            return;
        number = fmax(number + 1, ceil(next / ST_TICK));
    }
    st_fail("the playtest is past the limit of %.0f hours of fighting",
            MOST_BUSY_TICKS * ST_TICK / 3600);
}
