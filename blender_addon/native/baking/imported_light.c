#include "native/baking/imported_light.h"

#include "geometry/spatial.h"

// In metres. A scene file has six decimals, and a turn has been through Euler angles.
static const float SAME_PLACE = 0.002F;

typedef struct {
    const st_node *node;
    st_unpacked_mesh mesh;
    bool is_taken;
} old_node;

typedef struct {
    ST_LIST(old_node) nodes;
    const st_lit_node *sought;
    const st_node *wanted; // or NULL for any
} search;

static vec3s corner_of(const st_transform *place, const st_triangles *mesh, size_t corner) {
    return st_transform_point(place, mesh->vertices[mesh->indices[corner]]);
}

// An old mesh may have its triangles again, for the shadows of characters.
static bool is_in_its_place(void *context, uint32_t number) {
    const search *self = context;
    const old_node *old = &self->nodes.items[number];
    const st_triangles *ours = &self->sought->shape->unpacked.triangles;
    if (old->is_taken || (self->wanted && old->node != self->wanted) ||
        old->mesh.triangles.triangle_count < ours->triangle_count)
        return false;
    for (size_t i = 0; i < 3 * ours->triangle_count; i++)
        if (glms_vec3_distance(corner_of(&self->sought->node->placement.node, ours, i),
                               corner_of(&old->node->transform, &old->mesh.triangles, i)) >
            SAME_PLACE)
            return false;
    return true;
}

static const st_spatial *index_old_nodes(st_arena *arena, st_project *project,
                                         const st_scene *scene, search *self) {
    ST_LIST(st_bounds) spots = {0};
    ST_EACH (node, scene->nodes) {
        const char *path = node->content == ST_ENTITY && node->mesh
                               ? st_project_find(project, node->mesh->text)
                               : NULL;
        const st_mesh *file = path ? st_mesh_read(arena, arena, project->files, path) : NULL;
        if (!file || !file->triangle_count || !st_has_baked_light(project, file))
            continue;
        old_node old = {.node = node, .mesh = st_mesh_unpack(arena, file)};
        if (!st_uv_set(&old.mesh, 1))
            continue;
        vec3s first = corner_of(&node->transform, &old.mesh.triangles, 0);
        ST_PUSH(arena, self->nodes, old);
        ST_PUSH(arena, spots, st_bounds_grow(st_bounds_of(&first, 1), SAME_PLACE));
    }
    return st_spatial_build(arena, spots.items, spots.count);
}

static const vec2s *uvs_of(st_arena *arena, const st_unpacked_mesh *mesh, size_t corners) {
    vec2s *uvs = ST_ARRAY(arena, vec2s, corners);
    for (size_t i = 0; i < corners; i++) {
        vec2s held = st_uv_set(mesh, 1)[mesh->triangles.indices[i]];
        uvs[i] = (vec2s){{held.x, 1 - held.y}};
    }
    return uvs;
}

const vec2s *const *st_imported_light_uvs(st_arena *arena, st_project *project,
                                          const st_previous *previous,
                                          const st_light_layout *layout) {
    search self = {0};
    const st_spatial *index = index_old_nodes(arena, project, previous->level->scene, &self);
    const vec2s **all = ST_ARRAY(arena, const vec2s *, layout->nodes.count);
    for (size_t i = 0; i < layout->nodes.count; i++) {
        self.sought = &layout->nodes.items[i];
        const st_triangles *ours = &self.sought->shape->unpacked.triangles;
        vec3s first = corner_of(&self.sought->node->placement.node, ours, 0);
        // Of two in one place, each keeps its own.
        self.wanted = st_previous_node(previous, self.sought->node->name);
        uint32_t found = st_spatial_find(index, st_bounds_of(&first, 1), is_in_its_place, &self);
        self.wanted = NULL;
        if (found == ST_NONE)
            found = st_spatial_find(index, st_bounds_of(&first, 1), is_in_its_place, &self);
        if (found == ST_NONE)
            return NULL;
        self.nodes.items[found].is_taken = true;
        all[i] = uvs_of(arena, &self.nodes.items[found].mesh, 3 * ours->triangle_count);
    }
    // One that is gone has left its shadow.
    return self.nodes.count == layout->nodes.count ? all : NULL;
}
