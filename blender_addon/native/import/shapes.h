// Makes shape keys of a mesh's poses, and of each key frame of its morphs.
#pragma once

#include "native/import/curves.h"
#include "ogre/mesh.h"

typedef struct {
    uint32_t animation;
    float seconds, value;
} st_shape_key_frame;

typedef struct {
    const char *name;
    ST_LIST(st_pose_offset) offsets; // of the unpacked mesh's vertices
    ST_LIST(st_shape_key_frame) keys;
} st_moving_shape;

typedef ST_LIST(st_moving_shape) st_moving_shapes;

// Ogre has a pose for each submesh. Those with one name that move together become one shape.
st_moving_shapes st_shapes_of(st_rig_maker *maker, const st_mesh *file,
                              const st_unpacked_mesh *mesh);

// `sources` has the unpacked mesh's vertex for each of Blender's.
void st_make_shapes(st_rig_maker *maker, st_imported_rig *rig, const st_mesh *file,
                    const st_moving_shapes *shapes, const st_triangles *mesh,
                    const uint32_t *sources, size_t vertex_count);
