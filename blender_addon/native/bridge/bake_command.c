#include "native/bridge/commands.h"
#include "native/bridge/take_model.h"
#include "native/workspace/bake.h"

void st_serve_bake(st_fields *arguments, st_reply *reply) {
    st_export export = st_take_dry_run(reply->arena, arguments);
    st_bake_options options = {.agent_radius = glm_clamp(st_take_number(arguments), 0, 10)};
    options.agent_height = glm_clamp(st_take_number(arguments), 0, 10);
    options.cell_size = glm_clamp(st_take_number(arguments), 0, 2);
    export.report = (st_report){0};
    export.plan->notes.count = 0;
    st_triangles mesh = st_bake_navmesh(export.plan, st_staged_level(&export)->catalog, options);
    st_reply_problems(reply, &export);
    st_reply_triangles(reply, reply->root, &mesh);
}
