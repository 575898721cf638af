// Reads what moves a mesh: its weights, its poses and their animations.
#include "native/import/rig.h"

#include "base/path.h"
#include "native/import/editable.h"
#include "native/import/shapes.h"
#include "native/import/skeletons.h"

// What a vertex was so far taken to be, and one more thing about it.
typedef struct {
    uint32_t kind;
    vec3s detail;
} trait;

typedef struct {
    st_arena *scratch;
    uint32_t *kinds; // for each vertex
    size_t kind_count;
} sorter;

// Parts these vertices from all others, and from each other where their details differ.
static void tell_apart(sorter *self, const st_pose_offset *details, size_t count) {
    st_arena *scratch = st_subarena(self->scratch);
    trait *traits = ST_ARRAY(scratch, trait, count);
    // Adding zero turns -0 into 0, whose bytes differ.
    for (size_t i = 0; i < count; i++)
        traits[i] = (trait){self->kinds[details[i].vertex], glms_vec3_adds(details[i].offset, 0)};
    size_t distinct;
    const uint32_t *numbers = st_number_distinct(scratch, traits, count, sizeof *traits, &distinct);
    for (size_t i = 0; i < count; i++)
        self->kinds[details[i].vertex] = (uint32_t)self->kind_count + numbers[i];
    self->kind_count += distinct;
    st_arena_clear(scratch);
}

static int by_bone_and_weight(const void *first, const void *second) {
    const st_bone_weight *a = first, *b = second;
    return a->bone != b->bone ? ST_ORDER(a->bone, b->bone) : ST_ORDER(a->weight, b->weight);
}

// `weights` are in order of bone.
static uint32_t *kinds_of(st_arena *scratch, const st_triangles *mesh,
                          const st_bone_weights *weights, const st_moving_shapes *shapes) {
    sorter self = {scratch, ST_ARRAY(scratch, uint32_t, mesh->vertex_count), 1};
    ST_LIST(st_pose_offset) details = {0};
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        ST_PUSH(scratch, details, (st_pose_offset){i, mesh->vertices[i]});
    tell_apart(&self, details.items, details.count);
    details.count = 0;
    ST_EACH (it, *weights) {
        ST_PUSH(scratch, details, (st_pose_offset){it->vertex, st_vec3(it->weight, 0, 0)});
        if (it == ST_LAST(*weights) || it[1].bone != it->bone) {
            tell_apart(&self, details.items, details.count);
            details.count = 0;
        }
    }
    ST_EACH (shape, *shapes)
        tell_apart(&self, shape->offsets.items, shape->offsets.count);
    return st_number_distinct(scratch, self.kinds, mesh->vertex_count, sizeof(uint32_t),
                              &self.kind_count);
}

// Welds by kind, by giving each kind a point of its own. `sources` gets a vertex of the mesh for
// each of the result's.
static st_triangles weld_kinds(st_rig_maker *maker, const st_triangles *mesh, const uint32_t *kinds,
                               uint32_t **sources) {
    enum { LOW_BITS = 16 }; // as a float cannot hold all 32
    uint32_t *of_kind = ST_ARRAY(maker->scratch, uint32_t, mesh->vertex_count);
    st_triangles named = *mesh;
    named.vertices = ST_ARRAY(maker->scratch, vec3s, mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        of_kind[kinds[i]] = i;
        named.vertices[i] = st_vec3((float)(kinds[i] >> LOW_BITS), (uint16_t)kinds[i], 0);
    }
    st_triangles welded = st_editable_triangles(maker->arena, named);
    *sources = ST_ARRAY(maker->scratch, uint32_t, welded.vertex_count);
    for (size_t i = 0; i < welded.vertex_count; i++) {
        vec3s name = welded.vertices[i];
        (*sources)[i] = of_kind[(uint32_t)name.x << LOW_BITS | (uint32_t)name.y];
        welded.vertices[i] = mesh->vertices[(*sources)[i]];
    }
    return welded;
}

// `weights` are in order of vertex.
static void add_groups(st_rig_maker *maker, st_imported_rig *rig, size_t bone_count,
                       const st_bone_weights *weights, size_t source_count, const uint32_t *sources,
                       size_t vertex_count) {
    size_t *ends = ST_ARRAY(maker->scratch, size_t, source_count + 1);
    ST_EACH (it, *weights)
        ends[it->vertex + 1]++;
    for (size_t i = 0; i < source_count; i++)
        ends[i + 1] += ends[i];
    st_bone_weights welded = {0};
    for (uint32_t i = 0; weights->count && i < vertex_count; i++)
        for (size_t at = ends[sources[i]]; at < ends[sources[i] + 1]; at++)
            ST_PUSH(maker->scratch, welded,
                    (st_bone_weight){i, weights->items[at].bone, weights->items[at].weight});
    ST_SORT(welded, by_bone_and_weight);
    size_t at = 0;
    for (uint32_t bone = 0; bone < bone_count; bone++) {
        ST_LIST(uint32_t) vertices = {0}, run_ends = {0};
        ST_LIST(float) values = {0};
        for (; at < welded.count && welded.items[at].bone == bone; at++) {
            const st_bone_weight *it = &welded.items[at];
            ST_PUSH(maker->arena, vertices, it->vertex);
            if (at + 1 < welded.count && !by_bone_and_weight(it, it + 1))
                continue;
            ST_PUSH(maker->arena, run_ends, (uint32_t)vertices.count);
            ST_PUSH(maker->arena, values, it->weight);
        }
        ST_PUSH(maker->arena, rig->groups,
                (st_imported_group){vertices.items, run_ends.items, values.items, vertices.count,
                                    values.count});
    }
}

static void add_to_armature(st_arena *arena, st_armature *armature, const st_triangles *mesh,
                            const st_bone_weights *weights) {
    uint32_t first = (uint32_t)armature->vertices.count;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        ST_PUSH(arena, armature->vertices, mesh->vertices[i]);
    ST_EACH (it, *weights)
        ST_PUSH(arena, armature->weights,
                (st_bone_weight){first + it->vertex, it->bone, it->weight});
}

st_triangles st_import_rig(st_importer *self, const st_mesh *file, const st_unpacked_mesh *mesh) {
    st_rig_maker maker = {.arena = self->arena,
                          .scratch = st_subarena(self->arena),
                          .file = st_path_name(file->document.path),
                          .units = *self->rig_units};
    st_imported_rig rig = {.mesh = (uint32_t)self->reply.snapshot.meshes.count,
                           .armature = st_import_skeleton(self, file)};
    st_bone_weights weights = {0}, by_bone = {0};
    size_t bone_count = 0;
    if (rig.armature != ST_NONE) {
        st_armature *armature = &self->armatures.items[rig.armature];
        bone_count = armature->skeleton->bones.count;
        weights = st_mesh_weights(maker.scratch, file, mesh);
        add_to_armature(self->arena, armature, &mesh->triangles, &weights);
    }
    ST_EACH (it, weights)
        ST_PUSH(maker.scratch, by_bone, *it);
    ST_SORT(by_bone, by_bone_and_weight);
    st_moving_shapes shapes = st_shapes_of(&maker, file, mesh);
    uint32_t *sources;
    st_triangles welded =
        weld_kinds(&maker, &mesh->triangles,
                   kinds_of(maker.scratch, &mesh->triangles, &by_bone, &shapes), &sources);
    add_groups(&maker, &rig, bone_count, &weights, mesh->triangles.vertex_count, sources,
               welded.vertex_count);
    st_make_shapes(&maker, &rig, file, &shapes, &mesh->triangles, sources, welded.vertex_count);
    ST_PUSH(self->arena, self->reply.rigs, rig);
    st_arena_clear(maker.scratch);
    return welded;
}
