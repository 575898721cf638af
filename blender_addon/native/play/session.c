// Opens, restarts and steps the game of Play Here.
#include "native/play/session.h"

#include "native/convert/axes.h"
#include "native/export/export.h"

// One call stays short, whatever it is asked for.
enum { MOST_FRAMES_A_STEP = 3600 * ST_FRAMES_A_SECOND };

static void require_playable(const st_level *level) {
    switch (st_hindrance_of(level)) {
    case ST_UNREADABLE_SCENE:
        st_fail("cannot play: the level's scene cannot be read; see Problems");
    case ST_WITHOUT_PLAYER:
        st_fail("cannot play: the level has no player; add one from the sidebar");
    case ST_WITHOUT_NAVMESH:
        st_fail("cannot play: the level has no navmesh for enemies to walk on; use Bake Navmesh");
    case ST_ENDLESS_NAVMESH:
        st_fail("cannot play: the game would never finish loading this navmesh; see Problems");
    case ST_UNTIMED_ENEMY:
        st_fail("cannot play: an enemy's time is not a number; see Problems");
    case ST_PLAYABLE:
        break;
    }
}

static vec3s start_at_cursor(st_field *field, vec3s cursor) {
    vec3s start = st_vec3(cursor.x, field->start.y, cursor.z);
    if (!st_bounds_meet(st_column(field->area), (st_bounds){start, start}))
        st_fail("cannot play: the 3D cursor is outside the level; Shift-right-click on a floor");
    st_shape box = st_actor_box(&(st_actor){.position = start});
    const st_obstacle *obstacle = st_obstacle_stopping(&field->obstacles, &box, &field->effort);
    if (obstacle)
        st_fail("cannot play: at the 3D cursor the player would be stuck in \"%s\"; move the "
                "cursor clear of it",
                obstacle->node->name);
    return start;
}

static void log_burst(st_component *component, st_world *world, const st_message *burst) {
    struct st_burst_log *log = (struct st_burst_log *)component;
    log->latest[log->count++ % ST_BURSTS_KEPT] =
        (st_burst){burst->spell, burst->vector, world->frame};
}

static void only_listen(st_component *component, st_world *world) {
}

static void start_round(st_play_session *session) {
    st_arena_clear(session->round);
    session->game =
        st_hand_game_new(session->round, session->field, session->start, session->first_second);
    session->bursts = (struct st_burst_log){.component = {.priority = ST_WATCHER_PRIORITY,
                                                          .update = only_listen,
                                                          .hears = ST_HEARS(ST_BURST),
                                                          .receive = log_burst}};
    st_world_add(session->game.world, &session->bursts.component);
    session->frames_fallen = 0;
}

static _Noreturn void give_up(void) {
    st_fail("cannot play: the level is too large for the game to keep up with");
}

st_kept_session st_do_open_play(st_arena *arena, const st_open_play_call *call) {
    st_export *export = ST_NEW(arena, st_export);
    *export = st_dry_run(arena, &call->snapshot, &call->options);
    const st_level *level = st_staged_level(export);
    require_playable(level);
    st_field *field = st_field_of(arena, level, ST_PLAYTEST_EFFORT);
    if (!field->effort.left)
        give_up();
    st_play_session *session = ST_MAKE(
        arena, st_play_session, .field = field,
        .start = call->start ? start_at_cursor(field, st_from_blender(*call->start)) : field->start,
        .first_second = call->first_second, .errors = export->report.errors,
        .round = st_subarena(arena));
    start_round(session);
    return session;
}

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

// What the heads-up display tells, and where the view is.
static st_play_status status_of(st_arena *arena, const st_play_session *session) {
    const st_hand_game *game = &session->game;
    const st_world *world = game->world;
    st_play_status status = {.outcome = game->outcome,
                             .countdown = (float)st_seconds(game->frames_to_wait),
                             .seconds = (float)st_hand_game_clock(game),
                             .player = fighter_of(&world->player),
                             .mana = (uint32_t)world->player.mana,
                             .full_mana = ST_PLAYER_MANA,
                             .killed = (uint32_t)game->killed,
                             .total = (uint32_t)game->spawns.count,
                             .errors = (uint32_t)session->errors,
                             .camera = camera_of(&game->orbit)};
    for (st_spell_id spell = ST_FIRE; spell < ST_SPELLS; spell++)
        ST_PUSH(arena, status.spells,
                (st_spell_card){spell, (uint32_t)st_spells[spell].mana, st_spell_colours[spell]});
    for (size_t i = 0; i < world->enemy_count; i++)
        ST_PUSH(arena, status.enemies, fighter_of(world->enemies[i]));
    look_ahead(&status, game);
    return status;
}

st_play_status st_do_restart_play(st_arena *arena, const st_restart_play_call *call) {
    start_round(call->session);
    return status_of(arena, call->session);
}

st_play_status st_do_step_play(st_arena *arena, const st_step_play_call *call) {
    const st_controls *controls = &call->controls;
    st_hand_game *game = &call->session->game;
    st_hands hands = {.forward = controls->forward,
                      .back = controls->back,
                      .left = controls->left,
                      .right = controls->right};
    if (controls->cast_at) {
        hands.cast = &st_spells[controls->spell];
        hands.mark = st_from_blender(*controls->cast_at);
    }
    if (controls->is_ready)
        game->frames_to_wait = 0;
    st_orbit_steer(&game->orbit, controls->drag, controls->notches);
    for (size_t i = 0; i < call->frames && i < MOST_FRAMES_A_STEP; i++) {
        if (!st_hand_game_step(game, hands))
            give_up();
        hands.cast = NULL;
        call->session->frames_fallen += game->outcome == ST_LOST;
    }
    return status_of(arena, call->session);
}
