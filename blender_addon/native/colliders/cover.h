// Boxes that stop the player and spells where a mesh is drawn, in groups that the game can reach.
#pragma once

#include "geometry/shape.h"
#include "native/colliders/section.h"

typedef ST_LIST(st_shape) st_shapes;

// The heights of play, over some origin.
typedef struct {
    float floor;
    float player, spell; // their middles
    st_band body;        // what the player's box takes up
    st_band spells;
    st_band solid; // what is drawn here is to stop the player
} st_heights;

// The floor is at `level_floor` in the level, and at `floor` over the origin. What is no higher
// than `step` above it is walked on.
st_heights st_play_heights(float level_floor, float floor, float step);

// Whether the game tests all of these shapes that are in play, if their node is at `origin`.
bool st_is_within_reach(const st_shapes *shapes, vec3s origin, const st_heights *heights);

// Upright boxes for one node, and a place for it.
typedef struct {
    vec3s origin;
    st_shapes boxes;
} st_cover_part;

typedef ST_LIST(st_cover_part) st_cover;

enum { ST_MOST_COVER_PARTS = 5000 };

// `section` is cut to the solid band. Fails past that many parts.
st_cover st_cover_section(st_arena *arena, const st_section *section, const st_heights *heights);

// What the player and spells should meet of a section, to hold other shapes against.
typedef struct st_footprint st_footprint;

// NULL if it is too large for one node.
const st_footprint *st_footprint_of(st_arena *arena, const st_section *section,
                                    const st_heights *heights);

// Whether shapes stop the player and spells about as the section's own cover would.
bool st_shapes_fit(st_arena *scratch, const st_shapes *shapes, const st_footprint *footprint);
