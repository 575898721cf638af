#include "fuzz/targets.h"

#include "changes/bodies.h"
#include "fuzz/yard.h"
#include "game/shadows.h"
#include "level/locations.h"
#include "level/near_miss.h"
#include "native/import/meshes.h"
#include "native/import/skeletons.h"
#include "ogre/dotscene.h"
#include "ogre/zip.h"
#include "report/map.h"
#include "report/report.h"
#include "rules/families.h"
#include "rules/run.h"

#include <stdlib.h>

static void require(bool holds) {
    if (!holds)
        abort();
}

// Slow work is done for some inputs only, and always for the same ones.
static bool is_one_in(size_t count, st_span input) {
    return st_hash(input, count) % count == 0;
}

static void write_out(st_arena *arena, st_files *files, const st_report *report) {
    st_text out = {.arena = arena};
    st_report_text(&out, report, files, false);
    st_report_github(&out, report);
    st_report_json(&out, report);
    require(!memchr(out.data, '\033', out.size));
}

static st_report check(st_arena *arena, st_files *files, const char *path, st_dialect dialect) {
    st_check_options options = {.dialect = dialect};
    st_report report =
        st_check_files(arena, files, &(st_strings){.items = &path, .count = 1}, &options);
    write_out(arena, files, &report);
    return report;
}

static void check_and_draw(st_arena *arena, st_files *files) {
    st_report report = check(arena, files, YARD_SCENE, ST_GAME_DIALECT);
    const st_level *level =
        st_level_read(yard_project(arena, files, ST_GAME_DIALECT), yard_xml(), arena, YARD_SCENE);
    st_playtest_options options = ST_PLAYTEST_DEFAULTS;
    options.pilot = report.errors || report.warnings % 2 ? ST_STAND : ST_KITE;
    st_map_subject subject = {
        .level = level,
        .playtest = st_why_unplayable(level) ? NULL : st_run_playtest(arena, level, options),
        .report = &report,
        .is_animated = true};
    st_draw_map(&(st_text){.arena = arena}, &subject);
}

// Every input meets its own file's rules. Some go on to the reports, and to a playtest and its map.
static void judge(st_arena *arena, st_span input, st_project *project,
                  void (*rules)(st_check *, const char *), const char *path) {
    st_report report = yard_check(arena, project, rules, path, !is_one_in(8, input));
    if (is_one_in(16, input))
        write_out(arena, project->files, &report);
    if (is_one_in(1024, input) && project->layout.dialect == ST_GAME_DIALECT)
        check_and_draw(arena, project->files);
}

static void fuzz_scene(st_arena *arena, st_span input) {
    judge(arena, input, yard_project_for_scene(YARD_SCENE, input, ST_GAME_DIALECT), st_check_scene,
          YARD_SCENE);
}

static void fuzz_dotscene(st_arena *arena, st_span input) {
    st_project *project = yard_project_for_scene(YARD_SCENE, input, ST_OGRE_DIALECT);
    judge(arena, input, project, st_check_ogre_scene, YARD_SCENE);
    if (!is_one_in(8, input))
        return;
    const st_dotscene *scene = st_dotscene_read(yard_xml(), arena, project->files, YARD_SCENE);
    ST_EACH (node, scene->nodes) {
        require(!(*node)->parent || (*node)->parent->index < (*node)->index);
        ST_EACH (animation, (*node)->animations)
            ST_EACH (key, animation->keys)
                st_dotscene_posed(*node, animation, key);
    }
}

static st_project *project_with(st_arena *arena, const char *path, st_span input) {
    return yard_project(arena, &yard_with(arena, path, input)->files, ST_GAME_DIALECT);
}

static void judge_with_scene(st_arena *arena, st_span input,
                             void (*rules)(st_check *, const char *), const char *path) {
    st_project *project = project_with(arena, path, input);
    judge(arena, input, project, rules, path);
    if (is_one_in(32, input))
        yard_check(arena, project, st_check_scene, YARD_SCENE, false);
}

static void fuzz_navmesh(st_arena *arena, st_span input) {
    judge_with_scene(arena, input, st_check_navmesh, YARD_NAVMESH);
}

static void fuzz_catalog(st_arena *arena, st_span input) {
    judge_with_scene(arena, input, st_check_catalog, YARD_CATALOG);
    if (!is_one_in(8, input))
        return;
    st_overlay *staged = yard_with(arena, YARD_CATALOG, input);
    st_body bodies[] = {{.name = "wall"}, {.name = "new"}};
    st_project *project = yard_project(arena, &staged->files, ST_GAME_DIALECT);
    if (!st_project_catalog(project, yard_xml())->document.is_readable)
        return;
    st_stage_bodies(staged, project, yard_xml(), bodies, ST_COUNT(bodies));
    project = yard_project(arena, &staged->files, ST_GAME_DIALECT);
    require(st_catalog_find(st_project_catalog(project, yard_xml()), "new"));
}

// Makes the bones, weights, shapes and curves that Blender would be given.
static void import_model(st_arena *arena, st_project *project, const char *path) {
    const st_mesh *mesh = st_mesh_read(arena, arena, project->files, path);
    if (!mesh->document.is_readable)
        return;
    st_importer importer = {
        .arena = arena, .project = project, .rig_units = &(st_scene_units){1, 24}};
    st_import_read_mesh(&importer, "arm.mesh", mesh);
    st_import_armatures(&importer);
    const st_imported_rig *rig = importer.reply.rigs.items;
    ST_EACH (group, rig->groups)
        for (size_t i = 0; i < group->vertex_count; i++)
            require(group->vertices[i] < importer.reply.snapshot.meshes.items->vertex_count);
    const st_imported_armature *armature = importer.reply.armatures.items;
    if (!armature)
        return;
    ST_EACH (bone, armature->bones)
        for (size_t i = 0; i < 16; i++)
            require(isfinite(bone->rest.raw[i / 4][i % 4] + bone->length));
    ST_EACH (action, armature->actions)
        ST_EACH (curve, action->curves)
            for (size_t i = 1; i < curve->count; i++)
                require(curve->keys[i].x >= curve->keys[i - 1].x);
}

static void fuzz_snapshot(st_arena *arena, st_span input, const char *path) {
    st_project *project = project_with(arena, path, input);
    if (is_one_in(8, input))
        yard_check(arena, project, st_check_mesh, path, false);
    import_model(arena, project, path);
}

static void fuzz_rigged(st_arena *arena, st_span input) {
    fuzz_snapshot(arena, input, YARD "meshes/arm.mesh");
}

static void fuzz_mesh_xml(st_arena *arena, st_span input) {
    fuzz_snapshot(arena, input, YARD "meshes/arm.mesh.xml");
}

static void fuzz_bones(st_arena *arena, st_span input, const char *path) {
    st_overlay *files = yard_with(arena, path, input);
    if (!st_equal(path, YARD "meshes/arm.skeleton"))
        st_set_add(arena, &files->hidden, YARD "meshes/arm.skeleton");
    st_project *project = yard_project(arena, &files->files, ST_GAME_DIALECT);
    yard_check(arena, project, st_check_skeleton, path, false);
    if (st_project_skeleton(project, path)->document.is_readable && is_one_in(4, input))
        import_model(arena, project, YARD "meshes/arm.mesh");
}

static void fuzz_skeleton(st_arena *arena, st_span input) {
    fuzz_bones(arena, input, YARD "meshes/arm.skeleton");
}

static void fuzz_skeleton_xml(st_arena *arena, st_span input) {
    fuzz_bones(arena, input, YARD "meshes/arm.skeleton.xml");
}

static void fuzz_zip(st_arena *arena, st_span input) {
    st_strings names = {0};
    st_zip_names(arena, &yard_with(arena, "/none/a.zip", input)->files, "/none/a.zip", &names);
    ST_EACH (name, names)
        require(!strchr(*name, '/'));
}

static void fuzz_resources(st_arena *arena, st_span input) {
    st_project *project = project_with(arena, "/none/resources.cfg", input);
    st_ogre_locations(arena, project->files, &project->layout);
}

static void fuzz_mesh(st_arena *arena, st_span input) {
    const st_mesh *mesh =
        st_mesh_read(arena, arena, &yard_with(arena, "a.mesh", input)->files, "a.mesh");
    if (!mesh->triangle_count)
        return;
    st_edge_list edges = st_mesh_edge_list(arena, mesh);
    st_transform place = st_no_transform();
    st_shadow_indexes(arena, &edges, &place, &(st_shadow_light){.node = place, .is_sun = true});
    st_triangles triangles = st_mesh_unpack(arena, mesh).triangles;
    st_weld_editable(arena, triangles);
    st_fit_body(arena, "a", &triangles, ST_FIT_BEST, NULL, 0);
}

// In the yard, it has other scripts to import.
static void fuzz_script(st_arena *arena, st_span input) {
    const char *path = is_one_in(3, input) ? YARD "materials/a.material" : "/none/a.material";
    check(arena, &yard_with(arena, path, input)->files, path,
          is_one_in(2, input) ? ST_GAME_DIALECT : ST_OGRE_DIALECT);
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
        arena, &yard_with(arena, "/none/" ST_CONFIG_FILE, input)->files, "/none/levels");
    st_config_severity(config, st_subarena(arena), &st_rules[ST_RELIC_MISSING],
                       "/none/levels/a_scene.xml", "relic");
}

// What is read can be written, and what is written can be read.
static void fuzz_manifest(st_arena *arena, st_span input) {
    const char *path = YARD "levels/yard" ST_MANIFEST_SUFFIX;
    st_manifest read = st_read_manifest(arena, &yard_with(arena, path, input)->files, path);
    st_span written = st_write_manifest(arena, &read);
    st_manifest again =
        st_try_read_manifest(arena, &yard_with(arena, path, written)->files, YARD_SCENE);
    require(again.format == read.format && again.colliders.count == read.colliders.count &&
            again.files.count == read.files.count);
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
    } targets[] = {{"scene", fuzz_scene},       {"navmesh", fuzz_navmesh},
                   {"catalog", fuzz_catalog},   {"mesh", fuzz_mesh},
                   {"script", fuzz_script},     {"names", fuzz_names},
                   {"config", fuzz_config},     {"dotscene", fuzz_dotscene},
                   {"zip", fuzz_zip},           {"resources", fuzz_resources},
                   {"rigged", fuzz_rigged},     {"mesh_xml", fuzz_mesh_xml},
                   {"skeleton", fuzz_skeleton}, {"skeleton_xml", fuzz_skeleton_xml},
                   {"manifest", fuzz_manifest}};
    trial *self = context;
    size_t i = 0;
    for (; !st_equal(targets[i].name, self->target); i++)
        require(i + 1 < ST_COUNT(targets));
    targets[i].run(&self->arena, self->input);
}

void fuzz_one(const char *target, st_span input) {
    trial self = {.target = target, .input = input};
    st_error error;
    st_try(run_trial, &self, &error);
    st_arena_clear(&self.arena);
}
