// The sidebar's commands: the live check with its overlay, Playtest, Fit Body and Bake Navmesh.
#include "native/bridge/commands.h"
#include "native/bridge/take_model.h"
#include "native/export/bodies.h"
#include "native/workspace/bake.h"
#include "report/playtest.h"
#include "write/commit.h"

typedef ST_LIST(vec3s) points;

static void add_line(st_arena *arena, points *lines, vec3s from, vec3s to) {
    ST_PUSH(arena, *lines, from);
    ST_PUSH(arena, *lines, to);
}

static vec3s on_circle(const st_shape *sphere, int axis, float angle) {
    vec3s point = sphere->centre;
    point.raw[(axis + 1) % 3] += sphere->extent.x * cosf(angle);
    point.raw[(axis + 2) % 3] += sphere->extent.x * sinf(angle);
    return point;
}

static void add_wireframe(st_arena *arena, points *lines, const st_shape *shape) {
    enum { STEPS = 24 };
    const float step = 2 * GLM_PIf / STEPS;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; shape->kind == ST_SPHERE && i < STEPS; i++)
            add_line(arena, lines, on_circle(shape, axis, (float)i * step),
                     on_circle(shape, axis, (float)(i + 1) * step));
        for (int corner = 0; shape->kind >= ST_AABB && corner < 8; corner++)
            if (!(corner & 1 << axis))
                add_line(arena, lines, st_shape_corner(shape, corner),
                         st_shape_corner(shape, corner | 1 << axis));
    }
}

static void reply_navmesh(st_reply *reply, const st_level *level) {
    st_arena *arena = reply->arena;
    const st_surface *surface = st_level_surface(level);
    points joined = {0}, cut_off = {0}, outline = {0}, cracks = {0};
    uint32_t home = st_level_home_island(level);
    for (uint32_t side = 0; surface && side < 3 * surface->mesh.triangle_count; side++) {
        vec3s corner = st_corner(&surface->mesh, side / 3, side % 3);
        points *part = surface->island_of[side / 3] == home ? &joined : &cut_off;
        ST_PUSH(arena, *part, corner);
        if (surface->ring[side] == side)
            add_line(arena, &outline, corner, st_corner(&surface->mesh, side / 3, (side + 1) % 3));
    }
    for (size_t i = 0; surface && i < level->navmesh->cracks.count; i++) {
        st_shape mark = {ST_SPHERE, level->navmesh->cracks.items[i].position,
                         .extent = glms_vec3_fill(0.3F)};
        add_wireframe(arena, &cracks, &mark);
    }
    st_reply_points(reply, reply->root, "joined", joined.items, joined.count);
    st_reply_points(reply, reply->root, "cut_off", cut_off.items, cut_off.count);
    st_reply_points(reply, reply->root, "outline", outline.items, outline.count);
    st_reply_points(reply, reply->root, "cracks", cracks.items, cracks.count);
}

void st_serve_check(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    st_export export = st_take_dry_run(arena, arguments);
    const st_level *level = st_staged_level(&export);
    st_reply_problems(reply, &export);
    points lines = {0};
    st_colliders colliders = st_level_colliders(arena, level);
    ST_EACH (collider, colliders)
        if (collider->is_obstacle)
            add_wireframe(arena, &lines, &collider->shape);
    st_reply_points(reply, reply->root, "colliders", lines.items, lines.count);
    reply_navmesh(reply, level);
    st_spawns spawns = st_level_spawns(arena, level);
    cJSON *list = st_json_array(reply->root, "spawns");
    ST_EACH (spawn, spawns) {
        cJSON *item = st_json_array(list, NULL);
        st_json_number(item, NULL, spawn->seconds);
        st_json_string(arena, item, NULL, spawn->node->subject->text);
        st_reply_point(item, NULL, spawn->node->transform.position);
    }
}

void st_serve_playtest(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    st_export export = st_take_dry_run(arena, arguments);
    st_playtest_options options = {.damage = st_take_number(arguments)};
    options.range = st_take_number(arguments);
    options.targets_relic = st_take_flag(arguments);
    const st_playtest *results = st_run_playtest(arena, st_staged_level(&export), options);
    st_strings summary = st_playtest_summary(arena, results);
    st_reply_strings(reply, reply->root, "summary", &summary);
    cJSON *arrivals = st_json_array(reply->root, "arrivals"),
          *routes = st_json_object(reply->root, "routes");
    points lines[ST_COUNT(st_enemy_kinds)] = {0};
    ST_EACH (enemy, results->enemies) {
        const st_route *route = &enemy->journey.route;
        st_json_number(arrivals, NULL, enemy->journey.arrives);
        for (size_t i = 1; i < route->points.count; i++)
            add_line(arena, &lines[enemy->kind - st_enemy_kinds], route->points.items[i - 1],
                     route->points.items[i]);
    }
    for (size_t i = 0; i < ST_COUNT(lines); i++)
        st_reply_points(reply, routes, st_enemy_kinds[i].name, lines[i].items, lines[i].count);
}

void st_serve_fit_body(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    const st_model *model = st_take_model(arena, arguments);
    st_export export = st_export_begin(arena, model, st_take_options(arena, arguments));
    const char *object = st_take_text(arguments),
               *type = st_copy(arena, st_name_parse(object).subject);
    const st_catalog *catalog = st_project_catalog(export.project, export.xml);
    if (!st_take_flag(arguments) && st_catalog_find(catalog, type))
        st_fail("\"%s\" is in the catalog already, and other levels may use it: give the object a "
                "new type, or tick Replace",
                type);
    st_bodies bodies = st_planned_bodies(export.plan, catalog, object);
    const st_body *fitted = NULL;
    ST_EACH (body, bodies)
        if (st_equal(body->name, type))
            fitted = body;
    if (!fitted)
        st_fail("\"%s\" has no faces to fit a body to, or is not exported", object);
    st_stage_bodies(export.staged, export.project, export.xml, bodies.items, bodies.count);
    if (export.plan->options->path)
        st_commit(arena, export.staged);
    st_json_string(arena, reply->root, "description", st_describe_body(arena, fitted));
}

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
