// Undo File Change.
#include "files/lock.h"
#include "files/undo.h"
#include "level/layout.h"
#include "native/convert/scene_path.h"
#include "native/records/records.h"

static const char *root_of(st_arena *arena, const char *path) {
    return st_layout_around(arena, &st_disk, st_scene_path(arena, path), NULL).media;
}

st_last_change st_do_last_change(st_arena *arena, const st_last_change_call *call) {
    st_trashed_change change = st_find_change(arena, root_of(arena, call->path), 0);
    st_last_change reply = {.title = change.title ? change.title : "",
                            .number = (uint32_t)change.number,
                            .time = (uint32_t)change.time};
    ST_EACH (file, change.files)
        ST_PUSH(arena, reply.files, file->path);
    return reply;
}

st_string st_do_undo_change(st_arena *arena, const st_undo_change_call *call) {
    const char *root = root_of(arena, call->path);
    st_lock_media(arena, root);
    st_trashed_change change = st_find_change(arena, root, call->number);
    if (!change.title)
        st_fail("there is nothing to undo in %s", root);
    st_transaction plan = st_plan_undo(arena, root, &change, false);
    st_commit_undo(&plan, &change);
    return change.title;
}
