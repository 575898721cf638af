// Obstacles against the player's start, the game's reach and the navmesh.
#include "geometry/outline.h"
#include "rules/play.h"

bool st_check_player_is_clear(st_play *play) {
    st_shape box = st_character_box(play->field->start, ST_PLAYER_HALF_SIZE, glms_vec3_zero());
    const st_obstacle *obstacle =
        st_obstacle_stopping(&play->field->obstacles, &box, &play->field->effort);
    if (obstacle)
        st_flag(play->check, ST_PLAYER_IN_OBSTACLE, st_at_node(play->level, play->level->player),
                "the player starts inside the collider of \"%s\"%s", st_node_label(obstacle->node),
                st_line_note(play->check, obstacle->node->place.line));
    return !obstacle;
}

void st_check_collider_reach(st_play *play) {
    const float negligible = 0.1F;
    const st_node *flagged = NULL;
    ST_EACH (obstacle, play->field->obstacles.list) {
        const st_node *node = obstacle->node;
        st_obstacle_use use = st_obstacle_use_at(obstacle, play->field->start.y);
        if (node == flagged || use.excess <= negligible)
            continue;
        flagged = node;
        st_flag(
            play->check, ST_COLLIDER_TOO_LONG,
            st_for_cause(st_at_spot(play->level, node, &use.furthest), node->subject->text),
            "the collider of \"%s\" does nothing at %s, which is %.1f m beyond the game's reach",
            st_node_label(node), st_spot_text(play->check->scratch, use.furthest), use.excess);
    }
}

typedef struct {
    const st_play *play;
    const st_obstacle *obstacle;
    st_outline core;
    uint32_t home;
} overlap;

// A navmesh that is drawn by hand may lap a little way under a wall.
static st_outline core_of(st_shape shape) {
    const float lap = 0.25F;
    st_shape core = st_shape_shrunk(shape, lap);
    return st_shape_slice(&core, ST_SHIN_HEIGHT, ST_WAIST_HEIGHT);
}

static bool runs_through(void *context, uint32_t triangle) {
    enum { TEST_COST = 200 };
    const overlap *asked = context;
    const st_surface *surface = asked->play->field->routes->surface;
    st_outline outline = {.count = 3};
    for (size_t i = 0; i < 3; i++)
        outline.corners[i] = st_corner(&surface->mesh, triangle, i);
    st_spend(&asked->play->field->effort, TEST_COST);
    if (surface->island_of[triangle] != asked->home || !st_outlines_overlap(&outline, &asked->core))
        return false;
    const st_mesh *mesh = st_level_mesh(asked->play->level, asked->obstacle->node);
    st_outline drawn = mesh ? core_of(st_drawn_box(mesh, asked->obstacle->node)) : asked->core;
    return st_outlines_overlap(&outline, &drawn);
}

void st_check_navmesh_is_clear(st_play *play) {
    const st_surface *surface = play->field->routes->surface;
    uint32_t home = st_level_home_island(play->level);
    ST_EACH (obstacle, play->field->obstacles.list) {
        overlap asked = {
            .play = play, .obstacle = obstacle, .core = core_of(obstacle->shape), .home = home};
        st_bounds column = st_column(st_bounds_of(asked.core.corners, asked.core.count));
        if (!play->field->effort.left ||
            st_spatial_find(surface->index, column, runs_through, &asked) == ST_NONE ||
            !st_set_add(play->check->scratch, &play->on_navmesh, st_node_label(obstacle->node)))
            continue;
        st_flag(play->check, ST_NAVMESH_THROUGH_OBSTACLE,
                st_for_cause(st_at_spot(play->level, obstacle->node, &obstacle->shape.centre), ""),
                "the navmesh runs through \"%s\" at %s", st_node_label(obstacle->node),
                st_spot_text(play->check->scratch, obstacle->shape.centre));
    }
}
