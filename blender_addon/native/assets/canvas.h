// A small square picture that triangles and dots are drawn on, with a depth buffer.
#pragma once

#include "native/records/records.h"

// Points are in samples: x to the right, y up, and z towards the viewer.
typedef struct {
    int size;
    vec3s *colours;
    float *depths;
} st_canvas;

// The background shades from `bottom` to `top`.
st_canvas st_canvas_new(st_arena *arena, int size, vec3s bottom, vec3s top);

// From the world to the canvas. What has the bounds `seen` after the turn takes up the part `fill`.
mat4s st_canvas_view(const st_canvas *canvas, mat4s turn, st_bounds seen, float fill);

// Corners run anticlockwise; a triangle that faces away is left out.
void st_canvas_triangle(st_canvas *canvas, const vec3s corners[3], vec3s colour);

// Gives the colour where the corners have these weights, or returns false for a hole.
typedef bool st_shader(const void *context, vec3s weights, vec3s *colour);
void st_canvas_shaded(st_canvas *canvas, const vec3s corners[3], st_shader *shade,
                      const void *context);

// Darkens what lies just behind an edge that is over `step` nearer, so that shapes stand apart.
void st_canvas_outline(st_canvas *canvas, float step);

// Over everything, with a dark rim.
void st_canvas_dot(st_canvas *canvas, vec3s centre, float radius, vec3s colour);

// At half the size, which smooths the edges. Without a background it is clear where no triangle is,
// and the colours are multiplied by the alpha.
st_blender_image st_canvas_image(st_arena *arena, const st_canvas *canvas, bool has_background);
