#include "changes/fix/mended_files.h"

#include "base/path.h"
#include "os/os.h"

const char *st_real_path(st_arena *arena, const char *path) {
    const char *folder =
        st_os_link_target(arena, st_os_absolute(arena, st_path_folder(arena, path)));
    return st_os_link_target(arena, st_path_join(arena, folder, st_path_name(path)));
}

// Several threads may ask at once. A wrong case stays wrong, even on a disk that forgives it.
static const char *staged_path(const st_mended_files *self, const char *path) {
    if (!self->by_real_path.entries || st_os_is_miscased(path))
        return path;
    st_arena scratch = {0};
    const char *known = st_map_get(&self->by_real_path, st_span_of(st_real_path(&scratch, path)));
    st_arena_clear(&scratch);
    return known ? known : path;
}

static bool file_exists(st_files *files, const char *path) {
    const st_mended_files *self = (st_mended_files *)files;
    return self->staged->files.exists(&self->staged->files, staged_path(self, path));
}

static bool open_file(st_files *files, st_arena *arena, const char *path, st_input *input) {
    const st_mended_files *self = (st_mended_files *)files;
    return self->staged->files.open(&self->staged->files, arena, staged_path(self, path), input);
}

// Mends add only info files and the index, which are found by name.
static void list_files(st_files *files, st_arena *arena, const char *folder, st_strings *names) {
    st_files *beneath = ((st_mended_files *)files)->staged->beneath;
    beneath->list(beneath, arena, folder, names);
}

st_mended_files *st_mended_files_new(st_arena *arena, st_files *beneath) {
    return ST_MAKE(arena, st_mended_files, .files = {file_exists, open_file, list_files},
                   .staged = st_overlay_new(arena, beneath));
}

void st_mended_files_put(st_mended_files *self, const char *path, st_span bytes) {
    st_arena *arena = self->staged->arena;
    void **known = st_map_slot(arena, &self->by_real_path,
                               st_span_of(st_copy_string(arena, st_real_path(arena, path))));
    if (!*known)
        *known = st_copy_string(arena, path);
    st_overlay_put(self->staged, *known, bytes);
}
