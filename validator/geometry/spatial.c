// A bounding volume hierarchy (BVH), built from the top down and kept in depth-first order.
#include "geometry/spatial.h"

enum { LEAF_SIZE = 4, DEEPEST_BY_POSITION = 40 };

// A branch's first child follows it; `second` is 0 in a leaf.
typedef struct {
    st_bounds bounds;
    uint32_t start, count, second;
} branch;

struct st_spatial {
    const st_bounds *boxes;
    uint32_t *items;
    ST_LIST(branch) branches;
};

// Moves the items on the low side of the widest spread's middle to the front, and counts them.
static uint32_t partition(const st_spatial *index, uint32_t *items, uint32_t count) {
    st_bounds centres = st_no_bounds();
    for (uint32_t i = 0; i < count; i++)
        centres = st_bounds_add(centres, st_bounds_centre(index->boxes[items[i]]));
    vec3s spread = st_bounds_size(centres);
    int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    float middle = st_bounds_centre(centres).raw[axis];
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t item = items[i];
        if (st_bounds_centre(index->boxes[item]).raw[axis] < middle) {
            items[i] = items[low];
            items[low++] = item;
        }
    }
    return low;
}

static uint32_t grow(st_arena *arena, st_spatial *index, uint32_t start, uint32_t count,
                     int depth) {
    uint32_t at = (uint32_t)index->branches.count;
    branch made = {.bounds = st_no_bounds(), .start = start, .count = count};
    ST_PUSH(arena, index->branches, made);
    if (count > LEAF_SIZE) {
        uint32_t low =
            depth < DEEPEST_BY_POSITION ? partition(index, index->items + start, count) : 0;
        if (low == 0 || low == count)
            low = count / 2;
        grow(arena, index, start, low, depth + 1);
        made.second = grow(arena, index, start + low, count - low, depth + 1);
        made.bounds = st_bounds_join(index->branches.items[at + 1].bounds,
                                     index->branches.items[made.second].bounds);
    } else {
        for (uint32_t i = start; i < start + count; i++)
            made.bounds = st_bounds_join(made.bounds, index->boxes[index->items[i]]);
    }
    index->branches.items[at] = made;
    return at;
}

const st_spatial *st_spatial_build(st_arena *arena, const st_bounds *boxes, size_t count) {
    st_spatial *index = ST_NEW(arena, st_spatial);
    index->boxes = boxes;
    index->items = ST_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        index->items[i] = i;
    grow(arena, index, 0, (uint32_t)count, 0);
    return index;
}

uint32_t st_spatial_find(const st_spatial *index, st_bounds area,
                         bool (*accept)(void *context, uint32_t item), void *context) {
    uint32_t pending[DEEPEST_BY_POSITION + 34] = {0};
    for (size_t count = 1; count > 0;) {
        uint32_t at = pending[--count];
        const branch *here = &index->branches.items[at];
        if (!st_bounds_meet(here->bounds, area))
            continue;
        if (here->second) {
            pending[count++] = here->second;
            pending[count++] = at + 1;
            continue;
        }
        for (uint32_t i = here->start; i < here->start + here->count; i++)
            if (st_bounds_meet(index->boxes[index->items[i]], area) &&
                accept(context, index->items[i]))
                return index->items[i];
    }
    return ST_NONE;
}

typedef struct {
    const st_spatial *index;
    const vec3s *points;
    vec3s point;
    uint32_t nearest;
    float distance2;
} search;

static float distance2_to(const search *best, uint32_t at) {
    st_bounds bounds = best->index->branches.items[at].bounds;
    vec3s inside = glms_vec3_maxv(bounds.min, glms_vec3_minv(best->point, bounds.max));
    return glms_vec3_distance2(inside, best->point);
}

static void descend(search *best, uint32_t at) {
    const branch *here = &best->index->branches.items[at];
    if (best->nearest != ST_NONE && distance2_to(best, at) >= best->distance2)
        return;
    if (here->second) {
        bool first_is_nearer = distance2_to(best, at + 1) <= distance2_to(best, here->second);
        descend(best, first_is_nearer ? at + 1 : here->second);
        descend(best, first_is_nearer ? here->second : at + 1);
        return;
    }
    for (uint32_t i = here->start; i < here->start + here->count; i++) {
        uint32_t item = best->index->items[i];
        float distance2 = glms_vec3_distance2(best->points[item], best->point);
        if (best->nearest == ST_NONE || distance2 < best->distance2) {
            best->nearest = item;
            best->distance2 = distance2;
        }
    }
}

uint32_t st_spatial_nearest(const st_spatial *index, const vec3s *points, vec3s point) {
    search best = {.index = index, .points = points, .point = point, .nearest = ST_NONE};
    descend(&best, 0);
    return best.nearest;
}
