#include "level/uses.h"

#include "base/path.h"
#include "level/scene.h"

typedef struct {
    st_arena *arena, *scratch;
    st_project *project;
    st_map *used;
} survey;

// Returns whether the name is new.
static bool add(const survey *found, const char *name) {
    return !st_map_get(found->used, st_span_of(name)) &&
           st_set_add(found->arena, found->used, st_copy_string(found->arena, name));
}

// No file has a / in its bare name.
const char *st_body_use(st_arena *arena, const char *type) {
    return st_format(arena, "body/%s", type);
}

static void add_definition(const survey *found, const char *name, bool is_material) {
    const st_library *library = st_project_library(found->project);
    const st_definition *definition =
        st_definition_of(is_material ? &library->materials : &library->particles, name);
    if (!definition)
        return;
    add(found, st_path_name(definition->path));
    ST_EACH (reference, definition->references)
        if (is_material)
            add(found, reference->name);
        else
            add_definition(found, reference->name, true);
}

static void add_entity(const survey *found, const st_node *node) {
    if (node->role == ST_ROLE_PARTICLE)
        add_definition(found, node->subject->text, false);
    if (node->role == ST_ROLE_BODY)
        add(found, st_body_use(found->scratch, node->subject->text));
    if (node->role == ST_ROLE_NAVMESH && node->mesh)
        add(found, st_format(found->arena, "%s.xml", st_path_name(node->mesh->text)));
    if (!node->mesh || !st_role_is_drawn(node->role) || !add(found, node->mesh->text))
        return;
    const char *path = st_project_find(found->project, node->mesh->text);
    const st_mesh *mesh = path ? st_project_mesh(found->project, path) : NULL;
    if (mesh)
        ST_EACH (submesh, mesh->submeshes)
            add_definition(found, submesh->material, true);
}

void st_add_used_files(st_arena *arena, st_project *project, st_xml *xml, const char *scene_path,
                       st_map *used) {
    st_arena *scratch = st_subarena(arena);
    survey found = {arena, scratch, project, used};
    const st_scene *scene = st_scene_read(xml, scratch, project->files, scene_path);
    ST_EACH (node, scene->nodes)
        if (node->content == ST_ENTITY)
            add_entity(&found, node);
    const st_info *info = st_project_info(project, xml, st_info_path(scratch, scene_path));
    if (info->song)
        add(&found, info->song);
    const char *id = st_level_id(scratch, scene_path);
    if (id)
        add(&found, st_icon_name(scratch, id));
    st_arena_clear(scratch);
}
