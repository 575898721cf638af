#include "native/export/shared_use.h"

#include "base/path.h"
#include "level/scene.h"

typedef struct {
    st_arena *arena;
    st_project *project;
    st_map *used;
} survey;

static bool add(const survey *found, const char *name) {
    return !st_map_get(found->used, st_span_of(name)) &&
           st_set_add(found->arena, found->used, st_copy_string(found->arena, name));
}

static void add_material(const survey *found, const char *name) {
    const st_definition *material =
        st_definition_of(&st_project_library(found->project)->materials, name);
    if (!material)
        return;
    add(found, st_path_name(material->path));
    ST_EACH (texture, material->references)
        add(found, texture->name);
}

static void add_node(const survey *found, const st_node *node) {
    if (node->content != ST_ENTITY || !node->mesh)
        return;
    if (node->role == ST_ROLE_NAVMESH)
        add(found, st_format(found->arena, "%s.xml", node->mesh->text));
    const char *path = st_role_is_drawn(node->role) && add(found, node->mesh->text)
                           ? st_project_find(found->project, node->mesh->text)
                           : NULL;
    const st_mesh *mesh = path ? st_project_mesh(found->project, path) : NULL;
    if (mesh)
        ST_EACH (submesh, mesh->submeshes)
            add_material(found, submesh->material);
}

const st_map *st_files_of_other_levels(st_arena *arena, st_project *project, st_xml *xml,
                                       const char *scene_path) {
    survey found = {arena, project, ST_NEW(arena, st_map)};
    st_arena *scratch = st_subarena(arena);
    st_strings names = {0};
    project->files->list(project->files, arena, project->layout.levels, &names);
    ST_EACH (name, names) {
        const char *path = st_path_join(arena, project->layout.levels, *name);
        if (st_file_kind_of(path) != ST_SCENE_FILE || st_equal(path, scene_path))
            continue;
        const st_scene *scene = st_scene_read(xml, scratch, project->files, path);
        ST_EACH (node, scene->nodes)
            add_node(&found, node);
        st_arena_clear(scratch);
    }
    return found.used;
}
