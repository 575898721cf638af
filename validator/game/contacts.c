// What happens when the player touches an obstacle or an enemy.
#include "game/components.h"

static const float PLAYER_PUSH = 0.35F, ENEMY_PUSH = 0.15F;

typedef struct {
    st_component component;
    vec3s clear_position, clear_facing; // how the player last stood without touching an obstacle
} contacts;

// The step is undone whole: there is no sliding along a wall.
static void keep_out_of_obstacles(contacts *self, st_world *world) {
    st_actor *player = &world->player;
    if (glms_vec3_eqv(player->position, self->clear_position) &&
        glms_vec3_eqv(player->facing, self->clear_facing))
        return;
    st_shape box = st_actor_box(player);
    if (st_obstacle_stopping(&world->field->obstacles, &box, &world->field->effort)) {
        player->position = player->stepped_from;
    } else {
        self->clear_position = player->position;
        self->clear_facing = player->facing;
    }
}

static bool touches(const st_actor *enemy, const st_actor *player) {
    float apart = glms_vec3_norm(enemy->kind->half_size) + glms_vec3_norm(ST_PLAYER_HALF_SIZE);
    if (glms_vec3_distance2(enemy->position, player->position) > apart * apart)
        return false;
    st_shape enemy_box = st_actor_box(enemy), player_box = st_actor_box(player);
    return st_shapes_meet(&enemy_box, &player_box);
}

// The first frame of a touch does nothing. The push is not away from the enemy, but back along the
// player's last step.
static void jostle(st_actor *enemy, st_actor *player) {
    bool did_touch = enemy->touches_player;
    enemy->touches_player = touches(enemy, player);
    if (!did_touch || !enemy->touches_player)
        return;
    vec3s back = st_direction(player->position, player->stepped_from);
    player->position = st_moved(player->position, back, PLAYER_PUSH);
    enemy->position = st_moved(enemy->position, back, -ENEMY_PUSH);
}

static void update(st_component *component, st_world *world) {
    keep_out_of_obstacles((contacts *)component, world);
    for (size_t i = 0; i < world->enemy_count; i++)
        jostle(world->enemies[i], &world->player);
}

void st_add_contacts(st_world *world) {
    contacts *self = ST_MAKE(world->arena, contacts,
                             .component = {.priority = ST_CONTACT_PRIORITY, .update = update},
                             .clear_position = glms_vec3_fill(INFINITY));
    st_world_add(world, &self->component);
}
