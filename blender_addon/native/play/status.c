#include "native/play/status.h"

#include "native/convert/axes.h"

static st_fighter fighter_of(const st_actor *actor) {
    return (st_fighter){.position = st_to_blender(actor->position),
                        .health = (uint32_t)actor->health,
                        .full_health =
                            (uint32_t)(actor->kind ? actor->kind->health : ST_PLAYER_HEALTH),
                        .is_attacking = actor->activity == ST_ATTACKING,
                        .is_hurt = actor->activity == ST_HURT};
}

static st_play_camera camera_of(const st_orbit *orbit) {
    st_transform place = st_orbit_camera(orbit);
    return (st_play_camera){.matrix = st_blender_matrix(&place, ST_FRAME_VIEW),
                            .distance = orbit->radius,
                            .field_of_view = ST_CAMERA_FIELD_OF_VIEW,
                            .clip_start = ST_CAMERA_NEAR,
                            .clip_end = ST_CAMERA_FAR};
}

static void look_ahead(st_play_status *status, const st_hand_game *game) {
    const st_world *world = game->world;
    size_t next = game->frames_played ? game->spawns.count - world->enemies_to_come : 0;
    for (; game->frames_played && next < game->spawns.count &&
           game->spawns.items[next].seconds <= status->seconds;
         next++)
        status->queued += world->enemy_count == ST_MOST_ENEMIES_ALIVE;
    status->to_next_wave =
        next < game->spawns.count
            ? glm_max(game->spawns.items[next].seconds - status->seconds, 0) + status->countdown
            : NAN;
}

st_play_status st_status_of(st_arena *arena, const st_stage *stage) {
    const st_hand_game *game = &stage->game;
    const st_world *world = game->world;
    st_play_status status = {.outcome = game->outcome,
                             .countdown = (float)st_seconds(game->frames_to_wait),
                             .seconds = (float)st_hand_game_clock(game),
                             .player = fighter_of(&world->player),
                             .mana = (uint32_t)world->player.mana,
                             .full_mana = ST_PLAYER_MANA,
                             .killed = (uint32_t)game->killed,
                             .total = (uint32_t)game->spawns.count,
                             .errors = (uint32_t)stage->errors,
                             .camera = camera_of(&game->orbit)};
    for (st_spell_id spell = ST_FIRE; spell < ST_SPELLS; spell++)
        ST_PUSH(arena, status.spells,
                (st_spell_card){spell, (uint32_t)st_spells[spell].mana, st_spell_colours[spell]});
    for (size_t i = 0; i < world->enemy_count; i++)
        ST_PUSH(arena, status.enemies, fighter_of(world->enemies[i]));
    look_ahead(&status, game);
    return status;
}
