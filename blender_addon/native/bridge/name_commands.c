// Names, and the words that they are made of.
#include "base/number.h"
#include "base/path.h"
#include "game/facts.h"
#include "native/bridge/commands.h"
#include "rules/config.h"

void st_serve_parse_name(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    st_name name = st_name_parse(st_take_text(arguments));
    float seconds;
    st_json_string(arena, reply->root, "role", st_role_names[name.role]);
    st_json_string(arena, reply->root, "subject", st_copy(arena, name.subject));
    st_json_number(reply->root, "seconds", st_parse_number(name.seconds, &seconds) ? seconds : NAN);
    st_json_bool(reply->root, "is_drawn", st_role_is_drawn(name.role));
    st_json_bool(reply->root, "has_suffix_for_time",
                 !name.number.size && st_is_blender_suffix(name.seconds));
}

// Every name gets a number of its own, so that Blender's suffix on a copy replaces only that.
void st_serve_free_name(st_fields *arguments, st_reply *reply) {
    enum { LONGEST_SUBJECT = 40 }; // Blender cuts names at 63 bytes
    st_arena *arena = reply->arena;
    st_name name = {.role = (st_role)st_take_index(arguments, ST_ROLES)};
    name.subject = st_span_of(st_as_one_part(arena, st_take_text(arguments)));
    name.seconds = st_span_of(st_format(arena, "%u", st_take_index(arguments, ST_NONE)));
    if (name.subject.size > LONGEST_SUBJECT)
        st_fail("a type may be %d bytes long at most", LONGEST_SUBJECT);
    st_strings names = st_take_strings(arena, arguments);
    st_map taken = {0};
    ST_EACH (each, names)
        st_set_add(arena, &taken, *each);
    const char *first = st_name_write(arena, name), *tried, *before = "";
    for (size_t number = 1;; number++, before = tried) {
        name.number = st_span_of(st_format(arena, "%03zu", number));
        tried = st_name_write(arena, name);
        if (!st_map_get(&taken, st_span_of(tried)))
            break;
        if (st_equal(tried, before))
            st_fail("the level already has its %s", first);
    }
    st_json_string(arena, reply->root, "name", tried);
}

void st_serve_vocabulary(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    const char *path = st_scene_path(arena, st_take_optional_text(arguments));
    st_project *project = st_project_around(arena, path, NULL);
    const st_strings *templates = &st_project_library(project)->particles.names;
    st_strings songs = st_project_songs(project, arena);
    st_reply_strings(reply, reply->root, "enemy",
                     &st_config_find(arena, &st_disk, st_path_folder(arena, path))->enemy_kinds);
    st_reply_strings(reply, reply->root, "body",
                     &st_project_catalog(project, st_xml_new(arena))->names);
    st_reply_strings(reply, reply->root, "particle",
                     templates->count ? templates : &st_stock_particles);
    st_reply_strings(reply, reply->root, "song", &songs);
}
