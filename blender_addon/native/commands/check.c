// The live check, with what the overlay draws of it.
#include "game/ground.h"
#include "native/commands/lines.h"
#include "native/export/feedback.h"

static void draw_navmesh(st_arena *arena, st_check_reply *reply, const st_level *level) {
    const st_surface *surface = st_level_surface(level);
    uint32_t home = st_level_home_island(level);
    for (uint32_t side = 0; surface && side < 3 * surface->mesh.triangle_count; side++) {
        vec3s corner = st_corner(&surface->mesh, side / 3, side % 3);
        st_points *part = surface->island_of[side / 3] == home ? &reply->joined : &reply->cut_off;
        ST_PUSH(arena, *part, corner);
        if (surface->ring[side] == side)
            st_add_line(arena, &reply->outline, corner,
                        st_corner(&surface->mesh, side / 3, (side + 1) % 3));
    }
    for (size_t i = 0; surface && i < level->navmesh->cracks.count; i++)
        st_add_mark(arena, &reply->cracks, level->navmesh->cracks.items[i].position, 0.3F);
}

static bool is_beyond(const vec3s *line, float along, vec3s origin, float reach) {
    return st_flat_distance(glms_vec3_lerp(line[0], line[1], along), origin) > reach;
}

// Each line is cut where it leaves the obstacle's reach.
static void sort_by_reach(st_arena *arena, const st_points *lines, vec3s origin, float reach,
                          st_points *sorted) {
    enum { PIECES = 32 };
    for (const vec3s *line = lines->items; line < lines->items + lines->count; line += 2) {
        vec3s from = line[0];
        bool was_beyond = is_beyond(line, 0.5F / PIECES, origin, reach);
        for (int i = 1; i < PIECES; i++) {
            if (is_beyond(line, ((float)i + 0.5F) / PIECES, origin, reach) == was_beyond)
                continue;
            vec3s cut = glms_vec3_lerp(line[0], line[1], (float)i / PIECES);
            st_add_line(arena, &sorted[was_beyond], from, cut);
            from = cut;
            was_beyond = !was_beyond;
        }
        st_add_line(arena, &sorted[was_beyond], from, line[1]);
    }
}

static void draw_colliders(st_arena *arena, st_check_reply *reply, const st_field *field) {
    st_points by_use[2] = {0}, lines = {0}; // those that act, and those that do not
    st_colliders colliders = st_level_colliders(arena, field->level);
    ST_EACH (collider, colliders) {
        if (!collider->is_obstacle)
            continue;
        st_obstacle obstacle = {collider->shape, collider->node->transform.position,
                                collider->node};
        st_obstacle_use use = st_obstacle_use_at(&obstacle, field->start.y);
        lines.count = 0;
        st_add_wireframe(arena, use.excess ? &lines : &by_use[!use.is_in_play], &collider->shape);
        if (lines.count)
            sort_by_reach(arena, &lines, obstacle.origin, use.reach, by_use);
    }
    reply->colliders = by_use[0];
    reply->idle_colliders = by_use[1];
}

static void draw_walkable(st_arena *arena, st_check_reply *reply, st_field *field) {
    const st_ground *ground =
        field->level->player ? st_survey_ground(arena, field, (st_obstacle_list){0}) : NULL;
    st_patches patches = ground ? st_ground_patches(arena, ground) : (st_patches){0};
    ST_EACH (patch, patches) {
        vec3s corners[] = {patch->min, st_vec3(patch->min.x, 0, patch->max.z),
                           patch->max, patch->min,
                           patch->max, st_vec3(patch->max.x, 0, patch->min.z)};
        for (size_t i = 0; i < ST_COUNT(corners); i++)
            ST_PUSH(arena, reply->walkable, corners[i]);
    }
}

st_check_reply st_do_check(st_arena *arena, const st_check_call *call) {
    st_export export = st_dry_run(arena, &call->snapshot, &call->options);
    const st_level *level = st_staged_level(&export);
    st_check_reply reply = {.found = st_feedback_of(&export)};
    st_field *field = st_field_of(arena, level, ST_CHECK_EFFORT);
    draw_colliders(arena, &reply, field);
    draw_walkable(arena, &reply, field);
    draw_navmesh(arena, &reply, level);
    st_points *drawn[] = {&reply.colliders, &reply.idle_colliders, &reply.walkable, &reply.joined,
                          &reply.cut_off,   &reply.outline,        &reply.cracks};
    for (size_t i = 0; i < ST_COUNT(drawn); i++)
        st_turn_to_blender(drawn[i]);
    st_spawns spawns = st_level_spawns(arena, level);
    ST_EACH (spawn, spawns)
        ST_PUSH(arena, reply.spawns,
                (st_spawn_label){spawn->seconds, spawn->node->subject->text,
                                 st_to_blender(spawn->node->transform.position)});
    return reply;
}
