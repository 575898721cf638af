// Opens, restarts and steps the game of Play Here.
#include "native/play/stage.h"

#include "native/convert/axes.h"
#include "native/export/export.h"
#include "native/play/status.h"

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

static void start_round(st_stage *stage) {
    st_arena_clear(stage->round);
    stage->game = st_hand_game_new(stage->round, stage->field, stage->start, stage->first_second);
    stage->bursts = (struct st_burst_log){.component = {.priority = ST_WATCHER_PRIORITY,
                                                        .update = only_listen,
                                                        .hears = ST_HEARS(ST_BURST),
                                                        .receive = log_burst}};
    st_world_add(stage->game.world, &stage->bursts.component);
    stage->frames_fallen = 0;
}

static _Noreturn void give_up(void) {
    st_fail("cannot play: the level is too large for the game to keep up with");
}

st_kept_stage st_do_open_play(st_arena *arena, const st_open_play_call *call) {
    st_export *export = ST_NEW(arena, st_export);
    *export = st_dry_run(arena, &call->snapshot, &call->options);
    const st_level *level = st_staged_level(export);
    require_playable(level);
    st_field *field = st_field_of(arena, level, ST_PLAYTEST_EFFORT);
    if (!field->effort.left)
        give_up();
    st_stage *stage = ST_NEW(arena, st_stage);
    *stage = (st_stage){.field = field,
                        .start = call->start ? start_at_cursor(field, st_from_blender(*call->start))
                                             : field->start,
                        .first_second = call->first_second,
                        .errors = export->report.errors,
                        .round = st_subarena(arena)};
    start_round(stage);
    return stage;
}

st_play_status st_do_restart_play(st_arena *arena, const st_restart_play_call *call) {
    start_round(call->stage);
    return st_status_of(arena, call->stage);
}

st_play_status st_do_step_play(st_arena *arena, const st_step_play_call *call) {
    const st_controls *controls = &call->controls;
    st_hand_game *game = &call->stage->game;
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
        call->stage->frames_fallen += game->outcome == ST_LOST;
    }
    return st_status_of(arena, call->stage);
}
