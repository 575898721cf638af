// Turns a scene's file into a draft's, and leaves every byte that need not change.
#pragma once

#include "formats/draft.h"

// What one node of the draft was in the file.
typedef struct {
    const st_node *node; // NULL if it is new
    bool is_rewritten;   // whole, in its place
} st_origin;

// `old` was read from `file`. `origins` go with the draft's nodes, and no two have the same node.
// Returns no data if the file has no nodes and environment to change.
st_span st_revise_scene(st_arena *arena, st_span file, const st_scene *old, const st_draft *draft,
                        const st_origin *origins);
