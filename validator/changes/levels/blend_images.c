#include "changes/levels/blend_images.h"

#include "base/path.h"
#include "level/mentions.h"

// Blender keeps a path in a field of up to 1,024 bytes, and ends it with a zero.
enum { LONGEST_PATH = 1024 };

static void add_names(st_arena *arena, st_span blend, st_map *names) {
    const char *name = NULL;
    bool has_ending = false;
    for (const char *at = blend.data; at < st_span_end(blend); at++) {
        if (!*at && name && has_ending && at - name < LONGEST_PATH)
            st_set_add(arena, names, st_folded(arena, name).data);
        has_ending |= *at == '.';
        if (*at == '/' || *at == '\\') {
            name = at + 1;
            has_ending = false;
        } else if ((unsigned char)*at < ' ') {
            name = NULL;
        }
    }
}

static void add_files(st_arena *arena, st_files *files, const char *folder, st_strings *paths) {
    st_strings names = st_files_in(files, arena, folder);
    ST_EACH (name, names)
        ST_PUSH(arena, *paths, st_path_join(arena, folder, *name));
}

st_map st_names_in_blend_files(st_arena *arena, const st_project *project) {
    st_arena *scratch = st_subarena(arena);
    const char *top = st_path_tidy(arena, st_path_join(arena, project->layout.media, ".."));
    st_strings paths = st_files_below_media(arena, project), beside = st_folders_in(arena, top);
    add_files(arena, project->files, top, &paths);
    ST_EACH (folder, beside)
        add_files(arena, project->files, st_path_join(arena, top, *folder), &paths);
    st_map names = {0};
    ST_EACH (path, paths) {
        st_span blend = st_ends_with(*path, ".blend")
                            ? st_files_read(project->files, scratch, *path)
                            : (st_span){0};
        if (st_span_starts_with(blend, "BLENDER"))
            add_names(arena, blend, &names);
        st_arena_clear(scratch);
    }
    return names;
}
