// A scene against its navmesh: who stands where, and who can reach the player.
#include "rules/families.h"

typedef struct {
    size_t triangles;
    uint32_t first_triangle;
    bool is_used;
    const st_crack *crack; // one that parts it from another island
} island;

static void flag_missing_file(st_check *check, const st_level *level) {
    const st_node *node = level->navmesh_node;
    st_at at = st_at_content(level, node);
    if (!node->mesh) {
        st_flag(check, ST_NAVMESH_FILE_MISSING, at,
                "the navMesh names no mesh" ST_MEND "make it a mesh with faces, and export again");
        return;
    }
    const char *name = st_format(check->scratch, "%s.xml", node->mesh->text);
    const char *elsewhere = st_project_find(check->project, name);
    if (!elsewhere) {
        st_require_file(check, ST_NAVMESH_FILE_MISSING,
                        st_written_as(at, ST_CORRECT_VALUE, "meshFile"), st_words("navmesh"), name);
        return;
    }
    st_flag(check, ST_NAVMESH_FILE_MISSING, at,
            "the navmesh \"%s\" is in the wrong folder" ST_MEND
            "move %s up into the media folder itself",
            name, elsewhere);
}

static island *survey(st_check *check, const st_navmesh *navmesh) {
    const st_surface *surface = &navmesh->surface;
    island *islands = ST_ARRAY(check->scratch, island, surface->island_count);
    for (uint32_t triangle = 0; triangle < surface->mesh.triangle_count; triangle++)
        if (islands[surface->island_of[triangle]].triangles++ == 0)
            islands[surface->island_of[triangle]].first_triangle = triangle;
    ST_EACH (crack, navmesh->cracks) {
        island *a = &islands[surface->island_of[crack->triangles[0]]];
        island *b = &islands[surface->island_of[crack->triangles[1]]];
        if (a != b && !a->crack)
            a->crack = crack;
        if (a != b && !b->crack)
            b->crack = crack;
    }
    return islands;
}

static void help_with_crack(st_check *check, st_finding *finding, const st_crack *crack) {
    if (finding && crack)
        st_help(check, finding, "close %s", st_describe_crack(check->scratch, crack));
}

static uint32_t check_player(st_check *check, const st_level *level, const st_surface *surface) {
    vec3s marker = level->player->transform.position;
    st_at at = st_at_node(level, level->player);
    if (st_surface_under(surface, marker) == ST_NONE)
        st_flag(check, ST_PLAYER_OFF_NAVMESH, at, "the player at (%g, %g, %g) is off the navmesh",
                ST_XYZ(marker));
    return st_surface_island(surface, marker);
}

static void check_spawn(st_check *check, const st_level *level, const st_node *node,
                        island *islands, uint32_t home) {
    const st_surface *surface = &level->navmesh->surface;
    uint32_t number = st_surface_island(surface, node->transform.position);
    st_at at = st_at_node(level, node);
    islands[number].is_used = true;
    if (home != ST_NONE && number != home) {
        char cause[16];
        snprintf(cause, sizeof cause, "%u", number);
        st_finding *finding =
            st_flag(check, ST_SPAWN_UNREACHABLE, st_for_cause(at, cause),
                    "\"%s\" is on a part of the navmesh that is not joined to the player's",
                    node->content_name);
        help_with_crack(check, finding, islands[number].crack);
    } else if (st_surface_under(surface, node->transform.position) == ST_NONE) {
        st_flag(check, ST_SPAWN_OFF_NAVMESH, st_for_cause(at, ""),
                "\"%s\" at (%g, %g, %g) is off the navmesh", node->content_name,
                ST_XYZ(node->transform.position));
    }
}

static void check_unused(st_check *check, const st_level *level, const island *unused) {
    const st_navmesh *navmesh = level->navmesh;
    st_at at = st_at_content(level, level->navmesh_node);
    at.position = &navmesh->surface.centres[unused->first_triangle];
    // A lone triangle without area is flagged as that.
    if (unused->triangles == 1 && st_is_degenerate(&navmesh->surface.mesh, unused->first_triangle))
        return;
    st_finding *finding =
        st_flag(check, ST_NAVMESH_ISLAND, at,
                "an island of %zu triangle%s around (%g, %g, %g) is joined to nobody",
                unused->triangles, st_plural(unused->triangles), ST_XYZ(*at.position));
    help_with_crack(check, finding, unused->crack);
}

void st_check_routes(st_check *check, const st_level *level) {
    if (!level->navmesh_node)
        return;
    if (!level->navmesh || level->navmesh->document.is_missing) {
        flag_missing_file(check, level);
        return;
    }
    st_check_file_name(check, st_at_content(level, level->navmesh_node),
                       level->navmesh->document.path, ST_GAME_FILE);
    st_check_also(check, st_check_navmesh, level->navmesh->document.path);
    const st_surface *surface = st_level_surface(level);
    if (!surface || !st_is_playable(check, level))
        return;
    island *islands = survey(check, level->navmesh);
    uint32_t home =
        level->player && !level->player->is_flawed ? check_player(check, level, surface) : ST_NONE;
    ST_EACH (node, level->scene->nodes)
        if (node->role == ST_ROLE_ENEMY && !node->is_flawed)
            check_spawn(check, level, node, islands, home);
    for (uint32_t i = 0; home != ST_NONE && i < surface->island_count; i++)
        if (i != home && !islands[i].is_used)
            check_unused(check, level, &islands[i]);
}
