#include "level/level.h"

#include "base/path.h"
#include "files/input_limits.h"

// The game's is in levels/; a scene that is kept elsewhere may have its own beside it.
static const st_info *read_info(const st_level *level, st_xml *xml, st_arena *arena) {
    st_project *project = level->project;
    const st_info *info =
        st_project_info(project, xml, st_info_path(arena, level->scene->document.path));
    if (!info->document.is_missing)
        return info;
    if (!level->has_media)
        return NULL;
    return st_project_info(project, xml,
                           st_project_level_path(project, arena, level->id, ST_INFO_SUFFIX));
}

// A name that leads out of the media folder is never opened.
static const st_navmesh *read_navmesh(const st_level *level, st_xml *xml, st_arena *arena) {
    const st_node *node = level->navmesh_node;
    if (!node || !node->mesh)
        return NULL;
    const char *name = st_path_tidy(arena, st_format(arena, "./%s.xml", node->mesh->text));
    if (st_starts_with(name, "../"))
        return NULL;
    return st_project_navmesh(level->project, xml,
                              st_path_join(arena, level->project->layout.media, name));
}

const st_level *st_level_read(st_project *project, st_xml *xml, st_arena *arena, const char *path) {
    const st_scene *scene = st_scene_read(xml, arena, project->files, path);
    st_level *level = ST_MAKE(
        arena, st_level, .project = project, .has_media = st_project_has_media(project),
        .id = st_file_kind_of(path) == ST_SCENE_FILE ? st_level_id(arena, path) : NULL,
        .scene = scene, .player = st_scene_find(scene, ST_ROLE_PLAYER),
        .relic = st_scene_relic(scene), .navmesh_node = st_scene_find(scene, ST_ROLE_NAVMESH),
        .body_of = ST_ARRAY(arena, const st_body *, scene->symbol_count));
    if (level->id)
        level->info = read_info(level, xml, arena);
    if (!level->has_media)
        return level;
    level->catalog = st_project_catalog(project, xml);
    level->navmesh = read_navmesh(level, xml, arena);
    ST_EACH (node, scene->nodes)
        if (node->role == ST_ROLE_BODY && !level->body_of[node->subject->index])
            level->body_of[node->subject->index] =
                st_catalog_find(level->catalog, node->subject->text);
    return level;
}

const st_body *st_level_body(const st_level *level, const st_node *node) {
    return node->role == ST_ROLE_BODY ? level->body_of[node->subject->index] : NULL;
}

const st_mesh *st_level_mesh(const st_level *level, const st_node *node) {
    const char *path = node->mesh ? st_project_find(level->project, node->mesh->text) : NULL;
    const st_mesh *mesh = path ? st_project_mesh(level->project, path) : NULL;
    return mesh && st_mesh_shows(mesh) ? mesh : NULL;
}

st_shape st_drawn_box(const st_mesh *mesh, const st_node *node) {
    st_shape box = st_shape_filling(ST_OBB, mesh->bounds);
    return st_shape_as_drawn(&box, &node->transform);
}

st_colliders st_level_colliders(st_arena *arena, const st_level *level) {
    st_colliders colliders = {0};
    ST_EACH (node, level->scene->nodes) {
        const st_body *body = st_level_body(level, node);
        if (!body || node->is_flawed)
            continue;
        if (colliders.count + body->shapes.count > ST_MAX_NODES)
            st_fail("the level is past the limit of %d colliders", ST_MAX_NODES);
        ST_EACH (shape, body->shapes)
            ST_PUSH(
                arena, colliders,
                (st_collider){st_shape_in_game(shape, &node->transform), node, body->is_obstacle});
    }
    return colliders;
}

const st_surface *st_level_surface(const st_level *level) {
    return level->navmesh && level->navmesh->is_sound ? &level->navmesh->surface : NULL;
}

uint32_t st_level_home_island(const st_level *level) {
    const st_surface *surface = st_level_surface(level);
    return surface && level->player ? st_surface_island(surface, level->player->transform.position)
                                    : 0;
}

static int compare_spawns(const void *a, const void *b) {
    return ST_ORDER(((const st_spawn *)a)->seconds, ((const st_spawn *)b)->seconds);
}

void st_sort_spawns(st_spawns *spawns) {
    ST_SORT(*spawns, compare_spawns);
}

st_spawns st_level_unsorted_spawns(st_arena *arena, const st_level *level) {
    st_spawns spawns = {0};
    ST_EACH (node, level->scene->nodes) {
        st_spawn spawn = {.node = node};
        if (node->role == ST_ROLE_ENEMY && st_node_seconds(node, &spawn.seconds))
            ST_PUSH(arena, spawns, spawn);
    }
    return spawns;
}

st_spawns st_level_spawns(st_arena *arena, const st_level *level) {
    st_spawns spawns = st_level_unsorted_spawns(arena, level);
    st_sort_spawns(&spawns);
    return spawns;
}
