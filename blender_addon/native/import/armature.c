#include "native/import/armature.h"

#include "native/convert/axes.h"
#include "ogre/skeleton_format.h"

enum { AXES = 6, NO_AXIS = -1, OWN_Y = 1 };

typedef struct {
    st_armature *armature;
    const st_bone *bones;
    st_joint *joints;
    uint32_t count, order[ST_MOST_BONES]; // parents first
    float shortest;
    int usual_axis; // along which the skeleton's maker pointed its bones
} builder;

static vec3s axis_of(versors rotation, int axis) {
    vec3s unit = glms_vec3_zero();
    unit.raw[axis % 3] = axis < 3 ? 1 : -1;
    return glms_quat_rotatev(rotation, unit);
}

static int nearest_axis(versors rotation, vec3s direction) {
    int best = OWN_Y;
    for (int axis = 0; axis < AXES; axis++)
        if (glms_vec3_dot(axis_of(rotation, axis), direction) >
            glms_vec3_dot(axis_of(rotation, best), direction))
            best = axis;
    return best;
}

static void put_parents_first(builder *self) {
    uint32_t placed = 0;
    for (uint32_t next = 0; next <= placed && placed < self->count; next++)
        for (uint32_t bone = 0; bone < self->count; bone++)
            if (self->bones[bone].parent == (next ? self->order[next - 1] : ST_NONE))
                self->order[placed++] = bone;
}

static void bind(builder *self) {
    st_bounds bounds = st_bounds_of(self->armature->vertices.items, self->armature->vertices.count);
    for (uint32_t i = 0; i < self->count; i++) {
        const st_bone *bone = &self->bones[self->order[i]];
        st_transform above =
            bone->parent == ST_NONE ? st_no_transform() : self->joints[bone->parent].bound;
        st_transform *bound = &self->joints[self->order[i]].bound;
        *bound = (st_transform){st_finite_vector(st_transform_point(&above, bone->rest.position)),
                                glms_quat_normalize(glms_quat_mul(
                                    above.rotation, glms_quat_normalize(bone->rest.rotation))),
                                st_finite_vector(glms_vec3_mul(above.scale, bone->rest.scale))};
        bounds = st_bounds_add(bounds, bound->position);
    }
    float size = st_finite_or_zero(glms_vec3_norm(st_bounds_size(bounds)));
    self->armature->size = size > 0 ? size : 1;
    // Blender finds a bone's direction from its two ends, which a float must tell well apart.
    self->shortest = 0.01F * fmaxf(self->armature->size, 0.01F);
}

static void find_stretched(builder *self) {
    float unevenness = st_slack_of(self->armature) / self->armature->size;
    ST_EACH (animation, self->armature->animations)
        ST_EACH (track, animation->tracks)
            ST_EACH (key, track->keys)
                self->joints[track->bone].is_stretched |=
                    glms_vec3_max(key->change.scale) - glms_vec3_min(key->change.scale) >
                    unevenness;
    for (uint32_t i = 0; i < self->count; i++) {
        uint32_t bone = self->order[i], parent = self->bones[bone].parent;
        self->joints[bone].is_stretched |= parent != ST_NONE && self->joints[parent].is_stretched;
    }
}

// From its parent. Zero if they are too close to tell.
static vec3s way_to(const builder *self, uint32_t bone) {
    uint32_t parent = self->bones[bone].parent;
    if (parent == ST_NONE)
        return glms_vec3_zero();
    vec3s way =
        glms_vec3_sub(self->joints[bone].bound.position, self->joints[parent].bound.position);
    return glms_vec3_norm(way) < self->shortest / 4 ? glms_vec3_zero() : way;
}

static bool lies_along(const builder *self, uint32_t child, int axis) {
    uint32_t parent = self->bones[child].parent;
    return parent != ST_NONE && axis != NO_AXIS &&
           glms_vec3_dot(glms_vec3_normalize(way_to(self, child)),
                         axis_of(self->joints[parent].bound.rotation, axis)) > 0.999F;
}

static int find_usual_axis(const builder *self) {
    int best = NO_AXIS;
    uint32_t most = self->count / 4;
    for (int axis = 0; axis < AXES; axis++) {
        uint32_t votes = 0;
        for (uint32_t bone = 0; bone < self->count; bone++)
            votes += lies_along(self, bone, axis);
        if (votes > most) {
            most = votes;
            best = axis;
        }
    }
    return best;
}

// To the child that continues it, or else to the middle of them all. Zero if there is none.
static vec3s way_to_children(const builder *self, uint32_t bone) {
    vec3s sum = glms_vec3_zero();
    float count = 0;
    for (uint32_t child = 0; child < self->count; child++) {
        if (self->bones[child].parent != bone || glms_vec3_eq(way_to(self, child), 0))
            continue;
        if (lies_along(self, child, self->usual_axis))
            return way_to(self, child);
        sum = glms_vec3_add(sum, way_to(self, child));
        count++;
    }
    return glms_vec3_norm(sum) > count * self->shortest / 4 ? glms_vec3_divs(sum, count)
                                                            : glms_vec3_zero();
}

// The rotation, turned as little as it takes for y to be `direction`.
static versors pointed(versors rotation, vec3s direction) {
    int axis = nearest_axis(rotation, direction);
    vec3s side = axis_of(rotation, axis % 3 == 0 ? 2 : 0);
    vec3s z = glms_vec3_normalize(glms_vec3_cross(side, direction));
    return glms_quat_normalize(
        glms_mat3_quat((mat3s){.col = {glms_vec3_cross(direction, z), direction, z}}));
}

static void aim(builder *self, uint32_t bone) {
    st_joint *joint = &self->joints[bone];
    vec3s way = way_to_children(self, bone);
    joint->length = glms_vec3_norm(way);
    if (!joint->length && self->usual_axis == NO_AXIS)
        way = way_to(self, bone);
    if (glms_vec3_eq(way, 0))
        way =
            axis_of(joint->bound.rotation, self->usual_axis == NO_AXIS ? OWN_Y : self->usual_axis);
    versors unturned = glms_quat_identity();
    joint->frame = joint->is_stretched
                       ? pointed(unturned, axis_of(unturned, nearest_axis(unturned, way)))
                       : pointed(joint->bound.rotation, glms_vec3_normalize(way));
}

// A bone without children reaches as far as the vertices that are mostly its own.
static void lengthen_ends(builder *self) {
    float reach[ST_MOST_BONES] = {0};
    ST_EACH (it, self->armature->weights) {
        const st_joint *joint = &self->joints[it->bone];
        if (joint->length || it->weight < 0.5F)
            continue;
        vec3s way =
            glms_vec3_sub(self->armature->vertices.items[it->vertex], joint->bound.position);
        reach[it->bone] = fmaxf(reach[it->bone], glms_vec3_dot(way, axis_of(joint->frame, OWN_Y)));
    }
    for (uint32_t bone = 0; bone < self->count; bone++) {
        st_joint *joint = &self->joints[bone];
        if (!joint->length)
            joint->length =
                reach[bone] > self->shortest ? st_finite_or_zero(reach[bone]) : 4 * self->shortest;
        joint->length = fmaxf(joint->length, self->shortest / 4);
    }
}

void st_make_bones(st_rig_maker *maker, st_armature *armature) {
    uint32_t count = (uint32_t)armature->skeleton->bones.count;
    armature->joints = ST_ARRAY(maker->scratch, st_joint, count);
    builder self = {.armature = armature,
                    .bones = armature->skeleton->bones.items,
                    .joints = armature->joints,
                    .count = count};
    put_parents_first(&self);
    bind(&self);
    find_stretched(&self);
    self.usual_axis = find_usual_axis(&self);
    for (uint32_t bone = 0; bone < count; bone++)
        aim(&self, bone);
    lengthen_ends(&self);
    float units = maker->units.units_per_metre;
    for (uint32_t bone = 0; bone < count; bone++) {
        const st_joint *joint = &self.joints[bone];
        uint32_t parent = self.bones[bone].parent;
        st_transform rest = {glms_vec3_scale(joint->bound.position, units), joint->frame,
                             glms_vec3_one()};
        ST_PUSH(maker->arena, armature->made.bones,
                (st_imported_bone){self.bones[bone].name, parent,
                                   st_blender_matrix(&rest, ST_FRAME_VIEW), joint->length * units,
                                   parent == ST_NONE || !self.joints[parent].is_stretched});
    }
}
