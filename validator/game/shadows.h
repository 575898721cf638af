// How much of Ogre 1.7's shadow buffer a mesh takes. Ogre writes past the buffer's end unchecked.
//
// A shadow volume has sides along the edges between lit and unlit triangles, and caps if the camera
// may be inside it. The camera decides only the caps, so they are always counted. A level's lights
// and scenery never move, so the rest is known before it is played.
#pragma once

#include "ogre/edge_list.h"

enum {
    ST_SHADOW_BUFFER_INDEXES = 51200,
    ST_MOST_SHADOW_VERTICES = 1 << 15, // each has a far twin, and indexes are of 16 bits
};

typedef struct {
    st_transform node;
    bool is_sun;
} st_shadow_light;

// Whether the volume fits the buffer, and its indexes 16 bits, wherever a light may be.
bool st_shadow_always_fits(st_edge_list_size size);

// The same for any mesh of so many triangles, however they are joined.
bool st_any_shadow_fits(size_t triangle_count);

// The most indexes that any camera needs, for a mesh on this node and this light.
size_t st_shadow_indexes(st_arena *scratch, const st_edge_list *list, const st_transform *node,
                         const st_shadow_light *light);
