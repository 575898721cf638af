#include "native/rigs/motion.h"

#include "game/loading.h"
#include "native/rigs/correctives.h"
#include "native/rigs/extra_bones.h"
#include "native/rigs/keys.h"
#include "native/rigs/sampling.h"
#include "ogre/skeleton_format.h"
#include "ogre/skeleton_write.h"

// In metres: what a note is worth, and the room that the bounds leave.
static const float NOTICED = 0.0005F, MARGIN = 0.002F;

// The largest error of one kind.
typedef struct {
    float distance;
    const char *clip, *bone;
} loss;

typedef struct {
    st_arena *arena;
    st_skin skin;
    st_bind_pose bind;
    st_mesh_motion *motion;
    st_bounds *carried;      // by each bone, at rest
    ST_LIST(size_t) crowded; // the vertices with too many bones
    bool *is_sheared;        // each of the rig's bones
    bool is_bendy;
    bool corrects_shapes;    // it has corrective poses, which depend on its animated shape keys
    const char *shapes_clip; // one that moves no bone, and so may play over another
    float metres;            // in one unit
    loss shear, weights, bend, sampling;
    size_t extra_bones, correctives; // that are there for vertices with too many bones
} animator;

static void make_bones(animator *self, st_skeleton *skeleton) {
    ST_EACH (bone, self->bind.bones)
        ST_PUSH(self->arena, skeleton->bones,
                (st_bone){self->skin.rig->bones.items[bone->source].name, bone->parent,
                          bone->parent == ST_NONE
                              ? bone->rest
                              : st_relative_transform(&self->bind.bones.items[bone->parent].rest,
                                                      bone->rest)});
}

static void make_weights(animator *self) {
    const st_skin *skin = &self->skin;
    st_built_weights *all = ST_ARRAY(self->arena, st_built_weights, skin->vertex_count);
    for (size_t vertex = 0; vertex < skin->vertex_count; vertex++) {
        const st_influence *own = &skin->influences[skin->starts[vertex]];
        size_t count = skin->starts[vertex + 1] - skin->starts[vertex];
        if (count > ST_MOST_WEIGHTS) {
            ST_PUSH(self->arena, self->crowded, vertex);
            count = ST_MOST_WEIGHTS;
        }
        float total = 0;
        for (size_t i = 0; i < count; i++)
            total += own[i].weight;
        for (size_t i = 0; i < count; i++) {
            all[vertex].bones[i] = (uint16_t)self->bind.handles[own[i].bone];
            all[vertex].weights[i] = own[i].weight / total;
        }
    }
    self->motion->weights = all;
}

// Where the shape keys can put each vertex. A program may set any pose, animated or not, to 1.
static const st_bounds *shaped_bounds(animator *self) {
    const st_skin *skin = &self->skin;
    st_bounds *all = ST_ARRAY(self->arena, st_bounds, skin->vertex_count);
    for (size_t i = 0; i < skin->vertex_count; i++)
        all[i] = (st_bounds){skin->positions[i], skin->positions[i]};
    for (size_t shape = 0; shape < skin->source->shapes.count; shape++) {
        uint32_t channel = skin->source->shapes.items[shape].channel;
        float least = 0, most = 1;
        ST_EACH (clip, skin->rig->clips)
            for (size_t i = channel; i < clip->value_count && channel != ST_NONE;
                 i += skin->rig->channel_count) {
                least = fminf(least, clip->values[i]);
                most = fmaxf(most, clip->values[i]);
            }
        ST_EACH (it, skin->offsets[shape]) {
            vec3s a = glms_vec3_scale(it->offset, least), b = glms_vec3_scale(it->offset, most);
            st_bounds *own = &all[it->point];
            *own = (st_bounds){glms_vec3_add(own->min, glms_vec3_minv(a, b)),
                               glms_vec3_add(own->max, glms_vec3_maxv(a, b))};
        }
    }
    return all;
}

static void find_rest_bounds(animator *self) {
    const st_bounds *shaped = shaped_bounds(self);
    self->carried = ST_ARRAY(self->arena, st_bounds, self->bind.bones.count);
    for (size_t i = 0; i < self->bind.bones.count; i++)
        self->carried[i] = st_no_bounds();
    self->motion->bounds = st_no_bounds();
    for (size_t vertex = 0; vertex < self->skin.vertex_count; vertex++) {
        self->motion->bounds = st_bounds_join(self->motion->bounds, shaped[vertex]);
        for (size_t i = self->skin.starts[vertex]; i < self->skin.starts[vertex + 1]; i++) {
            st_bounds *own = &self->carried[self->bind.handles[self->skin.influences[i].bone]];
            *own = st_bounds_join(*own, shaped[vertex]);
        }
    }
}

static st_bounds moved_bounds(mat4s matrix, st_bounds bounds) {
    vec3s centre = glms_mat4_mulv3(matrix, st_bounds_centre(bounds), 1), half = glms_vec3_zero();
    for (int i = 0; i < 3; i++)
        half = st_moved(half, glms_vec3_abs(glms_vec3(matrix.col[i])),
                        st_bounds_size(bounds).raw[i] / 2);
    return (st_bounds){glms_vec3_sub(centre, half), glms_vec3_add(centre, half)};
}

static void record_loss(loss *worst, float distance, const char *clip, const char *bone) {
    if (distance > worst->distance)
        *worst = (loss){distance, clip, bone};
}

static void measure_lost_weights(animator *self, const mat4s *skinning, const char *clip) {
    const st_skin *skin = &self->skin;
    ST_EACH (vertex, self->crowded) {
        vec3s difference = glms_vec3_zero();
        for (size_t i = 0; i < skin->starts[*vertex + 1] - skin->starts[*vertex]; i++) {
            st_influence it = skin->influences[skin->starts[*vertex] + i];
            float kept = i < ST_MOST_WEIGHTS ? self->motion->weights[*vertex].weights[i] : 0;
            difference = st_moved(
                difference,
                glms_mat4_mulv3(skinning[self->bind.handles[it.bone]], skin->positions[*vertex], 1),
                it.weight - kept);
        }
        record_loss(&self->weights, glms_vec3_norm(difference), clip, NULL);
    }
}

// A vertex is a blend of where its bones put it, so the boxes that they carry hold it.
static void follow_clip(animator *self, st_arena *scratch, const st_rig_clip *clip,
                        const st_poses *poses) {
    size_t count = self->bind.bones.count;
    st_rig_reach reach = {.channels = self->skin.reach.channels, .metres = self->metres};
    record_loss(&self->sampling, st_sampling_miss(scratch, &self->bind, clip, poses, &reach),
                clip->name, NULL);
    mat4s *skinning = ST_ARRAY(scratch, mat4s, count);
    for (size_t at = 0; at < poses->count; at++) {
        for (size_t i = 0; i < count; i++) {
            const st_bound_bone *bone = &self->bind.bones.items[i];
            if (bone->reach < 0)
                continue;
            skinning[i] = st_ogre_skinning(bone, &poses->derived[at * count + i]);
            self->motion->bounds =
                st_bounds_join(self->motion->bounds, moved_bounds(skinning[i], self->carried[i]));
            mat4s lost = st_blender_skinning(&self->bind, i, clip, poses->samples[at]);
            for (int column = 0; column < 4; column++)
                lost.col[column] = glms_vec4_sub(lost.col[column], skinning[i].col[column]);
            st_bounds off = moved_bounds(lost, self->carried[i]);
            float distance = glms_vec3_norm(glms_vec3_maxv(glms_vec3_negate(off.min), off.max));
            self->is_sheared[bone->source] |= distance * self->metres > NOTICED;
            record_loss(&self->shear, distance, clip->name,
                        self->skin.rig->bones.items[bone->source].name);
        }
        if (at % (poses->count / ST_MEASURED_POSES + 1) == 0 || at + 1 == poses->count)
            measure_lost_weights(self, skinning, clip->name);
    }
}

static void add_correctives(animator *self, const st_poses *poses) {
    if (!self->is_bendy &&
        (self->shear.distance + self->weights.distance) * self->metres <= ST_WORTH_POSES)
        return;
    bool has_keyed_shapes = self->skin.rig->channel_count > 0;
    st_correctives made = st_add_correctives(self->arena, &self->skin,
                                             &(st_ogre_rig){.bind = &self->bind,
                                                            .poses = poses,
                                                            .weights = self->motion->weights,
                                                            .is_sheared = self->is_sheared,
                                                            .metres = self->metres});
    if (!made.is_right) {
        if (self->is_bendy)
            self->bend = (loss){.distance = made.miss, .clip = made.clip};
        return;
    }
    self->correctives = self->weights.distance * self->metres > NOTICED ? made.count : 0;
    self->corrects_shapes = made.count && has_keyed_shapes;
    self->shear.distance = self->weights.distance = 0;
    self->motion->bounds = st_bounds_grow(self->motion->bounds, made.miss);
}

static void make_animations(animator *self, st_skeleton *skeleton, const st_poses *poses) {
    const st_blender_rig *rig = self->skin.rig;
    float error =
        ST_THINNING_ERROR / self->metres / (rig->channel_count && rig->bones.count ? 2.F : 1);
    ST_EACH (clip, rig->clips) {
        st_bone_animation posing =
            st_bone_keys(self->arena, &self->bind, skeleton, clip, poses, error);
        st_built_pose_animation shaping =
            st_pose_keys(self->arena, &self->skin, clip, poses++, error);
        if (shaping.keys.count || !skeleton->bones.count)
            ST_PUSH(self->arena, self->motion->animations, shaping);
        // Ogre averages the animations of a skeleton, so an empty "blink" would halve a "run".
        if (posing.tracks.count || !shaping.keys.count ||
            st_strings_have(&st_character_animations, clip->name))
            ST_PUSH(self->arena, skeleton->animations, posing);
        else
            self->shapes_clip = clip->name;
    }
}

static void note_losses(st_plan *plan, const animator *self, const char *object) {
    const float metres = self->metres;
    const double millimetres = 1000.0 * metres;
    if (self->shear.distance * metres > NOTICED)
        st_add_note(
            plan, object,
            "Ogre can stretch a bone only along the model's own axes, so the bone \"%s\" is "
            "up to %.1f mm off in \"%s\": scale bones and the armature evenly",
            self->shear.bone, self->shear.distance * millimetres, self->shear.clip);
    if (self->weights.distance * metres > NOTICED)
        st_add_note(plan, object,
                    "Ogre gives a vertex four bones at most, so those with more are up to %.1f mm "
                    "off in \"%s\": use Weights > Limit Total",
                    self->weights.distance * millimetres, self->weights.clip);
    if (self->bend.distance > 0)
        st_add_note(plan, object,
                    "Ogre has no bendy bones, so the mesh is up to %.1f mm off in \"%s\": give "
                    "them one segment to see the same",
                    self->bend.distance * millimetres, self->bend.clip);
    st_note_sampling_miss(plan, object, self->sampling.distance, self->sampling.clip);
    if (self->extra_bones)
        st_add_note(plan, object,
                    "Ogre gives a vertex four bones at most, so the skeleton has %zu extra for the "
                    "vertices with more: use Weights > Limit Total to do without them",
                    self->extra_bones);
    if (self->correctives)
        st_add_note(
            plan, object,
            "Ogre gives a vertex four bones at most, so the mesh has %zu corrective poses for the "
            "vertices with more: use Weights > Limit Total to do without them",
            self->correctives);
    if (self->corrects_shapes && self->shapes_clip)
        st_add_note(plan, object,
                    "its corrective poses suit one animation at a time, so it may be off while "
                    "\"%s\" plays over another: give the two one name, or scale bones and the "
                    "armature evenly",
                    self->shapes_clip);
    if (self->bind.left_out)
        st_add_note(plan, object,
                    "Ogre allows 256 bones, so the %zu that move no vertex are left out",
                    self->bind.left_out);
}

// In one unit of the mesh's file, where a node draws it largest.
static float metres_of(const st_drawn_mesh *mesh) {
    float metres = FLT_MIN;
    ST_EACH (node, mesh->nodes)
        metres = fmaxf(metres, glms_vec3_max((*node)->placement.node.scale));
    return metres;
}

st_mesh_motion *st_motion_of(st_plan *plan, const st_drawn_mesh *mesh, st_span *bytes) {
    st_arena *arena = plan->arena, *scratch = st_subarena(arena);
    animator self = {.arena = arena,
                     .skin = st_skin_of(arena, plan->snapshot, mesh->source, mesh->to_game),
                     .motion = ST_NEW(arena, st_mesh_motion),
                     .metres = metres_of(mesh)};
    self.is_bendy = st_straighten_bones(arena, &self.skin, mesh->to_game);
    self.extra_bones = st_add_extra_bones(arena, &self.skin, mesh->to_game, NOTICED / self.metres);
    const st_blender_rig *rig = self.skin.rig;
    self.bind = st_bind_pose_of(arena, rig, &self.skin.reach, mesh->to_game, ST_MOST_BONES);
    st_skeleton skeleton = {0};
    make_bones(&self, &skeleton);
    if (skeleton.bones.count)
        make_weights(&self);
    find_rest_bounds(&self);
    self.is_sheared = ST_ARRAY(scratch, bool, rig->bones.count);
    st_poses *poses = ST_ARRAY(scratch, st_poses, rig->clips.count);
    for (size_t i = 0; i < rig->clips.count; i++) {
        poses[i] = st_poses_of(scratch, &self.bind, &rig->clips.items[i]);
        follow_clip(&self, scratch, &rig->clips.items[i], &poses[i]);
    }
    add_correctives(&self, poses);
    for (size_t i = 0; i < self.skin.source->shapes.count; i++)
        ST_PUSH(arena, self.motion->poses,
                (st_built_pose){self.skin.source->shapes.items[i].name, self.skin.offsets[i]});
    make_animations(&self, &skeleton, poses);
    st_arena_clear(scratch);
    self.motion->bounds = st_bounds_grow(self.motion->bounds, MARGIN / self.metres);
    note_losses(plan, &self, mesh->nodes.items[0]->object->name);
    *bytes = skeleton.bones.count ? st_write_skeleton(arena, &skeleton) : (st_span){0};
    return self.motion;
}
