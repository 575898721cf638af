// The poses of a .mesh file, and their animations.
#pragma once

#include "ogre/mesh_write.h"

// A submesh of the file, which may be the mesh's own or its shadow's.
typedef struct {
    const st_built_mesh *mesh;
    st_built_submesh submesh;
} st_written_submesh;

typedef ST_LIST(st_written_submesh) st_written_submeshes;

// In the file a pose belongs to one submesh, so each is written once for every submesh it moves.
void st_write_poses(st_text *out, const st_mesh_motion *motion, const st_written_submeshes *all);
