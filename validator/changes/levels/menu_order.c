#include "changes/levels/menu_order.h"

#include "base/suggest.h"
#include "changes/listing.h"
#include "files/commit.h"
#include "game/menu.h"
#include "rules/config.h"

st_set_change st_no_change(st_arena *arena, st_project *project, const char *title) {
    return (st_set_change){.media = project->layout.media,
                           .title = title,
                           .written = st_overlay_new(arena, project->files),
                           .tidied = st_overlay_new(arena, project->files)};
}

st_strings st_removed_by(st_arena *arena, const st_set_change *change) {
    st_strings paths = {0};
    ST_EACH (path, change->removed)
        ST_PUSH(arena, paths, *path);
    if (change->manifest)
        ST_PUSH(arena, paths, change->manifest);
    return paths;
}

void st_carry_out(st_arena *arena, const st_set_change *change) {
    st_transaction transaction = {
        .arena = arena, .title = change->title, .roots = st_only(arena, change->media)};
    st_add_writes(&transaction, change->written);
    ST_EACH (path, change->removed)
        st_add_removal(&transaction, *path);
    st_add_writes(&transaction, change->tidied);
    if (change->manifest)
        st_add_removal(&transaction, change->manifest);
    st_commit(&transaction);
}

static const st_index *readable_index(st_project *project, st_xml *xml) {
    const st_index *index = st_project_index(project, xml);
    if (!index->document.is_missing)
        st_document_require(&index->document);
    return index;
}

bool st_is_in_menu(st_project *project, st_xml *xml, const char *id) {
    return st_map_get(&readable_index(project, xml)->listed, st_span_of(id)) != NULL;
}

static st_set_entry entry_of(st_arena *arena, st_project *project, st_xml *xml,
                             const st_config *config, const char *id, size_t place) {
    const char *scene = st_project_level_path(project, arena, id, ST_SCENE_SUFFIX),
               *name = st_project_info(project, xml, st_info_path(arena, scene))->name;
    return (st_set_entry){.id = id,
                          .scene_path = scene,
                          .name = name ? st_menu_typed(arena, name, ST_MENU_NAME) : NULL,
                          .place = place,
                          .has_scene = project->files->exists(project->files, scene),
                          .is_backdrop = st_config_is_backdrop(config, id)};
}

st_set_entries st_list_levels(st_arena *arena, st_project *project, st_xml *xml) {
    const st_config *config = st_config_find(arena, project->files, project->layout.levels);
    st_set_entries entries = {0};
    ST_EACH (level, readable_index(project, xml)->levels) {
        st_set_entry entry = entry_of(arena, project, xml, config, level->id, entries.count + 1);
        ST_PUSH(arena, entries, entry);
    }
    st_strings scenes = st_project_scenes(project, arena);
    ST_EACH (path, scenes) {
        const char *id = st_level_id(arena, *path);
        if (!st_is_in_menu(project, xml, id))
            ST_PUSH(arena, entries, entry_of(arena, project, xml, config, id, 0));
    }
    return entries;
}

void st_refuse_unknown_level(st_arena *arena, st_project *project, st_xml *xml, const char *id) {
    st_set_entries entries = st_list_levels(arena, project, xml);
    st_strings ids = {0};
    ST_EACH (entry, entries)
        if (entry->has_scene)
            ST_PUSH(arena, ids, entry->id);
    if (!ids.count)
        st_fail("there is no level \"%s\" in %s", id, project->layout.levels);
    st_fail("there is no level \"%s\" in %s; %s", id, project->layout.levels,
            st_suggestion(arena, id, &ids));
}

void st_stage_unlisting(st_overlay *staged, st_project *project, st_xml *xml, const char *id) {
    for (bool is_listed = st_is_in_menu(project, xml, id); is_listed;) {
        st_entries *index =
            st_open_index(staged, xml, st_project_index(project, xml)->document.path);
        st_entry *line = st_entries_find(index, id);
        is_listed = line && line->has_namesake;
        st_entries_put(index, id, "");
        st_entries_close(index);
    }
}

static void stage_listing(st_overlay *staged, st_project *project, st_xml *xml, const char *id) {
    st_arena *arena = staged->arena;
    st_set_entry entry = entry_of(
        arena, project, xml, st_config_find(arena, project->files, project->layout.levels), id, 0);
    if (!entry.has_scene || strpbrk(id, "/\\"))
        st_refuse_unknown_level(arena, project, xml, id);
    if (entry.is_backdrop)
        st_fail("\"%s\" is a backdrop, which has no place in the menu", id);
    if (!project->files->exists(project->files, st_info_path(arena, entry.scene_path)))
        st_fail("\"%s\" has no info file, which the menu needs: stvalidate info writes one", id);
    st_stage_index_entry(staged, project, xml, id);
}

// Each element takes its neighbour's place, so all that is between them stays as it is.
st_set_change st_plan_move(st_arena *arena, st_project *project, st_xml *xml, const char *id,
                           size_t place) {
    st_set_change change =
        st_no_change(arena, project, st_format(arena, st_words("the move of %s in the menu"), id));
    if (!st_is_in_menu(project, xml, id))
        stage_listing(change.written, project, xml, id);
    const st_index *index =
        st_project_index(st_project_new(arena, &change.written->files, project->layout), xml);
    if (place < 1 || place > index->levels.count)
        st_fail("the menu's places go from 1 to %zu", index->levels.count);
    st_entries *file = st_open_index(change.written, xml, index->document.path);
    st_entry **lines = ST_ARRAY(arena, st_entry *, index->levels.count);
    size_t from = 0, to = place - 1;
    for (size_t i = 0; i < index->levels.count; i++) {
        const char *each = index->levels.items[i].id;
        lines[i] = st_entries_find(file, each);
        if (!lines[i] || lines[i]->has_namesake)
            st_fail("%s must list \"%s\" just once: mend that first", index->document.path, each);
        from = st_equal(each, id) ? i : from;
    }
    for (size_t at = from, next; from != to; at = next) {
        next = at == to ? from : at < to ? at + 1 : at - 1;
        lines[at]->markup = st_copy(arena, st_without_returns(arena, lines[next]->text));
        st_entries_mark_moved(file, lines[at]);
        if (at == to)
            break;
    }
    st_entries_close(file);
    return change;
}
