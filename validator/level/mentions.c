#include "level/mentions.h"

#include "base/path.h"
#include "files/input_limits.h"

#include <ctype.h>

static void add_folder(st_arena *arena, st_map *seen, st_strings *folders, const char *folder) {
    const char *tidy = st_path_tidy(arena, folder);
    if (st_set_add(arena, seen, tidy))
        ST_PUSH(arena, *folders, tidy);
}

// A scene or a model may be exported to a home folder, which is not to be searched whole.
static bool is_a_games_folder(st_arena *arena, const st_project *project) {
    st_files *files = project->files;
    const char *levels = project->layout.levels;
    return st_equal(levels, project->layout.media)
               ? files->exists(files, st_path_join(arena, levels, ST_INDEX_FILE))
               : st_files_in(files, arena, levels).count > 0;
}

st_strings st_files_below_media(st_arena *arena, const st_project *project) {
    st_strings folders = {0}, paths = {0};
    st_map seen = {0};
    // The game's own folders may be links, which no listing follows.
    add_folder(arena, &seen, &folders, project->layout.levels);
    for (const char *const *name = st_media_folders; *name; name++)
        add_folder(arena, &seen, &folders, st_path_join(arena, project->layout.media, *name));
    bool goes_deeper = is_a_games_folder(arena, project);
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        st_strings names = st_files_in(project->files, arena, folder),
                   below = goes_deeper ? st_folders_in(arena, folder) : (st_strings){0};
        ST_EACH (name, names)
            ST_PUSH(arena, paths, st_path_join(arena, folder, *name));
        ST_EACH (name, below)
            add_folder(arena, &seen, &folders, st_path_join(arena, folder, *name));
    }
    return paths;
}

static bool has_ending(st_arena *scratch, const char *name, const char *const *endings) {
    const char *folded = st_folded(scratch, name).data;
    for (; *endings; endings++)
        for (const char *at = folded; (at = strstr(at, *endings)); at++)
            if (!isalpha((unsigned char)at[strlen(*endings)]))
                return true;
    return false;
}

static const char *const silent_endings[] = {
    ".png", ".jpg",  ".jpeg", ".tga",  ".dds",   ".bmp", ".ogg",  ".wav",   ".txt",   ".md", ".log",
    ".csv", ".html", ".svg",  ".json", ".sarif", ".pdf", ".diff", ".patch", ".blend", NULL};

bool st_is_engine_file(st_arena *scratch, const char *name) {
    static const char *const endings[] = {".mesh",    ".skeleton", ".xml",      ".scene", ".layout",
                                          ".overlay", ".fontdef",  ".resource", NULL};
    return (has_ending(scratch, name, endings) || has_ending(scratch, name, st_script_endings)) &&
           !has_ending(scratch, name, silent_endings);
}

bool st_is_other_text(st_arena *scratch, st_files *files, const char *path) {
    const char *name = st_path_name(path);
    st_input input;
    char start[512];
    if (!strchr(name, '.') || has_ending(scratch, name, silent_endings) ||
        !files->open(files, scratch, path, &input))
        return false;
    st_span read = {start, st_input_read(&input, start, sizeof start)};
    return !memchr(start, '\0', read.size) || st_span_starts_with(read, "\xff\xfe") ||
           st_span_starts_with(read, "\xfe\xff");
}

static void offer(st_span mention, st_mention_taker *take, void *context) {
    char name[ST_MAX_NAME_BYTES + 1];
    if (!mention.size || mention.size > ST_MAX_NAME_BYTES)
        return;
    memcpy(name, mention.data, mention.size);
    name[mention.size] = '\0';
    take(context, name);
}

void st_each_mention(st_span text, st_mention_taker *take, void *context) {
    // Each way of cutting the text is by some of the marks of the first. A name may have the
    // others.
    static const char *const marks[] = {" \"'{}:<>=,;()[]", " \"{}:<>", "\"", "'", "<>", "=", ""};
    const char *starts[ST_COUNT(marks)], *end = st_span_end(text);
    for (size_t i = 0; i < ST_COUNT(marks); i++)
        starts[i] = text.data;
    for (const char *at = text.data; at && at <= end; at++) {
        bool ends_all = at == end || (unsigned char)*at < ' ';
        if (!ends_all && (isalnum((unsigned char)*at) || !strchr(marks[0], *at)))
            continue;
        const char *offered = NULL;
        for (size_t i = 0; i < ST_COUNT(marks); i++) {
            if (!ends_all && !strchr(marks[i], *at))
                continue;
            if (starts[i] != offered)
                offer(st_span_between(offered = starts[i], at), take, context);
            starts[i] = at + 1;
        }
    }
}

// Ogre 14 also takes a cube's sides by their axes.
static bool is_frame_or_side(st_span suffix) {
    static const char *const sides[] = {"fr", "bk", "lf", "rt", "up", "dn",
                                        "px", "nx", "py", "ny", "pz", "nz"};
    for (size_t i = 0; i < ST_COUNT(sides); i++)
        if (st_span_is(suffix, sides[i]))
            return true;
    return st_all_digits(suffix);
}

static const void *load_index(st_project *project, st_xml *xml, st_arena *arena, const char *key) {
    st_map *index = ST_NEW(arena, st_map);
    ST_EACH (name, st_project_media(project)->names) {
        st_span folded = st_folded(arena, *name);
        st_meant_files *meant = st_map_ensure(arena, index, folded, sizeof *meant);
        ST_PUSH(arena, meant->alike, *name);
        const char *ending = st_span_last(folded, '.'),
                   *mark = ending ? st_span_last(st_span_between(folded.data, ending), '_') : NULL;
        if (!mark || st_file_kind_of(*name) != ST_OTHER_FILE ||
            !is_frame_or_side(st_span_between(mark + 1, ending)))
            continue;
        const char *whole =
            st_format(arena, "%.*s%s", (int)(mark - folded.data), folded.data, ending);
        meant = st_map_ensure(arena, index, st_span_of(whole), sizeof *meant);
        ST_PUSH(arena, meant->derived, *name);
    }
    return index;
}

const st_map *st_mention_index(st_project *project) {
    return st_project_once(project, NULL, load_index, "");
}

const st_meant_files *st_files_meant_by(const st_map *index, const char *mention) {
    char folded[ST_MAX_NAME_BYTES];
    size_t size = 0;
    for (const char *at = mention; *at && size < sizeof folded; at++)
        if (*at == '/' || *at == '\\')
            size = 0;
        else
            folded[size++] = (char)tolower((unsigned char)*at);
    return st_map_get(index, (st_span){folded, size});
}
