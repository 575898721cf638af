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

// It changes when a level takes another's name: "fort_scene.xml|keep_scene.xml|". A level that has
// no manifest to say what it was called is known by its scene's hash.
static const char *signature_of(st_arena *arena, const char *path, const st_manifest *manifest) {
    st_text text = {.arena = arena};
    st_text_format(&text, "%s|", st_path_name(path));
    ST_EACH (name, manifest->former_names)
        st_text_format(&text, "%s|", *name);
    if (!manifest->format)
        st_text_add(&text, st_file_hash(arena, path, st_files_read(&st_disk, arena, path)));
    return st_copy(arena, st_text_span(&text));
}

st_level_signatures st_do_level_signatures(st_arena *arena, const st_level_signatures_call *call) {
    st_strings scenes = st_project_scenes(target_at(arena, call->path).project, arena);
    st_level_signatures reply = {0};
    ST_EACH (path, scenes) {
        st_manifest manifest = st_try_read_manifest(arena, &st_disk, *path);
        ST_PUSH(arena, reply.levels, signature_of(arena, *path, &manifest));
    }
    return reply;
}

// What the .blend file saw under that name, or NULL. Older ones stored the name alone.
static const char *seen_at(st_arena *arena, const st_find_renamed_call *call, const char *path) {
    const char *name = st_path_name(path), *opening = st_format(arena, "%s|", name);
    ST_EACH (seen, call->neighbours)
        if (st_equal(*seen, name) || st_starts_with(*seen, opening))
            return *seen;
    return NULL;
}

// How well it is shown that a level is the one that the .blend file means, from worst to best.
typedef enum { NOT_SHOWN, BY_NAME, BY_WRITER, BY_NAME_AND_WRITER, BY_STAMP } evidence;

typedef struct {
    const st_find_renamed_call *call;
    target old;
    const char *seen;           // the level's signature when the .blend file last had it, or NULL
    bool is_vacant, is_another; // its place is empty; or has something else than was seen
    bool has_newcomer;          // a level has been renamed to it
} search;

// Only a level that is not as it was seen can be the renamed one. Either of two manifests tells of
// a rename: the new one, or after a rename back or an undo, the one that was seen. Without that, it
// takes the stamp that the level would have under its old id, and proof that ours is gone, since a
// twin has that stamp too.
static evidence weigh(st_arena *arena, const search *self, st_renamed_level *found) {
    const st_blend *blend = &self->call->blend;
    st_manifest manifest = st_try_read_manifest(arena, &st_disk, found->path);
    const char *seen = self->call->was_there ? seen_at(arena, self->call, found->path) : NULL;
    if (seen && st_equal(seen, signature_of(arena, found->path, &manifest)))
        return NOT_SHOWN;
    bool is_named = st_strings_have(&manifest.former_names, st_path_name(self->old.path)) ||
                    (self->is_another &&
                     strstr(self->seen, st_format(arena, "|%s|", st_path_name(found->path))));
    bool may_be_unnamed = self->call->was_there && (seen ? self->is_another && strchr(seen, '|')
                                                         : self->is_vacant || self->has_newcomer);
    if (!is_named && !may_be_unnamed)
        return NOT_SHOWN;
    st_set_change back;
    if (st_plan_rename_back(arena, self->old.project, self->old.xml,
                            st_level_id(arena, found->path), self->old.id, &back)) {
        found->old_stamp = st_level_stamp(arena, &back.written->files, self->old.path);
        found->new_stamp = st_level_stamp(arena, &st_disk, found->path);
        add_names(arena, found, &back, true);
        if (st_strings_have(&blend->stamps, found->old_stamp))
            return BY_STAMP;
    }
    if (is_named && st_stamp_if_written_by(arena, blend, found->path))
        return BY_NAME_AND_WRITER;
    // A level from another .blend file may have had that name at any time.
    bool is_likely = self->call->was_there
                         ? self->is_vacant || self->is_another
                         : self->is_vacant && st_has_always_named(blend, &manifest);
    return is_named && is_likely ? BY_NAME : NOT_SHOWN;
}

st_renamed_level st_do_find_renamed(st_arena *arena, const st_find_renamed_call *call) {
    search self = {.call = call, .old = target_at(arena, call->path)};
    const char *path = self.old.path, *seen = call->was_there ? seen_at(arena, call, path) : NULL;
    self.seen = seen && strchr(seen, '|') ? seen : NULL;
    self.is_vacant = st_os_kind(path) == ST_PATH_MISSING;
    self.is_another = self.seen;
    evidence best = NOT_SHOWN;
    if (!self.is_vacant) {
        st_manifest manifest = st_try_read_manifest(arena, &st_disk, path);
        self.is_another = self.seen && !st_equal(self.seen, signature_of(arena, path, &manifest));
        self.has_newcomer = self.is_another && manifest.former_names.count;
        best = st_strings_have(&call->blend.stamps, st_level_stamp(arena, &st_disk, path))
                   ? BY_STAMP
               : st_stamp_if_written_by(arena, &call->blend, path) ? BY_WRITER
                                                                   : NOT_SHOWN;
    }
    st_renamed_level reply = {.is_ousted = self.has_newcomer && best != BY_STAMP};
    st_strings scenes = st_project_scenes(self.old.project, arena);
    ST_EACH (other, scenes) {
        st_renamed_level found = {.path = *other};
        if (best == BY_STAMP || !self.old.id[0] ||
            st_equal(st_path_name(*other), st_path_name(path)))
            continue;
        evidence shown = weigh(arena, &self, &found);
        if (shown > best) {
            best = shown;
            reply = found;
        }
    }
    return reply;
}
