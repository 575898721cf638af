#include "native/bridge/commands.h"
#include "native/bridge/take_model.h"
#include "native/navmesh/scenery.h"

void st_reply_baked(st_reply *reply, cJSON *parent, const st_plan_navmesh *baked) {
    st_reply_triangles(reply, parent, &baked->mesh);
    st_json_string(reply->arena, parent, "sources", baked->sources);
}

void st_serve_bake(st_fields *arguments, st_reply *reply) {
    st_export export = st_take_dry_run(reply->arena, arguments);
    const st_bake_recipe *recipe = st_take_recipe(reply->arena, st_take_list(arguments));
    export.report = (st_report){0};
    export.plan->notes.count = 0;
    st_plan_navmesh baked = st_bake_plan(export.plan, st_staged_level(&export), recipe);
    st_reply_problems(reply, &export);
    st_reply_baked(reply, reply->root, &baked);
}

void st_serve_floor_height(st_fields *arguments, st_reply *reply) {
    st_export export = st_take_dry_run(reply->arena, arguments);
    st_json_number(reply->root, "height",
                   st_gather_scenery(export.plan, st_staged_level(&export)->catalog).floor_height);
}
