// Names, and the words that they are made of.
#include "base/number.h"
#include "base/path.h"
#include "game/facts.h"
#include "native/convert/scene_path.h"
#include "native/ledger/file_names.h"
#include "native/plan/plan.h"
#include "native/records/records.h"
#include "rules/config.h"

st_name_reply st_do_parse_name(st_arena *arena, const st_parse_name_call *call) {
    st_name name = st_name_parse(st_unshared_name(arena, call->name));
    float seconds;
    return (st_name_reply){.role = name.role,
                           .subject = st_copy(arena, name.subject),
                           .seconds = st_parse_number(name.seconds, &seconds) ? seconds : NAN,
                           .is_drawn = st_role_is_drawn(name.role),
                           .has_suffix_for_time =
                               !name.number.size && st_is_blender_suffix(name.seconds)};
}

// Every name gets a number of its own, so that Blender's suffix on a copy replaces only that.
static const char *take_free_name(st_arena *arena, st_map *taken, st_map *counters,
                                  st_wanted_name wanted) {
    enum { LONGEST_SUBJECT = 40 }; // Blender cuts names at 63 bytes
    st_name name = {.role = wanted.role,
                    .subject = st_span_of(st_as_one_part(arena, wanted.subject)),
                    .seconds = st_span_of(st_format(arena, "%u", wanted.seconds))};
    if (name.subject.size > LONGEST_SUBJECT)
        st_fail("a type may be %d bytes long at most", LONGEST_SUBJECT);
    const char *plain = st_name_write(arena, name), *tried;
    size_t *number = st_map_ensure(arena, counters, st_span_of(plain), sizeof *number);
    do {
        name.number = st_span_of(st_format(arena, "%03zu", ++*number));
        tried = st_name_write(arena, name);
        // The name of a role that a level has once has no number, until other scenes have it too.
        if (*number > 1 && st_equal(tried, plain))
            tried = st_format(arena, "%s.%03zu", plain, *number - 1);
    } while (!st_set_add(arena, taken, tried));
    return tried;
}

st_strings st_do_free_names(st_arena *arena, const st_free_names_call *call) {
    st_map taken = {0}, counters = {0};
    st_strings names = {0};
    ST_EACH (each, call->taken)
        st_set_add(arena, &taken, *each);
    ST_EACH (wanted, call->wanted)
        ST_PUSH(arena, names, take_free_name(arena, &taken, &counters, *wanted));
    return names;
}

bool st_do_vet_new_level(st_arena *arena, const st_vet_new_level_call *call) {
    st_require_portable_name(arena, st_scene_path(arena, call->path), &st_targets[ST_LEVEL_TARGET]);
    return true;
}

st_string st_do_icon_path(st_arena *arena, const st_icon_path_call *call) {
    const char *path = st_scene_path(arena, call->path), *id = st_level_id(arena, path);
    const char *found =
        id ? st_project_find(st_project_around(arena, path, NULL), st_icon_name(arena, id)) : NULL;
    return found ? found : "";
}

st_vocabulary_reply st_do_vocabulary(st_arena *arena, const st_vocabulary_call *call) {
    const char *path = st_scene_path(arena, call->path);
    st_project *project = st_project_around(arena, path, NULL);
    const st_strings *templates = &st_project_library(project)->particles.names;
    return (st_vocabulary_reply){
        .enemy = st_config_find(arena, &st_disk, st_path_folder(arena, path))->enemy_kinds,
        .body = st_project_catalog(project, st_xml_new(arena))->names,
        .particle = templates->count ? *templates : st_stock_particles,
        .song = st_project_songs(project, arena)};
}
