// The game's world is flat, at y = 0.
#include "rules/play.h"

// In metres: about a goblin's knee.
static const float NOTICEABLE_STEP = 0.25F;

// NAN where there is no navmesh.
static float navmesh_height(const st_level *level, vec3s point) {
    const st_surface *surface = st_level_surface(level);
    uint32_t triangle = surface ? st_surface_under(surface, point) : ST_NONE;
    return triangle == ST_NONE ? NAN : st_triangle_height(&surface->mesh, triangle, point);
}

static const char *what_height_spoils(st_arena *arena, const st_level *level, float marker) {
    const float rounding = 1e-4F;
    bool is_missed[ST_COUNT(st_enemy_kinds)] = {0};
    st_strings missed = {0};
    ST_EACH (node, level->scene->nodes) {
        const st_enemy_kind *kind = node->role == ST_ROLE_ENEMY ? st_kind_of(node) : NULL;
        if (kind && (marker > st_highest_marker(kind) + rounding ||
                     marker < st_lowest_marker(kind) - rounding))
            is_missed[kind - st_enemy_kinds] = true;
    }
    for (size_t i = 0; i < ST_COUNT(is_missed); i++)
        if (is_missed[i])
            ST_PUSH(arena, missed, st_format(arena, "%ss", st_enemy_kinds[i].name));
    if (fabsf(marker - ST_PLAYER_DROP - ST_ENEMY_HEIGHT) >= ST_ATTACK_RANGE)
        return st_words("no enemy can reach the player");
    return missed.count ? st_format(arena,
                                    marker > 0 ? st_words("spells pass over %s")
                                               : st_words("spells pass under %s"),
                                    st_strings_join(arena, &missed, "and"))
                        : NULL;
}

bool st_check_player_height(st_play *play) {
    const float loosest_marker = 0.6F;
    const st_level *level = play->level;
    vec3s marker = level->player->transform.position;
    float floor = navmesh_height(level, marker);
    const char *trouble = what_height_spoils(play->check->scratch, level, marker.y);
    st_at at = st_at_node(level, level->player);
    if (!trouble) {
        if (fabsf(marker.y - floor - ST_PLAYER_MARKER_HEIGHT) > loosest_marker)
            st_flag(play->check, ST_PLAYER_HEIGHT, at,
                    marker.y > floor ? "the player's marker is %.2f m above the navmesh"
                                     : "the player's marker is %.2f m below the navmesh",
                    fabsf(marker.y - floor));
        return true;
    }
    st_finding *finding = st_flag(play->check, ST_HEIGHT_UNPLAYABLE, at,
                                  "with the player's marker at y = %g, %s", marker.y, trouble);
    if (fabsf(floor) > NOTICEABLE_STEP)
        st_help(play->check, finding,
                "the floor is at y = %.3g: move the whole level %s by %.3g m, with the marker 0.79 "
                "m above the floor",
                floor, floor > 0 ? st_words("down") : st_words("up"), fabsf(floor));
    return false;
}

// A floor body is waded through unless it is overhead. Anything else is a floor only where the
// navmesh lies on it, and so is whatever is below 0, which may have another floor over it.
static bool is_trodden(const st_level *level, vec3s point, bool is_floor_body) {
    const float head = 2;
    float navmesh = fabsf(point.y) > NOTICEABLE_STEP ? navmesh_height(level, point) : NAN;
    return !isnan(navmesh) && ((is_floor_body && point.y > 0 && point.y < head) ||
                               fabsf(navmesh - point.y) < NOTICEABLE_STEP);
}

// Tries the middle of each triangle that is flat enough to walk on, and the spot under the player.
static bool find_trodden(const st_play *play, const st_node *node, const st_triangles *mesh,
                         bool is_floor_body, vec3s *spot) {
    const float steepest_normal = 0.7F;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        vec3s corners[3];
        for (size_t corner = 0; corner < 3; corner++)
            corners[corner] = st_transform_point(&node->transform, st_corner(mesh, i, corner));
        st_triangles placed = {.vertices = corners,
                               .indices = (uint32_t[]){0, 1, 2},
                               .vertex_count = 3,
                               .triangle_count = 1};
        if (glms_vec3_normalize(st_triangle_normal(&placed, 0)).y < steepest_normal)
            continue;
        *spot = st_triangle_centre(&placed, 0);
        if (is_trodden(play->level, *spot, is_floor_body))
            return true;
        *spot = play->field->start;
        spot->y = st_triangle_height(&placed, 0, *spot);
        if (st_is_over_triangle(&placed, 0, *spot) && is_trodden(play->level, *spot, is_floor_body))
            return true;
    }
    return false;
}

typedef struct {
    const st_mesh *summary;
    st_triangles triangles; // read only if the summary's bounds leave doubt
    bool is_known;
} drawn_mesh;

static void check_floor(st_play *play, const st_node *node, drawn_mesh *mesh, st_bounds navmesh,
                        bool is_floor_body) {
    enum { TRIANGLE_COST = 200 };
    st_arena *arena = play->check->scratch;
    st_shape box = st_drawn_box(mesh->summary, node);
    st_bounds bounds = st_shape_bounds(&box);
    bool is_level = bounds.max.y <= NOTICEABLE_STEP &&
                    (navmesh.min.y >= -NOTICEABLE_STEP || bounds.min.y >= -NOTICEABLE_STEP);
    if (is_level || st_map_get(&play->on_navmesh, st_span_of(st_node_label(node))) ||
        !st_bounds_meet(bounds, st_column(navmesh)) ||
        !st_spend(&play->field->effort, mesh->summary->triangle_count * TRIANGLE_COST))
        return;
    if (!mesh->triangles.vertices) {
        const char *path = st_project_find(play->level->project, node->mesh->text);
        mesh->triangles =
            st_mesh_unpack(arena, st_mesh_read(arena, arena, play->level->project->files, path))
                .triangles;
    }
    vec3s spot;
    if (find_trodden(play, node, &mesh->triangles, is_floor_body, &spot))
        st_flag(play->check, ST_FLOOR_HEIGHT,
                st_for_cause(st_at_spot(play->level, node, &spot), ""),
                "characters %s \"%s\" at %s, where its top is at y = %.2g",
                spot.y > 0 ? st_words("sink into") : st_words("float above"), st_node_label(node),
                st_spot_text(arena, spot), spot.y);
}

void st_check_floors(st_play *play) {
    const st_level *level = play->level;
    const st_triangles *navmesh = &play->field->routes->surface->mesh;
    st_bounds bounds = st_bounds_of(navmesh->vertices, navmesh->vertex_count);
    bool is_flat = glm_max(bounds.max.y, -bounds.min.y) <= NOTICEABLE_STEP;
    drawn_mesh *meshes = ST_ARRAY(play->check->scratch, drawn_mesh, level->scene->symbol_count);
    ST_EACH (node, level->scene->nodes) {
        const st_body *body = st_level_body(level, node);
        bool is_floor_body = body && !body->is_obstacle;
        if ((is_flat && !is_floor_body) || node->content != ST_ENTITY ||
            !st_role_is_drawn(node->role) || !node->mesh || node->is_flawed)
            continue;
        drawn_mesh *mesh = &meshes[node->mesh->index];
        if (!mesh->is_known)
            *mesh = (drawn_mesh){.summary = st_level_mesh(level, node), .is_known = true};
        if (mesh->summary)
            check_floor(play, node, mesh, bounds, is_floor_body);
    }
}
