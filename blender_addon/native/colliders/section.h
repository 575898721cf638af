// What a mesh fills of the ground plan between two heights: its faces there, and its inside.
#pragma once

#include "base/fail.h"
#include "native/colliders/raster.h"

typedef struct {
    float low, high;
} st_band;

// What counts as a mesh's inside.
typedef enum {
    ST_FILL_NOTHING,
    ST_FILL_CLOSED,  // what its closed parts hold
    ST_FILL_OUTWARD, // the same, but one that faces inward is a room
    ST_FILL_BLOCKS,  // it has no faces where it meets its neighbours
} st_filling;

// A triangle that matters to a section.
typedef struct {
    vec3s corners[3]; // x and z are in cells
    st_window window;
    vec2s inward;    // a hair's breadth along x and z, to keep a face in the cell behind it
    uint8_t closure; // of the part that it belongs to
} st_facet;

typedef ST_LIST(const st_facet *) st_facets;

// Its grid is turned to run along the mesh's walls, and starts at their least x and z.
typedef struct {
    const char *name; // of the object
    st_facets facets; // none if nothing lies in the band
    st_filling filling;
    mat3s turn;   // from the grid's axes to the mesh's
    vec3s corner; // the grid's start along its own axes, in metres
    vec3s size;   // in metres
    float radius; // about the middle, in metres
    float top;    // of the whole mesh
} st_section;

// In metres.
enum { ST_WIDEST_SECTION = 2000 };

// Fails past that width.
st_section st_cut_section(st_arena *arena, const char *name, st_triangles mesh, st_band band,
                          st_filling filling);

// Fails, since the object is too large. The words end the sentence "The limit is ...".
_Noreturn void st_refuse_section(const st_section *section, int limit, const char *words);

st_window st_section_window(const st_section *section);

// Between a point of the mesh's space and the same in cells.
vec3s st_to_grid(const st_section *section, vec3s point);
vec3s st_from_grid(const st_section *section, vec3s point);

// Those that reach into a window.
st_facets st_facets_in(st_arena *arena, const st_facets *facets, st_window window);

// `band` lies within the section's own, and `facets` has all that reach into the window.
st_raster st_draw_section(st_arena *arena, const st_section *section, const st_facets *facets,
                          st_band band, st_window window);
