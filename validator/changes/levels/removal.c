#include "changes/bodies.h"
#include "changes/levels/holdings.h"
#include "changes/levels/menu_order.h"
#include "game/facts.h"

st_set_change st_plan_removal(st_arena *arena, st_project *project, st_xml *xml, const char *id,
                              const st_strings *spared) {
    st_files *files = project->files;
    bool is_there = st_is_in_menu(project, xml, id);
    const char *const suffixes[] = {ST_SCENE_SUFFIX, ST_INFO_SUFFIX, ST_MANIFEST_SUFFIX};
    for (size_t i = 0; i < ST_COUNT(suffixes); i++)
        is_there |= files->exists(files, st_project_level_path(project, arena, id, suffixes[i]));
    if (!is_there || strpbrk(id, "/\\"))
        st_refuse_unknown_level(arena, project, xml, id);
    st_set_change change =
        st_no_change(arena, project, st_format(arena, st_words("the removal of %s"), id));
    if (st_is_backdrop(id))
        st_fail("the game shows \"%s\" behind a menu, and exits without it", id);
    st_holdings own = st_holdings_of(arena, project, xml, id, ST_FOR_REMOVAL, spared);
    st_stage_unlisting(change.written, project, xml, id);
    if (files->exists(files, own.scene_path))
        ST_PUSH(arena, change.removed, own.scene_path);
    if (files->exists(files, own.info_path))
        ST_PUSH(arena, change.removed, own.info_path);
    ST_EACH (name, own.files)
        ST_PUSH(arena, change.removed, st_asset_path(arena, project, *name));
    if (own.bodies.count) {
        st_entries *catalog = st_open_catalog(change.tidied, project, xml);
        ST_EACH (name, own.bodies)
            st_entries_put(catalog, *name, "");
        st_entries_close(catalog);
    }
    change.manifest = own.manifest.format ? own.manifest_path : NULL;
    change.notes = own.notes;
    return change;
}
