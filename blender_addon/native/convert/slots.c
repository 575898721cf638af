#include "native/convert/slots.h"

// What Blender shows for an empty slot.
static const st_blender_material default_material = {.name = "default",
                                                     .diffuse = {{0.8F, 0.8F, 0.8F, 1}},
                                                     .specular = {{0.5F, 0.5F, 0.5F}},
                                                     .roughness = 0.5F,
                                                     .is_two_sided = true,
                                                     .image = ST_NONE,
                                                     .glow_image = ST_NONE};

const st_blender_material *st_numbered_material(const st_snapshot *snapshot, size_t number) {
    return number ? &snapshot->materials.items[number - 1] : &default_material;
}

const st_blender_material *st_triangle_material(const st_snapshot *snapshot,
                                                const st_blender_mesh *mesh, size_t triangle) {
    return st_numbered_material(snapshot,
                                st_material_number(mesh, st_triangle_slot(mesh, triangle)));
}

bool st_any_material(const st_snapshot *snapshot, const st_blender_mesh *mesh,
                     bool (*test)(const st_blender_material *material)) {
    for (size_t slot = 0; slot < mesh->slot_materials.count; slot++)
        if (test(st_numbered_material(snapshot, st_material_number(mesh, slot))))
            return true;
    return false;
}
