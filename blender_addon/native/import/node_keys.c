#include "native/import/node_keys.h"

#include "ogre/node_maths.h"
#include "ogre/skeleton.h"

enum { MOST_STEPS = 64 }; // from one of the file's keys to the next

typedef struct {
    const st_dotscene_animation *animation;
    const st_dotscene_key *keys; // in order of time
    size_t count;
} track;

// The keys on either side of one, which give a spline its direction there. A track that ends where
// it began is a loop. Ogre decides that for the positions, the rotations and the scales apart.
static void find_neighbours(const track *self, size_t key, bool is_loop,
                            const st_transform **before, const st_transform **after) {
    size_t last = self->count - 1;
    bool wraps = is_loop && (key == 0 || key == last);
    *before = &self->keys[wraps ? last - 1 : key - (key > 0)].transform;
    *after = &self->keys[wraps ? 1 : key + (key < last)].transform;
}

static vec3s vector_of(const st_transform *transform, bool is_scale) {
    return is_scale ? transform->scale : transform->position;
}

// A Catmull-Rom spline, from `key` to the next.
static vec3s spline_vector(const track *self, size_t key, float part, bool is_scale) {
    bool is_loop = glms_vec3_eqv(vector_of(&self->keys[0].transform, is_scale),
                                 vector_of(&self->keys[self->count - 1].transform, is_scale));
    vec3s ends[2], slopes[2], result;
    for (size_t i = 0; i < 2; i++) {
        const st_transform *before, *after;
        find_neighbours(self, key + i, is_loop, &before, &after);
        ends[i] = vector_of(&self->keys[key + i].transform, is_scale);
        slopes[i] = glms_vec3_scale(
            glms_vec3_sub(vector_of(after, is_scale), vector_of(before, is_scale)), 0.5F);
    }
    for (int i = 0; i < 3; i++)
        result.raw[i] =
            glm_hermite(part, ends[0].raw[i], slopes[0].raw[i], slopes[1].raw[i], ends[1].raw[i]);
    return result;
}

// Half of the turn from one rotation to the other, along its axis.
static vec3s log_between(versors from, versors to) {
    versors turn = glms_quat_mul(glms_quat_conjugate(from), to);
    float sine = glms_quat_imaglen(turn);
    return glms_vec3_scale(st_vec3(turn.x, turn.y, turn.z),
                           sine > 1e-6F ? atan2f(sine, turn.w) / sine : 0);
}

static versors turned_by(versors from, vec3s log) {
    float half = glms_vec3_norm(log);
    return half > 0 ? glms_quat_mul(from, glms_quatv(2 * half, glms_vec3_divs(log, half))) : from;
}

// At an even speed, and not always the shorter way.
static versors slerp(versors from, versors to, float part) {
    return turned_by(from, glms_vec3_scale(log_between(from, to), part));
}

static versors shortest_slerp(versors from, versors to, float part) {
    return slerp(from, st_on_the_side_of(from, to), part);
}

// Shoemake's squad, from `key` to the next.
static versors spline_rotation(const track *self, size_t key, float part) {
    versors first = self->keys[0].transform.rotation,
            last = self->keys[self->count - 1].transform.rotation, ends[2], controls[2];
    for (size_t i = 0; i < 2; i++) {
        const st_transform *before, *after;
        find_neighbours(self, key + i, glm_vec4_eqv(first.raw, last.raw), &before, &after);
        ends[i] = self->keys[key + i].transform.rotation;
        vec3s sum = glms_vec3_add(log_between(ends[i], before->rotation),
                                  log_between(ends[i], after->rotation));
        controls[i] = turned_by(ends[i], glms_vec3_scale(sum, -0.25F));
    }
    return slerp(shortest_slerp(ends[0], ends[1], part), slerp(controls[0], controls[1], part),
                 2 * part * (1 - part));
}

static st_transform between(const track *self, size_t key, float part) {
    const st_transform *from = &self->keys[key].transform, *to = &self->keys[key + 1].transform;
    if (self->animation->is_spline)
        return (st_transform){.position = spline_vector(self, key, part, false),
                              .rotation = spline_rotation(self, key, part),
                              .scale = spline_vector(self, key, part, true)};
    st_transform made = st_change_between(from, to, part);
    if (self->animation->is_spherical)
        made.rotation = shortest_slerp(from->rotation, to->rotation, part);
    return made;
}

// The error of a straight line falls with the square of the steps that it is cut into.
static size_t steps_after(const track *self, size_t key) {
    const float allowed = 5e-4F; // in units, and in radians
    float gap = 0;
    for (int quarter = 1; quarter <= 3; quarter++) {
        float part = (float)quarter / 4;
        st_transform wanted = between(self, key, part),
                     straight = st_change_between(&self->keys[key].transform,
                                                  &self->keys[key + 1].transform, part);
        versors turn = glms_quat_mul(glms_quat_conjugate(wanted.rotation), straight.rotation);
        gap = fmaxf(gap, glms_vec3_distance(wanted.position, straight.position) +
                             glms_vec3_distance(wanted.scale, straight.scale) +
                             2 * glms_quat_imaglen(turn));
    }
    // An S-shaped curve strays about six times as far in its steps as a bow of the same gap.
    return gap > allowed ? (size_t)fminf(ceilf(sqrtf(6 * gap / allowed)), MOST_STEPS) : 1;
}

static st_times times_of(st_rig_maker *maker, const track *self) {
    st_times times = {0};
    for (size_t i = 0; i < self->count; i++) {
        const st_dotscene_key *key = &self->keys[i];
        st_add_key_time(maker->scratch, &times, key->seconds, i ? key[-1].seconds : NAN);
        size_t steps = i + 1 < self->count ? steps_after(self, i) : 1;
        for (size_t step = 1; step < steps; step++)
            ST_PUSH(maker->scratch, times,
                    glm_lerp(key->seconds, key[1].seconds, (float)step / (float)steps));
    }
    return times;
}

static int compare_keys(const void *a, const void *b) {
    return ST_ORDER(((const st_dotscene_key *)a)->seconds, ((const st_dotscene_key *)b)->seconds);
}

static track track_of(st_arena *arena, const st_dotscene_animation *animation) {
    size_t count = animation->keys.count;
    st_dotscene_key *keys = ST_ARRAY(arena, st_dotscene_key, count);
    memcpy(keys, animation->keys.items, count * sizeof *keys);
    st_sort(keys, count, sizeof *keys, compare_keys);
    return (track){.animation = animation, .keys = keys, .count = count};
}

st_dotscene_animation st_straightened(st_rig_maker *maker, const st_dotscene_animation *animation) {
    enum { NUMBERS_IN_A_KEY = 180 }; // about what its ten curves cost Blender
    ST_ASSERT(animation->keys.count);
    track self = track_of(maker->scratch, animation);
    st_dotscene_animation made = *animation;
    made.keys = (st_dotscene_animation){0}.keys;
    made.seconds = st_playable_length(
        maker, animation->seconds > 0 ? animation->seconds : self.keys[self.count - 1].seconds);
    st_times times = st_spaced_times(maker, times_of(maker, &self), made.seconds);
    st_rig_spend(maker, NUMBERS_IN_A_KEY * times.count);
    const st_dotscene_key *to = self.keys; // the first key that is not earlier, or else the last
    ST_EACH (time, times) {
        while (to->seconds < *time && to + 1 < self.keys + self.count)
            to++;
        st_dotscene_key key = {.seconds = *time, .transform = to->transform};
        if (to > self.keys && *time < to->seconds)
            key.transform = between(&self, (size_t)(to - self.keys) - 1,
                                    (*time - to[-1].seconds) / (to->seconds - to[-1].seconds));
        ST_PUSH(maker->scratch, made.keys, key);
    }
    return made;
}
