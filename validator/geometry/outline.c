#include "geometry/outline.h"

static int compare_points(const void *first, const void *second) {
    const vec3s *a = first, *b = second;
    return a->x != b->x ? ST_ORDER(a->x, b->x) : ST_ORDER(a->z, b->z);
}

// Andrew's monotone chain.
size_t st_convex_hull(vec3s *points, size_t count, vec3s *hull) {
    size_t size = 0;
    st_sort(points, count, sizeof *points, compare_points);
    for (size_t step = 0, floor = 2; step + 1 < 2 * count; step++) {
        vec3s point = points[step < count ? step : 2 * count - 2 - step];
        if (step == count)
            floor = size + 1;
        while (size >= floor && st_flat_area(hull[size - 2], hull[size - 1], point) <= 0)
            size--;
        hull[size++] = point;
    }
    return size - 1;
}

static st_outline slice_sphere(const st_shape *sphere, float low, float high) {
    enum { SIDES = 16 };
    float off_centre = glm_clamp(sphere->centre.y, low, high) - sphere->centre.y;
    float radius2 = sphere->extent.x * sphere->extent.x - off_centre * off_centre;
    st_outline outline = {.count = radius2 < 0 ? 0 : SIDES};
    for (int i = 0; i < (int)outline.count; i++)
        outline.corners[i] = st_moved(sphere->centre, st_compass(i, SIDES), sqrtf(radius2));
    return outline;
}

// The slice's corners are the box's own between the heights, and where its edges cross them.
st_outline st_shape_slice(const st_shape *shape, float low, float high) {
    if (shape->kind == ST_SPHERE)
        return slice_sphere(shape, low, high);
    vec3s corners[8], points[ST_MOST_OUTLINE_CORNERS], hull[2 * ST_MOST_OUTLINE_CORNERS];
    size_t count = 0;
    for (int i = 0; i < 8; i++) {
        corners[i] = st_shape_corner(shape, i);
        if (corners[i].y >= low && corners[i].y <= high)
            points[count++] = corners[i];
    }
    for (int edge = 0; edge < 8 * 3; edge++) {
        int first = edge / 3, second = first | 1 << edge % 3;
        vec3s from = corners[first], to = corners[second];
        for (int i = 0; i < 2; i++) {
            float height = i ? high : low;
            if ((from.y < height) != (to.y < height))
                points[count++] = glms_vec3_lerp(from, to, (height - from.y) / (to.y - from.y));
        }
    }
    st_outline outline = {.count = count > 1 ? st_convex_hull(points, count, hull) : 0};
    for (size_t i = 0; i < outline.count; i++)
        outline.corners[i] = hull[i];
    return outline;
}

static bool has_separating_side(const st_outline *own, const st_outline *other) {
    for (size_t side = 0; side < own->count; side++) {
        vec3s from = own->corners[side], to = own->corners[(side + 1) % own->count];
        double least[2] = {INFINITY, INFINITY}, most[2] = {-INFINITY, -INFINITY};
        for (size_t i = 0; i < own->count + other->count; i++) {
            bool is_other = i >= own->count;
            double across =
                st_flat_area(from, to, is_other ? other->corners[i - own->count] : own->corners[i]);
            least[is_other] = across < least[is_other] ? across : least[is_other];
            most[is_other] = across > most[is_other] ? across : most[is_other];
        }
        if (least[0] > most[1] || least[1] > most[0])
            return true;
    }
    return false;
}

// The separating axis test.
bool st_outlines_overlap(const st_outline *a, const st_outline *b) {
    return a->count && b->count && !has_separating_side(a, b) && !has_separating_side(b, a);
}
