// What moves each vertex of a mesh, in the space that it is written in.
#pragma once

#include "native/records/records.h"
#include "ogre/mesh_write.h"

// With no more weight than this, Blender leaves a vertex where it is.
#define ST_LEAST_WEIGHT 0.0001F

typedef struct {
    uint32_t bone; // the rig's
    float weight;
} st_influence;

typedef struct {
    const st_blender_rig *rig;
    const st_blender_skin *source;
    size_t vertex_count;
    vec3s *positions;
    st_point_offsets *offsets; // for each shape key
    // A vertex has those from its start to the next one's: the heaviest first, adding up to 1.
    st_influence *influences;
    size_t *starts;
    // The same, before st_straighten_bones.
    const st_influence *exact;
    const size_t *exact_starts;
    st_rig_reach reach;       // but for its metres
    const float *shape_reach; // how far the shape keys together can move each vertex
} st_skin;

// `map` takes the mesh's space to the new one.
st_skin st_skin_of(st_arena *arena, const st_snapshot *snapshot, const st_blender_mesh *mesh,
                   mat3s map);

// Again, after its influences have changed.
void st_find_reach(st_arena *arena, st_skin *skin, mat3s map);

// Hands the weights of bendy bones' segments to those bones. Returns whether there were any.
bool st_straighten_bones(st_arena *arena, st_skin *skin, mat3s map);
