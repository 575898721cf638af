#include "fuzz/yard.h"

#include <errno.h>
#include <stdlib.h>

#define LEVELS "tests/fixtures/levels/"
#define EXAMPLE "examples/media/"
#define SEEDS "tests/fuzz/inputs/"

static const struct {
    const char *source, *place;
} contents[] = {
    {LEVELS "yard_scene.xml", YARD_SCENE},
    {LEVELS "yard_info.xml", YARD "levels/yard_info.xml"},
    {LEVELS "levels.xml", YARD "levels/levels.xml"},
    {LEVELS "bodyCatalog.xml", YARD_CATALOG},
    {SEEDS "navmesh-seed", YARD_NAVMESH},
    {EXAMPLE "meshes/moonwell_crate.mesh", YARD "meshes/moonwell_crate.mesh"},
    {EXAMPLE "meshes/moonwell_crate.mesh", YARD "meshes/moonwell_floor.mesh"},
    {EXAMPLE "meshes/moonwell_crate.mesh", YARD "meshes/moonwell_wall.mesh"},
    {EXAMPLE "meshes/moonwell_crystal.mesh", YARD "meshes/moonwell_crystal.mesh"},
    {EXAMPLE "materials/moonwell.material", YARD "materials/moonwell.material"},
    {EXAMPLE "particles/embers.particle", YARD "particles/embers.particle"},
    {EXAMPLE "music/moonwell.ogg", YARD "music/moonwell.ogg"},
    {EXAMPLE "textures/moonwell.png", YARD "textures/yard.png"},
    {SEEDS "rigged-seed", YARD "meshes/arm.mesh"},
    {SEEDS "skeleton-seed", YARD "meshes/arm.skeleton"},
};

static struct {
    st_arena arena, of_projects;
    st_overlay *files, *with_scene;
    st_project *projects[2]; // the game's and Ogre's
    size_t project_uses;
    st_xml *xml;
    const st_config *config;
} kept;

static bool never_exists(st_files *self, const char *path) {
    return false;
}

static bool never_opens(st_files *self, st_arena *arena, const char *path, st_input *input) {
    errno = ENOENT;
    return false;
}

static void lists_nothing(st_files *self, st_arena *arena, const char *folder, st_strings *names) {
}

static void load_once(void) {
    static st_files nothing = {never_exists, never_opens, lists_nothing};
    if (kept.config)
        return;
    kept.files = st_overlay_new(&kept.arena, &nothing);
    for (size_t i = 0; i < ST_COUNT(contents); i++) {
        st_span bytes = st_files_read(&st_disk, &kept.arena, contents[i].source);
        if (!bytes.data)
            abort();
        st_overlay_put(kept.files, contents[i].place, bytes);
    }
    kept.xml = st_xml_new(&kept.arena);
    kept.config = st_config_find(&kept.arena, &nothing, YARD "levels");
}

st_overlay *yard_with(st_arena *arena, const char *path, st_span bytes) {
    load_once();
    st_overlay *overlay = st_overlay_new(arena, &kept.files->files);
    st_overlay_put(overlay, path, bytes);
    return overlay;
}

st_project *yard_project(st_arena *arena, st_files *files, st_dialect dialect) {
    return st_project_new(
        arena, files,
        (st_layout){.media = "/none/media", .levels = YARD "levels", .dialect = dialect});
}

st_project *yard_project_for_scene(const char *path, st_span bytes, st_dialect dialect) {
    enum { MOST_USES = 2000 }; // as each file that an input names stays in the project
    if (kept.project_uses++ % MOST_USES == 0) {
        st_arena_clear(&kept.of_projects);
        kept.with_scene = yard_with(&kept.of_projects, path, bytes);
        for (size_t i = 0; i < ST_COUNT(kept.projects); i++)
            kept.projects[i] = yard_project(&kept.of_projects, &kept.with_scene->files, i);
    }
    st_overlay_put(kept.with_scene, path, bytes);
    return kept.projects[dialect];
}

st_xml *yard_xml(void) {
    load_once();
    return kept.xml;
}

st_report yard_check(st_arena *arena, st_project *project,
                     void (*rules)(st_check *, const char *path), const char *path,
                     bool is_backdrop) {
    st_check_options options = {.dialect = project->layout.dialect};
    const char *id = "yard";
    st_config config = *kept.config;
    if (is_backdrop)
        config.backdrops = (st_strings){.items = &id, .count = 1};
    st_check check = {.arena = arena,
                      .scratch = st_subarena(arena),
                      .momentary = st_subarena(arena),
                      .xml = yard_xml(),
                      .project = project,
                      .config = &config,
                      .options = &options};
    rules(&check, path);
    return check.report;
}
