#include "native/ledger/ledger.h"

#include "base/path.h"
#include "level/uses.h"
#include "native/ledger/file_names.h"
#include "native/ledger/texture_names.h"
#include "native/ledger/typed_info.h"
#include "xml/markup.h"

#include <stdlib.h>

typedef struct {
    const char *name, *path, *hash;
} entry;

typedef struct added_file {
    st_span bytes;
    const char *name;
    const struct added_file *next; // with the same hash
} added_file;

struct st_ledger {
    st_arena *arena;
    st_plan *plan;
    st_overlay *staged;
    st_project *project;
    st_xml *xml;
    const char *scene_path, *path, *prefix, *icon;
    bool is_dry_run, has_drawn_icon, is_model;
    const cJSON *old;
    st_ownership ownership;
    cJSON *sections;
    st_strings old_names;
    st_map old_hashes, old_bodies, old_baked; // by bare name
    st_map present, claimed; // by name in lower case, as some file systems compare them
    st_map pinned, sources;  // by bare name; the .blend file's, by real path
    st_map old_names_by_hash, added_by_hash, attempts;
    ST_LIST(entry) entries, bodies;
    bool lists_bodies;
    const char *inherited_stamp;
    st_map pinned_bodies;
    const st_uses *others, *linked; // the second also has what meshes link to
    const char *possible_user;      // a file that could not be read, once it has made another stay
};

static void read_hashes(st_ledger *ledger) {
    const cJSON *file, *body;
    cJSON_ArrayForEach (file, cJSON_GetObjectItem(ledger->old, "files")) {
        if (!file->string || !cJSON_IsString(file) || st_ledger_lists(ledger, file->string))
            continue;
        *st_map_slot(ledger->arena, &ledger->old_hashes, st_span_of(file->string)) =
            file->valuestring;
        *st_map_slot(ledger->arena, &ledger->old_names_by_hash, st_span_of(file->valuestring)) =
            file->string;
        ST_PUSH(ledger->arena, ledger->old_names, file->string);
    }
    cJSON_ArrayForEach (file, cJSON_GetObjectItem(ledger->old, "baked"))
        if (cJSON_IsString(file))
            st_set_add(ledger->arena, &ledger->old_baked, file->valuestring);
    ledger->lists_bodies = cJSON_HasObjectItem(ledger->old, "bodies");
    cJSON_ArrayForEach (body, cJSON_GetObjectItem(ledger->old, "bodies")) {
        if (!body->string || !cJSON_IsString(body))
            continue;
        *st_map_slot(ledger->arena, &ledger->old_bodies, st_span_of(body->string)) =
            body->valuestring;
        ST_PUSH(ledger->arena, ledger->bodies, (entry){body->string, .hash = body->valuestring});
    }
}

const char *st_ledger_path(st_arena *arena, const st_target *target, const char *main_path,
                           const char *prefix) {
    return target->is_one_mesh
               ? st_format(arena, "%s_model.json", st_without_suffix(arena, main_path, ".mesh"))
               : st_record_path(arena, main_path, prefix);
}

st_ledger *st_ledger_open(st_plan *plan, st_overlay *staged, st_project *project, st_xml *xml,
                          const char *scene_path, const char *prefix) {
    st_arena *arena = staged->arena;
    st_ledger *ledger = ST_NEW(arena, st_ledger);
    *ledger = (st_ledger){.arena = arena,
                          .plan = plan,
                          .staged = staged,
                          .project = project,
                          .xml = xml,
                          .scene_path = scene_path,
                          .path = st_ledger_path(arena, plan->target, scene_path, prefix),
                          .prefix = prefix,
                          .icon = plan->target->is_one_mesh ? "" : st_icon_name(arena, prefix),
                          .is_model = plan->target->is_one_mesh,
                          .is_dry_run = plan->options->is_dry_run};
    ledger->old = st_read_record(arena, project->files, ledger->path);
    read_hashes(ledger);
    const st_media *media = st_project_media(project);
    ST_EACH (name, media->names)
        *st_map_slot(arena, &ledger->present, st_folded(arena, *name)) = (void *)*name;
    ST_EACH (path, plan->options->blend.files)
        st_set_add(arena, &ledger->sources, st_os_link_target(arena, *path));
    ledger->ownership = ledger->is_dry_run ? (st_ownership){.owns_files = true}
                        : ledger->is_model ? st_judge_model(plan, scene_path, ledger->old)
                                           : st_judge_ownership(plan, xml, scene_path, ledger->old);
    return ledger;
}

const cJSON *st_ledger_record(const st_ledger *ledger) {
    return ledger->old;
}

bool st_ledger_knows_scene(const st_ledger *ledger) {
    return !ledger->ownership.objection;
}

void st_ledger_pin(st_ledger *ledger, const char *name) {
    st_set_add(ledger->arena, &ledger->pinned, name);
}

void st_ledger_pin_looks(st_ledger *ledger) {
    ST_EACH (name, ledger->old_names)
        if (st_is_a_look(*name) && !st_equal(*name, ledger->icon))
            st_ledger_pin(ledger, *name);
}

bool st_ledger_lists(const st_ledger *ledger, const char *name) {
    return st_map_get(&ledger->old_hashes, st_span_of(name)) != NULL;
}

// No data if there is no such file.
static st_span read_comparable(st_ledger *ledger, st_arena *scratch, const char *name) {
    const char *path = st_project_find(ledger->project, name);
    st_span bytes = path ? st_files_read(ledger->project->files, scratch, path) : (st_span){0};
    return bytes.data ? st_comparable(scratch, name, bytes) : bytes;
}

static bool is_as_listed(const st_ledger *ledger, st_arena *scratch, const char *name,
                         st_span comparable) {
    const char *hash = st_map_get(&ledger->old_hashes, st_span_of(name));
    return hash && comparable.data && st_equal(hash, st_recorded_hash(scratch, comparable));
}

bool st_ledger_wrote(st_ledger *ledger, const char *name) {
    st_arena *scratch = st_subarena(ledger->arena);
    bool matches = st_ledger_lists(ledger, name) &&
                   is_as_listed(ledger, scratch, name, read_comparable(ledger, scratch, name));
    st_arena_clear(scratch);
    return matches;
}

static const st_map *own_scripts_of(st_ledger *ledger) {
    st_map *scripts = ST_NEW(ledger->arena, st_map);
    ST_EACH (name, st_project_media(ledger->project)->names)
        if (st_file_kind_of(*name) == ST_SCRIPT_FILE && st_ledger_wrote(ledger, *name))
            st_set_add(ledger->arena, scripts, *name);
    return scripts;
}

// Every mesh but the export's own counts, since no scene names a character. A level that draws the
// model will draw the new one, so that is no use of the old one's files.
static const st_uses *linked_by_others(st_ledger *ledger) {
    if (ledger->linked)
        return ledger->linked;
    st_arena *arena = ledger->arena;
    st_overlay *without = st_overlay_new(arena, ledger->project->files);
    st_set_add(arena, &without->hidden, ledger->scene_path);
    st_project *project = st_project_new(arena, &without->files, ledger->project->layout);
    st_strings meshes = {0};
    ST_EACH (name, st_project_media(project)->names)
        if (st_file_kind_of(*name) == ST_MESH_FILE && !st_ledger_wrote(ledger, *name))
            ST_PUSH(arena, meshes, *name);
    st_uses *uses = ST_NEW(arena, st_uses);
    *uses = st_uses_of_all_but(arena, project, ledger->xml, ledger->scene_path,
                               own_scripts_of(ledger), &meshes);
    return ledger->linked = uses;
}

static const st_uses *others_of(st_ledger *ledger, const char *name) {
    if (ledger->is_model || st_ends_with(name, ".skeleton"))
        return linked_by_others(ledger);
    if (ledger->others)
        return ledger->others;
    st_uses *others = ST_NEW(ledger->arena, st_uses);
    *others = st_uses_of_others(ledger->arena, ledger->project, ledger->xml, ledger->scene_path,
                                own_scripts_of(ledger));
    return ledger->others = others;
}

// What another .blend file wrote may be all that is left of it.
static bool do_others_use(st_ledger *ledger, const char *name) {
    if (ledger->is_dry_run || !ledger->ownership.owns_files)
        return !ledger->is_dry_run;
    if (st_map_get(&others_of(ledger, name)->names, st_span_of(name)))
        return true;
    const char *unread = st_possible_user(others_of(ledger, name), name);
    ledger->possible_user = unread ? unread : ledger->possible_user;
    return unread != NULL;
}

static bool is_a_source(const st_ledger *ledger, const char *name) {
    const char *path = st_os_link_target(ledger->arena, st_project_find(ledger->project, name));
    return st_map_get(&ledger->sources, st_span_of(path));
}

// The icon has no other name to take, so only a certain use keeps it.
static bool is_needed(st_ledger *ledger, const char *name) {
    return st_map_get(&ledger->pinned, st_span_of(name)) || is_a_source(ledger, name) ||
           (st_equal(name, ledger->icon)
                ? !!st_map_get(&others_of(ledger, name)->names, st_span_of(name))
                : do_others_use(ledger, name));
}

st_strings st_ledger_old_bodies(const st_ledger *ledger) {
    st_strings names = {0};
    const cJSON *body;
    cJSON_ArrayForEach (body, cJSON_GetObjectItem(ledger->old, "bodies"))
        if (body->string && ledger->ownership.owns_files)
            ST_PUSH(ledger->arena, names, body->string);
    return names;
}

bool st_ledger_wrote_body(const st_ledger *ledger, const char *name, st_span text) {
    const char *hash = st_map_get(&ledger->old_bodies, st_span_of(name));
    return hash && st_equal(hash, st_recorded_body_hash(ledger->arena, text));
}

void st_ledger_pin_body(st_ledger *ledger, const char *name) {
    st_set_add(ledger->arena, &ledger->pinned_bodies, name);
}

bool st_ledger_others_use_body(st_ledger *ledger, const char *name) {
    return st_map_get(&ledger->pinned_bodies, st_span_of(name)) ||
           do_others_use(ledger, st_body_use(ledger->arena, name));
}

void st_ledger_adopt_body(st_ledger *ledger, const char *name, st_span text) {
    *st_map_slot(ledger->arena, &ledger->old_bodies, st_span_of(name)) =
        (void *)st_recorded_body_hash(ledger->arena, text);
}

void st_ledger_start_bodies(st_ledger *ledger) {
    ledger->lists_bodies = true;
    ledger->bodies.count = 0;
}

void st_ledger_add_body(st_ledger *ledger, const char *name, st_span text) {
    ST_PUSH(ledger->arena, ledger->bodies,
            (entry){name, .hash = st_recorded_body_hash(ledger->arena, text)});
}

bool st_ledger_predates_bodies(const st_ledger *ledger) {
    return ledger->old && ledger->ownership.owns_files &&
           !cJSON_HasObjectItem(ledger->old, "bodies");
}

cJSON *st_ledger_section(st_ledger *ledger, const char *name) {
    if (!ledger->sections)
        ledger->sections = st_json_root(ledger->arena);
    cJSON *section = cJSON_GetObjectItem(ledger->sections, name);
    return section ? section : st_json_object(ledger->sections, name);
}

// A model that is exported outside a media folder has all its files beside it.
static const char *path_of(const st_ledger *ledger, const char *folder, const char *name) {
    const char *media = ledger->project->layout.media;
    if (ledger->is_model && st_equal(media, st_path_folder(ledger->arena, ledger->scene_path)) &&
        st_os_kind(st_path_join(ledger->arena, media, folder)) == ST_PATH_MISSING)
        folder = ".";
    if (st_equal(folder, "."))
        return st_path_join(ledger->arena, media, name);
    return st_path_join(ledger->arena, ledger->project->layout.media,
                        st_path_join(ledger->arena, folder, name));
}

typedef enum { TAKEN, FREE, SAME } availability;

static availability availability_of(st_ledger *ledger, const entry *wanted,
                                    const st_new_file *file) {
    st_span key = st_folded(ledger->arena, wanted->name);
    const char *present = st_map_get(&ledger->present, key);
    if (st_map_get(&ledger->claimed, key))
        return TAKEN;
    if (!present)
        return st_map_get(&ledger->pinned, st_span_of(wanted->name)) ? TAKEN : FREE;
    if (!st_equal(st_project_find(ledger->project, present), wanted->path))
        return TAKEN;
    if (file->twin && st_equal(file->twin, present))
        return SAME;
    st_arena *scratch = st_subarena(ledger->arena);
    st_span held = read_comparable(ledger, scratch, present),
            comparable = st_comparable(scratch, wanted->name, file->bytes);
    availability found =
        held.data && st_span_equals(held, comparable)                                 ? SAME
        : is_as_listed(ledger, scratch, present, held) && !is_needed(ledger, present) ? FREE
                                                                                      : TAKEN;
    st_arena_clear(scratch);
    return found;
}

// A text that is replaced keeps its line ends.
static st_held_file *stage_file(st_ledger *ledger, const char *path, st_span bytes) {
    st_arena *arena = ledger->arena;
    st_file_kind kind = st_file_kind_of(path);
    bool is_text = kind == ST_SCRIPT_FILE || kind == ST_NAVMESH_FILE || path == ledger->path;
    st_span old = is_text ? st_files_read(ledger->project->files, arena, path) : (st_span){0};
    if (!old.size || !memchr(old.data, '\r', old.size))
        return st_overlay_put(ledger->staged, path, bytes);
    st_text text = {.arena = arena};
    st_text_with_returns(&text, bytes);
    return st_overlay_put(ledger->staged, path, st_text_span(&text));
}

bool st_ledger_put_inherited(st_ledger *ledger, const char *path, st_span bytes) {
    st_arena *arena = ledger->arena;
    const char *name = st_path_name(path),
               *stamp =
                   st_file_stamp(arena, path, st_files_read(ledger->project->files, arena, path));
    bool is_known = st_strings_have(&ledger->plan->options->blend.stamps, stamp);
    // One whose record was lost is listed again.
    if (!is_known && st_starts_with(name, st_format(arena, "%s_", ledger->prefix)))
        return false;
    if (bytes.data && (!is_known || !st_ledger_knows_scene(ledger) || do_others_use(ledger, name)))
        return false;
    if (bytes.data)
        stage_file(ledger, path, bytes);
    if (is_known)
        ledger->inherited_stamp = bytes.data ? st_file_stamp(arena, path, bytes) : stamp;
    return true;
}

st_new_file st_ledger_examine(const st_ledger *ledger, st_arena *arena, const char *ending,
                              st_span bytes) {
    const char *hash = st_recorded_hash(arena, st_comparable(arena, ending, bytes)),
               *name = st_map_get(&ledger->old_names_by_hash, st_span_of(hash)),
               *path = name ? st_project_find(ledger->project, name) : NULL;
    bool is_twin = path && st_files_hold(ledger->project->files, arena, path, bytes);
    return (st_new_file){bytes, hash, is_twin ? name : NULL};
}

static bool put(st_ledger *ledger, const char *folder, const char *name, const st_new_file *file) {
    entry wanted = {name, path_of(ledger, folder, name), file->hash};
    availability found = availability_of(ledger, &wanted, file);
    if (found == TAKEN)
        return false;
    *st_map_slot(ledger->arena, &ledger->claimed, st_folded(ledger->arena, name)) = ledger;
    ST_PUSH(ledger->arena, ledger->entries, wanted);
    stage_file(ledger, wanted.path, file->bytes)->is_on_disk = found == SAME;
    return true;
}

bool st_ledger_put(st_ledger *ledger, const char *folder, const char *name, st_span bytes) {
    st_new_file file = st_ledger_examine(ledger, ledger->arena, name, bytes);
    return put(ledger, folder, name, &file);
}

// Keeps a copy of a file that is about to be replaced, and that no export could make again.
static void set_aside(st_ledger *ledger, const char *path, st_span bytes) {
    st_arena *arena = ledger->arena;
    st_files *files = ledger->project->files;
    st_span old = st_files_read(files, arena, path);
    if (!old.data && files->exists(files, path))
        st_fail("cannot read %s, so it was not replaced", path);
    if (!old.data || st_span_equals(old, bytes))
        return;
    const char *copy = st_format(arena, "%s.old", path);
    for (size_t attempt = 2; st_os_kind(copy) != ST_PATH_MISSING &&
                             !st_span_equals(st_files_read(files, arena, copy), old);
         attempt++)
        copy = st_format(arena, "%s.old%zu", path, attempt);
    st_overlay_put(ledger->staged, copy, old);
    st_add_note(ledger->plan, NULL,
                "%s was not written by this .blend file, so it is kept under the name %s",
                st_path_name(path), st_path_name(copy));
}

const char *st_ledger_put_skeleton(st_ledger *ledger, st_span bytes) {
    st_arena *arena = ledger->arena;
    const char *stem = st_without_suffix(arena, ledger->scene_path, ".mesh");
    for (size_t attempt = 1;; attempt++) {
        const char *path = attempt > 1 ? st_format(arena, "%s_%zu.skeleton", stem, attempt)
                                       : st_format(arena, "%s.skeleton", stem),
                   *name = st_path_name(path),
                   *present = st_map_get(&ledger->present, st_folded(arena, name));
        if (present && !st_equal(st_project_find(ledger->project, present), path))
            continue;
        if (present && !st_span_equals(read_comparable(ledger, arena, name), bytes) &&
            st_map_get(&linked_by_others(ledger)->names, st_span_of(name)))
            continue;
        if (!ledger->ownership.owns_files || !st_ledger_wrote(ledger, name))
            set_aside(ledger, path, bytes);
        *st_map_slot(arena, &ledger->claimed, st_folded(arena, name)) = ledger;
        ST_PUSH(arena, ledger->entries, (entry){name, path, st_recorded_hash(arena, bytes)});
        st_overlay_put(ledger->staged, path, bytes);
        return name;
    }
}

bool st_ledger_wants_drawn_icon(st_ledger *ledger) {
    return !st_project_find(ledger->project, ledger->icon) ||
           (cJSON_IsTrue(cJSON_GetObjectItem(ledger->old, "has_drawn_icon")) &&
            st_ledger_wrote(ledger, ledger->icon));
}

bool st_ledger_put_icon(st_ledger *ledger, st_span png, st_icon_origin origin) {
    bool is_put = st_ledger_put(ledger, "textures", ledger->icon, png);
    ledger->has_drawn_icon = is_put && origin == ST_DRAWN_ICON;
    return is_put;
}

// The name under which these bytes were added, or NULL.
static const char *added_name(const st_ledger *ledger, const char *hash, st_span bytes) {
    const added_file *added = st_map_get(&ledger->added_by_hash, st_span_of(hash));
    while (added && !st_span_equals(added->bytes, bytes))
        added = added->next;
    return added ? added->name : NULL;
}

const char *st_ledger_add_examined(st_ledger *ledger, const char *folder, const char *stem,
                                   const char *ending, const st_new_file *file) {
    st_arena *arena = ledger->arena;
    const char *name = added_name(ledger, file->hash, file->bytes);
    if (name)
        return name;
    // Counting on from the last attempt keeps many meshes of one name linear.
    size_t *attempt = st_map_ensure(
        arena, &ledger->attempts,
        st_span_of(st_own_file_name(arena, ledger->prefix, stem, ending, 1)), sizeof *attempt);
    do
        name = st_own_file_name(arena, ledger->prefix, stem, ending, ++*attempt);
    while (!put(ledger, folder, name, file));
    void **latest = st_map_slot(arena, &ledger->added_by_hash, st_span_of(file->hash));
    added_file *added = ST_NEW(arena, added_file);
    *added = (added_file){file->bytes, name, *latest};
    *latest = added;
    return name;
}

const char *st_ledger_add(st_ledger *ledger, const char *folder, const char *stem,
                          const char *ending, st_span bytes) {
    st_new_file file = st_ledger_examine(ledger, ledger->arena, ending, bytes);
    return st_ledger_add_examined(ledger, folder, stem, ending, &file);
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

// In order, since cJSON_Compare is quadratic.
static bool is_same_json(const cJSON *a, const cJSON *b) {
    if (!a->child || !b->child)
        return !a->child && !b->child && cJSON_Compare(a, b, true);
    for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
        if (!st_equal(a->string ? a->string : "", b->string ? b->string : "") ||
            !is_same_json(a, b))
            return false;
    return !a && !b;
}

// With the menu's text as it was imported, Blender has nothing to add to what is recorded.
static bool has_imported_info(const st_ledger *ledger) {
    const st_export_options *options = ledger->plan->options;
    st_info_fields typed = options->info, imported = options->blend.imported;
    return (imported.name[0] || !ledger->old) && st_equal(typed.name, imported.name) &&
           st_equal(typed.description, imported.description) && !typed.song[0] &&
           !st_map_get(&ledger->staged->by_path,
                       st_span_of(st_info_path(ledger->arena, ledger->scene_path)));
}

static bool lists_nothing(const st_ledger *ledger) {
    return !ledger->entries.count && !ledger->bodies.count && !ledger->sections;
}

// Whether two records differ in nothing but who wrote them, and perhaps what was typed.
static bool says_the_same(const cJSON *a, const cJSON *b, bool ignores_info) {
    const cJSON *part;
    cJSON_ArrayForEach (part, a) {
        if (st_equal(part->string, "blend") || (ignores_info && st_equal(part->string, "info")))
            continue;
        const cJSON *other = cJSON_GetObjectItem(b, part->string);
        if (!other || !is_same_json(part, other))
            return false;
    }
    return cJSON_GetArraySize(a) == cJSON_GetArraySize(b);
}

// Returns the level's stamp.
static const char *stage_record(st_ledger *ledger, st_span scene) {
    st_arena *arena = ledger->arena;
    const st_export_options *options = ledger->plan->options;
    const char *old_stamp =
        st_level_stamp(arena, ledger->scene_path, ledger->ownership.scene, ledger->old);
    bool has_stamp =
             ledger->ownership.scene.data && st_strings_have(&options->blend.stamps, old_stamp),
         is_as_imported = has_imported_info(ledger);
    if (has_stamp && is_as_imported && !ledger->old && lists_nothing(ledger))
        return st_level_stamp(arena, ledger->scene_path, scene, NULL);
    cJSON *root = st_json_root(arena);
    st_json_number(root, "format", ST_RECORD_FORMAT);
    st_record_ownership(arena, root, ledger->old, &options->blend, ledger->scene_path, scene);
    if (ledger->has_drawn_icon)
        st_json_bool(root, "has_drawn_icon", true);
    if (!ledger->is_model)
        st_record_info(arena, root, options->info);
    cJSON *files = st_json_object(root, "files");
    ST_SORT(ledger->entries, compare_entries);
    ST_EACH (each, ledger->entries)
        st_json_string(arena, files, each->name, each->hash);
    cJSON *bodies = ledger->lists_bodies ? st_json_object(root, "bodies") : NULL;
    ST_SORT(ledger->bodies, compare_entries);
    ST_EACH (each, ledger->bodies)
        st_json_string(arena, bodies, each->name, each->hash);
    cJSON *section;
    cJSON_ArrayForEach (section, ledger->sections)
        if (!cJSON_AddItemReferenceToObject(root, section->string, section))
            st_allocated(NULL);
    if (has_stamp && ledger->old && says_the_same(root, ledger->old, is_as_imported)) {
        st_overlay_put(ledger->staged, ledger->path,
                       st_files_read(ledger->project->files, arena, ledger->path))
            ->is_on_disk = true;
        return old_stamp;
    }
    st_text text = {.arena = arena};
    st_text_json(&text, root);
    stage_file(ledger, ledger->path, st_text_span(&text));
    return st_level_stamp(arena, ledger->scene_path, scene, root);
}

// A file that stays listed can be removed by a later export. One that does not is nobody's.
typedef enum { REMOVED, STILL_LISTED, LET_GO } fate;

// A mesh or a script is made from the .blend file alone, but a texture may be the last copy.
static fate fate_of_texture(st_ledger *ledger, const st_image_index *images, const char *name,
                            st_span bytes) {
    if (added_name(ledger, st_recorded_hash(ledger->arena, bytes), bytes) ||
        st_map_get(&ledger->old_baked, st_span_of(name)))
        return REMOVED;
    st_image_origin origin = st_origin_of_texture(ledger->arena, images, name, bytes);
    if (origin == ST_IMAGE_GONE)
        st_add_note(ledger->plan, NULL,
                    "the level no longer uses %s, which is kept since it may be the last copy",
                    name);
    return origin == ST_IMAGE_AT_HAND ? REMOVED : origin == ST_IMAGE_GONE ? LET_GO : STILL_LISTED;
}

static fate fate_of_unused(st_ledger *ledger, const st_image_index *images, st_arena *scratch,
                           const char *name) {
    // No scene names the icon, and a rendered one outlasts later exports.
    if ((st_equal(name, ledger->icon) && st_project_find(ledger->project, name)) ||
        st_map_get(&ledger->pinned, st_span_of(name)))
        return ledger->ownership.owns_files ? STILL_LISTED : LET_GO;
    if (!ledger->ownership.owns_files || !st_project_find(ledger->project, name))
        return LET_GO;
    st_span bytes = read_comparable(ledger, scratch, name);
    if (!is_as_listed(ledger, scratch, name, bytes)) {
        if (st_is_lfs_pointer(bytes))
            return STILL_LISTED;
        if (!is_a_source(ledger, name))
            st_add_note(ledger->plan, NULL,
                        "%s was edited outside Blender, so it is kept, but the level no longer "
                        "uses it",
                        name);
        return LET_GO;
    }
    if (is_needed(ledger, name))
        return STILL_LISTED;
    bool is_texture = st_file_kind_of(name) == ST_OTHER_FILE && !st_ends_with(name, ".skeleton");
    return is_texture ? fate_of_texture(ledger, images, name, bytes) : REMOVED;
}

static st_strings find_stale(st_ledger *ledger) {
    st_arena *arena = ledger->arena, *scratch = st_subarena(arena);
    st_image_index images = st_index_images(arena, &ledger->plan->options->blend, ledger->prefix);
    st_strings stale = {0};
    ST_EACH (name, ledger->old_names) {
        const char *hash = st_map_get(&ledger->old_hashes, st_span_of(*name));
        if (st_map_get(&ledger->claimed, st_folded(arena, *name)))
            continue;
        fate decided = fate_of_unused(ledger, &images, scratch, *name);
        st_arena_clear(scratch);
        if (decided == STILL_LISTED)
            ST_PUSH(arena, ledger->entries, (entry){*name, .hash = hash});
        else if (decided == REMOVED)
            ST_PUSH(arena, stale, st_project_find(ledger->project, *name));
    }
    return stale;
}

st_closed_ledger st_ledger_close(st_ledger *ledger, st_span scene) {
    if (ledger->is_model && ledger->ownership.objection)
        set_aside(ledger, ledger->scene_path, scene);
    st_overlay_put(ledger->staged, ledger->scene_path, scene);
    if (ledger->is_dry_run)
        return (st_closed_ledger){0};
    st_closed_ledger closed = {.stale = find_stale(ledger)};
    closed.stamp = stage_record(ledger, scene);
    if (ledger->inherited_stamp)
        closed.stamp = st_format(ledger->arena, "%s %s", closed.stamp, ledger->inherited_stamp);
    if (ledger->possible_user)
        st_add_note(ledger->plan, NULL,
                    "%s cannot be read, and may use this level's old files: they are kept until an "
                    "export finds it mended",
                    ledger->possible_user);
    // As after a crash between writing the scene and writing the record.
    bool loses_nothing = ledger->ownership.owns_files &&
                         st_span_equals(ledger->ownership.scene,
                                        st_comparable(ledger->arena, ledger->scene_path, scene));
    closed.objection = loses_nothing || ledger->is_model ? NULL : ledger->ownership.objection;
    return closed;
}
