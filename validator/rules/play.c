// Plays a level on the game's model, for the rules that need to.
#include "rules/play.h"

// Walls that cannot be read would show as gaps.
static bool are_bodies_known(const st_level *level) {
    ST_EACH (node, level->scene->nodes) {
        const st_body *body = st_level_body(level, node);
        if (node->role == ST_ROLE_BODY &&
            (!body || body->is_flawed || (body->is_obstacle && !st_blocking_body(level, node))))
            return false;
    }
    return true;
}

st_at st_at_spot(const st_level *level, const st_node *node, const vec3s *spot) {
    st_at at = st_at_node(level, node);
    at.position = spot;
    return at;
}

// These need routes, and a player who can move.
static void check_movement(st_play *play) {
    if (are_bodies_known(play->level)) {
        play->ground = st_survey_ground(play->check->scratch, play->field, (st_obstacle_list){0});
        play->is_partial = !play->ground;
    }
    st_check_navmesh_is_clear(play);
    st_check_floors(play);
    if (play->ground)
        st_check_enclosure(play);
    st_check_journeys(play);
}

void st_check_play(st_check *check, const st_level *level) {
    if (!level->player || level->player->is_flawed)
        return;
    st_play play = {.check = check,
                    .level = level,
                    .field = st_field_of(check->scratch, level, ST_CHECK_EFFORT)};
    // At the wrong height, every other rule would only say so again.
    if (!st_check_player_height(&play))
        return;
    bool is_clear = st_check_player_is_clear(&play);
    st_check_collider_reach(&play);
    if (is_clear && play.field->routes)
        check_movement(&play);
    if (!play.field->effort.left || play.is_partial)
        ST_PUSH(check->arena, check->report.notes,
                st_format(check->arena,
                          st_words("%s is past the limits of the simulation, so only part of its "
                                   "play was checked"),
                          level->scene->document.path));
}
