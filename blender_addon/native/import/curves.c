#include "native/import/curves.h"

void st_rig_spend(st_rig_maker *maker, size_t numbers) {
    enum { MOST_NUMBERS = 200000000 };
    maker->numbers += numbers;
    if (maker->numbers > MOST_NUMBERS)
        st_fail("%s has too many poses and key frames to import", maker->file);
}

float st_shortest_step(const st_rig_maker *maker) {
    const float frames = 0.0125F;
    return frames / maker->units.frames_per_second;
}

float st_playable_length(const st_rig_maker *maker, float seconds) {
    const float most_frames = 1e6F;
    return seconds > 0 ? fminf(seconds, most_frames / maker->units.frames_per_second) : 0;
}

// Two keys at one time make a jump, which needs a key on each side.
void st_add_key_time(st_arena *arena, st_times *times, float seconds, float previous) {
    ST_PUSH(arena, *times, seconds == previous ? nextafterf(seconds, INFINITY) : seconds);
}

static int compare_times(const void *a, const void *b) {
    return ST_ORDER(*(const float *)a, *(const float *)b);
}

st_times st_spaced_times(const st_rig_maker *maker, st_times times, float length) {
    float step = st_shortest_step(maker);
    st_times spaced = {0};
    ST_SORT(times, compare_times);
    ST_PUSH(maker->scratch, spaced, 0);
    ST_EACH (time, times) {
        float last = *ST_LAST(spaced), next = fmaxf(*time, last + step);
        if (*time > last && *time < length)
            next = fminf(next, length - step);
        if (*time > last && next <= length - step && next >= last + step)
            ST_PUSH(maker->scratch, spaced, next);
    }
    if (length >= step)
        ST_PUSH(maker->scratch, spaced, length);
    return spaced;
}

void st_add_curve(st_rig_maker *maker, st_imported_action *action, st_imported_curve curve,
                  const vec2s *keys, size_t count) {
    enum { NUMBERS_IN_A_CURVE = 200, NUMBERS_IN_A_KEY = 18 }; // about what each costs Blender
    st_rig_spend(maker, NUMBERS_IN_A_CURVE + 2 * count);
    vec2s *kept = ST_ARRAY(maker->arena, vec2s, count);
    for (size_t i = 0; i < count; i++)
        if (!i || i + 1 == count || keys[i].y != keys[i - 1].y || keys[i].y != keys[i + 1].y)
            kept[curve.count++] =
                (vec2s){{keys[i].x * maker->units.frames_per_second, st_finite_or_zero(keys[i].y)}};
    st_rig_spend(maker, NUMBERS_IN_A_KEY * curve.count);
    curve.keys = kept;
    ST_PUSH(maker->arena, action->curves, curve);
}

st_imported_action st_start_action(const st_rig_maker *maker, const char *name, float seconds) {
    return (st_imported_action){.name = name,
                                .last_frame = seconds * maker->units.frames_per_second};
}
