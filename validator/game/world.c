#include "game/world.h"

enum { COMPONENT_COST = 30 };

st_world *st_world_new(st_arena *arena, st_field *field, vec3s start) {
    return ST_MAKE(
        arena, st_world, .arena = arena, .field = field,
        .player = {.position = start, .health = ST_PLAYER_HEALTH, .mana = ST_PLAYER_MANA});
}

void st_world_add(st_world *world, st_component *component) {
    ST_ASSERT(component->update && (component->receive || !component->hears));
    ST_ASSERT(!component->is_done);
    ST_PUSH(world->arena, world->joining, component);
}

void st_world_retire(st_world *world, st_component *component) {
    component->is_done = world->has_finished_component = true;
}

void st_world_send(st_world *world, st_message message) {
    ST_EACH (each, world->components)
        if ((*each)->hears & ST_HEARS(message.type))
            (*each)->receive(*each, world, &message);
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
    world->has_finished_component = false;
}

bool st_world_step(st_world *world) {
    if (world->joining.count || world->has_finished_component)
        change_components(world);
    ST_EACH (each, world->components)
        (*each)->update(*each, world);
    world->frame++;
    return st_spend(&world->field->effort, COMPONENT_COST * world->components.count);
}
