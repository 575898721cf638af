// Gives every face of every node its own part of the level's lightmap.
#pragma once

#include "native/baking/atlas.h"
#include "native/baking/charts.h"
#include "native/plan/plan.h"

// A mesh file at one scale. The files are the staged ones, so the game's own pieces are no other.
typedef struct {
    const st_mesh *file;
    st_unpacked_mesh unpacked;
    st_charts charts;
} st_lit_shape;

typedef struct {
    st_planned_node *node;
    const st_lit_shape *shape;
    size_t first_chart;
} st_lit_node;

typedef struct {
    ST_LIST(st_lit_node) nodes;
    st_atlas atlas;
} st_light_layout;

// The plan's meshes have their files, which `staged` finds.
st_light_layout st_lay_out_light(const st_plan *plan, st_project *staged, float density);

// For each corner of the node's triangles.
vec2s *st_light_uvs(st_arena *arena, const st_light_layout *layout, const st_lit_node *node);

// All the nodes as one mesh, in Blender's axes, just clear of what they draw.
st_bake_layout st_light_receiver(st_arena *arena, const st_light_layout *layout);
