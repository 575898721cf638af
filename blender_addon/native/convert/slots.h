// Which material each triangle of a mesh has.
#pragma once

#include "native/records/records.h"

// As in Blender, a slot past the last is the last.
static inline size_t st_triangle_slot(const st_blender_mesh *mesh, size_t triangle) {
    size_t slot =
        mesh->triangle_slots && mesh->slot_materials.count ? mesh->triangle_slots[triangle] : 0;
    return slot && slot >= mesh->slot_materials.count ? mesh->slot_materials.count - 1 : slot;
}

// 0 for the default, else one more than the material's place in the snapshot.
static inline uint32_t st_material_number(const st_blender_mesh *mesh, size_t slot) {
    return mesh->slot_materials.count && mesh->slot_materials.items[slot] != ST_NONE
               ? mesh->slot_materials.items[slot] + 1
               : 0;
}

const st_blender_material *st_numbered_material(const st_snapshot *snapshot, size_t number);
const st_blender_material *st_triangle_material(const st_snapshot *snapshot,
                                                const st_blender_mesh *mesh, size_t triangle);

// Whether the material of any of the mesh's slots passes the test.
bool st_any_material(const st_snapshot *snapshot, const st_blender_mesh *mesh,
                     bool (*test)(const st_blender_material *material));
