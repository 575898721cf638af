// What the parts of a map share. Lengths are in pixels, with y down.
#pragma once

#include "report/map.h"

enum { ST_MAP_WIDTH = 1000, ST_MAP_MARGIN = 28, ST_PLAN_WIDTH = 700, ST_REPLAY_SECONDS = 30 };

typedef struct {
    st_text *out;
    const st_map_subject *subject;
    float y;         // where the next part starts
    double duration; // of the timeline, in seconds
} st_map_canvas;

// Each draws at the canvas's y, and moves it on.
void st_draw_plan(st_map_canvas *canvas);
void st_draw_timeline(st_map_canvas *canvas);

// `text` is escaped.
void st_draw_text(st_map_canvas *canvas, const char *class, float x, float y, const char *text);
// Closes an open element, with a title that shows under the pointer.
void st_close_titled(st_map_canvas *canvas, const char *element, const char *title);
// A finding's number in a disc.
void st_draw_pin(st_map_canvas *canvas, float x, float y, const st_finding *finding, size_t number);

// A cross, drawn from its middle.
#define ST_STALL_MARK "m-6-6l12 12m0-12l-12 12"

// The nearest 1, 2 or 5 times a power of ten.
double st_round_step(double near);

enum { ST_MOST_MAPPED_FINDINGS = 12 };

// What the layers of the ground plan share.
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
