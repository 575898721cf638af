// The names of the files that a level uses must work on every system.
#include "base/path.h"
#include "rules/families.h"

// For each path that differs from another only in case, that other.
static const void *load_twins(st_project *project, st_xml *xml, st_arena *arena, const char *key) {
    st_map first = {0}, *twins = ST_NEW(arena, st_map);
    st_strings paths = st_project_scenes(project, arena);
    const st_media *media = st_project_media(project);
    ST_EACH (name, media->names)
        ST_PUSH(arena, paths, st_project_find(project, *name));
    ST_EACH (path, paths) {
        void **earlier = st_map_slot(arena, &first, st_folded(arena, *path));
        if (!*earlier) {
            *earlier = (void *)*path;
        } else if (!st_equal(*earlier, *path)) {
            *st_map_slot(arena, twins, st_span_of(*path)) = *earlier;
            *st_map_slot(arena, twins, st_span_of(*earlier)) = (void *)*path;
        }
    }
    return twins;
}

static const char *twin_fault(st_check *check, const char *path) {
    const char *twin =
        st_map_get(st_project_once(check->project, NULL, load_twins, ""), st_span_of(path));
    return twin ? st_format(check->scratch,
                            st_words("Windows and macOS take it and %s for one file"),
                            st_path_name(twin))
                : NULL;
}

void st_check_file_name(st_check *check, st_at at, const char *path, st_file_use use) {
    const char *name = st_path_name(path),
               *fault = st_name_fault(
                   name, check->options->dialect == ST_GAME_DIALECT ? use : ST_ANY_FILE);
    at.correction = (st_correction){0};
    if (fault || (fault = twin_fault(check, path)))
        st_flag(check, ST_FILE_NAME, at, "a file cannot be called \"%s\": %s", name, fault);
}

static void flag_id(st_check *check, st_at at, const char *id, const char *fault) {
    st_flag(check, ST_FILE_NAME, at,
            "\"%s\" cannot be a level's id: %s" ST_MEND
            "rename the level in the sidebar's Levels, or with stvalidate level rename",
            id, fault);
}

static const char *start_up_fault(st_check *check, const char *id) {
    return st_name_fault(st_format(check->scratch, "%s" ST_INFO_SUFFIX, id), ST_GAME_FILE);
}

// The game reads every listed level's info, so such an id is every level's business.
static void check_listed_ids(st_check *check, const char *index_path) {
    ST_EACH (entry, st_project_index(check->project, check->xml)->levels) {
        const char *fault = start_up_fault(check, entry->id),
                   *scene = st_project_level_path(check->project, check->scratch, entry->id,
                                                  ST_SCENE_SUFFIX);
        if (fault && check->project->files->exists(check->project->files, scene))
            flag_id(check, (st_at){.file = index_path, .place = entry->place}, entry->id, fault);
    }
}

void st_check_level_id(st_check *check, const st_level *level) {
    if (!level->has_media || !level->id)
        return;
    const char *id = level->id, *path = level->scene->document.path;
    const st_index *index = st_project_index(check->project, check->xml);
    st_check_also(check, check_listed_ids, index->document.path);
    if (st_map_get(&index->listed, st_span_of(id)) && start_up_fault(check, id))
        return;
    const char *fault = st_id_fault(check->scratch, id),
               *scene = st_project_level_path(check->project, check->scratch, id, ST_SCENE_SUFFIX);
    if (fault || (fault = twin_fault(check, scene)))
        flag_id(check, (st_at){.file = path, .place = {1, 1}}, id, fault);
}
