// The names by which a binary mesh or skeleton finds its materials and other files.
#pragma once

#include "base/map.h"
#include "base/rewrite.h"

enum { ST_DEEPEST_LINK = 4 };

// All of it points into the file's bytes.
typedef struct {
    st_span name;
    bool is_material;
    const char *chunks[ST_DEEPEST_LINK]; // the headers of those around it, among NULLs
} st_link;

typedef ST_LIST(st_link) st_links;

// Those that come before any damage.
st_links st_mesh_links_in(st_arena *arena, st_span bytes);
st_links st_skeleton_links_in(st_arena *arena, st_span bytes);

// Each map takes an old name to a new one. The chunks around a name grow or shrink with it.
void st_relink(st_rewrite *file, st_links links, const st_map *materials, const st_map *files);
