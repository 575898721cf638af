#include "changes/line_merge.h"

#include "base/path.h"
#include "level/layout.h"
#include "os/os.h"

static bool is_in_repository(st_arena *arena, const char *folder) {
    const char *parent = st_path_folder(arena, folder);
    return st_os_kind(st_path_join(arena, folder, ".git")) != ST_PATH_MISSING ||
           (!st_equal(parent, folder) && is_in_repository(arena, parent));
}

// Both lines at once, so that two people who make the file make the same.
void st_stage_line_merge(st_overlay *staged, const char *path) {
    static const char *const lists[] = {ST_INDEX_FILE, ST_CATALOG_FILE};
    st_arena *arena = staged->arena;
    const char *folder = st_path_folder(arena, path),
               *attributes = st_path_join(arena, folder, ".gitattributes");
    st_span old = st_files_read(&staged->files, arena, attributes);
    if (!is_in_repository(arena, st_os_absolute(arena, folder)) ||
        (!old.data && staged->files.exists(&staged->files, attributes)))
        return;
    const char *held = old.size ? st_copy(arena, old) : "",
               *line_end = strchr(held, '\r') ? "\r\n" : "\n";
    st_text added = {.arena = arena};
    for (size_t i = 0; i < ST_COUNT(lists); i++)
        if (!strstr(held, lists[i]))
            st_text_format(&added, "/%s merge=union%s", lists[i], line_end);
    if (!added.size || strlen(held) != old.size)
        return;
    st_overlay_put(
        staged, attributes,
        st_span_of(st_format(
            arena, "%s%s# Git keeps both people's new levels and bodies in a merge.%s%s", held,
            !held[0] || st_ends_with(held, "\n") ? "" : line_end, line_end, added.data)));
}
