#include "native/ledger/file_names.h"

#include "base/path.h"
#include "base/portable_name.h"
#include "files/system_files.h"
#include "level/layout.h"
#include "os/os.h"

const char *st_own_file_name(st_arena *arena, const char *prefix, const char *stem,
                             const char *ending, size_t attempt) {
    const char *name = st_fit_for_file_name(arena, prefix),
               *opening = st_format(arena, "%s_", name);
    if (stem) {
        stem = st_fit_for_file_name(arena, stem);
        name = st_format(arena, "%s%s", st_starts_with(stem, opening) ? "" : opening, stem);
    }
    name = attempt > 1 ? st_format(arena, "%s_%zu%s", name, attempt, ending)
                       : st_format(arena, "%s%s", name, ending);
    // Only a device's name is left to be wrong, as when (con).mesh has its script named.
    int device = (int)strcspn(name, ".");
    return st_name_fault(name, ST_ANY_FILE)
               ? st_format(arena, "%.*s_%s", device, name, name + device)
               : name;
}

void st_require_portable_name(st_arena *arena, const char *path, const st_target *target) {
    const char *name = st_path_name(path), *id = target->is_level ? st_level_id(arena, path) : NULL;
    st_file_use use = target->dialect == ST_GAME_DIALECT ? ST_GAME_FILE : ST_ANY_FILE;
    const char *fault = id ? st_id_fault(arena, id) : st_name_fault(name, use);
    if (st_is_system_file(name))
        fault = st_words("such a name marks a hidden file of the system's");
    if (fault && st_os_kind(path) == ST_PATH_MISSING)
        st_fail("a file cannot be called \"%s\": %s; choose another name", name, fault);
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
