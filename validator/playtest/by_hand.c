#include "playtest/by_hand.h"

#include "game/components.h"
#include "game/queue.h"
#include "playtest/components.h"

// Passes one frame's orders on.
typedef struct st_hand_pilot {
    st_component component;
    vec3s heading, mark;
    const st_spell *cast;
} pilot;

static void update(st_component *component, st_world *world) {
    const pilot *self = (pilot *)component;
    st_world_send(
        world,
        (st_message){.type = ST_TOLD_TO_WALK, .actor = &world->player, .vector = self->heading});
    if (self->cast)
        st_world_send(world, (st_message){.type = ST_TOLD_TO_CAST,
                                          .actor = &world->player,
                                          .spell = self->cast,
                                          .vector = self->mark});
}

// Of two opposite keys, forward and right prevail.
static void give_orders(const st_hand_game *game, st_hands hands) {
    int ahead = hands.forward ? 1 : -hands.back, right = hands.right ? 1 : -hands.left;
    game->pilot->heading = st_orbit_heading(&game->orbit, (float)ahead, (float)right);
    game->pilot->cast = game->frames_to_wait ? NULL : hands.cast;
    game->pilot->mark = hands.mark;
}

st_hand_game st_hand_game_new(st_arena *arena, st_field *field, vec3s start, float first_second) {
    st_hand_game game = {.world = st_world_new(arena, field, start),
                         .orbit = st_orbit_around(start),
                         .frames_to_wait = (size_t)ST_SECONDS_TO_GET_READY * ST_FRAMES_A_SECOND,
                         .first_second = first_second};
    st_spawns all = st_spawn_queue(arena, field->level);
    ST_EACH (spawn, all)
        if (first_second <= 0 || spawn->seconds >= first_second)
            ST_PUSH(arena, game.spawns, *spawn);
    game.pilot = ST_NEW(arena, pilot);
    game.pilot->component = (st_component){.priority = ST_PILOT_PRIORITY, .update = update};
    st_world_add(game.world, &game.pilot->component);
    st_add_player(game.world, false);
    st_add_contacts(game.world);
    st_add_spells(game.world);
    return game;
}

static void keep_score(st_hand_game *game) {
    const st_world *world = game->world;
    game->frames_played++;
    game->outcome = st_outcome_in(world);
    game->killed = game->spawns.count - world->enemies_to_come;
    for (size_t i = 0; i < world->enemy_count; i++)
        game->killed -= world->enemies[i]->health > 0;
}

bool st_hand_game_step(st_hand_game *game, st_hands hands) {
    st_world *world = game->world;
    if (!game->frames_to_wait && !game->frames_played)
        st_add_spawner(world, game->spawns, game->first_second);
    give_orders(game, game->outcome == ST_LOST ? (st_hands){0} : hands);
    world->field->effort = ST_CHECK_EFFORT;
    bool is_done = st_world_step(world);
    st_orbit_follow(&game->orbit, world->player.position);
    if (game->frames_to_wait)
        game->frames_to_wait--;
    else if (game->outcome == ST_UNDECIDED)
        keep_score(game);
    return is_done;
}

double st_hand_game_clock(const st_hand_game *game) {
    return game->first_second + st_seconds(game->frames_played ? game->frames_played - 1 : 0);
}
