// Ogre's key frames as a pose bone's. Both go straight from key to key, so as a rule each key gives
// one. Where the motion between two would differ, more are put in.
#include "native/import/armature.h"
#include "ogre/node_maths.h"
#include "ogre/skeleton_format.h"

enum { LOCATION = 1, ROTATION = 2, SCALE = 4, MOST_HALVINGS = 8 };

typedef struct {
    st_rig_maker *maker;
    const st_armature *armature;
    st_bone_track tracks[ST_MOST_BONES]; // of the animation at hand
    unsigned moved[ST_MOST_BONES];       // what any animation does to each bone
    uint32_t bone;
    ST_LIST(const st_bone_track *) scalers; // ancestors' tracks whose scale it does not inherit
    ST_LIST(st_bone_key) keys;
} sampler;

static uint32_t parent_of(const sampler *self, uint32_t bone) {
    return self->armature->skeleton->bones.items[bone].parent;
}

static bool inherits_scale(const sampler *self, uint32_t bone) {
    return self->armature->made.bones.items[bone].inherits_scale;
}

static versors seen_from(versors frame, versors rotation) {
    return glms_quat_mul(glms_quat_conjugate(frame), glms_quat_mul(rotation, frame));
}

// A bone that is squashed flat would lose the directions that its children are placed by.
static vec3s never_flat(vec3s scale) {
    const float least = 1e-5F;
    for (int i = 0; i < 3; i++)
        scale.raw[i] = fabsf(scale.raw[i]) < least ? least : scale.raw[i];
    return scale;
}

// In the axes of a bone that lies along the model's.
static vec3s in_own_axes(versors frame, vec3s scale) {
    mat3s axes = glms_quat_mat3(frame);
    vec3s own = scale;
    for (int i = 0; i < 9; i++)
        if (fabsf(axes.raw[i / 3][i % 3]) > 0.5F)
            own.raw[i / 3] = scale.raw[i % 3];
    return own;
}

static st_transform pose_at(const sampler *self, float seconds) {
    const st_joint *joints = self->armature->joints, *joint = &joints[self->bone];
    uint32_t parent = parent_of(self, self->bone);
    st_transform above = parent == ST_NONE ? st_no_transform() : joints[parent].bound;
    st_transform change = st_bone_change_at(&self->tracks[self->bone], seconds);
    st_rig_spend(self->maker, 1 + self->scalers.count);
    // All of these are in the model's axes.
    above.position = glms_vec3_zero();
    vec3s move = st_transform_point(&above, change.position), scale = change.scale;
    versors turn = seen_from(glms_quat_conjugate(joint->bound.rotation), change.rotation);
    if (self->scalers.count) {
        vec3s inherited = glms_vec3_one();
        ST_EACH (track, self->scalers)
            inherited = glms_vec3_mul(inherited, st_bone_change_at(*track, seconds).scale);
        vec3s rest = self->armature->skeleton->bones.items[self->bone].rest.position;
        vec3s wanted = st_transform_point(
            &above, glms_vec3_mul(inherited, glms_vec3_add(rest, change.position)));
        move = glms_vec3_sub(glms_vec3_div(wanted, never_flat(inherited)),
                             st_transform_point(&above, rest));
        // Blender passes a mirroring on, even where it does not pass on the scale.
        vec3s signs = glms_vec3_sign(never_flat(inherited));
        scale = glms_vec3_mul(glms_vec3_mul(scale, inherited), signs);
        for (int i = 0; i < 3; i++)
            turn.raw[i] *= signs.raw[i] * signs.x * signs.y * signs.z;
    }
    return (st_transform){glms_quat_rotatev(glms_quat_conjugate(joint->frame), move),
                          seen_from(joint->frame, turn),
                          joint->is_stretched ? never_flat(in_own_axes(joint->frame, scale))
                                              : glms_vec3_fill((scale.x + scale.y + scale.z) / 3)};
}

// The most that a vertex could be apart in the two.
static float gap_between(const sampler *self, const st_transform *a, const st_transform *b) {
    const float rounding = 1e-6F;
    versors turned = st_on_the_side_of(a->rotation, b->rotation);
    float angle = 2 * glm_vec4_distance((float *)a->rotation.raw, turned.raw);
    return glms_vec3_distance(a->position, b->position) +
           self->armature->size * (angle + glms_vec3_distance(a->scale, b->scale) - rounding);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MOST_HALVINGS
static void go_to(sampler *self, st_bone_key to, int halvings) {
    st_bone_key from = *ST_LAST(self->keys), middle = {.seconds = (from.seconds + to.seconds) / 2};
    if (halvings < MOST_HALVINGS &&
        middle.seconds - from.seconds >= st_shortest_step(self->maker)) {
        // Two places are tried, since a curve can cross the straight line at any one.
        float gap = 0;
        for (int third = 1; third <= 2; third++) {
            float part = (float)third / 3;
            st_transform wanted = pose_at(self, glm_lerp(from.seconds, to.seconds, part)),
                         straight = st_change_between(&from.change, &to.change, part);
            gap = fmaxf(gap, gap_between(self, &wanted, &straight));
        }
        if (gap > 2 * st_slack_of(self->armature)) {
            middle.change = pose_at(self, middle.seconds);
            go_to(self, middle, halvings + 1);
            go_to(self, to, halvings + 1);
            return;
        }
    }
    to.change.rotation = st_on_the_side_of(from.change.rotation, to.change.rotation);
    ST_PUSH(self->maker->scratch, self->keys, to);
}

static unsigned moved_by(const st_bone_track *track) {
    const float rounding = 1e-6F;
    unsigned moved = 0;
    ST_EACH (key, track->keys) {
        const st_transform *it = &key->change;
        moved |= glms_vec3_norm(it->position) > rounding ? LOCATION : 0;
        moved |= glms_quat_imaglen(it->rotation) > rounding ? ROTATION : 0;
        moved |= glms_vec3_distance(it->scale, glms_vec3_one()) > 2 * rounding ? SCALE : 0;
    }
    return moved;
}

static void add_times(sampler *self, st_times *times, const st_bone_track *track) {
    st_rig_spend(self->maker, track->keys.count);
    ST_EACH (key, track->keys)
        st_add_key_time(self->maker->scratch, times, key->seconds,
                        key == track->keys.items ? NAN : key[-1].seconds);
}

static void sample(sampler *self, float length) {
    st_times times = {0};
    self->scalers.count = self->keys.count = 0;
    add_times(self, &times, &self->tracks[self->bone]);
    uint32_t above = inherits_scale(self, self->bone) ? ST_NONE : parent_of(self, self->bone);
    for (; above != ST_NONE; above = parent_of(self, above)) {
        if (!(moved_by(&self->tracks[above]) & SCALE))
            continue;
        ST_PUSH(self->maker->scratch, self->scalers, &self->tracks[above]);
        add_times(self, &times, &self->tracks[above]);
    }
    times = st_spaced_times(self->maker, times, length);
    st_bone_key first = {0, pose_at(self, 0)};
    first.change.rotation = st_on_the_side_of(glms_quat_identity(), first.change.rotation);
    ST_PUSH(self->maker->scratch, self->keys, first);
    for (size_t i = 1; i < times.count; i++)
        go_to(self, (st_bone_key){times.items[i], pose_at(self, times.items[i])}, 0);
}

static void add_curves(sampler *self, st_imported_action *action) {
    static const struct {
        unsigned kind, size;
        const char *name;
    } properties[] = {
        {LOCATION, 3, "location"}, {ROTATION, 4, "rotation_quaternion"}, {SCALE, 3, "scale"}};
    vec2s *keys = ST_ARRAY(self->maker->scratch, vec2s, self->keys.count);
    for (size_t which = 0; which < ST_COUNT(properties); which++) {
        unsigned kind = properties[which].kind;
        for (uint32_t i = 0; self->moved[self->bone] & kind && i < properties[which].size; i++) {
            for (size_t at = 0; at < self->keys.count; at++) {
                const st_transform *it = &self->keys.items[at].change;
                keys[at].x = self->keys.items[at].seconds;
                keys[at].y = kind == ROTATION ? it->rotation.raw[(i + 3) % 4] // w comes first
                             : kind == SCALE
                                 ? it->scale.raw[i]
                                 : it->position.raw[i] * self->maker->units.units_per_metre;
            }
            st_add_curve(self->maker, action,
                         (st_imported_curve){.owner = self->bone,
                                             .property = properties[which].name,
                                             .component = i},
                         keys, self->keys.count);
        }
    }
}

// After its last key, the game's Ogre heads for the first again. Today's stays where it is.
static st_bone_track as_played(const sampler *self, const st_bone_track *track, float length) {
    if (!self->armature->is_for_the_game || !track->keys.count ||
        ST_LAST(track->keys)->seconds >= length - st_shortest_step(self->maker))
        return *track;
    st_bone_track looped = {.bone = track->bone};
    ST_EACH (key, track->keys)
        ST_PUSH(self->maker->scratch, looped.keys, *key);
    ST_PUSH(
        self->maker->scratch, looped.keys,
        (st_bone_key){length + fmaxf(track->keys.items->seconds, 0), track->keys.items->change});
    return looped;
}

// Each action has curves for all that any moves, or else it would keep what the last one left.
void st_make_bone_actions(st_rig_maker *maker, st_armature *armature) {
    sampler *self = ST_NEW(maker->scratch, sampler);
    self->maker = maker;
    self->armature = armature;
    uint32_t count = (uint32_t)armature->skeleton->bones.count;
    bool has_tracks = false;
    ST_EACH (animation, armature->animations)
        ST_EACH (track, animation->tracks) {
            self->moved[track->bone] |= moved_by(track) | ROTATION;
            has_tracks = true;
        }
    // An action without a curve has no length, and is not exported again.
    if (!has_tracks)
        self->moved[0] |= ROTATION;
    for (uint32_t bone = 0; bone < count; bone++)
        self->moved[bone] |= inherits_scale(self, bone) ? 0 : LOCATION | SCALE;
    ST_EACH (animation, armature->animations) {
        float length = st_playable_length(maker, animation->seconds);
        st_imported_action action = st_start_action(maker, animation->name, length);
        memset(self->tracks, 0, sizeof self->tracks);
        ST_EACH (track, animation->tracks)
            self->tracks[track->bone] = as_played(self, track, length);
        for (self->bone = 0; self->bone < count; self->bone++) {
            if (!self->moved[self->bone])
                continue;
            sample(self, length);
            add_curves(self, &action);
        }
        ST_PUSH(maker->arena, armature->made.actions, action);
    }
}
