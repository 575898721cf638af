// Reads what moves a mesh: its skeleton, weights, poses and animations.
#include "native/import/rig.h"

#include "base/path.h"
#include "geometry/topology.h"
#include "native/import/armature.h"
#include "native/import/meshes.h"
#include "native/import/shapes.h"

static const char *find_file(st_importer *self, const st_mesh *mesh, const char *name) {
    const char *beside =
        st_path_join(self->arena, st_path_folder(self->arena, mesh->document.path), name);
    if (self->project->files->exists(self->project->files, beside))
        return beside;
    const char *found = st_project_find(self->project, name);
    const char *alike = found ? NULL : st_project_in_any_case(self->project, name);
    return alike ? st_project_find(self->project, alike) : found;
}

// A .mesh.xml names the binary skeleton, though it is the XML one that comes with it. NULL, with a
// warning, if there is none to be read.
static const st_skeleton *read_skeleton(st_importer *self, const st_mesh *mesh, const char *name) {
    const char *names[] = {st_path_name(name),
                           st_format(self->arena, "%s.xml", st_path_name(name))};
    const char *path = find_file(self, mesh, names[mesh->is_xml]);
    path = path ? path : find_file(self, mesh, names[!mesh->is_xml]);
    if (!path) {
        st_import_warn(self, "the skeleton %s is missing: put it beside %s, and import again", name,
                       st_path_name(mesh->document.path));
        return NULL;
    }
    const st_skeleton *skeleton = st_skeleton_read(self->arena, self->project->files, path);
    st_import_warn_of_flaws(self, &skeleton->document);
    return skeleton->document.is_readable ? skeleton : NULL;
}

static st_bone_track scaled_track(st_arena *arena, const st_bone_track *track, float scale) {
    st_bone_track scaled = {.bone = track->bone};
    ST_EACH (key, track->keys) {
        st_bone_key it = *key;
        it.change.position = glms_vec3_scale(it.change.position, scale);
        it.change.scale = glms_vec3_lerp(glms_vec3_one(), it.change.scale, scale);
        ST_PUSH(arena, scaled.keys, it);
    }
    return scaled;
}

typedef struct {
    const st_skeleton *skeleton;
    float scale;
} source;

// Of animations with one name, the first counts. Linked skeletons match bones by their numbers.
static void collect_animations(st_importer *self, st_arena *scratch, const st_mesh *mesh,
                               st_armature *armature) {
    ST_LIST(source) sources = {0};
    st_map names = {0}, files = {0};
    size_t link_count = 0;
    ST_PUSH(scratch, sources, (source){armature->skeleton, 1});
    st_set_add(scratch, &files, st_path_name(mesh->skeleton));
    for (size_t i = 0; i < sources.count; i++) {
        source from = sources.items[i];
        ST_EACH (animation, from.skeleton->animations) {
            if (!st_set_add(scratch, &names, animation->name))
                continue;
            st_bone_animation kept = {.name = animation->name, .seconds = animation->seconds};
            ST_EACH (track, animation->tracks)
                if (track->bone < armature->skeleton->bones.count)
                    ST_PUSH(scratch, kept.tracks,
                            from.scale == 1 ? *track : scaled_track(scratch, track, from.scale));
            ST_PUSH(scratch, armature->animations, kept);
        }
        if (armature->animations.count > ST_MOST_IMPORTED_ANIMATIONS)
            st_fail(ST_TOO_MANY_ANIMATIONS, ST_MOST_IMPORTED_ANIMATIONS);
        for (size_t link = 0; link < from.skeleton->links.count; link++) {
            const char *name = st_path_name(from.skeleton->links.items[link]);
            if (!st_set_add(scratch, &files, name))
                continue;
            if (++link_count > ST_MOST_IMPORTED_LINKS)
                st_fail("the model is past the limit of %d linked skeletons",
                        ST_MOST_IMPORTED_LINKS);
            source next = {read_skeleton(self, mesh, name),
                           i ? from.scale
                             : st_finite_or_zero(from.skeleton->link_scales.items[link])};
            if (next.skeleton)
                ST_PUSH(scratch, sources, next);
        }
    }
}

static const st_skeleton *skeleton_of(st_importer *self, const st_mesh *mesh) {
    const st_skeleton *skeleton = mesh->skeleton ? read_skeleton(self, mesh, mesh->skeleton) : NULL;
    if (!skeleton || mesh->bones_needed <= skeleton->bones.count)
        return skeleton;
    st_import_warn(self, "%s needs %u bones, but %s has %zu, so it is left without them",
                   st_path_name(mesh->document.path), mesh->bones_needed, mesh->skeleton,
                   skeleton->bones.count);
    return NULL;
}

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
    st_triangles welded = st_weld_editable(maker->arena, named);
    *sources = ST_ARRAY(maker->scratch, uint32_t, welded.vertex_count);
    for (size_t i = 0; i < welded.vertex_count; i++) {
        vec3s name = welded.vertices[i];
        (*sources)[i] = of_kind[(uint32_t)name.x << LOW_BITS | (uint32_t)name.y];
        welded.vertices[i] = mesh->vertices[(*sources)[i]];
    }
    return welded;
}

// `weights` are in order of vertex.
static void add_groups(st_rig_maker *maker, const st_bone_weights *weights, size_t source_count,
                       const uint32_t *sources, size_t vertex_count) {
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
    for (uint32_t bone = 0; bone < maker->rig.bones.count; bone++) {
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
        ST_PUSH(maker->arena, maker->rig.groups,
                (st_imported_group){vertices.items, run_ends.items, values.items, vertices.count,
                                    values.count});
    }
}

st_triangles st_import_rig(st_importer *self, const st_mesh *file, const st_unpacked_mesh *mesh) {
    st_rig_maker maker = {.arena = self->arena,
                          .scratch = st_subarena(self->arena),
                          .units = *self->rig_units,
                          .rig.mesh = (uint32_t)self->reply.snapshot.meshes.count};
    if (file->submeshes.count > ST_MOST_IMPORTED_SUBMESHES)
        st_fail("the model is past the limit of %d submeshes", ST_MOST_IMPORTED_SUBMESHES);
    st_armature armature = {.skeleton = skeleton_of(self, file)};
    st_bone_weights weights = {0}, by_bone = {0};
    if (armature.skeleton) {
        maker.rig.name = st_without_suffix(self->arena, st_path_name(file->skeleton), ".skeleton");
        armature.is_for_the_game = !file->is_too_new && !file->is_xml &&
                                   !armature.skeleton->is_too_new && !armature.skeleton->is_xml;
        weights = st_mesh_weights(maker.scratch, file, mesh);
        collect_animations(self, maker.scratch, file, &armature);
        st_make_bones(&maker, &armature, &mesh->triangles, &weights);
        st_make_bone_actions(&maker, &armature);
    }
    ST_EACH (it, weights)
        ST_PUSH(maker.scratch, by_bone, *it);
    ST_SORT(by_bone, by_bone_and_weight);
    st_moving_shapes shapes = st_shapes_of(&maker, file, mesh);
    uint32_t *sources;
    st_triangles welded =
        weld_kinds(&maker, &mesh->triangles,
                   kinds_of(maker.scratch, &mesh->triangles, &by_bone, &shapes), &sources);
    add_groups(&maker, &weights, mesh->triangles.vertex_count, sources, welded.vertex_count);
    st_make_shapes(&maker, file, &shapes, &mesh->triangles, sources, welded.vertex_count);
    ST_PUSH(self->arena, self->reply.rigs, maker.rig);
    st_arena_clear(maker.scratch);
    return welded;
}
