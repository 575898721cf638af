// Simple solids as coloured triangles, ready lit, so that any Blender draws them alike.
#pragma once

#include "native/records/records.h"

// Start with `{.arena = arena}`, and set the rest before each thing that is drawn.
typedef struct {
    st_arena *arena;
    st_points corners; // in Blender's axes
    ST_LIST(vec4s) colours;
    mat4s place; // from its own space to the game's
    vec3s light; // towards it; zero for what glows
    vec4s tint;  // mixed into each colour by its fourth part
} st_brush;

void st_brush_ball(st_brush *brush, vec3s centre, vec3s radii, vec4s colour);

// A cone or a rod, with closed ends.
void st_brush_limb(st_brush *brush, vec3s from, float from_radius, vec3s to, float to_radius,
                   vec4s colour);

// Flat, around the brush's z. The opacity runs from the colour's, inside, to `outer_opacity`.
void st_brush_ring(st_brush *brush, float inner, float outer, vec4s colour, float outer_opacity);

// Flat, in the brush's x and y.
void st_brush_bar(st_brush *brush, vec2s low, vec2s high, vec4s colour);

st_play_layer st_brush_layer(const st_brush *brush);
