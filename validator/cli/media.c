// Finds the media folder that a command is meant for.
#include "base/path.h"
#include "cli/cli.h"

static bool has_level_files(st_arena *arena, const char *folder) {
    st_strings names = st_files_in(&st_disk, arena, folder);
    ST_EACH (name, names) {
        st_file_kind kind = st_file_kind_of(*name);
        if (kind == ST_SCENE_FILE || kind == ST_INDEX || kind == ST_CATALOG)
            return true;
    }
    return false;
}

st_project *st_project_in(st_arena *arena, const char *folder) {
    static const char *const places[] = {"levels", "media/levels", "."};
    for (size_t i = 0; i < ST_COUNT(places); i++) {
        const char *levels = st_path_tidy(arena, st_path_join(arena, folder, places[i])),
                   *index = st_path_join(arena, levels, ST_INDEX_FILE);
        // A stray scene does not make a media folder of any other.
        bool is_flat = st_equal(places[i], ".");
        if (is_flat ? st_disk.exists(&st_disk, index) : has_level_files(arena, levels))
            return st_project_around(arena, index, NULL);
    }
    return NULL;
}

st_strings st_folders_upward(st_arena *arena) {
    st_strings folders = st_only(arena, ".");
    for (const char *whole = st_os_absolute(arena, "."); strlen(whole) > st_path_root_size(whole);
         whole = st_path_folder(arena, whole)) {
        const char *parent = st_path_tidy(arena, st_path_join(arena, *ST_LAST(folders), ".."));
        ST_PUSH(arena, folders, parent);
    }
    return folders;
}

st_project *st_find_project(st_arena *arena, const char *named) {
    st_strings folders = named ? st_only(arena, named) : st_folders_upward(arena);
    ST_EACH (folder, folders) {
        st_project *project = st_project_in(arena, *folder);
        if (project)
            return project;
    }
    if (named)
        st_fail("%s is not a media folder: it has no levels", named);
    st_fail("there is no media folder here or above: name one with --media");
}
