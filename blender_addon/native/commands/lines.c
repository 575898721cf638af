#include "native/commands/lines.h"

#include "native/convert/axes.h"

void st_add_line(st_arena *arena, st_points *lines, vec3s from, vec3s to) {
    ST_PUSH(arena, *lines, from);
    ST_PUSH(arena, *lines, to);
}

static vec3s on_circle(vec3s centre, float radius, int axis, float angle) {
    centre.raw[(axis + 1) % 3] += radius * cosf(angle);
    centre.raw[(axis + 2) % 3] += radius * sinf(angle);
    return centre;
}

void st_add_mark(st_arena *arena, st_points *lines, vec3s centre, float radius) {
    enum { STEPS = 24 };
    const float step = 2 * GLM_PIf / STEPS;
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < STEPS; i++)
            st_add_line(arena, lines, on_circle(centre, radius, axis, (float)i * step),
                        on_circle(centre, radius, axis, (float)(i + 1) * step));
}

void st_add_wireframe(st_arena *arena, st_points *lines, const st_shape *shape) {
    if (shape->kind == ST_SPHERE)
        st_add_mark(arena, lines, shape->centre, shape->extent.x);
    for (int axis = 0; shape->kind >= ST_AABB && axis < 3; axis++)
        for (int corner = 0; corner < 8; corner++)
            if (!(corner & 1 << axis))
                st_add_line(arena, lines, st_shape_corner(shape, corner),
                            st_shape_corner(shape, corner | 1 << axis));
}

void st_turn_to_blender(st_points *points) {
    ST_EACH (point, *points)
        *point = st_to_blender(*point);
}
