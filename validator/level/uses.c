#include "level/uses.h"

#include "base/path.h"
#include "base/unicode.h"
#include "formats/scene.h"
#include "level/mentions.h"
#include "ogre/links.h"

typedef struct {
    st_arena *arena, *scratch;
    st_project *project;
    st_xml *xml;
    st_uses uses;
    st_strings texts; // the paths of scripts that are in use, whose words may name more
    // The st_mention_index. With it, a name also stands for all that it might have been meant for.
    const st_map *index;
    st_map resolved;    // the textures of the script in hand, as Ogre derives them
    st_map words;       // of the text in hand, so far
    bool derives_names; // the text in hand has frames or sides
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

static void add_file(survey *found, const char *name);
static void add_mention(void *context, const char *mention);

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
            add_file(found, reference->name);
        else
            add_definition(found, reference->name, true);
}

static void add_skeleton(survey *found, const char *name) {
    const char *path = add(found, name) ? st_project_find(found->project, name) : NULL;
    if (!path)
        return;
    const st_skeleton *skeleton = st_project_skeleton(found->project, path);
    if (!skeleton->document.is_readable)
        found->uses.unread_look = path;
    ST_EACH (link, skeleton->links) {
        add_skeleton(found, *link);
        add_mention(found, *link);
    }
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
        add_mention(found, *file);
    if (mesh->skeleton) {
        add_skeleton(found, mesh->skeleton);
        add_mention(found, mesh->skeleton);
    }
}

// With all that it needs.
static void add_by_kind(survey *found, const char *name) {
    st_file_kind kind = st_file_kind_of(name);
    const char *path = kind == ST_SCRIPT_FILE ? st_project_find(found->project, name) : NULL;
    if (path)
        add_script(found, path);
    else if (kind == ST_MESH_FILE)
        add_mesh(found, name);
    else if (st_ends_with(name, ".skeleton"))
        add_skeleton(found, name);
    else
        add(found, name);
}

// A name in the wrong case, or with a folder, is a slip for the check to report. Its file is still
// wanted.
static void add_file(survey *found, const char *name) {
    if (st_map_get(&found->uses.names, st_span_of(name)))
        return;
    add_by_kind(found, name);
    add_mention(found, name);
}

static bool has_any(const st_map *set, const st_strings *names) {
    ST_EACH (name, *names)
        if (st_map_get(set, st_span_of(*name)))
            return true;
    return false;
}

static void add_mention(void *context, const char *mention) {
    survey *found = context;
    if (!found->index) {
        add_by_kind(found, mention);
        return;
    }
    const st_meant_files *meant = st_files_meant_by(found->index, mention);
    if (!meant)
        return;
    bool is_exact = st_strings_have(&meant->alike, mention);
    ST_EACH (name, meant->alike)
        if (!is_exact || st_equal(*name, mention))
            add_by_kind(found, *name);
    // Where the script's reader has not told which frames or sides are meant, all may be.
    if ((!meant->alike.count || found->derives_names) &&
        !has_any(&found->resolved, &meant->derived))
        ST_EACH (name, meant->derived)
            add(found, *name);
}

static void add_entity(survey *found, const st_node *node) {
    if (node->role == ST_ROLE_PARTICLE)
        add_definition(found, node->subject->text, false);
    if (node->role == ST_ROLE_BODY)
        add(found, st_body_use(found->scratch, node->subject->text));
    if (node->role == ST_ROLE_NAVMESH && node->mesh)
        add_file(found, st_format(found->scratch, "%s.xml", st_path_name(node->mesh->text)));
    // A changed game may draw an enemy with the mesh that its marker has.
    if (node->mesh &&
        (st_role_is_drawn(node->role) || (found->index && node->role == ST_ROLE_ENEMY)))
        add_file(found, node->mesh->text);
}

// An icon, say, has no frames: keep_2.png is another level's, whether or not there is a keep.png.
static void add_whole_file(survey *found, const char *name) {
    const st_meant_files *meant = found->index ? st_files_meant_by(found->index, name) : NULL;
    (meant && meant->alike.count ? add_file : add_by_kind)(found, name);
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
        add_file(found, info->song);
    const char *id = st_level_id(found->scratch, path);
    if (id)
        add_whole_file(found, st_icon_name(found->scratch, id));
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

// Ogre has many keywords that name a file or a material, so any word may.
static void add_word(void *context, const char *word) {
    survey *found = context;
    if (st_map_get(&found->words, st_span_of(word)))
        return;
    st_set_add(found->scratch, &found->words, st_copy_string(found->scratch, word));
    st_name name = st_starts_with(word, "scene") ? st_name_parse(word) : (st_name){0};
    if (name.role == ST_ROLE_BODY)
        add(found, st_body_use(found->scratch, st_copy(found->scratch, name.subject)));
    // That is how a scene names its navmesh.
    if (st_file_kind_of(word) == ST_MESH_FILE)
        add_file(found, st_format(found->scratch, "%s.xml", word));
    add_definition(found, word, true);
    add_mention(found, word);
}

static bool add_words(survey *found, const char *path) {
    st_span file = st_files_read(found->project->files, found->scratch, path);
    if (!file.data || st_is_lfs_pointer(file))
        return false;
    found->words = (st_map){0};
    // A copy of a mesh or a skeleton is known by its first bytes, in either order.
    if (file.size > 1 && (!memcmp(file.data, "\0\x10", 2) || !memcmp(file.data, "\x10\0", 2))) {
        bool is_skeleton = strstr(st_path_name(path), ".skeleton");
        st_links links =
            (is_skeleton ? st_skeleton_links_in : st_mesh_links_in)(found->scratch, file);
        ST_EACH (link, links)
            add_word(found, st_copy(found->scratch, link->name));
        return true;
    }
    st_span text = st_decode(found->scratch, file);
    const char *whole = text.data ? st_copy(found->scratch, text) : "";
    found->derives_names = strstr(whole, "anim_texture") || strstr(whole, "cubic");
    st_each_mention(text, add_word, found);
    found->derives_names = false;
    return true;
}

// A scene for another loader has only its words, and so has a flawed one.
static bool add_any_scene(survey *found, const char *path) {
    if (st_file_kind_of(path) != ST_SCENE_FILE)
        return add_words(found, path);
    const st_document *scene = add_scene(found, path);
    if (!scene->is_readable && !scene->count_of[ST_FLAW_DIALECT])
        return false;
    return !scene->flaw_count || add_words(found, path);
}

// As keep_scene.xml.old is of keep_scene.xml.
static bool is_copy_of_own(const char *name, const st_exemptions *own) {
    const char *main_name = st_path_name(own->main_path);
    for (size_t size = strlen(name); size-- > 1;)
        if (strchr(".~", name[size]) && (st_span_is((st_span){name, size}, main_name) ||
                                         st_map_get(own->scripts, (st_span){name, size})))
            return true;
    return false;
}

static void add_other_file(survey *found, const char *path, const st_exemptions *own) {
    st_project *project = found->project;
    const char *name = st_path_name(path), *known = st_project_find(project, name);
    st_file_kind kind = st_file_kind_of(name);
    bool is_in_game = known && st_equal(known, path),
         is_in_levels = st_equal(st_path_folder(found->scratch, path), project->layout.levels);
    // The library has the scripts. A mesh that the game can find counts only if something names it.
    bool is_asset = is_in_game && st_is_asset_kind(kind) && !st_ends_with(name, ".skeleton.xml");
    if (st_equal(path, own->main_path) || (own->is_exporting && is_copy_of_own(name, own)))
        return;
    if (is_in_game && st_ends_with(name, ".layout")) {
        add_script(found, path);
    } else if (is_in_levels && kind == ST_SCENE_FILE) {
        if (!add_any_scene(found, path))
            found->uses.unread_scene = path;
    } else if (!is_asset && kind != ST_CATALOG && kind != ST_INDEX &&
               !(is_in_levels && kind == ST_INFO_FILE) &&
               (st_is_engine_file(found->scratch, name) ||
                (!own->is_exporting && st_is_other_text(found->scratch, project->files, path)))) {
        // The game does not read it, so its words will do if it is damaged.
        if (!add_any_scene(found, path) && !add_words(found, path) &&
            (st_ends_with(name, ".scene") || st_ends_with(name, ".xml")))
            found->uses.unread_scene = path;
    }
}

// Ogre makes some names from others, and a script may inherit them or put them together.
static void add_textures(survey *found, const st_script *script) {
    ST_EACH (definition, script->definitions)
        ST_EACH (texture, definition->references) {
            if (!definition->is_material)
                continue;
            st_set_add(found->scratch, &found->resolved, texture->name);
            add_file(found, texture->name);
        }
}

static void add_used_scripts(survey *found) {
    st_map scripts = {0};
    ST_EACH (script, st_project_library(found->project)->scripts)
        *st_map_slot(found->arena, &scripts, st_span_of((*script)->document.path)) =
            (void *)*script;
    for (size_t i = 0; i < found->texts.count; i++) {
        const char *path = found->texts.items[i];
        const st_script *script = st_map_get(&scripts, st_span_of(path));
        if (script)
            add_textures(found, script);
        if (!add_words(found, path))
            found->uses.unread_look = path;
        found->resolved = (st_map){0};
        st_arena_clear(found->scratch);
    }
}

st_uses st_uses_of_all_but(st_arena *arena, st_project *project, st_xml *xml, st_exemptions own,
                           const st_strings *needed) {
    survey found = {.arena = arena,
                    .scratch = st_subarena(arena),
                    .project = project,
                    .xml = xml,
                    .index = st_mention_index(project)};
    own.main_path = *own.main_path ? st_path_tidy(arena, own.main_path) : "";
    st_strings paths = st_files_below_media(arena, project);
    ST_EACH (path, paths) {
        add_other_file(&found, *path, &own);
        st_arena_clear(found.scratch);
    }
    ST_EACH (script, st_project_library(project)->scripts) {
        const char *path = (*script)->document.path;
        if (!st_map_get(own.scripts, st_span_of(st_path_name(path))))
            add_script(&found, path);
    }
    // Nothing is known to draw these, so one that is damaged puts nothing in doubt.
    const char *unread_look = found.uses.unread_look;
    ST_EACH (name, *needed)
        add_whole_file(&found, *name);
    found.uses.unread_look = unread_look;
    add_used_scripts(&found);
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
