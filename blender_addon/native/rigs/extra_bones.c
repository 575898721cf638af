#include "native/rigs/extra_bones.h"

#include "native/rigs/posing.h"
#include "ogre/mesh_write.h"
#include "ogre/skeleton_format.h"

// Every bone costs time in each frame, and room in a skinning shader.
enum { MOST_EXTRA_BONES = 16 };

enum { LAST_KEPT = ST_MOST_WEIGHTS - 1 };

typedef struct {
    size_t vertex, count;
    const st_influence *influences;
    vec3s place; // in the meshes' space, as all else here
} crowded_vertex;

typedef struct {
    const st_blender_rig *rig;
    mat4s *from_rest;
    mat3s to_file;
} rig_at_rest;

static mat4s skinning(const rig_at_rest *self, const st_rig_clip *clip, size_t sample,
                      size_t bone) {
    return glms_mat4_mul(st_sampled_matrix(self->rig, clip, sample, bone), self->from_rest[bone]);
}

// Where the influences from `first` up to `end` alone would put it.
static vec3s blend(const rig_at_rest *self, const st_rig_clip *clip, size_t sample,
                   const crowded_vertex *it, size_t first, size_t end) {
    vec3s sum = glms_vec3_zero();
    float total = 0;
    for (const st_influence *own = &it->influences[first]; own < &it->influences[end]; own++) {
        sum = st_moved(sum, glms_mat4_mulv3(skinning(self, clip, sample, own->bone), it->place, 1),
                       own->weight);
        total += own->weight;
    }
    return glms_vec3_divs(sum, total);
}

static bool strays(const rig_at_rest *self, const crowded_vertex *it, float error) {
    ST_EACH (clip, self->rig->clips)
        for (size_t at = 0; at < clip->sample_count;
             at += clip->sample_count / ST_MEASURED_POSES + 1) {
            vec3s off = glms_vec3_sub(blend(self, clip, at, it, 0, it->count),
                                      blend(self, clip, at, it, 0, ST_MOST_WEIGHTS));
            if (glms_vec3_norm(glms_mat3_mulv(self->to_file, off)) > error)
                return true;
        }
    return false;
}

static st_rig_clip widen_clip(st_arena *arena, const rig_at_rest *self, st_rig_clip clip,
                              const crowded_vertex *crowded, size_t count) {
    size_t bones = self->rig->bones.count;
    mat4s *matrices = ST_ARRAY(arena, mat4s, clip.sample_count * (bones + count)), *next = matrices;
    for (size_t at = 0; at < clip.sample_count; at++) {
        memcpy(next, &clip.matrices[at * bones * ST_MATRIX_NUMBERS], bones * sizeof *next);
        next += bones;
        for (const crowded_vertex *it = crowded; it < crowded + count; it++, next++) {
            *next = st_sampled_matrix(self->rig, &clip, at, it->influences[LAST_KEPT].bone);
            next->col[3] = glms_vec4(blend(self, &clip, at, it, LAST_KEPT, it->count), 1);
        }
    }
    clip.matrices = (const float *)matrices;
    clip.matrix_numbers = clip.sample_count * (bones + count) * ST_MATRIX_NUMBERS;
    return clip;
}

static const st_blender_rig *widen_rig(st_arena *arena, const rig_at_rest *self,
                                       const crowded_vertex *crowded, size_t count) {
    st_blender_rig *rig = ST_NEW(arena, st_blender_rig);
    st_map names = {0};
    rig->channel_count = self->rig->channel_count;
    ST_EACH (bone, self->rig->bones) {
        ST_PUSH(arena, rig->bones, *bone);
        st_set_add(arena, &names, bone->name);
    }
    for (size_t i = 0, number = 0; i < count; i++) {
        uint32_t parent = crowded[i].influences[LAST_KEPT].bone;
        st_rig_bone bone = {
            .name = NULL, .parent = parent, .rest = rig->bones.items[parent].rest, .deforms = true};
        bone.rest.col[3] = glms_vec4(crowded[i].place, 1);
        while (!bone.name || st_map_get(&names, st_span_of(bone.name)))
            bone.name = st_format(arena, "extra_weights_%zu", ++number);
        ST_PUSH(arena, rig->bones, bone);
    }
    ST_EACH (clip, self->rig->clips)
        ST_PUSH(arena, rig->clips, widen_clip(arena, self, *clip, crowded, count));
    return rig;
}

// `crowded` is in the order of the vertices, and its bones are numbered from `bone`.
static void hand_over(st_skin *skin, const crowded_vertex *crowded, size_t count, uint32_t bone) {
    for (size_t vertex = 0, from = 0, next = 0; vertex < skin->vertex_count; vertex++) {
        size_t end = skin->starts[vertex + 1], kept = end - from;
        if (next < count && crowded[next].vertex == vertex) {
            st_influence *last = &skin->influences[from + LAST_KEPT];
            last->bone = bone + (uint32_t)next++;
            for (size_t i = from + ST_MOST_WEIGHTS; i < end; i++)
                last->weight += skin->influences[i].weight;
            kept = ST_MOST_WEIGHTS;
        }
        memmove(&skin->influences[skin->starts[vertex]], &skin->influences[from],
                kept * sizeof *skin->influences);
        skin->starts[vertex + 1] = skin->starts[vertex] + kept;
        from = end;
    }
}

static size_t count_with_vertices(const st_skin *skin) {
    size_t count = 0;
    ST_EACH (reach, skin->reach.bones)
        count += !isnan(*reach);
    return count;
}

size_t st_add_extra_bones(st_arena *arena, st_skin *skin, mat3s map, float error) {
    size_t bones = skin->rig->bones.count, count = 0;
    if (!bones)
        return 0;
    mat3s from_file = glms_mat3_inv(map);
    rig_at_rest self = {
        .rig = skin->rig, .from_rest = ST_ARRAY(arena, mat4s, bones), .to_file = map};
    for (size_t i = 0; i < bones; i++)
        self.from_rest[i] = glms_mat4_inv(skin->rig->bones.items[i].rest);
    crowded_vertex crowded[MOST_EXTRA_BONES + 1];
    for (size_t i = 0; i < skin->vertex_count && count <= MOST_EXTRA_BONES; i++) {
        crowded[count] = (crowded_vertex){.vertex = i,
                                          .count = skin->starts[i + 1] - skin->starts[i],
                                          .influences = &skin->influences[skin->starts[i]],
                                          .place = glms_mat3_mulv(from_file, skin->positions[i])};
        count += crowded[count].count > ST_MOST_WEIGHTS && strays(&self, &crowded[count], error);
    }
    if (!count || count > MOST_EXTRA_BONES || count_with_vertices(skin) + count > ST_MOST_BONES)
        return 0;
    skin->rig = widen_rig(arena, &self, crowded, count);
    hand_over(skin, crowded, count, (uint32_t)bones);
    st_find_reach(arena, skin, map);
    return count;
}
