// Turns Blender's corners into indexed vertices, a submesh to a material.
#pragma once

#include "native/export/plan.h"

typedef struct {
    const char *material;
    const uint32_t *vertices; // each one's place in the mesh's records
    size_t vertex_count, first_triangle, triangle_count;
} st_built_submesh;

// A record is a position and a normal, then a uv and a colour if the mesh has them.
typedef struct {
    const char *records;
    size_t record_size;
    bool has_uvs, has_colours;
    ST_LIST(st_built_submesh) submeshes;
    const uint32_t *indices; // three a triangle, each into its submesh's vertices
    st_triangles welded;     // the same triangles, by position alone
    st_bounds bounds;
    float radius;
} st_built_mesh;

// `material_names` go by st_material_number.
st_built_mesh st_build_mesh(st_arena *arena, const st_drawn_mesh *mesh,
                            const char *const *material_names, bool is_classic);

// As in Blender, a slot past the last is the last.
static inline size_t st_triangle_slot(const st_model_mesh *mesh, size_t triangle) {
    size_t slot = mesh->triangle_slots && mesh->slot_count ? mesh->triangle_slots[triangle] : 0;
    return slot && slot >= mesh->slot_count ? mesh->slot_count - 1 : slot;
}

// 0 for the default, else one more than the material's place in the model.
static inline uint32_t st_material_number(const st_model_mesh *mesh, size_t slot) {
    return mesh->slot_count && mesh->slot_materials[slot] != ST_NONE
               ? mesh->slot_materials[slot] + 1
               : 0;
}

const st_model_material *st_numbered_material(const st_model *model, size_t number);
