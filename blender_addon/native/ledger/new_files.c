// Stages each new file under a name that is the export's to use.
#include "base/path.h"
#include "native/ledger/file_names.h"
#include "native/ledger/state.h"

typedef struct added_file {
    st_span bytes;
    const char *name;
    const struct added_file *next; // with the same hash
} added_file;

// A model that is exported outside a media folder has all its files beside it.
static const char *path_of(const st_ledger *ledger, const char *folder, const char *name) {
    const char *media = ledger->project->layout.media;
    if (ledger->plan->target->is_one_mesh &&
        st_equal(media, st_path_folder(ledger->arena, ledger->main_path)) &&
        st_os_kind(st_path_join(ledger->arena, media, folder)) == ST_PATH_MISSING)
        folder = ".";
    if (st_equal(folder, "."))
        return st_path_join(ledger->arena, media, name);
    return st_path_join(ledger->arena, media, st_path_join(ledger->arena, folder, name));
}

typedef enum { TAKEN, FREE, SAME } availability;

static availability availability_of(st_ledger *ledger, const char *name, const char *path,
                                    const st_new_file *file) {
    st_span key = st_folded(ledger->arena, name);
    const char *present = st_map_get(&ledger->present, key);
    if (st_map_get(&ledger->claimed, key))
        return TAKEN;
    if (!present)
        return st_map_get(&ledger->pinned, st_span_of(name)) ? TAKEN : FREE;
    if (!st_equal(st_project_find(ledger->project, present), path))
        return TAKEN;
    if (file->twin && st_equal(file->twin, present))
        return SAME;
    st_arena *scratch = st_subarena(ledger->arena);
    st_span held = st_ledger_read(ledger, scratch, present),
            comparable = st_comparable(scratch, name, file->bytes);
    availability found = held.data && st_span_equals(held, comparable) ? SAME
                         : st_ledger_is_as_listed(ledger, scratch, present, held) &&
                                 !st_ledger_is_needed(ledger, present)
                             ? FREE
                             : TAKEN;
    st_arena_clear(scratch);
    return found;
}

// A text that is replaced keeps its line ends.
static st_held_file *stage_file(st_ledger *ledger, const char *path, st_span bytes) {
    st_arena *arena = ledger->arena;
    st_file_kind kind = st_file_kind_of(path);
    bool is_text = kind == ST_SCRIPT_FILE || kind == ST_NAVMESH_FILE;
    st_span old = is_text ? st_files_read(ledger->project->files, arena, path) : (st_span){0};
    return st_overlay_put(ledger->staged, path, st_with_line_ends_of(arena, bytes, old));
}

bool st_ledger_put_inherited(st_ledger *ledger, const char *path, st_span bytes) {
    st_arena *arena = ledger->arena;
    const char *name = st_path_name(path),
               *stamp =
                   st_file_stamp(arena, path, st_files_read(ledger->project->files, arena, path));
    bool is_known = st_strings_have(&ledger->plan->options->blend.stamps, stamp);
    // A file with the level's prefix has lost its manifest: the caller adds it, to list it again.
    if (!is_known && st_starts_with(name, st_format(arena, "%s_", ledger->prefix)))
        return false;
    if (bytes.data &&
        (!is_known || ledger->ownership.objection || st_ledger_others_use(ledger, name)))
        return false;
    if (bytes.data) {
        stage_file(ledger, path, bytes);
        ledger->replaces_anothers = true;
    }
    if (is_known)
        ledger->inherited_stamp = bytes.data ? st_file_stamp(arena, path, bytes) : stamp;
    return true;
}

st_new_file st_ledger_examine(const st_ledger *ledger, st_arena *arena, const char *ending,
                              st_span bytes) {
    const char *hash = st_file_hash(arena, ending, bytes),
               *name = st_map_get(&ledger->old_names_by_hash, st_span_of(hash)),
               *path = name ? st_project_find(ledger->project, name) : NULL;
    bool is_twin = path && st_files_hold(ledger->project->files, arena, path, bytes);
    return (st_new_file){.bytes = bytes, .hash = hash, .twin = is_twin ? name : NULL};
}

static void claim(st_ledger *ledger, const char *name, const char *hash) {
    void **slot = st_map_slot(ledger->arena, &ledger->claimed, st_folded(ledger->arena, name));
    ST_ASSERT(!*slot);
    *slot = ledger;
    st_string_map_add(ledger->arena, &ledger->new.files, name, hash);
}

static bool put(st_ledger *ledger, const char *folder, const char *name, const st_new_file *file) {
    const char *path = path_of(ledger, folder, name);
    availability found = availability_of(ledger, name, path, file);
    if (found == TAKEN)
        return false;
    claim(ledger, name, file->hash);
    stage_file(ledger, path, file->bytes)->is_on_disk = found == SAME;
    return true;
}

bool st_ledger_put(st_ledger *ledger, const char *folder, const char *name, st_span bytes) {
    st_new_file file = st_ledger_examine(ledger, ledger->arena, name, bytes);
    return put(ledger, folder, name, &file);
}

void st_ledger_replace_anothers(st_ledger *ledger, const char *path, st_span bytes) {
    st_files *files = ledger->project->files;
    if (!files->exists(files, path) || st_files_hold(files, ledger->arena, path, bytes))
        return;
    ledger->replaces_anothers = true;
    st_add_note(ledger->plan, NULL,
                "%s was not written by this .blend file; Edit > Undo File Change brings it back",
                st_path_name(path));
}

const char *st_ledger_put_skeleton(st_ledger *ledger, st_span bytes) {
    st_arena *arena = ledger->arena;
    const char *stem = st_without_suffix(arena, ledger->main_path, ".mesh");
    for (size_t attempt = 1;; attempt++) {
        const char *path = attempt > 1 ? st_format(arena, "%s_%zu.skeleton", stem, attempt)
                                       : st_format(arena, "%s.skeleton", stem),
                   *name = st_path_name(path),
                   *present = st_map_get(&ledger->present, st_folded(arena, name));
        if (present && !st_equal(st_project_find(ledger->project, present), path))
            continue;
        if (present && !st_span_equals(st_ledger_read(ledger, arena, name), bytes) &&
            st_map_get(&st_ledger_linked_by_others(ledger)->names, st_span_of(name)))
            continue;
        if (!st_ledger_wrote(ledger, name))
            st_ledger_replace_anothers(ledger, path, bytes);
        claim(ledger, name, st_hash_text(arena, bytes));
        st_overlay_put(ledger->staged, path, bytes);
        return name;
    }
}

bool st_ledger_wants_drawn_icon(st_ledger *ledger) {
    return !st_project_find(ledger->project, ledger->icon) ||
           (ledger->old.has_drawn_icon && st_ledger_wrote(ledger, ledger->icon));
}

bool st_ledger_put_icon(st_ledger *ledger, st_span png, st_icon_origin origin) {
    bool is_put = st_ledger_put(ledger, "textures", ledger->icon, png);
    ledger->new.has_drawn_icon = is_put ? origin == ST_DRAWN_ICON : ledger->old.has_drawn_icon;
    return is_put;
}

const char *st_ledger_added_name(const st_ledger *ledger, const char *hash, st_span bytes) {
    const added_file *added = st_map_get(&ledger->added_by_hash, st_span_of(hash));
    while (added && !st_span_equals(added->bytes, bytes))
        added = added->next;
    return added ? added->name : NULL;
}

const char *st_ledger_add_examined(st_ledger *ledger, const char *folder, const char *stem,
                                   const char *ending, const st_new_file *file) {
    st_arena *arena = ledger->arena;
    const char *name = st_ledger_added_name(ledger, file->hash, file->bytes);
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
    added_file *added =
        ST_MAKE(arena, added_file, .bytes = file->bytes, .name = name, .next = *latest);
    *latest = added;
    return name;
}

const char *st_ledger_add(st_ledger *ledger, const char *folder, const char *stem,
                          const char *ending, st_span bytes) {
    st_new_file file = st_ledger_examine(ledger, ledger->arena, ending, bytes);
    return st_ledger_add_examined(ledger, folder, stem, ending, &file);
}
