// Bake Navmesh, and Move Level to the Ground.
#include "native/export/feedback.h"
#include "native/navmesh/scenery.h"

st_navmesh_reply st_do_make_navmesh(st_arena *arena, const st_make_navmesh_call *call) {
    st_export export = st_dry_run(arena, &call->snapshot, &call->options);
    export.plan->notes.count = 0;
    st_plan_navmesh made = st_make_navmesh(export.plan, st_staged_level(&export), &call->recipe);
    st_navmesh_reply reply = *st_navmesh_reply_of(arena, &made);
    ST_EACH (note, export.plan->notes)
        ST_PUSH(arena, reply.notes, *note);
    return reply;
}

float st_do_floor_height(st_arena *arena, const st_floor_height_call *call) {
    st_export export = st_dry_run(arena, &call->snapshot, &call->options);
    return st_gather_scenery(export.plan, st_staged_level(&export)->catalog).floor_height;
}
