// A rename writes the whole level again beside the old one, turns the menu to it, and only then
// removes the old one.
#include "base/path.h"
#include "changes/bodies.h"
#include "changes/levels/holdings.h"
#include "changes/levels/menu_order.h"
#include "changes/levels/respell.h"
#include "formats/scene.h"
#include "game/facts.h"
#include "level/migration.h"
#include "rules/config.h"

#include <ctype.h>
#include <strings.h>

typedef struct {
    st_arena *arena;
    st_project *project;
    st_xml *xml;
    const char *new_id, *new_scene;
    bool is_dry_run; // the plan is never carried out, so no file can be in its way
    st_holdings own;
    st_map names, bodies; // old to new. No file's bare name has the / of a material's
    st_map materials;     // those of `names`
    st_map hashes;        // of files and bodies that were as exported: old to new
    st_set_change change;
} renamer;

static void require_good_id(st_arena *arena, const char *id) {
    if (!isalnum((unsigned char)id[0]) || !st_equal(id, st_fit_for_file_name(arena, id)))
        st_fail("\"%s\" cannot be a level's id: use up to 60 letters from a to z and digits, with "
                "a single _, - or . between them",
                id);
    const char *fault = st_id_fault(arena, id);
    if (fault)
        st_fail("\"%s\" cannot be a level's id: %s", id, fault);
    if (st_ends_with(id, "-ogre"))
        st_fail("\"%s\" cannot be a level's id: -ogre marks the files of Ogre's own dialect", id);
}

static void require_free_id(const renamer *self, const st_config *config) {
    st_set_entries levels = st_list_levels(self->arena, self->project, self->xml);
    ST_EACH (level, levels) {
        if (st_equal(level->id, self->new_id))
            st_fail("there is a level \"%s\" already", level->id);
        if (!strcasecmp(level->id, self->new_id))
            st_fail("\"%s\" differs only in case from the level \"%s\", and some disks take them "
                    "for one",
                    self->new_id, level->id);
    }
    if (st_is_backdrop(self->own.id) || st_is_backdrop(self->new_id))
        st_fail("the game shows \"%s\" behind a menu, and finds it by that id",
                st_is_backdrop(self->own.id) ? self->own.id : self->new_id);
    if (st_config_is_backdrop(config, self->own.id) != st_config_is_backdrop(config, self->new_id))
        st_fail("only one of \"%s\" and \"%s\" is among the backdrops in " ST_CONFIG_FILE
                ": list both, or neither",
                self->own.id, self->new_id);
}

static void note_lost_ignores(renamer *self, const st_config *config) {
    st_arena *scratch = st_subarena(self->arena);
    ST_EACH (ignore, config->ignores) {
        st_config alone = {.folder = config->folder};
        ST_PUSH(self->arena, alone.ignores, (st_ignore){.paths = ignore->paths});
        if (st_config_severity(&alone, scratch, st_rules, self->own.scene_path, NULL) == ST_OFF &&
            st_config_severity(&alone, scratch, st_rules, self->new_scene, NULL) != ST_OFF)
            ST_PUSH(self->arena, self->change.notes,
                    st_format(self->arena,
                              st_words(ST_CONFIG_FILE
                                       " ignores findings in %s, which no longer matches this "
                                       "level: add its new name there"),
                              st_strings_join(self->arena, &ignore->paths, "and")));
    }
}

static void map_name(st_arena *arena, st_map *map, const char *old, const char *new) {
    *st_map_slot(arena, map, st_span_of(old)) = (void *)new;
}

static const char *mapped(const st_map *map, const char *name) {
    return name ? st_map_get(map, st_span_of(name)) : NULL;
}

static void name_materials(renamer *self, const char *script_name) {
    st_arena *arena = self->arena;
    const st_script *script =
        st_project_script(self->project, arena, st_project_find(self->project, script_name));
    ST_EACH (definition, script->definitions) {
        const char *new =
            st_format(arena, "%s%s", self->new_id, definition->name + strlen(self->own.id));
        const st_definition *other = st_project_material(self->project, new);
        if (other && !self->is_dry_run &&
            !st_equal(st_path_name(other->path), mapped(&self->names, script_name)))
            st_fail("%s has a material \"%s\" already", other->path, new);
        map_name(arena, &self->names, definition->name, new);
        map_name(arena, &self->materials, definition->name, new);
        ST_PUSH(arena, self->change.materials, (st_renaming){definition->name, new});
    }
}

static void name_files(renamer *self) {
    st_arena *arena = self->arena;
    const char *icon = st_icon_name(arena, self->own.id);
    ST_EACH (name, self->own.files) {
        const char *rest = st_equal(*name, icon) ? ".png" : st_past_id(arena, *name, self->own.id);
        const char *prefix =
            st_equal(*name, icon) ? self->new_id : st_fit_for_file_name(arena, self->new_id);
        map_name(arena, &self->names, *name, st_format(arena, "%s%s", prefix, rest));
        if (st_file_kind_of(*name) == ST_SCRIPT_FILE)
            name_materials(self, *name);
    }
}

static void name_bodies(renamer *self) {
    const char *old = st_body_prefix(self->arena, &self->own.manifest, self->own.id),
               *new = st_body_prefix(self->arena, &self->own.manifest, self->new_id);
    ST_EACH (name, self->own.bodies)
        if (st_starts_with(*name, old) && !st_equal(old, new))
            map_name(self->arena, &self->bodies, *name,
                     st_format(self->arena, "%s%s", new, *name + strlen(old)));
}

// A file that is there already with these very bytes is from a rename that was cut short.
static void put(renamer *self, const char *old_path, const char *name, st_span bytes) {
    st_arena *arena = self->arena;
    const char *path = st_path_join(arena, st_path_folder(arena, old_path), name);
    if (!bytes.data)
        st_fail("cannot read %s", old_path);
    if (!self->is_dry_run && st_os_kind(path) != ST_PATH_MISSING &&
        !st_span_equals(st_files_read(self->project->files, arena, path), bytes))
        st_fail("%s is there already, and is not this level's", path);
    st_overlay_put(self->change.written, path, bytes);
    ST_PUSH(arena, self->change.files, (st_renaming){old_path, path});
}

// The game finds assets by bare name in several folders, and some disks ignore case.
static void require_no_namesakes(const renamer *self) {
    st_arena *arena = self->arena;
    st_map new_paths = {0};
    ST_EACH (held, self->change.written->held)
        *st_map_slot(arena, &new_paths, st_folded(arena, st_path_name((*held)->path))) =
            (void *)(*held)->path;
    st_strings paths = {0}, names = {0};
    ST_EACH (name, st_project_media(self->project)->names)
        ST_PUSH(arena, paths, st_project_find(self->project, *name));
    self->project->files->list(self->project->files, arena, self->project->layout.levels, &names);
    ST_EACH (name, names)
        ST_PUSH(arena, paths, st_path_join(arena, self->project->layout.levels, *name));
    ST_EACH (path, paths) {
        const char *new = st_map_get(&new_paths, st_folded(arena, st_path_name(*path)));
        if (new && (!st_equal(new, *path) || mapped(&self->names, st_path_name(*path))))
            st_fail("%s is there already, and is not this level's", *path);
    }
}

static void follow_hash(renamer *self, const char *name, st_span before, st_span after) {
    st_arena *arena = self->arena;
    map_name(arena, &self->hashes, st_file_hash(arena, name, before),
             st_file_hash(arena, name, after));
}

static void stage_assets(renamer *self) {
    st_arena *arena = self->arena;
    const char *icon = st_icon_name(arena, self->own.id),
               *icon_path = st_project_find(self->project, icon);
    // A picture that is also a texture stays, and the level gets a copy.
    if (icon_path && !mapped(&self->names, icon)) {
        put(self, icon_path, st_icon_name(arena, self->new_id),
            st_files_read(self->project->files, arena, icon_path));
        self->change.files.count--;
    }
    ST_EACH (name, self->own.files) {
        const char *path = st_asset_path(arena, self->project, *name),
                   *new = mapped(&self->names, *name);
        if (st_file_kind_of(*name) == ST_MESH_FILE && self->change.materials.count)
            st_document_require(&st_project_mesh(self->project, path)->document);
        st_span before = st_files_read(self->project->files, arena, path),
                after = st_respell_asset(arena, path, before, &self->names, &self->materials);
        put(self, path, new, after);
        follow_hash(self, *name, before, after);
    }
}

static const char *in_map(const void *map, const char *attribute, const char *value) {
    return mapped(map, value);
}

// Until the old scene is gone, the catalog has each body under both names.
static void stage_catalog(renamer *self) {
    st_arena *arena = self->arena;
    st_set_change *change = &self->change;
    const char *path = st_project_catalog(self->project, self->xml)->document.path;
    st_overlay *without_new = st_overlay_new(arena, self->project->files);
    st_entries *before = st_open_catalog(without_new, self->project, self->xml);
    ST_EACH (name, self->own.bodies) {
        const char *new = mapped(&self->bodies, *name);
        if (new)
            st_entries_put(before, new, "");
    }
    st_entries_close(before);
    st_overlay_put(change->tidied, path,
                   st_respell_xml(arena, self->xml, &without_new->files, path,
                                  (const char *[]){"name", NULL}, in_map, &self->bodies));
    st_entries *after = st_open_catalog(change->tidied, self->project, self->xml),
               *both = st_open_catalog(change->written, self->project, self->xml);
    ST_EACH (name, self->own.bodies) {
        const char *new = mapped(&self->bodies, *name);
        const st_entry *renamed = new ? st_entries_find(after, new) : NULL;
        if (!renamed)
            continue;
        const st_entry *namesake = st_entries_find(before, new);
        st_span markup = st_without_returns(arena, renamed->text);
        if (namesake && !self->is_dry_run &&
            !st_span_equals(st_without_returns(arena, namesake->text), markup))
            st_fail("%s has a body \"%s\" already", path, new);
        st_entries_put(both, new, st_copy(arena, markup));
        map_name(arena, &self->hashes, st_body_hash(arena, st_entries_find(before, *name)->text),
                 st_body_hash(arena, markup));
    }
    st_entries_close(both);
}

static const char *in_scene(const void *context, const char *attribute, const char *value) {
    const renamer *self = context;
    if (st_equal(attribute, "data"))
        return mapped(&self->bodies, value);
    if (st_equal(attribute, "meshFile")) {
        const char *new = mapped(&self->names, value),
                   *navmesh =
                       new ? NULL : mapped(&self->names, st_format(self->arena, "%s.xml", value));
        return navmesh ? st_without_suffix(self->arena, navmesh, ".xml") : new;
    }
    st_name name = st_name_parse(value);
    const char *type = name.role == ST_ROLE_BODY ? st_map_get(&self->bodies, name.subject) : NULL;
    return type ? st_format(self->arena, "%.*s%s%s", (int)(name.subject.data - value), value, type,
                            name.subject.data + name.subject.size)
                : NULL;
}

static void respell_entries(st_arena *arena, st_string_map *entries, const st_map *keys,
                            const st_map *values) {
    st_string_map respelt = {0};
    ST_EACH (entry, *entries) {
        const char *key = mapped(keys, entry->key), *value = mapped(values, entry->value);
        st_string_map_add(arena, &respelt, key ? key : entry->key, value ? value : entry->value);
    }
    *entries = respelt;
}

// What had been edited keeps a hash that does not fit it, and so still counts as edited.
static void stage_manifest(renamer *self) {
    st_arena *arena = self->arena;
    const char *old = st_path_name(self->own.scene_path), *new = st_path_name(self->new_scene),
               *path = self->own.manifest_path;
    st_manifest manifest = self->own.manifest;
    st_map scene = {0};
    map_name(arena, &scene, old, new);
    // The copy of an icon that had to stay is the level's own too.
    st_map icon = {0};
    map_name(arena, &icon, st_icon_name(arena, self->own.id), st_icon_name(arena, self->new_id));
    respell_entries(arena, &manifest.files, &icon, &(st_map){0});
    respell_entries(arena, &manifest.merged_files, &icon, &(st_map){0});
    respell_entries(arena, &manifest.main_files, &scene, &self->hashes);
    respell_entries(arena, &manifest.files, &self->names, &self->hashes);
    respell_entries(arena, &manifest.merged_files, &self->names, &self->hashes);
    respell_entries(arena, &manifest.bodies, &self->bodies, &self->hashes);
    respell_entries(arena, &manifest.baked, &self->names, &self->names);
    respell_entries(arena, &manifest.unlit, &self->names, &self->names);
    // The .blend file finds the level by a former name. Going back to one is an undo, and adds
    // none.
    manifest.former_names = st_former_names_but(arena, &self->own.manifest, new);
    if (manifest.former_names.count == self->own.manifest.former_names.count)
        ST_PUSH(arena, manifest.former_names, old);
    put(self, path, st_format(arena, "%s" ST_MANIFEST_SUFFIX, self->new_id),
        st_with_line_ends_of(arena, st_write_manifest(arena, &manifest),
                             st_files_read(self->project->files, arena, path)));
}

static void stage_info(renamer *self) {
    st_arena *arena = self->arena;
    st_files *files = self->project->files;
    const char *path = self->own.info_path;
    put(self, path, st_format(arena, "%s" ST_INFO_SUFFIX, self->new_id),
        mapped(&self->names, st_project_info(self->project, self->xml, path)->song)
            ? st_respell_xml(arena, self->xml, files, path, (const char *[]){"name", NULL}, in_map,
                             &self->names)
            : st_files_read(files, arena, path));
}

static void stage_own_documents(renamer *self) {
    st_arena *arena = self->arena;
    st_files *files = self->project->files;
    const st_holdings *own = &self->own;
    st_span before = st_files_read(files, arena, own->scene_path), scene = before;
    bool is_only_icon =
        self->change.files.count == !!mapped(&self->names, st_icon_name(arena, own->id));
    if (!is_only_icon || self->bodies.entries)
        scene = st_respell_xml(arena, self->xml, files, own->scene_path,
                               (const char *[]){"name", "meshFile", "data", NULL}, in_scene, self);
    follow_hash(self, own->scene_path, before, scene);
    if (own->manifest.format)
        stage_manifest(self);
    if (files->exists(files, own->info_path))
        stage_info(self);
    put(self, own->scene_path, st_path_name(self->new_scene), scene);
}

static void stage_level(void *context) {
    renamer *self = context;
    self->new_scene =
        st_project_level_path(self->project, self->arena, self->new_id, ST_SCENE_SUFFIX);
    self->own = st_holdings_of(self->arena, self->project, self->xml, self->own.id, ST_FOR_RENAME,
                               &(st_strings){0});
    self->change = st_no_change(
        self->arena, self->project,
        st_format(self->arena, st_words("the renaming of %s to %s"), self->own.id, self->new_id));
    self->change.notes = self->own.notes;
    name_files(self);
    name_bodies(self);
    stage_assets(self);
    if (self->bodies.entries)
        stage_catalog(self);
    stage_own_documents(self);
}

st_set_change st_plan_rename(st_arena *arena, st_project *project, st_xml *xml, const char *id,
                             const char *new_id) {
    renamer self = {.arena = arena, .project = project, .xml = xml, .new_id = new_id, .own.id = id};
    const char *scene = st_project_level_path(project, arena, id, ST_SCENE_SUFFIX);
    if (strpbrk(id, "/\\") || !project->files->exists(project->files, scene))
        st_refuse_unknown_level(arena, project, xml, id);
    const st_config *config = st_config_find(arena, project->files, project->layout.levels);
    require_good_id(arena, new_id);
    require_free_id(&self, config);
    st_document_require(&st_scene_read(xml, arena, project->files, scene)->document);
    stage_level(&self);
    require_no_namesakes(&self);
    note_lost_ignores(&self, config);
    if (st_is_in_menu(project, xml, id)) {
        const char *index = st_project_index(project, xml)->document.path;
        st_map ids = {0};
        map_name(arena, &ids, id, new_id);
        st_overlay_put(self.change.written, index,
                       st_respell_xml(arena, xml, project->files, index,
                                      (const char *[]){"id", NULL}, in_map, &ids));
    }
    // Backwards, so that the scene goes before all that it needs.
    for (size_t i = self.change.files.count; i-- > 0;)
        if (st_equal(self.change.files.items[i].old, self.own.manifest_path))
            self.change.manifest = self.own.manifest_path;
        else
            ST_PUSH(arena, self.change.removed, self.change.files.items[i].old);
    return self.change;
}

bool st_plan_rename_back(st_arena *arena, st_project *project, st_xml *xml, const char *id,
                         const char *old_id, st_set_change *change) {
    renamer self = {.arena = arena,
                    .project = project,
                    .xml = xml,
                    .new_id = old_id,
                    .is_dry_run = true,
                    .own.id = id};
    st_error ignored;
    bool is_planned = st_try(stage_level, &self, &ignored);
    *change = self.change;
    return is_planned;
}
