#include "base/path.h"
#include "changes/levels/blend_images.h"
#include "changes/levels/holdings.h"
#include "changes/levels/menu_order.h"
#include "game/facts.h"

#include <strings.h>

// Of any other kind of file, there is no telling who wants it.
static bool is_an_asset(const char *name) {
    static const char *const endings[] = {".mesh", ".mesh.xml", ".skeleton", ".material",
                                          ".png",  ".jpg",      ".jpeg",     ".tga",
                                          ".dds",  ".bmp",      ".ogg",      ".wav"};
    for (size_t i = 0, size = strlen(name); i < ST_COUNT(endings); i++)
        if (size > strlen(endings[i]) && !strcasecmp(name + size - strlen(endings[i]), endings[i]))
            return true;
    return false;
}

// The game reads every script as it starts, so only an export's can be known to serve nothing else.
static st_map exported_scripts(st_arena *arena, st_project *project) {
    st_arena *scratch = st_subarena(arena);
    st_map scripts = {0};
    st_strings names = st_project_names(project, arena, (const char *[]){".material", NULL});
    ST_EACH (name, names) {
        st_span text = st_files_read(project->files, scratch, st_project_find(project, *name));
        if (text.data && st_span_starts_with(st_without_returns(scratch, text), ST_SCRIPT_HEADING))
            st_set_add(arena, &scripts, *name);
        st_arena_clear(scratch);
    }
    return scripts;
}

static void add_left_overs(st_arena *arena, st_project *project, st_xml *xml, st_strings *paths) {
    st_strings names = st_files_in(project->files, arena, project->layout.levels);
    ST_EACH (name, names) {
        const char *id = st_level_id(arena, *name);
        if (st_is_left_over(arena, project, *name) &&
            !(id && (st_is_in_menu(project, xml, id) || st_is_backdrop(id))))
            ST_PUSH(arena, *paths, st_path_join(arena, project->layout.levels, *name));
    }
}

static void add_with_manifest(st_arena *arena, st_files *files, const char *path,
                              st_strings *paths) {
    ST_PUSH(arena, *paths, path);
    const char *manifest = st_ends_with(path, ".mesh") ? st_manifest_path(arena, path, "") : NULL;
    if (manifest && files->exists(files, manifest))
        ST_PUSH(arena, *paths, manifest);
}

// The XML that a mesh is converted from goes with it.
static bool is_used(st_arena *arena, const st_uses *uses, const char *name) {
    return st_map_get(&uses->names, st_span_of(name)) ||
           (st_ends_with(name, ".mesh.xml") &&
            st_map_get(&uses->names, st_span_of(st_without_suffix(arena, name, ".xml"))));
}

st_strings st_unused_files(st_arena *arena, st_project *project, st_xml *xml) {
    st_strings needed = st_needed_without_scenes(arena, project, ""), paths = {0};
    st_set_entries levels = st_list_levels(arena, project, xml);
    ST_EACH (level, levels) {
        const st_info *info = st_project_info(project, xml, st_info_path(arena, level->scene_path));
        if (!info->document.is_missing)
            st_document_require(&info->document);
        ST_PUSH(arena, needed, st_icon_name(arena, level->id));
        if (info->song)
            ST_PUSH(arena, needed, info->song);
    }
    st_map scripts = exported_scripts(arena, project);
    st_uses uses = st_uses_of_all_but(
        arena, project, xml, (st_exemptions){.main_path = "", .scripts = &scripts}, &needed);
    st_blend_names in_blends = st_names_in_blend_files(arena, project);
    const char *unread = uses.unread_scene  ? uses.unread_scene
                         : uses.unread_look ? uses.unread_look
                                            : in_blends.unread;
    if (unread)
        st_fail(
            "%s cannot be read, so there is no telling what it uses: mend it or remove it first",
            unread);
    ST_EACH (name, st_project_media(project)->names) {
        if (st_file_kind_of(*name) == ST_OTHER_FILE &&
            st_map_get(&in_blends.names, st_folded(arena, *name)))
            continue;
        const char *path = st_project_find(project, *name);
        // MyGUI's own code asks for files in its folder.
        if (is_an_asset(*name) && !is_used(arena, &uses, *name) &&
            !st_equal(st_path_name(st_path_folder(arena, path)), "MyGUI_Media"))
            add_with_manifest(arena, project->files, path, &paths);
    }
    add_left_overs(arena, project, xml, &paths);
    st_strings_sort(&paths);
    return paths;
}
