#include "level/layout.h"

#include "base/path.h"
#include "base/portable_name.h"
#include "files/lock.h"
#include "os/os.h"

#include <strings.h>

const char *const st_media_folders[] = {".",        "materials", "meshes",      "music",   "sound",
                                        "textures", "particles", "MyGUI_Media", "layouts", NULL};

const char *const st_script_endings[] = {".material",   ".particle", ".program",
                                         ".compositor", ".os",       NULL};

st_file_kind st_file_kind_of(const char *path) {
    const char *name = st_path_name(path);
    if (st_equal(name, ST_CATALOG_FILE))
        return ST_CATALOG;
    if (st_equal(name, ST_INDEX_FILE))
        return ST_INDEX;
    for (const char *const *ending = st_script_endings; *ending; ending++)
        if (st_ends_with(name, *ending))
            return ST_SCRIPT_FILE;
    if (st_ends_with(name, ".skeleton") || st_ends_with(name, ".skeleton.xml"))
        return ST_SKELETON_FILE;
    const char *ending = strrchr(name, '.');
    return st_ends_with(name, ST_SCENE_SUFFIX)      ? ST_SCENE_FILE
           : st_ends_with(name, ST_INFO_SUFFIX)     ? ST_INFO_FILE
           : st_ends_with(name, ".mesh.xml")        ? ST_NAVMESH_FILE
           : ending && !strcasecmp(ending, ".mesh") ? ST_MESH_FILE
                                                    : ST_OTHER_FILE;
}

const char *st_level_id(st_arena *arena, const char *path) {
    st_file_kind kind = st_file_kind_of(path);
    if (kind != ST_SCENE_FILE && kind != ST_INFO_FILE)
        return NULL;
    const char *id = st_without_suffix(arena, st_path_name(path),
                                       kind == ST_SCENE_FILE ? ST_SCENE_SUFFIX : ST_INFO_SUFFIX);
    return id[0] ? id : NULL;
}

const char *st_info_path(st_arena *arena, const char *scene_path) {
    return st_format(arena, "%s" ST_INFO_SUFFIX,
                     st_without_suffix(arena, scene_path, ST_SCENE_SUFFIX));
}

const char *st_icon_name(st_arena *arena, const char *id) {
    return st_format(arena, "%s.png", id);
}

// Of the files that are named after it, these have the shortest stem and the longest name.
const char *st_id_fault(st_arena *arena, const char *id) {
    const char *fault = st_name_fault(st_icon_name(arena, id), ST_GAME_FILE);
    return fault ? fault : st_name_fault(st_format(arena, "%s" ST_SCENE_SUFFIX, id), ST_GAME_FILE);
}

bool st_is_asset_folder(const char *name) {
    for (const char *const *folder = st_media_folders + 1; *folder; folder++)
        if (st_equal(name, *folder))
            return true;
    return false;
}

st_layout st_layout_around(st_arena *arena, st_files *files, const char *path, const char *media) {
    const char *folder = st_path_tidy(arena, st_path_folder(arena, path));
    const char *name = st_path_name(folder);
    if (name[0] == '.')
        name = st_path_name(st_os_absolute(arena, folder));
    const char *parent = st_path_tidy(arena, st_path_join(arena, folder, ".."));
    if (media)
        media = st_path_tidy(arena, media);
    else if (st_is_asset_kind(st_file_kind_of(path)))
        media = st_is_asset_folder(name) ? parent : folder;
    else if (st_equal(name, "levels"))
        return (st_layout){.media = parent, .levels = folder};
    else if (files->exists(files, st_path_join(arena, folder, "levels/" ST_CATALOG_FILE)))
        media = folder;
    else
        return (st_layout){.media = folder, .levels = folder};
    bool is_flat = files->exists(files, st_path_join(arena, media, ST_CATALOG_FILE));
    return (st_layout){.media = media,
                       .levels = is_flat ? media : st_path_join(arena, media, "levels")};
}

// In the order of their names, so that two programs never wait for each other.
st_strings st_lock_media_around(st_arena *arena, const st_strings *paths, const char *media) {
    st_strings folders = {0}, as_given = {0};
    st_map seen = {0};
    ST_EACH (path, *paths) {
        const char *given = st_layout_around(arena, &st_disk, *path, media).media,
                   *folder = st_os_link_target(arena, st_os_absolute(arena, given));
        if (st_set_add(arena, &seen, folder)) {
            ST_PUSH(arena, folders, folder);
            ST_PUSH(arena, as_given, given);
        }
    }
    st_strings_sort(&folders);
    ST_EACH (folder, folders)
        st_lock_media(arena, *folder);
    return as_given;
}
