// Ogre's texture units and passes as a graph of Blender's nodes, for what one texture times one
// colour cannot say.
#pragma once

#include "native/convert/drawn_passes.h"
#include "native/records/records.h"

typedef struct {
    st_colour_graph *graph; // NULL if the material's look says it all. Its nodes lack their images
    st_unshown unshown;
} st_shown_material;

typedef struct {
    bool is_classic;
    bool has_vertex_colours; // the mesh has, so a pass without lighting shows them
} st_graph_options;

st_shown_material st_show_material(st_arena *arena, st_project *project,
                                   const st_definition *material, st_graph_options options);

// The same for two materials that have the same graph. NULL for one that needs none.
const char *st_graph_key(st_arena *arena, st_project *project, const st_definition *material);
