// stvalidate level list|rename|move|remove, and stvalidate unused.
#include "changes/levels/levels.h"
#include "base/json.h"
#include "base/path.h"
#include "base/suggest.h"
#include "cli/cli.h"
#include "files/commit.h"
#include "files/lock.h"

#include <stdlib.h>

static void list_as_json(st_invocation *call, const st_set_entries *levels) {
    cJSON *root = st_json_root(call->arena), *list = st_json_array(root, "levels");
    ST_EACH (level, *levels) {
        cJSON *entry = st_json_object(list, NULL);
        st_json_string(call->arena, entry, "id", level->id);
        st_json_string(call->arena, entry, "name", level->name);
        st_json_number(entry, "place", level->place ? (double)level->place : NAN);
        st_json_bool(entry, "backdrop", level->is_backdrop);
        st_json_string(call->arena, entry, "scene", level->has_scene ? level->scene_path : NULL);
    }
    st_text_json(&call->out, root);
}

static void list_as_text(st_invocation *call, const st_set_entries *levels) {
    int width = 0;
    ST_EACH (level, *levels)
        width = (int)strlen(level->id) > width ? (int)strlen(level->id) : width;
    ST_EACH (level, *levels) {
        const char *place = level->place ? st_format(call->arena, "%zu", level->place) : "-",
                   *name = level->name ? level->name : "?";
        const char *remark = !level->has_scene    ? " (its scene is missing)"
                             : level->is_backdrop ? " (a backdrop)"
                             : !level->place      ? " (not in the menu)"
                                                  : "";
        st_say(call, "%2s  %-*s  %s%s", place, width, level->id, name, remark);
    }
}

static st_set_change rename_level(st_invocation *call, st_project *project, st_xml *xml) {
    st_set_change change =
        st_plan_rename(call->arena, project, xml, call->operands.items[1], call->operands.items[2]);
    ST_EACH (file, change.files)
        st_say(call, call->is_dry_run ? "would rename %s to %s" : "renamed %s to %s", file->old,
               st_path_name(file->new));
    return change;
}

static st_set_change move_level(st_invocation *call, st_project *project, st_xml *xml) {
    const char *id = call->operands.items[1], *place = call->operands.items[2];
    if (!st_all_digits(st_span_of(place)))
        st_fail("a place in the menu is a number from 1 up, not \"%s\"", place);
    st_set_change change = st_plan_move(call->arena, project, xml, id, strtoul(place, NULL, 10));
    st_say(call, call->is_dry_run ? "would move %s to place %s" : "moved %s to place %s", id,
           place);
    return change;
}

static st_set_change remove_level(st_invocation *call, st_project *project, st_xml *xml) {
    st_set_change change =
        st_plan_removal(call->arena, project, xml, call->operands.items[1], &(st_strings){0});
    st_strings paths = st_removed_by(call->arena, &change);
    ST_EACH (path, paths)
        st_say(call, call->is_dry_run ? "would remove %s" : "removed %s", *path);
    return change;
}

static const struct verb {
    const char *name, *usage;
    size_t operand_count;
    st_set_change (*plan)(st_invocation *call, st_project *project, st_xml *xml);
} verbs[] = {{"list", "level list", 0, NULL},
             {"rename", "level rename ID NEW", 2, rename_level},
             {"move", "level move ID PLACE", 2, move_level},
             {"remove", "level remove ID", 1, remove_level}};

static const struct verb *find_verb(const st_invocation *call) {
    if (!call->operands.count)
        st_fail("level: say list, rename, move or remove");
    st_strings names = {0};
    for (size_t i = 0; i < ST_COUNT(verbs); i++) {
        ST_PUSH(call->arena, names, verbs[i].name);
        if (!st_equal(verbs[i].name, call->operands.items[0]))
            continue;
        if (call->operands.count != 1 + verbs[i].operand_count)
            st_fail("write it as: stvalidate %s", verbs[i].usage);
        return &verbs[i];
    }
    st_fail("level cannot \"%s\"; %s", call->operands.items[0],
            st_suggestion(call->arena, call->operands.items[0], &names));
}

static void say_changed(st_invocation *call, const st_set_change *change, const char *path) {
    if (st_map_get(&change->written->by_path, st_span_of(path)) ||
        st_map_get(&change->tidied->by_path, st_span_of(path)))
        st_say(call, call->is_dry_run ? "would change %s" : "changed %s", path);
}

int st_command_level(st_invocation *call) {
    st_arena *arena = call->arena;
    const struct verb *verb = find_verb(call);
    st_project *project = st_find_project(arena, call->check.media);
    st_xml *xml = st_xml_new(arena);
    if (!verb->plan) {
        st_set_entries levels = st_list_levels(arena, project, xml);
        (call->format == ST_FORMAT_JSON ? list_as_json : list_as_text)(call, &levels);
        return ST_EXIT_OK;
    }
    if (call->format != ST_FORMAT_TEXT)
        st_fail("--format goes only with level list");
    st_lock_media(arena, project->layout.media);
    st_set_change change = verb->plan(call, project, xml);
    say_changed(call, &change, st_path_join(arena, project->layout.levels, ST_CATALOG_FILE));
    say_changed(call, &change, st_path_join(arena, project->layout.levels, ST_INDEX_FILE));
    ST_EACH (note, change.notes)
        st_say(call, "%s", *note);
    if (!call->is_dry_run)
        st_carry_out(arena, &change);
    return ST_EXIT_OK;
}

int st_command_unused(st_invocation *call) {
    st_arena *arena = call->arena;
    if (call->operands.count + (call->check.media != NULL) > 1)
        st_fail("unused: name one media folder at most");
    st_project *project =
        st_find_project(arena, call->operands.count ? call->operands.items[0] : call->check.media);
    if (call->removes)
        st_lock_media(arena, project->layout.media);
    st_strings paths = st_unused_files(arena, project, st_xml_new(arena));
    cJSON *root = st_json_root(arena), *list = st_json_array(root, "unused");
    st_json_bool(root, "removed", call->removes);
    st_transaction removal = {.arena = arena,
                              .title = "the removal of unused files",
                              .roots = st_only(arena, project->layout.media)};
    ST_EACH (path, paths) {
        st_add_removal(&removal, *path);
        if (call->format == ST_FORMAT_JSON)
            st_json_string(arena, list, NULL, *path);
        else
            st_say(call, call->removes ? "removed %s" : "%s", *path);
    }
    if (call->removes)
        st_commit(&removal);
    if (call->format == ST_FORMAT_JSON)
        st_text_json(&call->out, root);
    return ST_EXIT_OK;
}
