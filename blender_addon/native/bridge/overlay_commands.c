// The live check and Playtest, with what the overlay draws of them.
#include "game/ground.h"
#include "native/bridge/commands.h"
#include "native/bridge/take_model.h"
#include "report/playtest.h"

static void add_line(st_arena *arena, st_points *lines, vec3s from, vec3s to) {
    ST_PUSH(arena, *lines, from);
    ST_PUSH(arena, *lines, to);
}

static vec3s on_circle(const st_shape *sphere, int axis, float angle) {
    vec3s point = sphere->centre;
    point.raw[(axis + 1) % 3] += sphere->extent.x * cosf(angle);
    point.raw[(axis + 2) % 3] += sphere->extent.x * sinf(angle);
    return point;
}

static void add_wireframe(st_arena *arena, st_points *lines, const st_shape *shape) {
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
    st_points joined = {0}, cut_off = {0}, outline = {0}, cracks = {0};
    uint32_t home = st_level_home_island(level);
    for (uint32_t side = 0; surface && side < 3 * surface->mesh.triangle_count; side++) {
        vec3s corner = st_corner(&surface->mesh, side / 3, side % 3);
        st_points *part = surface->island_of[side / 3] == home ? &joined : &cut_off;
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

// Each line is cut where it leaves the obstacle's reach.
static void sort_by_reach(st_arena *arena, const st_points *lines, vec3s origin, float reach,
                          st_points *sorted) {
    enum { PIECES = 32 };
    for (const vec3s *line = lines->items; line < lines->items + lines->count; line += 2) {
        for (int i = 0; i < PIECES; i++) {
            vec3s from = glms_vec3_lerp(line[0], line[1], (float)i / PIECES),
                  to = glms_vec3_lerp(line[0], line[1], (float)(i + 1) / PIECES);
            add_line(arena, &sorted[st_flat_distance(glms_vec3_center(from, to), origin) > reach],
                     from, to);
        }
    }
}

static void reply_colliders(st_reply *reply, const st_field *field) {
    st_arena *arena = reply->arena;
    st_points by_use[2] = {0}, lines = {0}; // those that act, and those that do not
    st_colliders colliders = st_level_colliders(arena, field->level);
    ST_EACH (collider, colliders) {
        if (!collider->is_obstacle)
            continue;
        st_obstacle obstacle = {collider->shape, collider->node->transform.position,
                                collider->node};
        st_obstacle_use use = st_obstacle_use_at(&obstacle, field->start.y);
        lines.count = 0;
        add_wireframe(arena, use.excess ? &lines : &by_use[!use.is_in_play], &collider->shape);
        if (lines.count)
            sort_by_reach(arena, &lines, obstacle.origin, use.reach, by_use);
    }
    st_reply_points(reply, reply->root, "colliders", by_use[0].items, by_use[0].count);
    st_reply_points(reply, reply->root, "idle_colliders", by_use[1].items, by_use[1].count);
}

static void reply_walkable(st_reply *reply, st_field *field) {
    st_arena *arena = reply->arena;
    const st_ground *ground =
        field->level->player ? st_survey_ground(arena, field, (st_obstacle_list){0}) : NULL;
    st_patches patches = ground ? st_ground_patches(arena, ground) : (st_patches){0};
    st_points triangles = {0};
    ST_EACH (patch, patches) {
        vec3s corners[] = {patch->min, st_vec3(patch->min.x, 0, patch->max.z),
                           patch->max, patch->min,
                           patch->max, st_vec3(patch->max.x, 0, patch->min.z)};
        for (size_t i = 0; i < ST_COUNT(corners); i++)
            ST_PUSH(arena, triangles, corners[i]);
    }
    st_reply_points(reply, reply->root, "walkable", triangles.items, triangles.count);
}

void st_serve_check(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    st_export export = st_take_dry_run(arena, arguments);
    const st_level *level = st_staged_level(&export);
    st_reply_problems(reply, &export);
    st_field *field = st_field_of(arena, level, ST_CHECK_EFFORT);
    reply_colliders(reply, field);
    reply_walkable(reply, field);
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

// In the order of the live check's spawns.
static void reply_arrivals(st_reply *reply, const st_level *level, const st_playtest *results) {
    double *by_node = ST_ARRAY(reply->arena, double, level->scene->nodes.count);
    ST_EACH (enemy, results->enemies)
        by_node[enemy->node - level->scene->nodes.items] = enemy->arrives;
    cJSON *arrivals = st_json_array(reply->root, "arrivals");
    st_spawns spawns = st_level_spawns(reply->arena, level);
    ST_EACH (spawn, spawns)
        st_json_number(arrivals, NULL, by_node[spawn->node - level->scene->nodes.items]);
}

static void reply_routes(st_reply *reply, const st_playtest *results) {
    st_arena *arena = reply->arena;
    st_points lines[ST_COUNT(st_enemy_kinds)] = {0}, stalls = {0};
    ST_EACH (enemy, results->enemies) {
        const st_journey *journey = st_journey_of(results->field, enemy->node);
        const st_footstep *steps = journey->trail.steps.items;
        for (size_t i = 1; i < journey->trail.steps.count; i++)
            add_line(arena, &lines[enemy->kind - st_enemy_kinds], steps[i - 1].position,
                     steps[i].position);
        if (journey->end == ST_STALLS)
            add_wireframe(
                arena, &stalls,
                &(st_shape){ST_SPHERE, journey->trail.latest, .extent = glms_vec3_fill(0.4F)});
    }
    cJSON *routes = st_json_object(reply->root, "routes");
    for (size_t i = 0; i < ST_COUNT(lines); i++)
        st_reply_points(reply, routes, st_enemy_kinds[i].name, lines[i].items, lines[i].count);
    st_reply_points(reply, reply->root, "stalls", stalls.items, stalls.count);
}

void st_serve_playtest(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    st_export export = st_take_dry_run(arena, arguments);
    st_playtest_options options = ST_PLAYTEST_DEFAULTS;
    const char *pilot = st_take_text(arguments);
    for (options.pilot = 0; !st_equal(st_pilot_names[options.pilot], pilot);)
        if (!st_pilot_names[++options.pilot])
            st_fail("there is no player \"%s\"", pilot);
    options.range = st_take_number(arguments);
    const st_level *level = st_staged_level(&export);
    const st_playtest *results = st_run_playtest(arena, level, options);
    st_strings summary = st_playtest_summary(arena, results);
    st_reply_strings(reply, reply->root, "summary", &summary);
    reply_arrivals(reply, level, results);
    reply_routes(reply, results);
}
