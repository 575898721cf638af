#include "level/uses.h"

#include "base/path.h"
#include "base/unicode.h"
#include "files/input_limits.h"
#include "formats/scene.h"

typedef struct {
    st_arena *arena, *scratch;
    st_project *project;
    st_xml *xml;
    st_uses uses;
    st_strings texts; // the paths of scripts that are in use, whose words may name more
} survey;

// Returns whether the name is new.
static bool add(survey *found, const char *name) {
    return !st_map_get(&found->uses.names, st_span_of(name)) &&
           st_set_add(found->arena, &found->uses.names, st_copy_string(found->arena, name));
}

// No file has a / in its bare name.
const char *st_body_use(st_arena *arena, const char *type) {
    return st_format(arena, "body/%s", type);
}

static void add_script(survey *found, const char *path) {
    if (add(found, st_path_name(path)))
        ST_PUSH(found->arena, found->texts, path);
}

static void add_definition(survey *found, const char *name, bool is_material) {
    const st_library *library = st_project_library(found->project);
    const st_definition *definition =
        st_definition_of(is_material ? &library->materials : &library->particles, name);
    if (!definition)
        return;
    add_script(found, definition->path);
    ST_EACH (path, definition->imports)
        add_script(found, *path);
    ST_EACH (reference, definition->references)
        if (is_material)
            add(found, reference->name);
        else
            add_definition(found, reference->name, true);
}

static void add_word(survey *found, st_span word);

static void add_skeleton(survey *found, const char *name) {
    const char *path = add(found, name) ? st_project_find(found->project, name) : NULL;
    if (!path)
        return;
    const st_skeleton *skeleton = st_project_skeleton(found->project, path);
    if (!skeleton->document.is_readable)
        found->uses.unread_look = path;
    ST_EACH (link, skeleton->links)
        add_skeleton(found, *link);
}

static void add_mesh(survey *found, const char *name) {
    const char *path = add(found, name) ? st_project_find(found->project, name) : NULL;
    if (!path)
        return;
    const st_mesh *mesh = st_project_mesh(found->project, path);
    if (!mesh->document.is_readable)
        found->uses.unread_look = path;
    ST_EACH (submesh, mesh->submeshes)
        add_definition(found, submesh->material, true);
    ST_EACH (file, mesh->linked_files)
        add_word(found, st_span_of(*file));
    if (mesh->skeleton)
        add_skeleton(found, mesh->skeleton);
}

static void add_entity(survey *found, const st_node *node) {
    if (node->role == ST_ROLE_PARTICLE)
        add_definition(found, node->subject->text, false);
    if (node->role == ST_ROLE_BODY)
        add(found, st_body_use(found->scratch, node->subject->text));
    if (node->role == ST_ROLE_NAVMESH && node->mesh)
        add(found, st_format(found->scratch, "%s.xml", st_path_name(node->mesh->text)));
    if (node->mesh && st_role_is_drawn(node->role))
        add_mesh(found, node->mesh->text);
}

// The document lasts until the scratch space is cleared.
static const st_document *add_scene(survey *found, const char *path) {
    const st_scene *scene = st_scene_read(found->xml, found->scratch, found->project->files, path);
    ST_EACH (node, scene->nodes)
        if (node->content == ST_ENTITY)
            add_entity(found, node);
    const st_info *info =
        st_project_info(found->project, found->xml, st_info_path(found->scratch, path));
    if (info->song)
        add(found, info->song);
    const char *id = st_level_id(found->scratch, path);
    if (id)
        add(found, st_icon_name(found->scratch, id));
    return &scene->document;
}

void st_add_used_files(st_arena *arena, st_project *project, st_xml *xml, const char *scene_path,
                       st_map *used) {
    survey found = {.arena = arena,
                    .scratch = st_subarena(arena),
                    .project = project,
                    .xml = xml,
                    .uses.names = *used};
    add_scene(&found, scene_path);
    *used = found.uses.names;
    st_arena_clear(found.scratch);
}

void st_add_mesh_files(st_arena *arena, st_project *project, const char *mesh, st_map *used) {
    survey found = {.arena = arena, .project = project, .uses.names = *used};
    add_mesh(&found, mesh);
    *used = found.uses.names;
}

static const void *load_navmesh_names(st_project *project, st_xml *xml, st_arena *arena,
                                      const char *key) {
    st_map *names = ST_NEW(arena, st_map);
    st_arena *scratch = st_subarena(arena);
    st_strings scenes = st_project_scenes(project, arena);
    ST_EACH (path, scenes) {
        const st_scene *scene = st_scene_read(xml, scratch, project->files, *path);
        ST_EACH (node, scene->nodes)
            if (node->role == ST_ROLE_NAVMESH && node->mesh)
                st_set_add(arena, names,
                           st_format(arena, "%s.xml", st_path_name(node->mesh->text)));
        st_arena_clear(scratch);
    }
    return names;
}

bool st_is_used_as_navmesh(st_project *project, st_xml *xml, const char *path) {
    return st_map_get(st_project_once(project, xml, load_navmesh_names, ""),
                      st_span_of(st_path_name(path)));
}

static void add_word(survey *found, st_span word) {
    char name[ST_MAX_NAME_BYTES + sizeof ".xml"];
    if (!word.size || word.size > ST_MAX_NAME_BYTES)
        return;
    memcpy(name, word.data, word.size);
    name[word.size] = '\0';
    add_definition(found, name, true);
    const char *path = st_project_find(found->project, name);
    if (st_ends_with(name, ".mesh")) {
        add_mesh(found, name);
        memcpy(name + word.size, ".xml", sizeof ".xml");
        add(found, name);
    } else if (path && st_file_kind_of(path) == ST_SCRIPT_FILE) {
        add_script(found, path);
    } else if (path && st_ends_with(name, ".skeleton")) {
        add_skeleton(found, name);
    } else if (path) {
        add(found, name);
    }
}

// Ogre has many keywords that name a file or a material, so any word or quotation may.
static bool add_words(survey *found, const char *path) {
    st_span file = st_files_read(found->project->files, found->scratch, path);
    if (!file.data || st_is_lfs_pointer(file))
        return false;
    st_span text = st_decode(found->scratch, file);
    const char *word = text.data, *quoted = text.data, *end = text.data + text.size;
    for (const char *at = text.data; at && at <= end; at++) {
        if (at < end && (unsigned char)*at > ' ' && !strchr("\"'{}:<>", *at))
            continue;
        add_word(found, (st_span){word, (size_t)(at - word)});
        if (at < end && *at == '"' && quoted != word)
            add_word(found, (st_span){quoted, (size_t)(at - quoted)});
        word = at + 1;
        quoted = at < end && *at == '"' ? word : quoted;
    }
    return true;
}

// A scene for another loader, or one that is put aside under another name, has only its words.
static bool add_any_scene(survey *found, const char *path) {
    st_file_kind kind = st_file_kind_of(path);
    if (kind == ST_OTHER_FILE && (st_ends_with(path, ".scene") || st_ends_with(path, ".xml")))
        return add_words(found, path);
    if (kind != ST_SCENE_FILE)
        return true;
    const st_document *scene = add_scene(found, path);
    if (!scene->is_readable && !scene->count_of[ST_FLAW_DIALECT])
        return false;
    return !scene->flaw_count || add_words(found, path);
}

static void add_other_scenes(survey *found, const char *scene_path) {
    st_project *project = found->project;
    st_strings names = st_files_in(project->files, found->arena, project->layout.levels);
    ST_EACH (name, names) {
        const char *path = st_path_join(found->arena, project->layout.levels, *name);
        if (!st_equal(path, scene_path) && !add_any_scene(found, path))
            found->uses.unread_scene = path;
        st_arena_clear(found->scratch);
    }
}

static void add_other_scripts(survey *found, const st_map *own_scripts) {
    ST_EACH (name, st_project_media(found->project)->names)
        if ((st_file_kind_of(*name) == ST_SCRIPT_FILE || st_ends_with(*name, ".layout")) &&
            !st_map_get(own_scripts, st_span_of(*name)))
            add_script(found, st_project_find(found->project, *name));
    for (size_t i = 0; i < found->texts.count; i++) {
        if (!add_words(found, found->texts.items[i]))
            found->uses.unread_look = found->texts.items[i];
        st_arena_clear(found->scratch);
    }
}

st_uses st_uses_of_others(st_arena *arena, st_project *project, st_xml *xml, const char *scene_path,
                          const st_map *own_scripts) {
    survey found = {.arena = arena, .scratch = st_subarena(arena), .project = project, .xml = xml};
    add_other_scenes(&found, scene_path);
    add_other_scripts(&found, own_scripts);
    return found.uses;
}

// The menus' skins and fonts, and scenes for another loader.
static bool may_name_files(const char *name) {
    st_file_kind kind = st_file_kind_of(name);
    return (kind == ST_OTHER_FILE || kind == ST_SKELETON_FILE) &&
           (st_ends_with(name, ".xml") || st_ends_with(name, ".resource") ||
            st_ends_with(name, ".scene") || st_ends_with(name, ".overlay") ||
            st_ends_with(name, ".fontdef"));
}

st_uses st_uses_of_all_but(st_arena *arena, st_project *project, st_xml *xml,
                           const char *scene_path, const st_map *own_scripts,
                           const st_strings *needed) {
    survey found = {.arena = arena, .scratch = st_subarena(arena), .project = project, .xml = xml};
    add_other_scenes(&found, scene_path);
    // Nothing is known to draw these, so one that is damaged puts nothing in doubt.
    const char *unread_look = found.uses.unread_look;
    ST_EACH (name, *needed) {
        if (st_file_kind_of(*name) == ST_MESH_FILE)
            add_mesh(&found, *name);
        else
            add_word(&found, st_span_of(*name));
    }
    found.uses.unread_look = unread_look;
    // A scene that was put aside among the assets counts too.
    bool is_flat = st_equal(project->layout.media, project->layout.levels);
    ST_EACH (name, st_project_media(project)->names)
        if (may_name_files(*name) || (!is_flat && st_file_kind_of(*name) == ST_SCENE_FILE))
            add_script(&found, st_project_find(project, *name));
    add_other_scripts(&found, own_scripts);
    return found.uses;
}

bool st_is_a_look(const char *name) {
    st_file_kind kind = st_file_kind_of(name);
    return kind != ST_MESH_FILE && kind != ST_NAVMESH_FILE && !strchr(name, '/');
}

const char *st_possible_user(const st_uses *uses, const char *name) {
    return uses->unread_scene || !st_is_a_look(name) ? uses->unread_scene : uses->unread_look;
}

static void add_user(st_arena *arena, const st_map *users, const char *type, const char *id) {
    st_strings *ids = st_map_get(users, st_span_of(type));
    if (ids && (!ids->count || *ST_LAST(*ids) != id))
        ST_PUSH(arena, *ids, id);
}

st_map st_users_of_bodies(st_arena *arena, st_project *project, st_xml *xml,
                          const st_strings *types) {
    st_arena *scratch = st_subarena(arena);
    st_strings scenes = types->count ? st_project_scenes(project, arena) : (st_strings){0};
    st_map users = {0};
    ST_EACH (type, *types)
        st_map_ensure(arena, &users, st_span_of(*type), sizeof(st_strings));
    ST_EACH (path, scenes) {
        const st_scene *scene = st_scene_read(xml, scratch, project->files, *path);
        const char *id = st_level_id(arena, *path);
        if (!scene->document.is_readable && !scene->document.count_of[ST_FLAW_DIALECT])
            ST_EACH (type, *types)
                add_user(arena, &users, *type, id);
        ST_EACH (node, scene->nodes)
            if (node->role == ST_ROLE_BODY)
                add_user(arena, &users, node->subject->text, id);
        st_arena_clear(scratch);
    }
    st_map in_words = {0};
    ST_EACH (type, *types) {
        const st_strings *ids = st_map_get(&users, st_span_of(*type));
        if (ids->count)
            *st_map_slot(arena, &in_words, st_span_of(*type)) =
                (void *)st_strings_join(arena, ids, "and");
    }
    return in_words;
}

const char *st_users_of_body(st_arena *arena, st_project *project, st_xml *xml, const char *type) {
    st_map users =
        st_users_of_bodies(arena, project, xml, &(st_strings){.items = &type, .count = 1});
    return st_map_get(&users, st_span_of(type));
}
