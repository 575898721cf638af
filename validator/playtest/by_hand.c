#include "playtest/by_hand.h"

#include "game/components.h"
#include "game/queue.h"
#include "playtest/components.h"

st_hand_game st_hand_game_new(st_arena *arena, st_field *field, vec3s start, float first_second) {
    st_hand_game game = {st_world_new(arena, field, start), st_orbit_around(start),
                         .frames_to_wait = (size_t)ST_SECONDS_TO_GET_READY * ST_FRAMES_A_SECOND,
                         first_second};
    st_spawns all = st_spawn_queue(arena, field->level);
    ST_EACH (spawn, all)
        if (first_second <= 0 || spawn->seconds >= first_second)
            ST_PUSH(arena, game.spawns, *spawn);
    st_add_player(game.world, false);
    st_add_contacts(game.world);
    st_add_spells(game.world);
    return game;
}

// Of two opposite keys, forward and right prevail.
static void obey(st_hand_game *game, st_hands hands) {
    st_world *world = game->world;
    int ahead = hands.forward ? 1 : -hands.back, right = hands.right ? 1 : -hands.left;
    vec3s heading = st_orbit_heading(&game->orbit, (float)ahead, (float)right);
    st_world_send(world, (st_message){ST_TOLD_TO_WALK, &world->player, .vector = heading});
    if (hands.cast && !game->frames_to_wait)
        st_world_send(world, (st_message){ST_TOLD_TO_CAST, &world->player, hands.cast, hands.mark});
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
    if (game->outcome != ST_LOST)
        obey(game, hands);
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
