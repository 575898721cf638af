#include "game/field.h"

// In metres. Walls that are further than this from the navmesh and the markers keep nobody in.
enum { WIDEST_SURROUND = 50 };

static const void *load_routes(st_project *project, st_xml *xml, st_arena *arena,
                               const char *path) {
    return st_routes_build(arena, &st_project_navmesh(project, xml, path)->surface);
}

const st_routes *st_project_routes(st_project *project, st_xml *xml, const char *navmesh_path) {
    return st_project_once(project, xml, load_routes, navmesh_path);
}

const st_routes *st_level_routes(const st_level *level) {
    const st_routes *routes =
        st_level_surface(level)
            ? st_project_routes(level->project, NULL, level->navmesh->document.path)
            : NULL;
    return routes && routes->loading == ST_LOADS ? routes : NULL;
}

st_field *st_field_around(st_arena *arena, const st_level *level, st_bounds core,
                          st_effort effort) {
    st_field *field = ST_MAKE(arena, st_field, .arena = arena, .level = level, .effort = effort);
    field->start = st_player_start(level->player ? level->player->transform.position
                                                 : st_vec3(0, ST_PLAYER_MARKER_HEIGHT, 0));
    core = st_bounds_add(core, field->start);
    st_bounds widest = st_bounds_grow(core, WIDEST_SURROUND);
    field->obstacles =
        st_index_obstacles(arena, st_obstacles_in(arena, level, widest, &field->effort));
    ST_EACH (obstacle, field->obstacles.list)
        core = st_bounds_join(core, st_shape_bounds(&obstacle->shape));
    // With room to walk round the outermost.
    core = st_bounds_grow(core, 1);
    field->area =
        (st_bounds){glms_vec3_maxv(core.min, widest.min), glms_vec3_minv(core.max, widest.max)};
    return field;
}

st_field *st_field_of(st_arena *arena, const st_level *level, st_effort effort) {
    const st_surface *surface = st_level_surface(level);
    st_field *field = st_field_around(
        arena, level,
        surface ? st_bounds_of(surface->mesh.vertices, surface->mesh.vertex_count) : st_no_bounds(),
        effort);
    field->routes = st_level_routes(level);
    return field;
}
