#include "git/touched.h"

#include "base/path.h"
#include "files/system_files.h"
#include "game/loading.h"
#include "level/uses.h"
#include "rules/config.h"

// What has changed in one media folder.
typedef struct {
    st_project *project;
    bool touches_all, touches_index;
    st_strings assets; // bare names
} media_change;

bool st_may_touch_levels(st_arena *arena, const char *path) {
    static const char *const endings[] = {".ogg", ".png", ".jpg", ".jpeg",
                                          ".tga", ".dds", ".bmp", ST_CONFIG_FILE};
    if (st_is_system_file(st_path_name(path)))
        return st_file_kind_of(path) == ST_SCRIPT_FILE; // which the game may read all the same
    for (size_t i = 0; i < ST_COUNT(endings); i++)
        if (st_ends_with(path, endings[i]))
            return true;
    return st_file_kind_of(path) != ST_OTHER_FILE ||
           st_is_asset_folder(st_path_name(st_path_folder(arena, path)));
}

static bool governs(st_arena *arena, const char *config, const char *levels) {
    const char *folder = st_path_folder(arena, config);
    return st_equal(st_path_name(config), ST_CONFIG_FILE) &&
           (st_equal(folder, ".") || st_path_below(folder, levels));
}

static void note_change(st_arena *arena, media_change *change, const char *path) {
    st_layout layout = change->project->layout;
    const char *folder = st_path_folder(arena, path);
    st_file_kind kind = st_file_kind_of(path);
    bool is_in_levels = st_equal(folder, layout.levels);
    bool is_in_media =
        st_equal(folder, layout.media) || (st_is_asset_folder(st_path_name(folder)) &&
                                           st_equal(st_path_folder(arena, folder), layout.media));
    // What a script used to define cannot be told from the index.
    change->touches_all |= governs(arena, path, layout.levels) ||
                           (is_in_levels && kind == ST_CATALOG) ||
                           (is_in_media && kind == ST_SCRIPT_FILE);
    change->touches_index |=
        is_in_levels && (kind == ST_INDEX || kind == ST_SCENE_FILE || kind == ST_INFO_FILE);
    if (is_in_media)
        ST_PUSH(arena, change->assets, st_path_name(path));
}

static media_change *change_around(st_arena *arena, st_files *files, st_map *known,
                                   const char *path, const st_strings *changed) {
    void **slot = st_map_slot(arena, known, st_span_of(st_path_folder(arena, path)));
    if (*slot)
        return *slot;
    media_change *change = *slot = ST_NEW(arena, media_change);
    change->project = st_project_new(arena, files, st_layout_around(arena, files, path, NULL));
    ST_EACH (each, *changed)
        note_change(arena, change, *each);
    return change;
}

static bool has_changed_rig(const media_change *change) {
    ST_EACH (name, change->assets)
        if (st_file_kind_of(*name) == ST_SKELETON_FILE ||
            st_strings_have(&st_character_meshes, *name))
            return true;
    return false;
}

static bool uses_changed_asset(st_arena *arena, st_xml *xml, const media_change *change,
                               const char *scene) {
    st_arena *scratch = st_subarena(arena);
    st_map used = {0};
    if (change->assets.count)
        st_add_used_files(scratch, change->project, xml, scene, &used);
    if (has_changed_rig(change)) {
        st_strings characters =
            st_characters_of(scratch, st_scene_read(xml, scratch, change->project->files, scene));
        ST_EACH (mesh, characters)
            st_add_mesh_files(scratch, change->project, *mesh, &used);
    }
    bool is_found = false;
    ST_EACH (name, change->assets)
        is_found |= st_map_get(&used, st_span_of(*name)) != NULL;
    st_arena_clear(scratch);
    return is_found;
}

static bool is_scene_touched(st_arena *arena, st_xml *xml, const media_change *change,
                             const st_map *changed, const char *scene) {
    const char *id = st_level_id(arena, scene),
               *index = st_path_join(arena, change->project->layout.levels, ST_INDEX_FILE);
    bool lost_its_line =
        id && st_map_get(changed, st_span_of(index)) &&
        !st_map_get(&st_project_index(change->project, xml)->listed, st_span_of(id));
    return change->touches_all || lost_its_line ||
           st_map_get(changed, st_span_of(st_info_path(arena, scene))) ||
           uses_changed_asset(arena, xml, change, scene);
}

st_strings st_touched_level_files(st_arena *arena, st_files *files, const st_strings *paths,
                                  const st_strings *changed) {
    if (!changed->count)
        return *changed;
    st_xml *xml = st_xml_new(arena);
    st_map changes = {0}, changed_set = {0};
    st_strings touched = {0};
    ST_EACH (path, *changed)
        st_set_add(arena, &changed_set, *path);
    ST_EACH (each, *paths) {
        const char *path = *each;
        st_file_kind kind = st_ends_with(path, ".xml") ? st_file_kind_of(path) : ST_OTHER_FILE;
        if (kind == ST_OTHER_FILE || st_is_asset_kind(kind))
            continue;
        const media_change *change = change_around(arena, files, &changes, path, changed);
        if (st_map_get(&changed_set, st_span_of(path)) ||
            (kind == ST_INDEX && change->touches_index) ||
            (kind == ST_SCENE_FILE && is_scene_touched(arena, xml, change, &changed_set, path)))
            ST_PUSH(arena, touched, path);
    }
    return touched;
}
