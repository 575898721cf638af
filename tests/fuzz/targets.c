#include "fuzz/targets.h"

#include "edit/bodies.h"
#include "game/shadows.h"
#include "level/near_miss.h"
#include "report/map.h"
#include "report/report.h"
#include "rules/run.h"

#include <stdlib.h>

#define MEDIA "examples/media/"
#define SCENE MEDIA "levels/moonwell_scene.xml"

static void require(bool holds) {
    if (!holds)
        abort();
}

static st_overlay *with_file(st_arena *arena, const char *path, st_span bytes) {
    st_overlay *overlay = st_overlay_new(arena, &st_disk);
    st_overlay_put(overlay, path, bytes);
    return overlay;
}

static st_report check(st_arena *arena, st_files *files, const char *path, bool is_ogre) {
    st_check_options options = {.is_ogre_dialect = is_ogre};
    st_report report =
        st_check_files(arena, files, &(st_strings){.items = &path, .count = 1}, &options);
    st_text out = {.arena = arena};
    st_report_text(&out, &report, files, false);
    st_report_github(&out, &report);
    st_report_json(&out, &report);
    require(!memchr(out.data, '\033', out.size));
    return report;
}

static st_project *project_of(st_arena *arena, st_files *files) {
    return st_project_new(arena, files, (st_layout){"examples/media", MEDIA "levels"});
}

static void check_and_draw(st_arena *arena, st_files *files) {
    st_report report = check(arena, files, SCENE, false);
    const st_level *level =
        st_level_read(project_of(arena, files), st_xml_new(arena), arena, SCENE);
    st_playtest_options options = ST_PLAYTEST_DEFAULTS;
    options.pilot = report.errors || report.warnings % 2 ? ST_STAND : ST_KITE;
    st_map_subject subject = {
        level, st_why_unplayable(level) ? NULL : st_run_playtest(arena, level, options), &report,
        true};
    st_draw_map(&(st_text){.arena = arena}, &subject);
}

static void fuzz_scene(st_arena *arena, st_span input) {
    st_files *files = &with_file(arena, SCENE, input)->files;
    check(arena, files, SCENE, input.size % 8 == 0);
    if (input.size % 8 == 1)
        check_and_draw(arena, files);
}

static void fuzz_navmesh(st_arena *arena, st_span input) {
    check_and_draw(arena, &with_file(arena, MEDIA "moonwell_navMesh.mesh.xml", input)->files);
}

static void fuzz_catalog(st_arena *arena, st_span input) {
    st_overlay *staged = with_file(arena, MEDIA "levels/" ST_CATALOG_FILE, input);
    check(arena, &staged->files, SCENE, false);
    st_xml *xml = st_xml_new(arena);
    st_body bodies[] = {{.name = "wall"}, {.name = "new"}};
    st_project *project = project_of(arena, &staged->files);
    if (!st_project_catalog(project, xml)->document.is_readable)
        return;
    st_stage_bodies(staged, project, xml, bodies, ST_COUNT(bodies));
    require(st_catalog_find(st_project_catalog(project_of(arena, &staged->files), xml), "new"));
}

static void fuzz_mesh(st_arena *arena, st_span input) {
    const st_mesh *mesh =
        st_mesh_read(arena, arena, &with_file(arena, "a.mesh", input)->files, "a.mesh");
    if (!mesh->triangle_count)
        return;
    st_edge_list edges = st_mesh_edge_list(arena, mesh);
    st_transform place = st_no_transform();
    st_shadow_indexes(arena, &edges, &place, &(st_shadow_light){place, .is_sun = true});
    st_triangles triangles = st_mesh_unpack(arena, mesh).triangles;
    st_weld_editable(arena, triangles);
    st_fit_body(arena, "a", &triangles, ST_FIT_BEST, NULL, 0);
}

static void fuzz_script(st_arena *arena, st_span input) {
    check(arena, &with_file(arena, "/none/a.material", input)->files, "/none/a.material", false);
}

static void fuzz_names(st_arena *arena, st_span input) {
    const char *text = st_copy(arena, input);
    st_name name = st_name_parse(text),
            renumbered = st_name_parse(st_name_renumber(arena, text, 7));
    st_property properties[ST_MOST_METADATA];
    require(name.role == ST_ROLE_PROP ||
            (renumbered.role == name.role && st_span_equals(renumbered.subject, name.subject)));
    require(st_name_metadata(name, properties) > 0 && st_is_one_part(st_as_one_part(arena, text)));
    st_strings words = {.items = (const char *[]){"goblin", "wall"}, .count = 2};
    st_near_miss miss = st_near_miss_of(arena, &(st_vocabulary){&words, &words, &words}, text);
    require(!miss.name || st_name_parse(miss.name).role == miss.role);
}

static void fuzz_config(st_arena *arena, st_span input) {
    const st_config *config = st_config_find(
        arena, &with_file(arena, "/none/" ST_CONFIG_FILE, input)->files, "/none/levels");
    st_config_severity(config, st_subarena(arena), &st_rules[ST_RELIC_MISSING],
                       "/none/levels/a_scene.xml", "relic");
}

typedef struct {
    const char *target;
    st_span input;
    st_arena arena;
} trial;

static void run_trial(void *context) {
    static const struct {
        const char *name;
        void (*run)(st_arena *, st_span);
    } targets[] = {{"scene", fuzz_scene},  {"navmesh", fuzz_navmesh}, {"catalog", fuzz_catalog},
                   {"mesh", fuzz_mesh},    {"script", fuzz_script},   {"names", fuzz_names},
                   {"config", fuzz_config}};
    trial *self = context;
    size_t i = 0;
    for (; !st_equal(targets[i].name, self->target); i++)
        require(i + 1 < ST_COUNT(targets));
    targets[i].run(&self->arena, self->input);
}

void fuzz_one(const char *target, st_span input) {
    trial self = {target, .input = input};
    st_error error;
    st_try(run_trial, &self, &error);
    st_arena_clear(&self.arena);
}
