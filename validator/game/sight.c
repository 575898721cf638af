// The game walks from triangle to triangle along the line. It takes a triangle's inside to be on
// one hand of its sides, so it sees nothing across triangles that face down.
#include "game/sight.h"

typedef struct {
    float x, z;               // of its start
    float run_x, run_z;       // to its end
    float inward_x, inward_z; // if the triangle faces up
    uint32_t beyond;
} side;

struct st_sight {
    const side *sides;
    const vec3s *centres;
    size_t count;
};

const st_sight *st_sight_new(st_arena *arena, const st_surface *surface, const uint32_t *beyond) {
    const st_triangles *mesh = &surface->mesh;
    side *sides = ST_ARRAY(arena, side, 3 * mesh->triangle_count);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        vec3s start = mesh->vertices[mesh->indices[i]],
              run = st_flat(glms_vec3_sub(mesh->vertices[mesh->indices[st_next_side(i)]], start)),
              along = glms_vec3_normalize(run);
        sides[i] = (side){.x = start.x,
                          .z = start.z,
                          .run_x = run.x,
                          .run_z = run.z,
                          .inward_x = along.z,
                          .inward_z = -along.x,
                          .beyond = beyond[i]};
    }
    return ST_MAKE(arena, st_sight, .sides = sides, .centres = surface->centres,
                   .count = mesh->triangle_count);
}

static float depth_inside(const side *edge, vec3s point) {
    return (point.x - edge->x) * edge->inward_x + (point.z - edge->z) * edge->inward_z;
}

// The game measures the line's z from the side's x. So it judges a line that is shifted along z by
// the side's z less its x, and is right only near the diagonal x = z.
static bool seems_to_cross(const side *edge, vec3s from, vec3s to) {
    float run_x = to.x - from.x, run_z = to.z - from.z;
    float slant = run_x * edge->run_z - run_z * edge->run_x;
    if (slant == 0)
        return false;
    float part = ((from.z - edge->x) * run_x - (from.x - edge->x) * run_z) / slant;
    return part >= 0 && part <= 1;
}

st_sight_result st_sight_test(const st_sight *sight, uint32_t from, uint32_t to, size_t *steps,
                              uint32_t *stop) {
    vec3s eye = sight->centres[from], goal = sight->centres[to];
    uint32_t here = from;
    for (size_t walked = 0; walked <= sight->count; walked++) {
        const side *edges = &sight->sides[3 * (size_t)here], *exit = NULL;
        bool holds_goal = true;
        for (const side *edge = edges; edge < edges + 3 && !exit; edge++) {
            if (depth_inside(edge, goal) > 0)
                continue;
            holds_goal = false;
            if (depth_inside(edge, eye) >= 0 && seems_to_cross(edge, eye, goal))
                exit = edge;
        }
        ++*steps;
        *stop = here;
        if (!exit || exit->beyond == ST_NONE)
            return holds_goal ? ST_IN_SIGHT : ST_OUT_OF_SIGHT;
        here = exit->beyond;
    }
    return ST_ENDLESS_SIGHT;
}
