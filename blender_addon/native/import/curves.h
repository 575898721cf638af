// What the animations of bones and of shapes share on their way to F-curves.
#pragma once

#include "native/records/records.h"

// Blender's time grows with the square of each of these. docs/import.md lists them.
enum {
    ST_MOST_IMPORTED_ANIMATIONS = 2000,
    ST_MOST_IMPORTED_SHAPES = 5000,
    ST_MOST_IMPORTED_SUBMESHES = 5000,
    ST_MOST_IMPORTED_LINKS = 500,
};

#define ST_TOO_MANY_ANIMATIONS st_words("%s is past the limit of %d animations")

typedef ST_LIST(float) st_times;

// Makes one mesh's rig, or one skeleton's armature.
typedef struct {
    st_arena *arena, *scratch;
    const char *file; // for messages
    st_scene_units units;
    size_t numbers; // made so far
} st_rig_maker;

// A small file can ask for a vast rig, as each shape and action covers everything. This fails then.
void st_rig_spend(st_rig_maker *maker, size_t numbers);

// Blender merges keys that are closer than this, in seconds.
float st_shortest_step(const st_rig_maker *maker);

// Adds the time of a track's next key. `previous` is that of the one before, or NAN.
void st_add_key_time(st_arena *arena, st_times *times, float seconds, float previous);

// Those within an animation of this length, with its start and end, in order and far enough apart.
st_times st_spaced_times(const st_rig_maker *maker, st_times times, float length);

// `keys` are seconds and values. Those amid a run of equal values are left out.
void st_add_curve(st_rig_maker *maker, st_imported_action *action, st_imported_curve curve,
                  const vec2s *keys, size_t count);

st_imported_action st_start_action(const st_rig_maker *maker, const char *name, float seconds);

// An animation's length, within what Blender's frames can hold.
float st_playable_length(const st_rig_maker *maker, float seconds);

// For a number from a file, which Blender is about to be given.
static inline float st_finite_or_zero(float value) {
    return fabsf(value) < 1e12F ? value : 0;
}

static inline vec3s st_finite_vector(vec3s it) {
    return st_vec3(st_finite_or_zero(it.x), st_finite_or_zero(it.y), st_finite_or_zero(it.z));
}
