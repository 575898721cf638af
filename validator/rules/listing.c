// Info files and levels.xml.
#include "base/path.h"
#include "base/suggest.h"
#include "files/migration.h"
#include "game/facts.h"
#include "game/loading.h"
#include "rules/families.h"

static bool is_in_levels(st_project *project, st_arena *arena, const char *id, const char *suffix) {
    return !strchr(id, '/') &&
           project->files->exists(project->files,
                                  st_project_level_path(project, arena, id, suffix));
}

static bool has_file(st_check *check, const char *id, const char *suffix) {
    return is_in_levels(check->project, check->scratch, id, suffix);
}

static bool stops_the_game(const st_document *info) {
    return !info->is_readable || info->count_of[ST_FLAW_ROOT];
}

static const st_document *info_in_levels(st_check *check, const char *id) {
    const char *path = st_project_level_path(check->project, check->scratch, id, ST_INFO_SUFFIX);
    return &st_project_info(check->project, check->xml, path)->document;
}

// The index's ids that have no scene, by their digits.
static const void *load_sceneless(st_project *project, st_xml *xml, st_arena *arena,
                                  const char *key) {
    st_map *by_digits = ST_NEW(arena, st_map);
    ST_EACH (entry, st_project_index(project, xml)->levels) {
        if (is_in_levels(project, arena, entry->id, ST_SCENE_SUFFIX))
            continue;
        st_strings *ids =
            st_map_ensure(arena, by_digits, st_digits_of(arena, entry->id), sizeof *ids);
        ST_PUSH(arena, *ids, entry->id);
    }
    return by_digits;
}

// Not while the game would stop for it, nor if a misspelt line stands for it already.
static st_at adding_to_index(st_check *check, st_at at, const char *id) {
    if (!has_file(check, id, ST_SCENE_SUFFIX) || stops_the_game(info_in_levels(check, id)))
        return at;
    const st_index *index = st_project_index(check->project, check->xml);
    const st_strings *alike =
        st_map_get(st_project_once(check->project, check->xml, load_sceneless, ""),
                   st_digits_of(check->scratch, id));
    for (size_t i = 0; alike && i < alike->count; i++)
        if (st_resembles(alike->items[i], id))
            return at;
    // A line that is written wrongly may be this level's.
    if (!index->document.flaw_count)
        at.correction = (st_correction){.kind = ST_ADD_TO_INDEX, .meant = id};
    return at;
}

static void flag_missing_info(st_check *check, st_at at, const char *id, const char *path) {
    at.correction = (st_correction){.kind = ST_ADD_INFO, .meant = path};
    st_flag(check, ST_INFO_MISSING, at, "there is no %s" ST_INFO_SUFFIX, id);
}

void st_check_listing(st_check *check, const st_level *level) {
    st_project *project = check->project;
    const char *path = level->scene->document.path;
    st_at at = {.file = path, .place = {1, 1}};
    if (level->info && !level->info->document.is_missing)
        st_check_also(check, st_check_info, level->info->document.path);
    if (!level->has_media)
        return;
    const st_index *index = st_project_index(project, check->xml);
    st_check_also(check, st_check_index, index->document.path);
    if (!level->id) {
        if (st_equal(st_path_folder(check->scratch, path), project->layout.levels) &&
            st_ends_with(path, ".xml"))
            st_flag(check, ST_SCENE_FILE_NAME, at,
                    "the file's name does not end in " ST_SCENE_SUFFIX);
        return;
    }
    if (st_is_playable(check, level))
        st_check_icon(check, at, level->id);
    // The index's own check covers the levels that it lists.
    if (st_map_get(&index->listed, st_span_of(level->id)))
        return;
    if (!level->info || level->info->document.is_missing)
        flag_missing_info(check, at, level->id, st_info_path(check->scratch, path));
    if (index->document.is_readable && st_is_playable(check, level))
        st_flag(check, ST_LEVEL_UNLISTED, adding_to_index(check, at, level->id),
                "\"%s\" is not in " ST_INDEX_FILE ST_MEND "add <level id=\"%s\"/> to %s", level->id,
                level->id, index->document.path);
}

static void check_song(st_check *check, st_at at, const char *name) {
    const char *path = st_require_opaque_file(check, ST_SONG_MISSING, at, st_words("song"), name);
    if (!path)
        return;
    const st_document *song = st_project_song(check->project, path);
    ST_EACH (flaw, song->flaws) {
        st_finding *finding = st_flag(check, ST_SONG_INVALID, at,
                                      "the song \"%s\" cannot be played: %s", name, flaw->message);
        if (flaw->help)
            st_help(check, finding, "%s", flaw->help);
    }
}

void st_check_info(st_check *check, const char *path) {
    const st_info *info = st_project_info(check->project, check->xml, path);
    st_check_document(check, &info->document);
    st_check_menu_text(check, info);
    if (!info->song || !st_project_has_media(check->project))
        return;
    st_at at =
        st_written_as((st_at){.file = path, .place = info->song_place}, ST_CORRECT_VALUE, "name");
    if (st_equal(info->song, ST_STOCK_SONG) && !st_project_find(check->project, info->song) &&
        !st_project_songs(check->project, check->scratch).count)
        st_flag(check, ST_GAME_ASSET_ABSENT, at,
                "the game's song \"%s\" is not in this media folder", info->song);
    else
        check_song(check, at, info->song);
}

// The game reads this whichever level is played, so one that stops it is every level's business.
// Returns whether the file is there.
static bool check_info_at_start_up(st_check *check, const char *id) {
    if (strchr(id, '/'))
        return false;
    const st_document *info = info_in_levels(check, id);
    if (!info->is_missing && stops_the_game(info))
        st_check_also(check, st_check_info, info->path);
    return !info->is_missing;
}

// A level that is exported elsewhere, to be laid over the game, has no backdrops or only its own.
static bool is_the_games_own_folder(st_check *check) {
    size_t count = 0;
    ST_EACH (id, st_backdrops)
        count += has_file(check, *id, ST_SCENE_SUFFIX);
    return count > st_backdrops.count / 2 ||
           (count && st_project_find(check->project, ST_PLAYER_MESH));
}

static void check_backdrops(st_check *check, const char *index_path) {
    if (!is_the_games_own_folder(check))
        return;
    ST_EACH (id, st_backdrops) {
        bool has_info = check_info_at_start_up(check, *id),
             has_scene = has_file(check, *id, ST_SCENE_SUFFIX);
        if (!has_scene || !has_info)
            st_flag(check, ST_BACKDROP_MISSING, (st_at){.file = index_path},
                    "the game's backdrop %s%s is not in this folder", *id,
                    has_scene ? ST_INFO_SUFFIX : ST_SCENE_SUFFIX);
    }
}

// The level that a misspelt id stands for, unless it is `seen` or is listed further on.
static const char *unlisted_match(st_check *check, const char *id, st_map *seen) {
    const char *meant = st_match_spelling(id, st_known_levels(check));
    const st_index *index = st_project_index(check->project, check->xml);
    bool is_free = meant && !st_config_is_backdrop(check->config, meant) &&
                   !st_map_get(&index->listed, st_span_of(meant)) &&
                   st_set_add(check->scratch, seen, meant);
    return is_free ? meant : NULL;
}

static void check_entry(st_check *check, st_at at, const char *id, st_map *seen) {
    if (st_is_backdrop(id)) {
        at.correction = (st_correction){.kind = ST_DROP_FROM_INDEX, .meant = id};
        st_flag(check, ST_BACKDROP_LISTED, at, "\"%s\" is a menu's backdrop, not a level to play",
                id);
        return;
    }
    bool has_info = check_info_at_start_up(check, id),
         has_scene = has_file(check, id, ST_SCENE_SUFFIX);
    if (has_scene && !has_info)
        flag_missing_info(check, at, id, info_in_levels(check, id)->path);
    if (has_scene)
        return;
    if (!has_info)
        at.correction = (st_correction){ST_CORRECT_VALUE, "id", unlisted_match(check, id, seen)};
    st_finding *finding =
        st_flag(check, ST_SCENE_MISSING, at, "there is no %s" ST_SCENE_SUFFIX "%s", id,
                has_info ? "" : st_words(", nor its " ST_INFO_SUFFIX));
    if (finding && !has_info) {
        st_effect(finding, st_words("the game exits at start-up"));
        st_help_nearest(check, finding, id, st_known_levels(check));
    }
}

// The order of several levels would be a guess.
static void flag_missing_index(st_check *check, st_at at) {
    const st_strings *ids = &st_known_levels(check)->sorted;
    st_strings playable = {0};
    ST_EACH (id, *ids)
        if (!st_config_is_backdrop(check->config, *id))
            ST_PUSH(check->scratch, playable, *id);
    if (playable.count == 1)
        at = adding_to_index(check, at, playable.items[0]);
    st_flag(check, ST_INDEX_MISSING, at, "there is no " ST_INDEX_FILE);
}

static void check_attributes(st_check *check, const char *path) {
    st_span bytes = st_files_read(check->project->files, check->scratch, path);
    uint32_t line = bytes.size ? st_drop_union_lines(st_rewrite_new(check->scratch, bytes)) : 0;
    st_at at = {
        .file = path, .place = {line, 1}, .correction = {.kind = ST_DROP_UNION, .meant = ""}};
    if (line)
        st_flag(check, ST_MERGE_UNION, at, "an earlier release wrote merge=union here");
}

void st_check_index(st_check *check, const char *path) {
    check_attributes(check, st_path_join(check->scratch, st_path_folder(check->scratch, path),
                                         ST_ATTRIBUTES_FILE));
    const st_index *index = st_project_index(check->project, check->xml);
    if (index->document.is_missing)
        flag_missing_index(check, (st_at){.file = path});
    st_check_document(check, &index->document);
    check_backdrops(check, path);
    st_map seen = {0};
    ST_EACH (entry, index->levels) {
        st_at at = {.file = path, .place = entry->place};
        if (st_set_add(check->scratch, &seen, entry->id))
            check_entry(check, at, entry->id, &seen);
        else
            st_flag(check, ST_LEVEL_DUPLICATE, at, "\"%s\" is listed twice", entry->id);
    }
}
