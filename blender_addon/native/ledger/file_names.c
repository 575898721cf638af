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
