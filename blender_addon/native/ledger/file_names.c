#include "native/ledger/file_names.h"

#include <ctype.h>

const char *st_clean_file_name(st_arena *arena, const char *name) {
    enum { LONGEST = 60 };
    st_text clean = {.arena = arena};
    for (const char *at = name; *at && clean.size < LONGEST; at++) {
        if (isalnum((unsigned char)*at) || *at == '-' ||
            (*at == '.' && clean.size && at[-1] != '.'))
            st_text_bytes(&clean, at, 1);
        else if (clean.size && clean.data[clean.size - 1] != '_')
            st_text_add(&clean, "_");
    }
    while (clean.size && strchr("_.", clean.data[clean.size - 1]))
        clean.data[--clean.size] = '\0';
    return clean.size ? clean.data : "unnamed";
}

const char *st_own_file_name(st_arena *arena, const char *prefix, const char *stem,
                             const char *ending, size_t attempt) {
    const char *name = st_clean_file_name(arena, prefix), *opening = st_format(arena, "%s_", name);
    if (stem) {
        stem = st_clean_file_name(arena, stem);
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
