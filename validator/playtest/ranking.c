#include "playtest/ranking.h"

#include "base/path.h"

static int compare_levels(const void *first, const void *second) {
    const st_ranked_level *a = first, *b = second;
    int order = a->results && b->results ? st_compare_difficulty(a->results, b->results)
                                         : ST_ORDER(!a->results, !b->results);
    return order ? order : strcmp(a->path, b->path);
}

st_ranking st_rank_levels(st_arena *arena, const st_strings *scenes, const char *media,
                          st_playtest_options options) {
    st_ranking ranking = {0};
    st_xml *xml = st_xml_new(arena);
    st_map projects = {0};
    ST_EACH (scene, *scenes) {
        const char *path = st_path_tidy(arena, *scene);
        void **project = st_map_slot(arena, &projects, st_span_of(st_path_folder(arena, path)));
        if (!*project)
            *project = st_project_around(arena, path, media);
        const st_level *level = st_level_read(*project, xml, arena, path);
        const char *trouble = st_why_unplayable(level);
        ST_PUSH(arena, ranking,
                (st_ranked_level){path, level->id ? level->id : st_path_name(path),
                                  trouble ? NULL : st_run_playtest(arena, level, options),
                                  trouble});
    }
    ST_SORT(ranking, compare_levels);
    return ranking;
}
