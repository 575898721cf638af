// Makes a navmesh's triangles even, by isotropic remeshing (Botsch and Kobbelt): long sides are
// split, short ones collapsed, diagonals flipped and vertices relaxed, over and over.
#pragma once

#include "native/navmesh/area.h"

typedef struct {
    const st_area *area; // which the outline must stay close to
    float side;          // the length to aim for
    st_points finer;     // spots that need shorter sides
    st_points markers;   // which must stay on the mesh
} st_remeshing;

// Takes welded triangles that face up, at y = 0, and returns the like.
st_triangles st_remesh(st_arena *arena, st_triangles rough, const st_remeshing *how);
