#include "native/ledger/file_names.h"

const char *st_own_file_name(st_arena *arena, const char *prefix, const char *stem,
                             const char *ending, size_t attempt) {
    const char *name = st_fit_for_file_name(arena, prefix),
               *opening = st_format(arena, "%s_", name);
    if (stem) {
        stem = st_fit_for_file_name(arena, stem);
        name = st_format(arena, "%s%s", st_starts_with(stem, opening) ? "" : opening, stem);
    }
    return attempt > 1 ? st_format(arena, "%s_%zu%s", name, attempt, ending)
                       : st_format(arena, "%s%s", name, ending);
}

const char *st_first_attempt(st_arena *arena, const char *name) {
    const char *bar = strrchr(name, '_'), *dot = bar ? strchr(bar, '.') : NULL;
    return dot && st_all_digits((st_span){bar + 1, (size_t)(dot - bar - 1)})
               ? st_format(arena, "%.*s%s", (int)(bar - name), name, dot)
               : name;
}

const char *st_texture_ending(st_arena *arena, const st_blender_image *image) {
    return st_format(arena, ".%s", st_fit_for_file_name(arena, image->ending));
}

const char *st_texture_stem(st_arena *arena, const st_blender_image *image) {
    return st_without_suffix(arena, image->name, st_texture_ending(arena, image));
}

const char *st_texture_name(st_arena *arena, const char *prefix, const st_blender_image *image) {
    return st_own_file_name(arena, prefix, st_texture_stem(arena, image),
                            st_texture_ending(arena, image), 1);
}
