#include "native/export/verdicts.h"
#include "native/ledger/ownership.h"

st_export_reply st_do_export(st_arena *arena, const st_export_call *call) {
    st_export export = st_run_export(arena, &call->model, &call->options);
    st_baked_reply *navmesh = NULL;
    if (export.rebaked.mesh.triangle_count) {
        navmesh = ST_NEW(arena, st_baked_reply);
        *navmesh = st_baked_reply_of(arena, &export.rebaked);
    }
    return (st_export_reply){.found = st_verdicts_of(&export),
                             .nodes = (uint32_t) export.plan->nodes.count,
                             .is_written = export.is_written,
                             .objection = export.objection,
                             .stamp = export.stamp,
                             .unchanged =
                                 (uint32_t)(export.staged->held.count - export.written.count),
                             .written = export.written,
                             .removed = export.removed,
                             .reused = export.reused,
                             .navmesh = navmesh};
}

st_maybe_string st_do_own_stamp(st_arena *arena, const st_own_stamp_call *call) {
    return st_stamp_if_written_by(arena, &call->blend, st_scene_path(arena, call->path));
}
