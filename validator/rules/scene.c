// Runs every family on one scene.
#include "game/rehearsal.h"
#include "os/os.h"
#include "rules/play.h"

#include <stdatomic.h>

typedef struct {
    st_check *check;
    const st_level *level;
    st_rehearsal *rehearsal; // NULL unless there are cores to spare
    st_play *play;
    atomic_bool has_rules_taken;
} scene_check;

static void check_all_but_runs(scene_check *self) {
    st_check *check = self->check;
    const st_level *level = self->level;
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
        self->play = st_check_ground(check, level);
}

// One thread applies the rules, so that findings come in one order. The others run the enemies.
static void share_work(void *context) {
    scene_check *self = context;
    if (!atomic_exchange(&self->has_rules_taken, true))
        check_all_but_runs(self);
    if (self->rehearsal)
        st_rehearse(self->rehearsal);
}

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
    scene_check self = {check, .level = level};
    if (check->cores > 1 && level->player && st_level_surface(level) &&
        st_is_playable(check, level))
        self.rehearsal = st_rehearsal_new(check->scratch, level, ST_MOST_JOURNEYS, ST_CHECK_EFFORT);
    st_os_parallel(self.rehearsal ? check->cores : 1, share_work, &self);
    if (self.play)
        st_check_runs(self.play, self.rehearsal);
    if (check->options->extra_rules)
        check->options->extra_rules(check->options->extra_context, check, level);
}
