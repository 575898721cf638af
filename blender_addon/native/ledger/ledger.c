// Opens the ledger from the last export's manifest, and closes it by staging the new one.
#include "base/path.h"
#include "native/ledger/file_names.h"
#include "native/ledger/migration.h"
#include "native/ledger/state.h"

st_ledger *st_ledger_open(st_plan *plan, st_overlay *staged, st_project *project, st_xml *xml,
                          const char *main_path, const char *prefix) {
    st_require_portable_name(plan->arena, main_path, plan->target);
    st_arena *arena = staged->arena;
    st_ledger *ledger =
        ST_MAKE(arena, st_ledger, .arena = arena, .plan = plan, .staged = staged,
                .project = project, .xml = xml, .main_path = main_path,
                .manifest_path = st_manifest_path(arena, main_path, prefix), .prefix = prefix,
                .icon = plan->target->is_one_mesh ? "" : st_icon_name(arena, prefix));
    ledger->old = st_read_manifest(arena, project->files, ledger->manifest_path);
    // The bodies stay listed if the catalog cannot be read.
    ledger->new = (st_manifest){.format = ST_MANIFEST_FORMAT, .bodies = ledger->old.bodies};
    if (!plan->target->is_one_mesh)
        ledger->new.info = plan->options->info;
    ST_EACH (file, ledger->old.files)
        *st_map_slot(arena, &ledger->old_names_by_hash, st_span_of(file->value)) =
            (void *)file->key;
    ST_EACH (name, st_project_media(project)->names)
        *st_map_slot(arena, &ledger->present, st_folded(arena, *name)) = (void *)*name;
    ST_EACH (path, plan->options->blend.files)
        st_set_add(arena, &ledger->sources, st_os_link_target(arena, *path));
    ledger->ownership = plan->options->is_dry_run
                            ? (st_ownership){.owns_files = true}
                            : st_judge_ownership(plan, xml, main_path, &ledger->old);
    // Nobody is asked before a model is replaced: all of it goes to the trash, and comes back as
    // one.
    ledger->ownership.owns_files |= plan->target->is_one_mesh;
    return ledger;
}

const st_manifest *st_old_manifest(const st_ledger *ledger) {
    return &ledger->old;
}

st_manifest *st_new_manifest(st_ledger *ledger) {
    return &ledger->new;
}

st_ownership st_ledger_ownership(const st_ledger *ledger) {
    return ledger->ownership;
}

// Whether the menu's text is as it was imported, so that there is nothing to remember of it.
static bool has_imported_info(const st_ledger *ledger) {
    const st_export_options *options = ledger->plan->options;
    st_info_fields typed = options->info, imported = options->blend.imported;
    return (imported.name[0] || !ledger->old.format) && st_equal(typed.name, imported.name) &&
           st_equal(typed.description, imported.description) && !typed.song[0] &&
           !st_map_get(&ledger->staged->by_path,
                       st_span_of(st_info_path(ledger->arena, ledger->main_path)));
}

// Whether the new manifest would only name another .blend file, which has a stamp instead.
static bool is_old_manifest_enough(st_ledger *ledger) {
    st_manifest new = ledger->new;
    if (!ledger->ownership.has_stamp)
        return false;
    if (!ledger->old.format)
        return has_imported_info(ledger) && !new.files.count && !new.bodies.count &&
               !new.colliders.count;
    if (st_is_due_for_new_format(&ledger->old, new.blend_place))
        return false;
    new.blend_name = ledger->old.blend_name;
    new.blend_place = ledger->old.blend_place;
    new.info = has_imported_info(ledger) ? ledger->old.info : new.info;
    return st_span_equals(st_write_manifest(ledger->arena, &new),
                          st_write_manifest(ledger->arena, &ledger->old));
}

// Returns the one that will be on the disk.
static const st_manifest *stage_manifest(st_ledger *ledger) {
    st_arena *arena = ledger->arena;
    st_manifest *chosen = is_old_manifest_enough(ledger) ? &ledger->old : &ledger->new;
    if (!chosen->format)
        return chosen;
    st_span bytes = st_files_read(ledger->project->files, arena, ledger->manifest_path);
    if (chosen == &ledger->new)
        bytes = st_with_line_ends_of(arena, st_write_manifest(arena, chosen), bytes);
    st_overlay_put(ledger->staged, ledger->manifest_path, bytes);
    return chosen;
}

st_closed_ledger st_ledger_close(st_ledger *ledger, st_span bytes) {
    st_arena *arena = ledger->arena;
    st_ownership ownership = ledger->ownership;
    if (ledger->plan->target->is_one_mesh && ownership.objection) {
        st_ledger_replace_anothers(ledger, ledger->main_path, bytes);
        ownership.objection = NULL;
    }
    st_overlay_put(ledger->staged, ledger->main_path, bytes);
    if (ledger->plan->options->is_dry_run)
        return (st_closed_ledger){0};
    const char *written =
        st_string_map_get(&ledger->old.main_files, st_path_name(ledger->main_path));
    st_closed_ledger closed = {.stale = st_ledger_find_stale(ledger),
                               .is_routine = !ledger->ownership.objection && written &&
                                             ownership.hash && st_equal(written, ownership.hash) &&
                                             !ledger->replaces_anothers};
    const char *hash = st_file_hash(arena, ledger->main_path, bytes);
    st_sign_manifest(arena, &ledger->new, &ledger->old, &ledger->plan->options->blend,
                     st_path_name(ledger->main_path), hash);
    closed.stamp = st_export_stamp(arena, hash, stage_manifest(ledger));
    // After the @ comes a group: see stored/stamps.py.
    if (!ledger->plan->target->is_level)
        closed.stamp = st_format(arena, "%s@%s", closed.stamp,
                                 st_hash_text(arena, st_span_of(ledger->prefix)));
    if (ledger->inherited_stamp)
        closed.stamp = st_format(arena, "%s %s", closed.stamp, ledger->inherited_stamp);
    if (ledger->possible_user)
        st_add_note(ledger->plan, NULL,
                    "%s cannot be read, and may use this level's old files: they are kept until an "
                    "export finds it mended",
                    ledger->possible_user);
    // The scene is there already after a crash between writing it and writing the manifest.
    if (ownership.objection && !(ownership.owns_files && st_equal(ownership.hash, hash)))
        closed.objection = ownership.objection;
    return closed;
}
