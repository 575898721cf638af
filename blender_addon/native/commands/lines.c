#include "native/commands/lines.h"

#include "native/convert/axes.h"

void st_add_line(st_arena *arena, st_points *lines, vec3s from, vec3s to) {
    ST_PUSH(arena, *lines, from);
    ST_PUSH(arena, *lines, to);
}

static vec3s on_circle(const st_shape *sphere, int axis, float angle) {
    vec3s point = sphere->centre;
    point.raw[(axis + 1) % 3] += sphere->extent.x * cosf(angle);
    point.raw[(axis + 2) % 3] += sphere->extent.x * sinf(angle);
    return point;
}

void st_add_wireframe(st_arena *arena, st_points *lines, const st_shape *shape) {
    enum { STEPS = 24 };
    const float step = 2 * GLM_PIf / STEPS;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; shape->kind == ST_SPHERE && i < STEPS; i++)
            st_add_line(arena, lines, on_circle(shape, axis, (float)i * step),
                        on_circle(shape, axis, (float)(i + 1) * step));
        for (int corner = 0; shape->kind >= ST_AABB && corner < 8; corner++)
            if (!(corner & 1 << axis))
                st_add_line(arena, lines, st_shape_corner(shape, corner),
                            st_shape_corner(shape, corner | 1 << axis));
    }
}

void st_turn_to_blender(st_points *points) {
    ST_EACH (point, *points)
        *point = st_to_blender(*point);
}
