#include "native/rigs/join.h"

#include "native/convert/meshes.h"
#include "native/convert/slots.h"
#include "native/convert/tangents.h"
#include "native/convert/uv_maps.h"
#include "native/plan/plan.h"
#include "native/rigs/skin.h"

// Its counts are of the parts so far.
typedef struct {
    st_arena *arena;
    st_blender_mesh mesh;
    st_blender_skin *skin;
    size_t all_vertices;
    vec3s *positions, *normals;
    uint32_t *corner_vertices, *triangle_corners, *slots;
    vec2s *uvs;
    vec4s *colours, *tangents;
    ST_LIST(uint32_t) weight_counts, groups;
    ST_LIST(float) weights;
} joining;

static const st_blender_mesh *mesh_of(const st_snapshot *snapshot,
                                      const st_blender_object *object) {
    const st_blender_mesh *mesh =
        object->kind == ST_OBJECT_MESH ? &snapshot->meshes.items[object->data] : NULL;
    return mesh && mesh->corner_normals ? mesh : NULL;
}

static joining make_room(st_arena *arena, const st_snapshot *snapshot) {
    joining all = {.arena = arena};
    size_t corners = 0, triangles = 0;
    bool has_uvs = false, has_colours = false, has_tangents = false;
    ST_EACH (object, snapshot->objects) {
        const st_blender_mesh *part = mesh_of(snapshot, object);
        if (!part)
            continue;
        all.all_vertices += part->vertex_count;
        corners += part->corner_count;
        triangles += part->triangle_count;
        has_uvs |= part->uv_maps.count > 0;
        has_colours |= !!part->corner_colours;
        has_tangents |= st_needs_tangents(snapshot, part);
        if (part->skin && !all.skin) {
            all.skin = ST_NEW(arena, st_blender_skin);
            all.skin->rig = part->skin->rig;
        }
    }
    all.positions = ST_ARRAY(arena, vec3s, all.all_vertices);
    all.normals = ST_ARRAY(arena, vec3s, corners);
    all.corner_vertices = ST_ARRAY(arena, uint32_t, corners);
    all.triangle_corners = ST_ARRAY(arena, uint32_t, 3 * triangles);
    all.slots = ST_ARRAY(arena, uint32_t, triangles);
    all.uvs = has_uvs ? ST_ARRAY(arena, vec2s, corners) : NULL;
    all.colours = has_colours ? ST_ARRAY(arena, vec4s, corners) : NULL;
    all.tangents = has_tangents ? ST_ARRAY(arena, vec4s, corners) : NULL;
    return all;
}

static void add_corners(joining *all, const st_snapshot *snapshot, const st_blender_mesh *part,
                        mat3s map) {
    mat3s for_normals = st_normal_map(map);
    const vec2s *uvs = st_corner_uvs(all->arena, part);
    const vec4s *tangents = st_corner_tangents(all->arena, snapshot, part);
    for (size_t i = 0, at = all->mesh.corner_count; i < part->corner_count; i++, at++) {
        all->corner_vertices[at] = (uint32_t)all->mesh.vertex_count + part->corner_vertices[i];
        all->normals[at] = glms_mat3_mulv(for_normals, part->corner_normals[i]);
        if (all->uvs && uvs)
            all->uvs[at] = uvs[i];
        if (all->colours)
            all->colours[at] = part->corner_colours ? part->corner_colours[i] : glms_vec4_one();
        if (all->tangents && tangents)
            all->tangents[at] = st_mapped_tangent(map, tangents[i]);
    }
}

static void add_triangles(joining *all, const st_blender_mesh *part, bool is_mirrored) {
    size_t first = all->mesh.triangle_count;
    for (size_t i = 0; i < 3 * part->triangle_count; i++)
        all->triangle_corners[3 * first + i] =
            (uint32_t)all->mesh.corner_count +
            part->triangle_corners[st_wound_corner(i, is_mirrored)];
    for (size_t i = 0; i < part->triangle_count; i++)
        all->slots[first + i] =
            (uint32_t)(all->mesh.slot_materials.count + st_triangle_slot(part, i));
    ST_EACH (material, part->slot_materials)
        ST_PUSH(all->arena, all->mesh.slot_materials, *material);
    if (!part->slot_materials.count)
        ST_PUSH(all->arena, all->mesh.slot_materials, ST_NONE);
}

// In the joined mesh a group's number is its bone's. A vertex without weight gets its part's own.
static void add_weights(joining *all, const st_blender_mesh *part) {
    const st_blender_skin *skin = part->skin;
    for (size_t vertex = 0, next = 0; vertex < part->vertex_count; vertex++) {
        size_t before = all->groups.count;
        float total = 0;
        for (size_t end = next + (skin && skin->weight_counts ? skin->weight_counts[vertex] : 0);
             next < end; next++) {
            if (skin->groups[next] >= skin->group_bones.count ||
                skin->group_bones.items[skin->groups[next]] == ST_NONE)
                continue;
            total += fmaxf(skin->weights[next], 0);
            ST_PUSH(all->arena, all->groups, skin->group_bones.items[skin->groups[next]]);
            ST_PUSH(all->arena, all->weights, skin->weights[next]);
        }
        if (skin && skin->own_bone && total <= ST_LEAST_WEIGHT) {
            all->groups.count = all->weights.count = before;
            ST_PUSH(all->arena, all->groups, skin->own_bone);
            ST_PUSH(all->arena, all->weights, 1);
        }
        ST_PUSH(all->arena, all->weight_counts, (uint32_t)(all->groups.count - before));
    }
}

// A joined key holds only the vertices that it moves.
static void add_shapes(joining *all, const st_blender_mesh *part, mat3s map, const vec3s *zeros) {
    ST_EACH (key, part->skin->shapes) {
        size_t count = 0;
        for (size_t i = 0; i < key->count; i++)
            count += !glms_vec3_eqv(key->shape[i], key->basis[i]);
        vec3s *offsets = ST_ARRAY(all->arena, vec3s, count);
        uint32_t *vertices = ST_ARRAY(all->arena, uint32_t, count);
        for (size_t i = 0, at = 0; at < count; i++)
            if (!glms_vec3_eqv(key->shape[i], key->basis[i])) {
                offsets[at] = glms_mat3_mulv(map, glms_vec3_sub(key->shape[i], key->basis[i]));
                vertices[at++] = (uint32_t)(all->mesh.vertex_count + i);
            }
        ST_PUSH(all->arena, all->skin->shapes,
                (st_shape_key){.name = key->name,
                               .shape = offsets,
                               .basis = zeros,
                               .channel = key->channel,
                               .count = count,
                               .vertices = vertices});
    }
}

static void finish_skin(joining *all, const st_blender_rig *rig) {
    st_blender_skin *skin = all->skin;
    for (uint32_t bone = 0; bone < rig->bones.count; bone++)
        ST_PUSH(all->arena, skin->group_bones, bone);
    skin->weight_counts = all->weight_counts.items;
    skin->groups = all->groups.items;
    skin->weights = all->weights.items;
    skin->vertex_count = all->weight_counts.count;
    skin->weight_count = all->weights.count;
    all->mesh.skin = skin;
}

st_blender_mesh st_join_parts(st_arena *arena, const st_snapshot *snapshot, const char *name) {
    joining all = make_room(arena, snapshot);
    const vec3s *zeros = ST_ARRAY(arena, vec3s, all.all_vertices);
    ST_EACH (object, snapshot->objects) {
        const st_blender_mesh *part = mesh_of(snapshot, object);
        if (!part)
            continue;
        if (part->skin && all.skin && part->skin->rig != all.skin->rig)
            st_fail("an index is out of range");
        mat3s map = glms_mat4_pick3(object->world);
        for (size_t i = 0; i < part->vertex_count; i++)
            all.positions[all.mesh.vertex_count + i] =
                glms_mat4_mulv3(object->world, part->positions[i], 1);
        add_corners(&all, snapshot, part, map);
        add_triangles(&all, part, glms_mat3_det(map) < 0);
        if (all.skin)
            add_weights(&all, part);
        if (all.skin && part->skin) {
            add_shapes(&all, part, map, zeros);
            all.skin->preserves_volume |= part->skin->preserves_volume;
        }
        all.mesh.vertex_count += part->vertex_count;
        all.mesh.corner_count += part->corner_count;
        all.mesh.triangle_count += part->triangle_count;
    }
    if (all.skin)
        finish_skin(&all, &snapshot->rigs.items[all.skin->rig]);
    all.mesh.name = name;
    all.mesh.positions = all.positions;
    all.mesh.corner_vertices = all.corner_vertices;
    all.mesh.triangle_corners = all.triangle_corners;
    all.mesh.corner_normals = all.normals;
    st_add_uv_map(arena, &all.mesh, "", all.uvs);
    all.mesh.corner_colours = all.colours;
    all.mesh.corner_tangents = all.tangents;
    all.mesh.triangle_slots = all.slots;
    return all.mesh;
}
