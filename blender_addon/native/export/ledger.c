#include "native/export/ledger.h"

#include "base/path.h"
#include "game/menu.h"
#include "level/uses.h"

#include <ctype.h>
#include <stdlib.h>

enum { LEDGER_FORMAT = 1 };

typedef struct {
    const char *name, *path, *hash;
} entry;

struct st_ledger {
    st_arena *arena;
    st_overlay *staged;
    st_project *project;
    st_xml *xml;
    const char *scene_path, *path, *prefix, *icon;
    bool is_dry_run, has_drawn_icon;
    const cJSON *old;
    cJSON *choices;
    st_map old_hashes, old_bodies; // by bare name
    st_map present, claimed;       // by name in lower case, as some file systems compare them
    st_map names_by_bytes, attempts;
    ST_LIST(entry) entries, bodies;
    bool lists_bodies;
    const st_map *used_by_others;
    st_info_fields info;
};

const char *st_clean_file_name(st_arena *arena, const char *name) {
    enum { LONGEST = 60 };
    st_text clean = {.arena = arena};
    for (const char *at = name; *at && clean.size < LONGEST; at++) {
        if (isalnum((unsigned char)*at) || *at == '-' ||
            (*at == '.' && clean.size && at[-1] != '.'))
            st_text_bytes(&clean, at, 1);
        else if (clean.size && clean.data[clean.size - 1] != '_')
            st_text_add(&clean, "_");
    }
    while (clean.size && strchr("_.", clean.data[clean.size - 1]))
        clean.data[--clean.size] = '\0';
    return clean.size ? clean.data : "unnamed";
}

static st_span lower_case(st_arena *arena, const char *name) {
    char *lower = st_copy_string(arena, name);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return st_span_of(lower);
}

// Git may change a text's line ends, which is no edit.
static const char *hash_as(st_arena *arena, st_span bytes, bool is_text) {
    return st_format(
        arena, "%016llx",
        (unsigned long long)st_hash(is_text ? st_without_returns(arena, bytes) : bytes, 0));
}

static const char *hash_of(st_arena *arena, const char *name, st_span bytes) {
    return hash_as(arena, bytes, st_ends_with(name, ".xml") || st_ends_with(name, ".material"));
}

static bool has_hash(st_ledger *ledger, const char *path, const char *hash) {
    st_arena *scratch = st_subarena(ledger->arena);
    st_span bytes = st_files_read(ledger->project->files, scratch, path);
    bool matches = bytes.data && st_equal(hash_of(scratch, path, bytes), hash);
    st_arena_clear(scratch);
    return matches;
}

static const char *ledger_path(st_arena *arena, const char *scene_path, const char *prefix) {
    return st_path_join(arena, st_path_folder(arena, scene_path),
                        st_format(arena, "%s_export.json", prefix));
}

static void read_old(st_ledger *ledger) {
    st_files *files = ledger->project->files;
    if (!files->exists(files, ledger->path))
        return;
    ledger->old = st_json_parse(ledger->arena, st_files_read(files, ledger->arena, ledger->path),
                                ledger->path);
    if (cJSON_GetNumberValue(cJSON_GetObjectItem(ledger->old, "format")) != LEDGER_FORMAT)
        st_fail("%s was not written by this version of the add-on: update the add-on, or delete "
                "that file",
                ledger->path);
    const cJSON *file;
    cJSON_ArrayForEach (file, cJSON_GetObjectItem(ledger->old, "files"))
        if (file->string && cJSON_IsString(file))
            *st_map_slot(ledger->arena, &ledger->old_hashes, st_span_of(file->string)) =
                file->valuestring;
    const cJSON *bodies = cJSON_GetObjectItem(ledger->old, "bodies"), *body;
    ledger->lists_bodies = bodies != NULL;
    cJSON_ArrayForEach (body, bodies) {
        if (!body->string || !cJSON_IsString(body))
            continue;
        *st_map_slot(ledger->arena, &ledger->old_bodies, st_span_of(body->string)) =
            body->valuestring;
        ST_PUSH(ledger->arena, ledger->bodies, (entry){body->string, .hash = body->valuestring});
    }
}

st_ledger *st_ledger_open(st_overlay *staged, st_project *project, st_xml *xml,
                          const char *scene_path, const char *prefix, bool is_dry_run) {
    st_arena *arena = staged->arena;
    st_ledger *ledger = ST_NEW(arena, st_ledger);
    *ledger = (st_ledger){arena,
                          staged,
                          project,
                          xml,
                          scene_path,
                          ledger_path(arena, scene_path, prefix),
                          st_clean_file_name(arena, prefix),
                          st_icon_name(arena, prefix),
                          .is_dry_run = is_dry_run};
    read_old(ledger);
    const st_media *media = st_project_media(project);
    ST_EACH (name, media->names)
        *st_map_slot(arena, &ledger->present, lower_case(arena, *name)) = (void *)*name;
    return ledger;
}

bool st_ledger_lists(const st_ledger *ledger, const char *name) {
    return st_map_get(&ledger->old_hashes, st_span_of(name)) != NULL;
}

static const st_map *files_of_other_levels(const st_ledger *ledger) {
    st_map *used = ST_NEW(ledger->arena, st_map);
    st_strings scenes = st_project_scenes(ledger->project, ledger->arena);
    ST_EACH (path, scenes)
        if (!st_equal(*path, ledger->scene_path))
            st_add_used_files(ledger->arena, ledger->project, ledger->xml, *path, used);
    return used;
}

static bool do_others_use(st_ledger *ledger, const char *name) {
    if (!ledger->used_by_others && !ledger->is_dry_run)
        ledger->used_by_others = files_of_other_levels(ledger);
    return !ledger->is_dry_run && st_map_get(ledger->used_by_others, st_span_of(name));
}

static bool is_own(st_ledger *ledger, const char *name, const char *path) {
    const char *hash = st_map_get(&ledger->old_hashes, st_span_of(name));
    return hash && has_hash(ledger, path, hash) && !do_others_use(ledger, name);
}

st_strings st_ledger_old_bodies(const st_ledger *ledger) {
    st_strings names = {0};
    const cJSON *body;
    cJSON_ArrayForEach (body, cJSON_GetObjectItem(ledger->old, "bodies"))
        if (body->string)
            ST_PUSH(ledger->arena, names, body->string);
    return names;
}

bool st_ledger_wrote_body(const st_ledger *ledger, const char *name, st_span text) {
    const char *hash = st_map_get(&ledger->old_bodies, st_span_of(name));
    return hash && st_equal(hash, hash_as(ledger->arena, text, true));
}

bool st_ledger_others_use_body(st_ledger *ledger, const char *name) {
    return do_others_use(ledger, st_body_use(ledger->arena, name));
}

void st_ledger_adopt_body(st_ledger *ledger, const char *name, st_span text) {
    *st_map_slot(ledger->arena, &ledger->old_bodies, st_span_of(name)) =
        (void *)hash_as(ledger->arena, text, true);
}

void st_ledger_start_bodies(st_ledger *ledger) {
    ledger->lists_bodies = true;
    ledger->bodies.count = 0;
}

void st_ledger_add_body(st_ledger *ledger, const char *name, st_span text) {
    ST_PUSH(ledger->arena, ledger->bodies,
            (entry){name, .hash = hash_as(ledger->arena, text, true)});
}

bool st_ledger_predates_bodies(const st_ledger *ledger) {
    return ledger->old && !cJSON_HasObjectItem(ledger->old, "bodies");
}

cJSON *st_ledger_add_choice(st_ledger *ledger, const char *object) {
    if (!ledger->choices)
        ledger->choices = st_json_root(ledger->arena);
    return st_json_object(ledger->choices, object);
}

static const char *path_of(const st_ledger *ledger, const char *folder, const char *name) {
    return st_path_join(ledger->arena, ledger->project->layout.media,
                        st_path_join(ledger->arena, folder, name));
}

typedef enum { TAKEN, FREE, SAME } availability;

static availability availability_of(st_ledger *ledger, const entry *wanted) {
    st_span key = lower_case(ledger->arena, wanted->name);
    const char *present = st_map_get(&ledger->present, key);
    if (st_map_get(&ledger->claimed, key))
        return TAKEN;
    if (!present)
        return FREE;
    if (!st_equal(st_project_find(ledger->project, present), wanted->path))
        return TAKEN;
    return has_hash(ledger, wanted->path, wanted->hash) ? SAME
           : is_own(ledger, wanted->name, wanted->path) ? FREE
                                                        : TAKEN;
}

static bool try_to_stage(st_ledger *ledger, entry wanted, st_span bytes) {
    availability found = availability_of(ledger, &wanted);
    if (found == TAKEN)
        return false;
    *st_map_slot(ledger->arena, &ledger->claimed, lower_case(ledger->arena, wanted.name)) = ledger;
    ST_PUSH(ledger->arena, ledger->entries, wanted);
    st_overlay_put(ledger->staged, wanted.path, bytes)->is_on_disk = found == SAME;
    return true;
}

bool st_ledger_put(st_ledger *ledger, const char *folder, const char *name, st_span bytes) {
    return try_to_stage(
        ledger, (entry){name, path_of(ledger, folder, name), hash_of(ledger->arena, name, bytes)},
        bytes);
}

bool st_ledger_wants_drawn_icon(st_ledger *ledger) {
    const char *path = st_project_find(ledger->project, ledger->icon),
               *hash = st_map_get(&ledger->old_hashes, st_span_of(ledger->icon));
    return !path || (cJSON_IsTrue(cJSON_GetObjectItem(ledger->old, "has_drawn_icon")) && hash &&
                     has_hash(ledger, path, hash));
}

bool st_ledger_put_icon(st_ledger *ledger, st_span png, st_icon_origin origin) {
    bool is_put = st_ledger_put(ledger, "textures", ledger->icon, png);
    ledger->has_drawn_icon = is_put && origin == ST_DRAWN_ICON;
    return is_put;
}

const char *st_ledger_name(const st_ledger *ledger, const char *stem, const char *ending,
                           size_t attempt) {
    st_arena *arena = ledger->arena;
    const char *name = ledger->prefix, *opening = st_format(arena, "%s_", ledger->prefix);
    if (stem) {
        stem = st_clean_file_name(arena, stem);
        name = st_format(arena, "%s%s", st_starts_with(stem, opening) ? "" : opening, stem);
    }
    return attempt > 1 ? st_format(arena, "%s_%zu%s", name, attempt, ending)
                       : st_format(arena, "%s%s", name, ending);
}

const char *st_ledger_add(st_ledger *ledger, const char *folder, const char *stem,
                          const char *ending, st_span bytes) {
    st_arena *arena = ledger->arena;
    const char *hash = hash_of(arena, ending, bytes);
    void **shared = st_map_slot(arena, &ledger->names_by_bytes, bytes);
    // Counting on from the last attempt keeps many meshes of one name linear.
    size_t *attempt =
        st_map_record(arena, &ledger->attempts, st_span_of(st_ledger_name(ledger, stem, ending, 1)),
                      sizeof *attempt);
    while (!*shared) {
        const char *name = st_ledger_name(ledger, stem, ending, ++*attempt);
        if (try_to_stage(ledger, (entry){name, path_of(ledger, folder, name), hash}, bytes))
            *shared = (void *)name;
    }
    return *shared;
}

static const char *last_typed(const cJSON *ledger, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(cJSON_GetObjectItem(ledger, "info"), key));
}

// A file that holds the very text that was typed has not been edited, but may need it written for
// the menu.
static const char *if_changed(const st_ledger *ledger, const char *key, const char *value,
                              const char *held) {
    const char *before = last_typed(ledger->old, key);
    return value && before && st_equal(value, before) && !(held && st_equal(held, value)) ? NULL
                                                                                          : value;
}

st_info_fields st_ledger_changed_info(st_ledger *ledger, st_info_fields fields,
                                      const st_info *held) {
    ledger->info = fields;
    return (st_info_fields){
        if_changed(ledger, "name", fields.name, held->name),
        if_changed(ledger, "description", fields.description, held->description),
        if_changed(ledger, "song", fields.song, held->song)};
}

// Only the ledger knows of curly quotes and the like.
static const char *as_typed(st_arena *arena, const char *remembered, const char *held,
                            st_menu_field field) {
    if (!held)
        return NULL;
    return remembered && st_equal(st_menu_write(arena, remembered, field), held)
               ? remembered
               : st_menu_typed(arena, held, field);
}

static void delete_json(void *root) {
    cJSON_Delete(root);
}

// A ledger that cannot be read is no reason to refuse an import.
static const cJSON *read_for_import(st_arena *arena, st_files *files, const char *scene_path) {
    const char *id = st_level_id(arena, scene_path);
    st_span file =
        id ? st_files_read(files, arena, ledger_path(arena, scene_path, id)) : (st_span){0};
    cJSON *ledger = cJSON_ParseWithLength(file.data, file.size);
    st_defer(arena, delete_json, ledger);
    return ledger;
}

const cJSON *st_recorded_choices(st_arena *arena, st_files *files, const char *scene_path) {
    return cJSON_GetObjectItem(read_for_import(arena, files, scene_path), "colliders");
}

st_info_fields st_typed_info(st_arena *arena, st_files *files, const char *scene_path,
                             const st_info *held) {
    const cJSON *ledger = read_for_import(arena, files, scene_path);
    return (st_info_fields){as_typed(arena, last_typed(ledger, "name"), held->name, ST_MENU_NAME),
                            .description = as_typed(arena, last_typed(ledger, "description"),
                                                    held->description, ST_MENU_DESCRIPTION)};
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static void stage_ledger(st_ledger *ledger) {
    st_arena *arena = ledger->arena;
    cJSON *root = st_json_root(arena);
    st_json_number(root, "format", LEDGER_FORMAT);
    if (ledger->has_drawn_icon)
        st_json_bool(root, "has_drawn_icon", true);
    cJSON *info = st_json_object(root, "info"), *files = st_json_object(root, "files");
    st_json_string(arena, info, "name", ledger->info.name);
    st_json_string(arena, info, "description", ledger->info.description);
    st_json_string(arena, info, "song", ledger->info.song);
    ST_SORT(ledger->entries, compare_entries);
    ST_EACH (each, ledger->entries)
        st_json_string(arena, files, each->name, each->hash);
    cJSON *bodies = ledger->lists_bodies ? st_json_object(root, "bodies") : NULL;
    ST_SORT(ledger->bodies, compare_entries);
    ST_EACH (each, ledger->bodies)
        st_json_string(arena, bodies, each->name, each->hash);
    if (ledger->choices && !cJSON_AddItemReferenceToObject(root, "colliders", ledger->choices))
        st_fail("out of memory");
    st_text text = {.arena = arena};
    st_text_json(&text, root);
    st_overlay_put(ledger->staged, ledger->path, st_text_span(&text));
}

st_strings st_ledger_close(st_ledger *ledger) {
    st_strings stale = {0};
    const st_media *media = st_project_media(ledger->project);
    ST_EACH (name, media->names) {
        const char *hash = st_map_get(&ledger->old_hashes, st_span_of(*name));
        if (!hash || ledger->is_dry_run ||
            st_map_get(&ledger->claimed, lower_case(ledger->arena, *name)))
            continue;
        const char *path = st_project_find(ledger->project, *name);
        // No scene names the icon, and a rendered one outlasts later exports.
        if (st_equal(*name, ledger->icon))
            ST_PUSH(ledger->arena, ledger->entries, (entry){*name, path, hash});
        else if (is_own(ledger, *name, path))
            ST_PUSH(ledger->arena, stale, path);
    }
    stage_ledger(ledger);
    return stale;
}
