// Runs every family on one scene.
#include "game/loading.h"
#include "os/os.h"
#include "rules/families.h"

typedef struct {
    st_check *check;
    const char *path;
} scene_check;

static void check_families(st_check *check, const st_level *level) {
    const uint8_t *meant_roles = st_check_names(check, level);
    st_check_nodes(check, level);
    st_check_lights(check, level);
    if (st_is_playable(check, level))
        st_check_roles(check, level, meant_roles);
    st_check_waves(check, level);
    if (!level->has_media)
        return;
    st_check_bodies(check, level);
    st_check_assets(check, level, meant_roles);
    st_check_characters(check, level);
    st_check_shadows(check, level);
    st_check_routes(check, level);
    if (st_is_playable(check, level))
        st_check_play(check, level);
}

static void check_scene(void *context) {
    scene_check *self = context;
    st_check *check = self->check;
    const st_level *level = st_level_read(check->project, check->xml, check->scratch, self->path);
    if (!st_check_document(check, &level->scene->document))
        return;
    st_check_listing(check, level);
    st_check_level_id(check, level);
    if (!level->has_media)
        ST_PUSH(
            check->arena, check->report.notes,
            st_words("no media folder found: skipped the checks of body types, meshes, materials, "
                     "particles, song, navmesh file and levels.xml; name one with --media DIR"));
    // Without <nodes>, all that the scene lacks has that one cause.
    if (!level->scene->nodes_place.line)
        return;
    check_families(check, level);
    if (check->options->extra_rules)
        check->options->extra_rules(check->options->extra_context, check, level);
}

// They are the largest files that a level uses. Their rules will find them in the project.
static void read_characters(void *context) {
    st_project *project = ((const scene_check *)context)->check->project;
    if (!st_project_has_media(project))
        return;
    ST_EACH (name, st_character_meshes) {
        const char *path = st_project_find(project, *name),
                   *skeleton = path ? st_project_mesh(project, path)->skeleton : NULL;
        if (skeleton && (path = st_project_find(project, skeleton)))
            st_project_skeleton(project, path);
    }
}

void st_check_scene(st_check *check, const char *path) {
    st_os_with_help(check_scene, check->has_spare_core, read_characters,
                    &(scene_check){.check = check, .path = path});
}
