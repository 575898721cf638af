// What the layers of a map's ground plan share.
#pragma once

#include "report/map_canvas.h"

typedef struct {
    st_map_canvas *canvas;
    st_text *out;
    const st_level *level;
    const st_playtest *playtest;
    st_field *field;
    vec3s origin;             // the world point at pixel (0, 0)
    float scale;              // pixels in a metre
    ST_LIST(st_bounds) taken; // by labels, in pixels
} st_map_plan;

vec3s st_map_point(const st_map_plan *self, vec3s point);

// The data of a path through points of the world.
void st_add_path(const st_map_plan *self, const vec3s *points, size_t count, const char *ending);

// In pixels. The caller closes the element.
void st_open_circle(const st_map_plan *self, const char *class, vec3s at, float radius);

void st_draw_walkable(const st_map_plan *self);
// These two need a playtest.
void st_draw_routes(const st_map_plan *self);
void st_draw_replay(const st_map_plan *self);
