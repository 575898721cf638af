#include "native/assets/canvas.h"

static size_t sample_at(const st_canvas *canvas, int x, int y) {
    return (size_t)y * (size_t)canvas->size + (size_t)x;
}

st_canvas st_canvas_new(st_arena *arena, int size, vec3s bottom, vec3s top) {
    size_t count = (size_t)size * (size_t)size;
    st_canvas canvas = {size, ST_ARRAY(arena, vec3s, count), ST_ARRAY(arena, float, count)};
    for (int y = 0; y < size; y++) {
        vec3s colour = glms_vec3_lerp(bottom, top, (float)y / (float)size);
        for (int x = 0; x < size; x++) {
            canvas.colours[sample_at(&canvas, x, y)] = colour;
            canvas.depths[sample_at(&canvas, x, y)] = -FLT_MAX;
        }
    }
    return canvas;
}

// The first row or column at or past `place`, or the canvas's edge.
static int line_from(const st_canvas *canvas, float place) {
    if (!(place > 0))
        return 0;
    return place < (float)canvas->size ? (int)place + ((float)(int)place < place) : canvas->size;
}

// Twice the area of the triangle: positive if it runs anticlockwise.
static float turn(vec3s from, vec3s to, float x, float y) {
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
}

mat4s st_canvas_view(const st_canvas *canvas, mat4s turn, st_bounds seen, float fill) {
    float samples = (float)canvas->size;
    vec3s size = st_bounds_size(seen);
    mat4s view = glms_translate_make(st_vec3(samples / 2, samples / 2, 0));
    view = glms_scale_uni(view, fill * samples / glm_max(size.x, size.y));
    return glms_mat4_mul(glms_translate(view, glms_vec3_negate(st_bounds_centre(seen))), turn);
}

void st_canvas_shaded(st_canvas *canvas, const vec3s corners[3], st_shader *shade,
                      const void *context) {
    vec3s a = corners[0], b = corners[1], c = corners[2];
    float area = turn(a, b, c.x, c.y);
    if (!(area > 0))
        return;
    st_bounds box = st_bounds_of(corners, 3);
    int left = line_from(canvas, box.min.x), right = line_from(canvas, box.max.x),
        top = line_from(canvas, box.max.y);
    for (int y = line_from(canvas, box.min.y); y < top; y++) {
        for (int x = left; x < right; x++) {
            float of_a = turn(b, c, (float)x, (float)y), of_b = turn(c, a, (float)x, (float)y),
                  of_c = turn(a, b, (float)x, (float)y);
            if (of_a < 0 || of_b < 0 || of_c < 0)
                continue;
            size_t at = sample_at(canvas, x, y);
            float depth = (of_a * a.z + of_b * b.z + of_c * c.z) / area;
            vec3s colour;
            if (depth > canvas->depths[at] &&
                shade(context, glms_vec3_divs(st_vec3(of_a, of_b, of_c), area), &colour)) {
                canvas->depths[at] = depth;
                canvas->colours[at] = colour;
            }
        }
    }
}

static bool plain(const void *context, vec3s weights, vec3s *colour) {
    *colour = *(const vec3s *)context;
    return true;
}

void st_canvas_triangle(st_canvas *canvas, const vec3s corners[3], vec3s colour) {
    st_canvas_shaded(canvas, corners, plain, &colour);
}

void st_canvas_outline(st_canvas *canvas, float step) {
    static const float SHADE = 0.5F;
    size_t row = (size_t)canvas->size;
    const float *depths = canvas->depths;
    for (int y = 1; y < canvas->size - 1; y++) {
        for (int x = 1; x < canvas->size - 1; x++) {
            size_t at = sample_at(canvas, x, y);
            float nearest = glm_max(glm_max(depths[at - 1], depths[at + 1]),
                                    glm_max(depths[at - row], depths[at + row]));
            if (nearest > depths[at] + step)
                canvas->colours[at] = glms_vec3_scale(canvas->colours[at], SHADE);
        }
    }
}

void st_canvas_dot(st_canvas *canvas, vec3s centre, float radius, vec3s colour) {
    static const float RIM = 0.3F, RIM_SHADE = 0.25F;
    int left = line_from(canvas, centre.x - radius), right = line_from(canvas, centre.x + radius),
        top = line_from(canvas, centre.y + radius);
    for (int y = line_from(canvas, centre.y - radius); y < top; y++) {
        for (int x = left; x < right; x++) {
            float part = glms_vec3_distance(st_vec3((float)x, (float)y, centre.z), centre) / radius;
            if (part <= 1)
                canvas->colours[sample_at(canvas, x, y)] =
                    glms_vec3_scale(colour, part > 1 - RIM ? RIM_SHADE : 1);
        }
    }
}

static vec4s sample(const st_canvas *canvas, size_t at, bool has_background) {
    return has_background || canvas->depths[at] > -FLT_MAX ? glms_vec4(canvas->colours[at], 1)
                                                           : glms_vec4_zero();
}

st_blender_image st_canvas_image(st_arena *arena, const st_canvas *canvas, bool has_background) {
    size_t row = (size_t)canvas->size, size = row / 2;
    vec4s *pixels = ST_ARRAY(arena, vec4s, size * size);
    for (size_t y = 0; y < size; y++) {
        for (size_t x = 0; x < size; x++) {
            vec4s pairs[2];
            for (size_t i = 0, at = 2 * (y * row + x); i < 2; i++, at += row)
                pairs[i] = glms_vec4_add(sample(canvas, at, has_background),
                                         sample(canvas, at + 1, has_background));
            pixels[y * size + x] = glms_vec4_divs(glms_vec4_add(pairs[0], pairs[1]), 4);
        }
    }
    return (st_blender_image){
        .pixels = pixels, .width = size, .height = size, .pixel_count = size * size};
}
