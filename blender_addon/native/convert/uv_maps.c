#include "native/convert/uv_maps.h"

#include "native/convert/slots.h"

void st_add_uv_map(st_arena *arena, st_blender_mesh *mesh, const char *name, const vec2s *uvs) {
    if (uvs)
        ST_PUSH(arena, mesh->uv_maps,
                (st_uv_map){.name = name, .uvs = uvs, .count = mesh->corner_count});
}

const char *st_uv_map_name(st_arena *arena, size_t set) {
    return set ? st_format(arena, "UVMap%zu", set + 1) : "UVMap";
}

const vec2s *st_corner_uvs(st_arena *arena, const st_blender_mesh *mesh) {
    bool all_use_first = true;
    ST_EACH (map, mesh->slot_uv_maps)
        all_use_first &= *map == 0;
    if (all_use_first || !mesh->uv_maps.count)
        return mesh->uv_maps.count ? mesh->uv_maps.items[0].uvs : NULL;
    vec2s *uvs = ST_ARRAY(arena, vec2s, mesh->corner_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        size_t slot = st_triangle_slot(mesh, i / 3), corner = mesh->triangle_corners[i];
        st_maybe_index map = slot < mesh->slot_uv_maps.count ? mesh->slot_uv_maps.items[slot] : 0;
        ST_ASSERT(map == ST_NONE || map < mesh->uv_maps.count);
        if (map != ST_NONE)
            uvs[corner] = mesh->uv_maps.items[map].uvs[corner];
    }
    return uvs;
}

bool st_transforms_mesh_uvs(const st_blender_material *material) {
    return material->uv_transform && material->maps &&
           (material->maps->normal_image != ST_NONE || material->maps->gloss_image != ST_NONE);
}

const vec2s *st_exported_uvs(st_arena *arena, const st_snapshot *snapshot,
                             const st_blender_mesh *mesh) {
    const vec2s *uvs = st_corner_uvs(arena, mesh);
    if (!uvs || !st_any_material(snapshot, mesh, st_transforms_mesh_uvs))
        return uvs;
    vec2s *moved = ST_ARRAY(arena, vec2s, mesh->corner_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const st_blender_material *material = st_triangle_material(snapshot, mesh, i / 3);
        uint32_t corner = mesh->triangle_corners[i];
        vec2s uv = moved[corner] = uvs[corner];
        if (!st_transforms_mesh_uvs(material))
            continue;
        const float *m = material->uv_transform->raw;
        moved[corner] =
            (vec2s){{m[0] * uv.x + m[1] * uv.y + m[2], m[3] * uv.x + m[4] * uv.y + m[5]}};
    }
    return moved;
}
