#include "rules/config.h"

#include "base/glob.h"
#include "base/json.h"
#include "base/path.h"
#include "base/suggest.h"
#include "files/document.h"
#include "formats/names.h"
#include "game/facts.h"
#include "os/os.h"

typedef struct {
    st_arena *arena;
    const char *where; // opens each message
    st_config *config;
} config_reader;

static void require(const config_reader *reader, bool holds, const char *key, const char *kind) {
    if (!holds)
        st_fail("%s\"%s\" must be %s", reader->where, key, kind);
}

static size_t choose(const config_reader *reader, const char *what, const char *word,
                     const char *const *choices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (st_equal(word, choices[i]))
            return i;
    st_strings list = {.items = (const char **)choices, .count = count};
    st_fail("%sunknown %s \"%s\"; %s", reader->where, what, word,
            st_suggestion(reader->arena, word, &list));
}

static void read_strings(const config_reader *reader, const cJSON *list, st_strings *strings) {
    const cJSON *item;
    require(reader, cJSON_IsArray(list), list->string, st_words("a list of strings"));
    cJSON_ArrayForEach (item, list) {
        require(reader, cJSON_IsString(item), list->string, st_words("a list of strings"));
        ST_PUSH(reader->arena, *strings, item->valuestring);
    }
}

static void read_severities(const config_reader *reader, const cJSON *rules) {
    const cJSON *rule;
    require(reader, cJSON_IsObject(rules), "rules",
            st_words("an object, such as {\"relic-missing\": \"off\"}"));
    cJSON_ArrayForEach (rule, rules) {
        st_require_rule(reader->arena, rule->string, reader->where);
        require(reader, cJSON_IsString(rule), rule->string,
                st_words("\"off\", \"warning\" or \"error\""));
        size_t severity = choose(reader, st_words("severity"), rule->valuestring, st_severity_names,
                                 ST_COUNT(st_severity_names));
        *st_map_slot(reader->arena, &reader->config->severities, st_span_of(rule->string)) =
            (void *)&st_severity_names[severity];
    }
}

static void read_ignore(const config_reader *reader, const cJSON *entry) {
    static const char *const keys[] = {"rules", "paths", "nodes", "reason"};
    st_ignore ignore = {0};
    st_strings *lists[] = {&ignore.rules, &ignore.paths, &ignore.nodes};
    const cJSON *member;
    require(reader, cJSON_IsObject(entry), "ignore", st_words("a list of objects"));
    cJSON_ArrayForEach (member, entry) {
        size_t key = choose(reader, st_words("key"), member->string, keys, ST_COUNT(keys));
        if (key == ST_COUNT(lists)) {
            require(reader, cJSON_IsString(member), member->string, st_words("a string"));
            continue;
        }
        read_strings(reader, member, lists[key]);
        require(reader, lists[key]->count > 0, member->string,
                st_words("left out, rather than empty"));
    }
    require(reader, ignore.rules.count + ignore.paths.count + ignore.nodes.count > 0, "ignore",
            st_words("a list of objects that each have \"rules\", \"paths\" or \"nodes\""));
    ST_EACH (rule, ignore.rules)
        st_require_rule(reader->arena, *rule, reader->where);
    ST_PUSH(reader->arena, reader->config->ignores, ignore);
}

static void read_member(const config_reader *reader, const cJSON *member) {
    enum { RULES, IGNORE, ENEMY_KINDS, BACKDROPS };
    static const char *const keys[] = {"rules", "ignore", "enemyKinds", "backdrops", "$schema"};
    const cJSON *entry;
    switch (choose(reader, st_words("key"), member->string, keys, ST_COUNT(keys))) {
    case RULES:
        read_severities(reader, member);
        break;
    case IGNORE:
        require(reader, cJSON_IsArray(member), "ignore", st_words("a list of objects"));
        cJSON_ArrayForEach (entry, member)
            read_ignore(reader, entry);
        break;
    case ENEMY_KINDS:
        read_strings(reader, member, &reader->config->enemy_kinds);
        ST_EACH (kind, reader->config->enemy_kinds)
            require(reader, st_is_one_part(*kind), "enemyKinds", st_words("names without - or ."));
        break;
    case BACKDROPS:
        read_strings(reader, member, &reader->config->backdrops);
        break;
    default:
        break;
    }
}

static void read_config(st_arena *arena, st_files *files, const char *path, st_config *config) {
    config_reader reader = {arena, st_format(arena, "%s: ", path), config};
    st_span bytes = st_files_read(files, arena, path);
    st_document document = {.arena = arena, .path = path, .is_readable = true};
    if (st_document_refuse_pointer(&document, ST_FLAW_SYNTAX, bytes))
        st_fail("%s%s; %s", reader.where, document.flaws.items->message,
                document.flaws.items->help);
    const cJSON *root = st_json_parse(arena, bytes, path), *member;
    if (!cJSON_IsObject(root))
        st_fail("%sthe config must be a JSON object", reader.where);
    cJSON_ArrayForEach (member, root)
        read_member(&reader, member);
}

st_strings st_config_places(st_arena *arena, const char *folder) {
    st_strings places = {0};
    for (folder = st_os_absolute(arena, folder);; folder = st_path_folder(arena, folder)) {
        ST_PUSH(arena, places, st_path_join(arena, folder, ST_CONFIG_FILE));
        if (!folder[st_path_root_size(folder)])
            return places;
    }
}

const st_config *st_config_find(st_arena *arena, st_files *files, const char *folder) {
    st_config *config = ST_NEW(arena, st_config);
    for (size_t i = 0; i < ST_COUNT(st_enemy_kinds); i++)
        ST_PUSH(arena, config->enemy_kinds, st_enemy_kinds[i].name);
    st_strings places = st_config_places(arena, folder);
    ST_EACH (path, places) {
        config->folder = st_path_folder(arena, *path);
        if (files->exists(files, *path)) {
            read_config(arena, files, *path, config);
            break;
        }
    }
    return config;
}

static bool matches_node(const st_strings *patterns, const char *node) {
    ST_EACH (pattern, *patterns)
        if (node && (st_equal(*pattern, node) || st_glob_matches(*pattern, node)))
            return true;
    return !patterns->count;
}

// A pattern matches a path from the config's folder, a folder on that path, or a bare file name.
static bool matches_path(const st_config *config, const st_strings *patterns, const char *path,
                         st_arena *arena) {
    const char *relative = st_path_below(config->folder, st_os_absolute(arena, path));
    ST_EACH (written, *patterns) {
        const char *pattern =
            st_path_tidy(arena, *written + (st_starts_with(*written, "**/") ? 3 : 0));
        if (st_glob_matches(pattern, st_path_name(path)) ||
            (relative &&
             (st_glob_matches(*written, relative) || st_glob_matches(pattern, relative) ||
              st_glob_matches(st_path_join(arena, pattern, "*"), relative))))
            return true;
    }
    return false;
}

st_severity st_config_severity(const st_config *config, st_arena *scratch, const st_rule *rule,
                               const char *path, const char *node) {
    ST_EACH (ignore, config->ignores) {
        if ((ignore->rules.count && !st_strings_have(&ignore->rules, rule->name)) ||
            !matches_node(&ignore->nodes, node))
            continue;
        bool matches = !ignore->paths.count || matches_path(config, &ignore->paths, path, scratch);
        st_arena_clear(scratch);
        if (matches)
            return ST_OFF;
    }
    const char *const *chosen = st_map_get(&config->severities, st_span_of(rule->name));
    return chosen ? (st_severity)(chosen - st_severity_names) : rule->severity;
}

bool st_config_is_backdrop(const st_config *config, const char *id) {
    return st_is_backdrop(id) || st_strings_have(&config->backdrops, id);
}
