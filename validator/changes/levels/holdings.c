#include "changes/levels/holdings.h"

#include "base/path.h"
#include "base/unicode.h"
#include "changes/bodies.h"
#include "game/facts.h"
#include "game/loading.h"
#include "level/level.h"
#include "level/mentions.h"
#include "level/migration.h"
#include "rules/config.h"

#include <ctype.h>
#include <strings.h>

typedef struct {
    st_arena *arena;
    st_project *project;
    st_xml *xml;
    st_purpose purpose;
    st_holdings own;
    const char *icon, *navmesh_path;
    st_map used;   // the bare names that the level needs
    st_map spared; // real paths
} appraisal;

const char *st_past_id(st_arena *arena, const char *name, const char *id) {
    const char *prefix = st_fit_for_file_name(arena, id);
    const char *rest = st_starts_with(name, prefix) ? name + strlen(prefix) : "";
    return rest[0] == '_' || rest[0] == '.' ? rest : NULL;
}

const char *st_asset_path(st_arena *arena, st_project *project, const char *name) {
    if (st_file_kind_of(name) != ST_NAVMESH_FILE)
        return st_project_find(project, name);
    return st_path_tidy(arena, st_path_join(arena, project->layout.media, name));
}

bool st_is_left_over(st_arena *arena, st_project *project, const char *name) {
    const char *suffix = st_ends_with(name, ST_INFO_SUFFIX) ? ST_INFO_SUFFIX : ST_MANIFEST_SUFFIX,
               *id = st_without_suffix(arena, name, suffix);
    // A scene in Ogre's dialect has a manifest too, and may have any name.
    return st_ends_with(name, suffix) && !st_ends_with(id, "-ogre") &&
           !project->files->exists(project->files,
                                   st_project_level_path(project, arena, id, ST_SCENE_SUFFIX));
}

// The game names an enemy's mesh and sounds after its kind: golem.mesh, golemAttack.wav.
static void add_added_enemies(st_arena *arena, st_project *project, st_strings *needed) {
    const st_strings *kinds =
        &st_config_find(arena, project->files, project->layout.levels)->enemy_kinds;
    for (size_t i = ST_COUNT(st_enemy_kinds); i < kinds->count; i++)
        ST_EACH (name, st_project_media(project)->names)
            if (!strncasecmp(*name, kinds->items[i], strlen(kinds->items[i])) &&
                !islower((unsigned char)(*name)[strlen(kinds->items[i])]))
                ST_PUSH(arena, *needed, *name);
}

st_strings st_needed_without_scenes(st_arena *arena, st_project *project, const char *except_id) {
    st_strings needed = {0}, names = st_files_in(project->files, arena, project->layout.levels);
    ST_EACH (name, st_files_in_code)
        ST_PUSH(arena, needed, *name);
    add_added_enemies(arena, project, &needed);
    ST_EACH (name, names) {
        if (!st_ends_with(*name, ST_MANIFEST_SUFFIX) || st_is_left_over(arena, project, *name) ||
            st_equal(st_without_suffix(arena, *name, ST_MANIFEST_SUFFIX), except_id))
            continue;
        st_manifest manifest = st_read_manifest(arena, project->files,
                                                st_path_join(arena, project->layout.levels, *name));
        ST_EACH (file, manifest.files)
            ST_PUSH(arena, needed, file->key);
    }
    return needed;
}

static void note(appraisal *self, const char *format, const char *name) {
    ST_PUSH(self->arena, self->own.notes, st_format(self->arena, format, name));
}

static bool is_as_exported(const appraisal *self, const char *name) {
    st_arena *scratch = st_subarena(self->arena);
    const char *hash = st_string_map_get(&self->own.manifest.files, name);
    st_span bytes =
        st_files_read(self->project->files, scratch, st_asset_path(scratch, self->project, name));
    bool is_same = hash && bytes.data && st_equal(hash, st_file_hash(scratch, name, bytes));
    st_arena_clear(scratch);
    return is_same;
}

// While a rename is under way both copies are there, and Ogre takes no name twice.
static bool defines_only_own_materials(const appraisal *self, const char *name) {
    const st_script *script =
        st_project_script(self->project, self->arena, st_project_find(self->project, name));
    const char *opening = st_format(self->arena, "%s/", self->own.id);
    bool are_own = script->document.is_readable;
    ST_EACH (definition, script->definitions)
        are_own &= definition->is_material && st_starts_with(definition->name, opening);
    return are_own;
}

typedef struct {
    st_arena *arena;
    st_map all;
} words;

static void take_word(void *context, const char *word) {
    words *self = context;
    if (!st_map_get(&self->all, st_span_of(word)))
        st_set_add(self->arena, &self->all, st_copy_string(self->arena, word));
}

// A rename changes only the names that are written out, and Ogre makes flame_0.png from flame.png.
static void add_unwritten_textures(appraisal *self, const char *name, st_strings *needed) {
    st_arena *arena = self->arena;
    const char *path = st_project_find(self->project, name);
    words written = {.arena = arena};
    st_each_mention(st_decode(arena, st_files_read(self->project->files, arena, path)), take_word,
                    &written);
    const st_script *script = st_project_script(self->project, arena, path);
    ST_EACH (definition, script->definitions) {
        bool are_written = true;
        ST_EACH (texture, definition->references)
            are_written &= st_map_get(&written.all, st_span_of(texture->name)) != NULL;
        ST_EACH (texture, definition->references)
            if (!are_written)
                ST_PUSH(arena, *needed, texture->name);
    }
}

// Whether it is the level's to take, unless something else uses it.
static bool is_claimed(appraisal *self, const char *name) {
    st_arena *arena = self->arena;
    bool is_used = st_map_get(&self->used, st_span_of(name)),
         is_listed = st_string_map_get(&self->own.manifest.files, name),
         is_icon = st_equal(name, self->icon);
    if (!is_used && !is_listed && !is_icon)
        return false;
    const char *path = st_asset_path(arena, self->project, name),
               *rest = st_past_id(arena, name, self->own.id);
    bool is_navmesh = st_file_kind_of(name) == ST_NAVMESH_FILE,
         is_plainly_own = is_icon || (is_navmesh && st_equal(path, self->navmesh_path));
    // Without the _, a level called "table" would take the game's table.mesh.
    bool is_named_for_it = !self->own.manifest.format && !is_navmesh && rest &&
                           (rest[0] == '_' || st_equal(rest, ".material"));
    if ((!is_listed && !is_plainly_own && !is_named_for_it) ||
        !self->project->files->exists(self->project->files, path))
        return false;
    if (self->purpose == ST_FOR_RENAME)
        return (rest || is_icon) &&
               (st_file_kind_of(name) != ST_SCRIPT_FILE || defines_only_own_materials(self, name));
    if (st_map_get(&self->spared, st_span_of(st_os_link_target(arena, path))))
        note(self, st_words("kept %s: the .blend file refers to it"), name);
    else if (is_plainly_own || is_as_exported(self, name))
        return true;
    else
        note(self, st_words("kept %s: it was made or edited by hand"), name);
    return false;
}

// Returns whether nothing else has a use for it.
static bool is_free(appraisal *self, const st_uses *others, const char *use, const char *name) {
    if (st_map_get(&others->names, st_span_of(use))) {
        note(self, st_words("kept %s: something else uses it"), name);
        return false;
    }
    const char *unread = st_possible_user(others, use);
    if (unread)
        st_fail("%s cannot be read, and may use %s: mend it or remove it first", unread, name);
    return true;
}

static void find_bodies(appraisal *self, const st_uses *others) {
    st_arena *arena = self->arena;
    const st_document *catalog = &st_project_catalog(self->project, self->xml)->document;
    if (!self->own.manifest.format || catalog->is_missing)
        return;
    st_entries *file =
        st_open_catalog(st_overlay_new(arena, self->project->files), self->project, self->xml);
    st_string_map listed = st_listed_bodies(arena, &self->own.manifest, self->project, self->xml,
                                            file, self->own.scene_path);
    ST_EACH (body, listed) {
        const st_entry *element = st_entries_find(file, body->key);
        if (!element)
            continue;
        if (element->has_namesake || (self->purpose == ST_FOR_REMOVAL &&
                                      !st_equal(body->value, st_body_hash(arena, element->text))))
            note(self, st_words("kept %s: it was made or edited by hand"), body->key);
        else if (is_free(self, others, st_body_use(arena, body->key), body->key))
            ST_PUSH(arena, self->own.bodies, body->key);
    }
}

st_holdings st_holdings_of(st_arena *arena, st_project *project, st_xml *xml, const char *id,
                           st_purpose purpose, const st_strings *spared) {
    const char *scene = st_project_level_path(project, arena, id, ST_SCENE_SUFFIX);
    appraisal self = {.arena = arena,
                      .project = project,
                      .xml = xml,
                      .purpose = purpose,
                      .own = {.id = id,
                              .scene_path = scene,
                              .info_path = st_info_path(arena, scene),
                              .manifest_path = st_manifest_path(arena, scene, id)}};
    self.own.manifest = st_read_manifest(arena, project->files, self.own.manifest_path);
    ST_EACH (path, *spared)
        st_set_add(arena, &self.spared, st_os_link_target(arena, *path));
    st_add_used_files(arena, project, xml, scene, &self.used);
    const st_navmesh *navmesh = st_level_read(project, xml, arena, scene)->navmesh;
    self.navmesh_path = navmesh ? st_path_tidy(arena, navmesh->document.path) : "";
    self.icon = st_icon_name(arena, id);

    // A mesh that stays keeps its materials, even if no level draws it.
    st_strings claimed = {0}, needed = st_needed_without_scenes(arena, project, id);
    st_map claimed_set = {0};
    ST_EACH (name, st_project_media(project)->names) {
        if (is_claimed(&self, *name)) {
            ST_PUSH(arena, claimed, *name);
            st_set_add(arena, &claimed_set, *name);
            if (purpose == ST_FOR_RENAME && st_file_kind_of(*name) == ST_SCRIPT_FILE)
                add_unwritten_textures(&self, *name, &needed);
        } else if (st_file_kind_of(*name) == ST_MESH_FILE) {
            ST_PUSH(arena, needed, *name);
        }
    }
    st_uses others = st_uses_of_all_but(
        arena, project, xml, (st_exemptions){.main_path = scene, .scripts = &claimed_set}, &needed);
    ST_EACH (name, claimed)
        if (is_free(&self, &others, *name, *name))
            ST_PUSH(arena, self.own.files, *name);
    find_bodies(&self, &others);
    return self.own;
}
