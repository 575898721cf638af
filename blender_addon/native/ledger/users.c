// Whether a file is still as the last export wrote it, and whether anything else needs it.
#include "native/ledger/state.h"

void st_ledger_pin(st_ledger *ledger, const char *name) {
    st_set_add(ledger->arena, &ledger->pinned, name);
}

void st_ledger_pin_looks(st_ledger *ledger) {
    ST_EACH (file, ledger->old.files)
        if (st_is_a_look(file->key) && !st_equal(file->key, ledger->icon))
            st_ledger_pin(ledger, file->key);
}

bool st_ledger_lists(const st_ledger *ledger, const char *name) {
    return st_string_map_get(&ledger->old.files, name) != NULL;
}

st_span st_ledger_read(st_ledger *ledger, st_arena *scratch, const char *name) {
    const char *path = st_project_find(ledger->project, name);
    st_span bytes = path ? st_files_read(ledger->project->files, scratch, path) : (st_span){0};
    return bytes.data ? st_comparable(scratch, name, bytes) : bytes;
}

bool st_ledger_is_as_listed(const st_ledger *ledger, st_arena *scratch, const char *name,
                            st_span comparable) {
    const char *listed = st_string_map_get(&ledger->old.files, name),
               *merged = st_string_map_get(&ledger->old.merged_files, name);
    if (!listed || !comparable.data)
        return false;
    const char *hash = st_hash_text(scratch, comparable);
    return st_equal(hash, listed) || (merged && st_equal(hash, merged));
}

bool st_ledger_wrote(st_ledger *ledger, const char *name) {
    st_arena *scratch = st_subarena(ledger->arena);
    bool matches =
        st_ledger_lists(ledger, name) &&
        st_ledger_is_as_listed(ledger, scratch, name, st_ledger_read(ledger, scratch, name));
    st_arena_clear(scratch);
    return matches;
}

static st_exemptions exemptions_of(st_ledger *ledger) {
    st_map *scripts = ST_NEW(ledger->arena, st_map);
    ST_EACH (name, st_project_media(ledger->project)->names)
        if (st_file_kind_of(*name) == ST_SCRIPT_FILE && st_ledger_wrote(ledger, *name))
            st_set_add(ledger->arena, scripts, *name);
    return (st_exemptions){
        .main_path = ledger->main_path, .scripts = scripts, .is_exporting = true};
}

// Every mesh but the export's own counts, since no scene names a character. A level that draws the
// model will draw the new one, so that is no use of the old one's files.
const st_uses *st_ledger_linked_by_others(st_ledger *ledger) {
    if (ledger->linked)
        return ledger->linked;
    st_arena *arena = ledger->arena;
    st_overlay *without = st_overlay_new(arena, ledger->project->files);
    st_set_add(arena, &without->hidden, ledger->main_path);
    st_project *project = st_project_new(arena, &without->files, ledger->project->layout);
    st_strings meshes = {0};
    ST_EACH (name, st_project_media(project)->names)
        if (st_file_kind_of(*name) == ST_MESH_FILE && !st_ledger_wrote(ledger, *name))
            ST_PUSH(arena, meshes, *name);
    st_uses *uses = ST_NEW(arena, st_uses);
    *uses = st_uses_of_all_but(arena, project, ledger->xml, exemptions_of(ledger), &meshes);
    return ledger->linked = uses;
}

static const st_uses *others_of(st_ledger *ledger, const char *name) {
    if (ledger->plan->target->is_one_mesh || st_ends_with(name, ".skeleton"))
        return st_ledger_linked_by_others(ledger);
    if (ledger->others)
        return ledger->others;
    st_uses *others = ST_NEW(ledger->arena, st_uses);
    *others = st_uses_of_all_but(ledger->arena, ledger->project, ledger->xml, exemptions_of(ledger),
                                 &(st_strings){0});
    return ledger->others = others;
}

// Files that another .blend file exported count as used, since that .blend file may be lost.
bool st_ledger_others_use(st_ledger *ledger, const char *name) {
    if (ledger->plan->options->is_dry_run)
        return false;
    if (!ledger->ownership.owns_files)
        return true;
    if (st_map_get(&others_of(ledger, name)->names, st_span_of(name)))
        return true;
    const char *unread = st_possible_user(others_of(ledger, name), name);
    ledger->possible_user = unread ? unread : ledger->possible_user;
    return unread != NULL;
}

bool st_ledger_is_source(const st_ledger *ledger, const char *name) {
    const char *path = st_os_link_target(ledger->arena, st_project_find(ledger->project, name));
    return st_map_get(&ledger->sources, st_span_of(path));
}

// The icon has no other name to take, so only a certain use keeps it.
bool st_ledger_is_needed(st_ledger *ledger, const char *name) {
    return st_map_get(&ledger->pinned, st_span_of(name)) || st_ledger_is_source(ledger, name) ||
           (st_equal(name, ledger->icon)
                ? !!st_map_get(&others_of(ledger, name)->names, st_span_of(name))
                : st_ledger_others_use(ledger, name));
}

void st_ledger_pin_body(st_ledger *ledger, const char *name) {
    st_ledger_pin(ledger, st_body_use(ledger->arena, name));
}

bool st_ledger_others_use_body(st_ledger *ledger, const char *name) {
    const char *use = st_body_use(ledger->arena, name);
    return st_map_get(&ledger->pinned, st_span_of(use)) || st_ledger_others_use(ledger, use);
}
