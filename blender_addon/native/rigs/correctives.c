// Each sample needs an offset for each vertex. Gram-Schmidt finds a few poses whose sums give them
// all: a sample that the poses so far do not give adds one more.
#include "native/rigs/correctives.h"

// Ogre adds every offset of every pose in each frame.
enum { MOST_POSES = 256, MOST_OFFSETS = 1 << 18 };

// In metres: how far off the poses may leave a vertex.
static const float TOLERANCE = 0.0005F;

// An offset that is no longer than this is left out of its pose.
static const float SHORTEST = 0.0005F;

typedef struct {
    st_arena *arena;
    const st_skin *skin;
    const st_ogre_rig *ogre;
    ST_LIST(size_t) vertices; // those that are off
    const float *values;      // of the channels, in the sample at hand
    mat4s *wanted, *shown;    // what each does then, of the rig's bones and of the bind pose's
    mat4s *from_rest;         // of each of the rig's bones
    ST_LIST(vec4s *) poses;   // orthonormal, with an offset for each of `vertices`
    size_t most_poses;
    float **amounts; // for each clip, `most_poses` in each sample
    st_correctives made;
} fitter;

static void go_to(fitter *self, size_t clip_number, size_t at) {
    const st_bind_pose *bind = self->ogre->bind;
    const st_rig_clip *clip = &bind->rig->clips.items[clip_number];
    const st_poses *poses = &self->ogre->poses[clip_number];
    self->values = &clip->values[(size_t)poses->samples[at] * bind->rig->channel_count];
    for (size_t i = 0; i < bind->rig->bones.count; i++)
        self->wanted[i] =
            glms_mat4_mul(glms_mat4_mul(st_widened(bind->map),
                                        st_sampled_matrix(bind->rig, clip, poses->samples[at], i)),
                          self->from_rest[i]);
    for (size_t i = 0; i < bind->bones.count; i++)
        self->shown[i] =
            st_ogre_skinning(&bind->bones.items[i], &poses->derived[at * bind->bones.count + i]);
}

// From where Ogre puts the vertex to where Blender does. `blend` gets the matrix that Ogre uses.
static vec3s miss_of(const fitter *self, size_t vertex, mat4s *blend) {
    const st_skin *skin = self->skin;
    vec3s place = skin->positions[vertex];
    for (size_t i = 0; i < skin->source->shapes.count; i++) {
        uint32_t channel = skin->source->shapes.items[i].channel;
        if (channel != ST_NONE && self->values[channel] != 0)
            place = st_moved(place, st_offset_of(&skin->offsets[i], vertex), self->values[channel]);
    }
    const st_built_weights *kept = &self->ogre->weights[vertex];
    *blend = glms_mat4_zero();
    for (size_t i = 0; i < ST_MOST_WEIGHTS && kept->weights[i] > 0; i++)
        st_add_scaled(blend, self->shown[kept->bones[i]], kept->weights[i]);
    vec3s miss = glms_vec3_negate(glms_mat4_mulv3(*blend, place, 1));
    for (size_t i = skin->exact_starts[vertex]; i < skin->exact_starts[vertex + 1]; i++) {
        st_influence it = skin->exact[i];
        miss = st_moved(miss, glms_mat4_mulv3(self->wanted[it.bone], place, 1), it.weight);
    }
    return miss;
}

static bool may_be_off(const fitter *self, size_t vertex) {
    const st_skin *skin = self->skin;
    bool is_suspect = skin->exact_starts[vertex + 1] - skin->exact_starts[vertex] > ST_MOST_WEIGHTS;
    for (size_t i = skin->exact_starts[vertex]; i < skin->exact_starts[vertex + 1]; i++)
        is_suspect |= self->ogre->is_sheared[skin->exact[i].bone] ||
                      skin->rig->bones.items[skin->exact[i].bone].is_segment;
    return is_suspect;
}

static void find_vertices(fitter *self) {
    for (size_t i = 0; i < self->skin->vertex_count; i++)
        if (may_be_off(self, i))
            ST_PUSH(self->arena, self->vertices, i);
    size_t suspects = self->vertices.count;
    bool *is_off = ST_ARRAY(self->arena, bool, suspects);
    for (size_t clip = 0; clip < self->skin->rig->clips.count; clip++)
        for (size_t at = 0; at < self->ogre->poses[clip].count; at++) {
            go_to(self, clip, at);
            for (size_t i = 0; i < suspects; i++) {
                mat4s blend;
                float miss = glms_vec3_norm(miss_of(self, self->vertices.items[i], &blend));
                is_off[i] |= miss * self->ogre->metres > TOLERANCE;
                if (miss > self->made.miss)
                    self->made = (st_correctives){.miss = miss,
                                                  .clip = self->skin->rig->clips.items[clip].name};
            }
        }
    self->vertices.count = 0;
    for (size_t i = 0; i < suspects; i++)
        if (is_off[i])
            self->vertices.items[self->vertices.count++] = self->vertices.items[i];
}

// What must be added to each vertex, and how much its bones then stretch that. Fails
// where they squash the vertex so flat that only a far longer offset would do.
static bool find_offsets(fitter *self, vec4s *offsets, float *stretches) {
    const float most_gain = 16;
    for (size_t i = 0; i < self->vertices.count; i++) {
        mat4s blend;
        vec3s miss = miss_of(self, self->vertices.items[i], &blend);
        mat3s linear = glms_mat4_pick3(blend);
        vec3s offset = glms_mat3_mulv(glms_mat3_inv(linear), miss);
        stretches[i] =
            sqrtf(fmaxf(glms_vec3_norm2(linear.col[0]),
                        fmaxf(glms_vec3_norm2(linear.col[1]), glms_vec3_norm2(linear.col[2]))));
        if (!(glms_vec3_norm(offset) * stretches[i] <= most_gain * glms_vec3_norm(miss))) {
            if (glms_vec3_norm(miss) * self->ogre->metres > TOLERANCE)
                return false;
            offset = glms_vec3_zero();
        }
        offsets[i] = glms_vec4(offset, 0);
    }
    return true;
}

static float dot(const vec4s *a, const vec4s *b, size_t count) {
    vec4s sum = glms_vec4_zero();
    for (size_t i = 0; i < count; i++)
        sum = glms_vec4_add(sum, glms_vec4_mul(a[i], b[i]));
    return sum.x + sum.y + sum.z;
}

// Takes the poses out of the offsets, and makes a new one of what is left if that is too much.
static bool fit_sample(fitter *self, vec4s *offsets, const float *stretches, float *amounts) {
    size_t count = self->vertices.count;
    ST_EACH (pose, self->poses) {
        float amount = *amounts++ = dot(*pose, offsets, count);
        for (size_t i = 0; i < count; i++)
            offsets[i] = glms_vec4_sub(offsets[i], glms_vec4_scale((*pose)[i], amount));
    }
    float left = 0;
    for (size_t i = 0; i < count; i++)
        left = fmaxf(left, glms_vec3_norm(glms_vec3(offsets[i])) * stretches[i]);
    if (left * self->ogre->metres <= TOLERANCE)
        return true;
    if (self->poses.count == self->most_poses)
        return false;
    vec4s *pose = ST_ARRAY(self->arena, vec4s, count);
    *amounts = sqrtf(dot(offsets, offsets, count));
    for (size_t i = 0; i < count; i++)
        pose[i] = glms_vec4_divs(offsets[i], *amounts);
    ST_PUSH(self->arena, self->poses, pose);
    return true;
}

// Samples that are far apart come first, since they make the poses that serve most others.
static bool fit(fitter *self) {
    enum { LONGEST_STRIDE = 64 };
    vec4s *offsets = ST_ARRAY(self->arena, vec4s, self->vertices.count);
    float *stretches = ST_ARRAY(self->arena, float, self->vertices.count);
    for (size_t stride = LONGEST_STRIDE; stride; stride /= 2)
        for (size_t clip = 0; clip < self->skin->rig->clips.count; clip++)
            for (size_t at = stride < LONGEST_STRIDE ? stride : 0;
                 at < self->ogre->poses[clip].count;
                 at += stride < LONGEST_STRIDE ? 2 * stride : stride) {
                go_to(self, clip, at);
                float *amounts =
                    &self->amounts[clip][self->ogre->poses[clip].samples[at] * self->most_poses];
                if (!find_offsets(self, offsets, stretches) ||
                    !fit_sample(self, offsets, stretches, amounts))
                    return false;
            }
    return true;
}

// Today's Ogre drops offsets below a thousandth, so a pose is made large and is used in part.
static float scale_of(const fitter *self, size_t pose, float longest) {
    const float least_size = 0.1F, least_gain = 4;
    float most = 0;
    for (size_t clip = 0; clip < self->skin->rig->clips.count; clip++)
        for (size_t at = 0; at < self->ogre->poses[clip].count; at++)
            most = fmaxf(most, fabsf(self->amounts[clip][at * self->most_poses + pose]));
    return fmaxf(least_gain * most, least_size * fmaxf(1, 1 / self->ogre->metres) / longest);
}

// The rig with a channel for each pose, after those that it has.
static const st_blender_rig *with_channels(st_arena *arena, const fitter *self,
                                           const float *scales) {
    st_blender_rig *rig = ST_NEW(arena, st_blender_rig);
    const st_blender_rig *old = self->skin->rig;
    rig->bones = old->bones;
    rig->channel_count = old->channel_count + (uint32_t)self->poses.count;
    for (size_t number = 0; number < old->clips.count; number++) {
        st_rig_clip clip = old->clips.items[number];
        clip.value_count = clip.sample_count * rig->channel_count;
        float *values = ST_ARRAY(arena, float, clip.value_count), *next = values;
        for (size_t at = 0; at < clip.sample_count; at++) {
            for (size_t i = 0; i < old->channel_count; i++)
                *next++ = clip.values[at * old->channel_count + i];
            for (size_t i = 0; i < self->poses.count; i++)
                *next++ = self->amounts[number][at * self->most_poses + i] / scales[i];
        }
        clip.values = values;
        ST_PUSH(arena, rig->clips, clip);
    }
    return rig;
}

static void add_shape_keys(st_arena *arena, const fitter *self, st_skin *skin) {
    st_blender_skin *source = ST_NEW(arena, st_blender_skin);
    *source = *skin->source;
    memset(&source->shapes, 0, sizeof source->shapes);
    st_point_offsets *offsets =
        ST_ARRAY(arena, st_point_offsets, skin->source->shapes.count + self->poses.count);
    st_map names = {0};
    ST_EACH (key, skin->source->shapes) {
        offsets[source->shapes.count] = skin->offsets[source->shapes.count];
        ST_PUSH(arena, source->shapes, *key);
        st_set_add(self->arena, &names, key->name);
    }
    float *scales = ST_ARRAY(self->arena, float, self->poses.count);
    for (size_t pose = 0, number = 0; pose < self->poses.count; pose++) {
        const vec4s *unit = self->poses.items[pose];
        float longest = 0;
        for (size_t i = 0; i < self->vertices.count; i++)
            longest = fmaxf(longest, glms_vec3_norm(glms_vec3(unit[i])));
        scales[pose] = scale_of(self, pose, longest);
        for (size_t i = 0; i < self->vertices.count; i++) {
            vec3s offset = glms_vec3_scale(glms_vec3(unit[i]), scales[pose]);
            if (glms_vec3_norm(offset) > SHORTEST)
                ST_PUSH(arena, offsets[source->shapes.count],
                        (st_point_offset){.point = (uint32_t)self->vertices.items[i],
                                          .offset = offset});
        }
        st_shape_key key = {.channel = (uint32_t)skin->reach.channels.count};
        while (!key.name || st_map_get(&names, st_span_of(key.name)))
            key.name = st_format(arena, "corrective_%zu", ++number);
        ST_PUSH(arena, source->shapes, key);
        ST_PUSH(arena, skin->reach.channels, longest * scales[pose]);
    }
    skin->rig = with_channels(arena, self, scales);
    skin->source = source;
    skin->offsets = offsets;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

st_correctives st_add_correctives(st_arena *arena, st_skin *skin, const st_ogre_rig *ogre) {
    ST_ASSERT(ogre->bind->rig == skin->rig);
    st_arena *scratch = st_subarena(arena);
    fitter self = {.arena = scratch,
                   .skin = skin,
                   .ogre = ogre,
                   .wanted = ST_ARRAY(scratch, mat4s, skin->rig->bones.count),
                   .from_rest = ST_ARRAY(scratch, mat4s, skin->rig->bones.count),
                   .shown = ST_ARRAY(scratch, mat4s, ogre->bind->bones.count),
                   .amounts = ST_ARRAY(scratch, float *, skin->rig->clips.count)};
    for (size_t i = 0; i < skin->rig->bones.count; i++)
        self.from_rest[i] = glms_mat4_inv(st_rest_matrix(skin->rig, i, ogre->bind->map));
    find_vertices(&self);
    st_correctives made = self.made;
    made.is_right = made.miss * ogre->metres <= ST_WORTH_POSES;
    // With Preserve Volume they would only lead to another wrong shape.
    if (!made.is_right && !skin->source->preserves_volume) {
        ST_ASSERT(self.vertices.count);
        self.most_poses = least(MOST_POSES, MOST_OFFSETS / self.vertices.count);
        for (size_t i = 0; i < skin->rig->clips.count; i++)
            self.amounts[i] = ST_ARRAY(scratch, float, ogre->poses[i].count *self.most_poses);
        made.is_right = fit(&self);
    }
    if (made.is_right && self.poses.count) {
        add_shape_keys(arena, &self, skin);
        made.count = self.poses.count;
    }
    st_arena_clear(scratch);
    return made;
}
