#include "git/root.h"

#include "base/path.h"
#include "os/os.h"

// Without running git, which a build machine may lack, or which may distrust the folder's owner.
// `folder` is absolute. Returns "" if it is in no working tree.
static const char *root_of(st_git_roots *known, const char *folder) {
    st_arena *arena = known->arena;
    void **root = st_map_slot(arena, &known->roots, st_span_of(folder));
    if (*root)
        return *root;
    const char *parent = st_path_folder(arena, folder);
    bool is_root = st_os_kind(st_path_join(arena, folder, ".git")) != ST_PATH_MISSING;
    *root = (void *)(is_root ? folder : st_equal(parent, folder) ? "" : root_of(known, parent));
    return *root;
}

const char *st_git_path_from_root(st_git_roots *known, const char *path) {
    st_arena *arena = known->arena;
    const char *absolute = st_os_absolute(arena, path);
    // A submodule's files are known by their paths in the repository around it.
    const char *root = root_of(known, st_os_absolute(arena, "."));
    if (!root[0] || !st_path_below(root, absolute))
        root = root_of(known, st_path_folder(arena, absolute));
    return root[0] ? st_path_below(root, absolute) : path;
}
