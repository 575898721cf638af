// Runs every family on one scene.
#include "rules/families.h"

void st_check_scene(st_check *check, const char *path) {
    const st_level *level = st_level_read(check->project, check->xml, check->scratch, path);
    if (!st_check_document(check, &level->scene->document))
        return;
    st_check_listing(check, level);
    if (!level->has_media)
        ST_PUSH(
            check->arena, check->report.notes,
            st_words("no media folder found: skipped the checks of body types, meshes, materials, "
                     "particles, song, navmesh file and levels.xml; name one with --media DIR"));
    // Without <nodes>, all that the scene lacks has that one cause.
    if (!level->scene->nodes_place.line)
        return;
    const uint8_t *meant_roles = st_check_names(check, level);
    st_check_nodes(check, level);
    st_check_lights(check, level);
    if (st_is_playable(check, level))
        st_check_roles(check, level, meant_roles);
    st_check_waves(check, level);
    if (level->has_media) {
        st_check_bodies(check, level);
        st_check_assets(check, level, meant_roles);
        st_check_characters(check, level);
        st_check_shadows(check, level);
        st_check_routes(check, level);
        if (st_is_playable(check, level))
            st_check_play(check, level);
    }
    if (check->options->extra_rules)
        check->options->extra_rules(check->options->extra_context, check, level);
}
