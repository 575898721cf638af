#include "native/play/brush.h"

#include "native/convert/axes.h"

enum { SIDES = 10, BALL_BANDS = 6, RING_SIDES = 24 };

static const float AMBIENT = 0.62F;

typedef struct {
    vec3s position;
    vec4s colour;
} corner;

static corner corner_at(const st_brush *brush, vec3s position, vec3s normal, vec4s colour) {
    vec3s paint = glms_vec3_lerp(glms_vec3(colour), glms_vec3(brush->tint), brush->tint.w);
    if (!glms_vec3_eq(brush->light, 0)) {
        vec3s facing = glms_vec3_normalize(glms_mat4_mulv3(brush->place, normal, 0));
        paint =
            glms_vec3_scale(paint, AMBIENT + (1 - AMBIENT) * glms_vec3_dot(facing, brush->light));
    }
    return (corner){st_to_blender(glms_mat4_mulv3(brush->place, position, 1)),
                    glms_vec4(paint, colour.w)};
}

// Between two rows of `count` corners each.
static void add_band(st_brush *brush, const corner *first, const corner *second, int count) {
    for (int i = 0; i + 1 < count; i++) {
        const corner quad[] = {first[i], second[i],     second[i + 1],
                               first[i], second[i + 1], first[i + 1]};
        for (size_t j = 0; j < ST_COUNT(quad); j++) {
            ST_PUSH(brush->arena, brush->corners, quad[j].position);
            ST_PUSH(brush->arena, brush->colours, quad[j].colour);
        }
    }
}

// A point of an outline, and its normal: each is away from the axis, then along it.
typedef struct {
    vec2s at, normal;
} station;

// Turns an outline about the y of `axes`.
static void add_lathed(st_brush *brush, vec3s origin, mat3s axes, const station *outline,
                       size_t count, vec4s colour) {
    corner rows[2][SIDES + 1];
    for (size_t i = 0; i < count; i++) {
        for (int side = 0; side <= SIDES; side++) {
            vec3s out = st_compass(side % SIDES, SIDES);
            vec3s at = st_moved(glms_vec3_scale(out, outline[i].at.x), GLMS_YUP, outline[i].at.y),
                  normal = st_moved(glms_vec3_scale(out, outline[i].normal.x), GLMS_YUP,
                                    outline[i].normal.y);
            rows[i % 2][side] = corner_at(brush, glms_vec3_add(origin, glms_mat3_mulv(axes, at)),
                                          glms_mat3_mulv(axes, normal), colour);
        }
        if (i)
            add_band(brush, rows[(i - 1) % 2], rows[i % 2], SIDES + 1);
    }
}

void st_brush_ball(st_brush *brush, vec3s centre, vec3s radii, vec4s colour) {
    station outline[BALL_BANDS + 1];
    for (int i = 0; i <= BALL_BANDS; i++) {
        vec3s way = st_compass(i, 2 * BALL_BANDS);
        outline[i] = (station){{{way.z, -way.x}}, {{way.z, -way.x}}};
    }
    add_lathed(brush, centre, st_turn_and_scale(glms_quat_identity(), radii), outline,
               ST_COUNT(outline), colour);
}

void st_brush_limb(st_brush *brush, vec3s from, float from_radius, vec3s to, float to_radius,
                   vec4s colour) {
    float length = glms_vec3_distance(from, to);
    vec2s slope = {{length, from_radius - to_radius}};
    const station outline[] = {{{{0, 0}}, {{0, -1}}},
                               {{{from_radius, 0}}, slope},
                               {{{to_radius, length}}, slope},
                               {{{0, length}}, {{0, 1}}}};
    add_lathed(brush, from, glms_quat_mat3(glms_quat_from_vecs(GLMS_YUP, st_direction(from, to))),
               outline, ST_COUNT(outline), colour);
}

void st_brush_ring(st_brush *brush, float inner, float outer, vec4s colour, float outer_opacity) {
    corner inside[RING_SIDES + 1], outside[RING_SIDES + 1];
    for (int i = 0; i <= RING_SIDES; i++) {
        vec3s way = st_compass(i % RING_SIDES, RING_SIDES), out = st_vec3(way.x, way.z, 0);
        inside[i] = corner_at(brush, glms_vec3_scale(out, inner), GLMS_ZUP, colour);
        outside[i] = corner_at(brush, glms_vec3_scale(out, outer), GLMS_ZUP,
                               glms_vec4(glms_vec3(colour), outer_opacity));
    }
    add_band(brush, inside, outside, RING_SIDES + 1);
}

void st_brush_bar(st_brush *brush, vec2s low, vec2s high, vec4s colour) {
    corner rows[2][2];
    for (int row = 0; row < 2; row++)
        for (int end = 0; end < 2; end++)
            rows[row][end] = corner_at(
                brush, st_vec3(end ? high.x : low.x, row ? high.y : low.y, 0), GLMS_ZUP, colour);
    add_band(brush, rows[0], rows[1], 2);
}

st_play_layer st_brush_layer(const st_brush *brush) {
    return (st_play_layer){brush->corners.items, brush->colours.items, brush->corners.count};
}
