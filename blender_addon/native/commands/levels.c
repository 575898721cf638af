// The sidebar's list of levels, and following a level that was renamed.
#include "changes/levels/levels.h"
#include "base/path.h"
#include "files/lock.h"
#include "native/convert/scene_path.h"
#include "native/ledger/migration.h"
#include "native/ledger/ownership.h"

typedef struct {
    const char *path, *id;
    st_project *project;
    st_xml *xml;
} target;

static target target_at(st_arena *arena, const char *given) {
    const char *path = st_scene_path(arena, given), *id = st_level_id(arena, path);
    return (target){.path = path,
                    .id = id ? id : "",
                    .project = st_project_around(arena, path, NULL),
                    .xml = st_xml_new(arena)};
}

static target locked_target_at(st_arena *arena, const char *given) {
    target level = target_at(arena, given);
    st_lock_media(arena, level.project->layout.media);
    return level;
}

st_level_list st_do_list_levels(st_arena *arena, const st_list_levels_call *call) {
    target any = target_at(arena, call->path);
    st_set_entries entries = st_list_levels(arena, any.project, any.xml);
    st_level_list list = {0};
    ST_EACH (entry, entries)
        ST_PUSH(arena, list.levels,
                (st_listed_level){entry->id, entry->scene_path, (uint32_t)entry->place,
                                  entry->has_scene, entry->is_backdrop});
    return list;
}

static st_rename pair_of(const st_renaming *names, bool is_backwards) {
    return is_backwards ? (st_rename){names->new, names->old} : (st_rename){names->old, names->new};
}

static void add_names(st_arena *arena, st_renamed_level *reply, const st_set_change *change,
                      bool is_backwards) {
    ST_EACH (file, change->files)
        ST_PUSH(arena, reply->files, pair_of(file, is_backwards));
    ST_EACH (material, change->materials)
        ST_PUSH(arena, reply->materials, pair_of(material, is_backwards));
}

st_renamed_level st_do_rename_level(st_arena *arena, const st_rename_level_call *call) {
    target level = locked_target_at(arena, call->path);
    st_set_change change = st_plan_rename(arena, level.project, level.xml, level.id, call->new_id);
    st_renamed_level reply = {
        .path = st_project_level_path(level.project, arena, call->new_id, ST_SCENE_SUFFIX),
        .old_stamp = st_level_stamp(arena, &st_disk, level.path),
        .notes = change.notes};
    st_carry_out(arena, &change);
    reply.new_stamp = st_level_stamp(arena, &st_disk, reply.path);
    add_names(arena, &reply, &change, false);
    return reply;
}

bool st_do_move_level(st_arena *arena, const st_move_level_call *call) {
    target level = locked_target_at(arena, call->path);
    st_set_change change = st_plan_move(arena, level.project, level.xml, level.id, call->place);
    st_carry_out(arena, &change);
    return change.written->held.count > 0;
}

st_removed_level st_do_remove_level(st_arena *arena, const st_remove_level_call *call) {
    target level = (call->is_dry_run ? target_at : locked_target_at)(arena, call->path);
    st_set_change change =
        st_plan_removal(arena, level.project, level.xml, level.id, &call->spared);
    if (!call->is_dry_run)
        st_carry_out(arena, &change);
    return (st_removed_level){st_removed_by(arena, &change), change.notes};
}

// A manifest says what its level was called. A level that has none is known by the stamp that it
// would have under its old id, unless it was there before: a twin would have that too.
static bool was_at(st_arena *arena, const st_find_renamed_call *call, const target *old,
                   st_renamed_level *found) {
    st_manifest manifest = st_try_read_manifest(arena, &st_disk, found->path);
    bool says_so = st_strings_have(&manifest.former_names, st_path_name(old->path));
    if (!says_so && (manifest.format || !call->was_there ||
                     st_strings_have(&call->neighbours, st_path_name(found->path))))
        return false;
    st_set_change back;
    bool is_told = st_plan_rename_back(arena, old->project, old->xml,
                                       st_level_id(arena, found->path), old->id, &back);
    if (is_told) {
        found->old_stamp = st_level_stamp(arena, &back.written->files, old->path);
        found->new_stamp = st_level_stamp(arena, &st_disk, found->path);
        add_names(arena, found, &back, true);
    }
    bool is_own = call->was_there || st_stamp_if_written_by(arena, &call->blend, found->path) ||
                  st_has_always_named(&call->blend, &manifest);
    return (says_so && is_own) ||
           (is_told && st_strings_have(&call->blend.stamps, found->old_stamp));
}

st_renamed_level st_do_find_renamed(st_arena *arena, const st_find_renamed_call *call) {
    target old = target_at(arena, call->path);
    st_strings scenes = st_project_scenes(old.project, arena);
    ST_EACH (path, scenes) {
        st_renamed_level found = {.path = *path};
        if (old.id[0] && was_at(arena, call, &old, &found))
            return found;
    }
    return (st_renamed_level){0};
}
