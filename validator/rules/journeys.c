// Each enemy's run to the player: whether it gets there, what it walks through, and whether it can
// be hit.
#include "game/journey.h"
#include "game/shots.h"
#include "rules/play.h"

enum { LURES = 12 };

static bool can_be_shot_at(st_play *play, const st_enemy_kind *kind, vec3s enemy) {
    vec3s spot;
    return st_find_shot(play->field, play->ground, kind, enemy, 0, &spot);
}

// One that arrives can be drawn right up to the player, so then it is enough that a spell can
// leave.
static bool can_be_shot(st_play *play, const st_enemy_kind *kind, const st_journey *journey,
                        vec3s goal) {
    enum { STEPS_APART = 4 };
    if (journey->end == ST_ARRIVES && can_be_shot_at(play, kind, goal))
        return true;
    for (size_t back = 0; back < journey->trail.steps.count; back += STEPS_APART)
        if (can_be_shot_at(play, kind, (ST_LAST(journey->trail.steps) - back)->position))
            return true;
    return false;
}

// The player may also draw it on, to places that are spread over all that it can get to.
static bool can_ever_be_shot(st_play *play, const st_enemy_kind *kind, const st_journey *first) {
    st_field *field = play->field;
    bool can_be = can_be_shot(play, kind, first, field->start);
    vec3s from = st_vec3(first->trail.latest.x, ST_ENEMY_HEIGHT, first->trail.latest.z);
    for (size_t i = 0;
         i < LURES && !can_be && st_spend(&field->effort, 2 * play->ground->strips.count); i++) {
        vec3s goal = st_ground_sample(play->ground, i, LURES);
        goal.y = field->start.y;
        // An enemy takes no notice of a shorter move.
        if (st_flat_distance(goal, field->start) <= ST_ATTACK_RANGE)
            continue;
        st_journey journey = st_travel(play->check->momentary, field, kind, from, goal);
        can_be = can_be_shot(play, kind, &journey, goal);
        st_arena_clear(play->check->momentary);
    }
    return can_be || !field->effort.left;
}

// Returns whether that is why it stalls: it makes for dots that are far above or below it.
static bool check_navmesh_height(st_play *play, const st_node *node, const st_journey *journey) {
    const float highest = 1;
    const st_surface *surface = play->field->routes->surface;
    const vec3s *spot = &journey->trail.latest;
    float height = surface->centres[st_surface_locate(surface, *spot)].y;
    if (fabsf(height) > highest)
        st_flag(play->check, ST_HEIGHT_UNPLAYABLE,
                st_for_cause(st_at_spot(play->level, node, spot), ""),
                "\"%s\" gets stuck at %s, where the navmesh is at y = %.2g", node->content_name,
                st_spot_text(play->check->scratch, *spot), height);
    return fabsf(height) > highest;
}

static void flag_stall(st_play *play, const st_node *node, const st_journey *journey) {
    const char *spot = st_spot_text(play->check->scratch, journey->trail.latest);
    vec3s marker = node->transform.position;
    st_finding *finding =
        st_flag(play->check, ST_SPAWN_STALLS,
                st_for_cause(st_at_spot(play->level, node, &journey->trail.latest), spot),
                "\"%s\" gets stuck at %s", node->content_name, spot);
    if (finding && marker.y != 0 &&
        st_travel(play->check->scratch, play->field, st_kind_of(node), st_flat(marker),
                  play->field->start)
                .end == ST_ARRIVES)
        st_help(play->check, finding,
                "put its marker at y = 0, not %g: its first path starts at that height", marker.y);
}

static void check_obstacles(st_play *play, const st_node *node, const st_journey *journey) {
    st_field *field = play->field;
    st_shape stance = st_stride(node->transform.position, node->transform.position);
    const st_obstacle *around =
                          st_obstacle_entered(&field->obstacles, NULL, &stance, &field->effort),
                      *crossed = journey->trespass.obstacle;
    if (around)
        st_flag(play->check, ST_SPAWN_IN_OBSTACLE,
                st_for_cause(st_at_node(play->level, node), st_node_label(around->node)),
                "\"%s\" appears inside the collider of \"%s\"%s", node->content_name,
                st_node_label(around->node), st_line_note(play->check, around->node->place.line));
    else if (crossed && !st_map_get(&play->on_navmesh, st_span_of(st_node_label(crossed->node))))
        st_flag(play->check, ST_ROUTE_THROUGH_OBSTACLE,
                st_for_cause(st_at_spot(play->level, node, &journey->trespass.position),
                             st_node_label(crossed->node)),
                "\"%s\" walks through \"%s\" at %s", node->content_name,
                st_node_label(crossed->node),
                st_spot_text(play->check->scratch, journey->trespass.position));
}

// One that is cut off by the navmesh's shape has been flagged, with the crack that does it.
static void check_way(st_play *play, const st_node *node, uint32_t home) {
    const st_surface *surface = play->field->routes->surface;
    if (st_surface_island(surface, node->transform.position) == home)
        st_flag(play->check, ST_SPAWN_UNREACHABLE,
                st_for_cause(st_at_node(play->level, node), "lost"),
                "the game finds no way from \"%s\" to the player" ST_MEND
                "keep both on the navmesh, and delete its doubled triangles and those without area",
                node->content_name);
}

void st_check_journeys(st_play *play) {
    st_field *field = play->field;
    uint32_t home = st_level_home_island(play->level);
    ST_EACH (node, play->level->scene->nodes) {
        if (node->role != ST_ROLE_ENEMY || node->is_flawed)
            continue;
        if (field->journey_count == ST_MOST_JOURNEYS || !field->effort.left) {
            play->is_partial = true;
            return;
        }
        const st_journey *journey = st_journey_of(field, node);
        if (journey->end == ST_NOT_FOLLOWED)
            return;
        if (journey->end == ST_HAS_NO_WAY)
            check_way(play, node, home);
        if (play->ground && !can_ever_be_shot(play, st_kind_of(node), journey)) {
            st_flag(play->check, ST_ENEMY_UNHITTABLE,
                    st_for_cause(st_at_spot(play->level, node, &journey->trail.latest), ""),
                    "\"%s\" stays at %s, where no spell can reach it", node->content_name,
                    st_spot_text(play->check->scratch, journey->trail.latest));
            continue;
        }
        if (journey->end == ST_STALLS && !check_navmesh_height(play, node, journey))
            flag_stall(play, node, journey);
        check_obstacles(play, node, journey);
    }
}
