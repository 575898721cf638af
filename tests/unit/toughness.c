// Every reader survives a file that ends anywhere, and every allocation may fail.
#include "level/locations.h"
#include "native/export/export.h"
#include "native/import/meshes.h"
#include "native/import/skeletons.h"
#include "ogre/dotscene.h"
#include "ogre/zip.h"
#include "report/report.h"
#include "rules/run.h"
#include "unit/suite.h"

#define MEDIA "examples/media/"
#define SEEDS "tests/fuzz/inputs/"

static const st_layout ogre_layout = {
    .media = "/none/media", .levels = "/none/media/levels", .dialect = ST_OGRE_DIALECT};

static st_report check_one(st_arena *arena, st_files *files, const char *path) {
    static const st_check_options defaults;
    return st_check_files(arena, files, &(st_strings){.items = &path, .count = 1}, &defaults);
}

// Returns how many of the file's beginnings pass without an error.
static size_t count_passing_cuts(st_arena *arena, const char *path, st_span whole) {
    st_arena *scratch = st_subarena(arena);
    size_t passing = 0;
    ck_assert_uint_gt(whole.size, 0);
    for (size_t size = 0; size < whole.size; size++) {
        st_files *files = files_with(scratch, path, (st_span){whole.data, size});
        st_report report = check_one(scratch, files, path);
        st_report_text(&(st_text){.arena = scratch}, &report, files, false);
        passing += !report.errors;
        ck_assert_msg(report.errors <= 1, "%s cut at %zu has %zu errors", path, size,
                      report.errors);
        st_arena_clear(scratch);
    }
    return passing;
}

TEST(xml_cut_at_any_byte_is_one_error) {
    const char *names[] = {"yard_scene.xml", "yard_info.xml", "bodyCatalog.xml", "levels.xml"};
    for (size_t i = 0; i < ST_COUNT(names); i++) {
        st_span whole =
            st_files_read(&st_disk, arena, st_format(arena, "tests/fixtures/levels/%s", names[i]));
        whole.size--; // the last line end
        ck_assert_uint_eq(count_passing_cuts(arena, st_format(arena, "/none/%s", names[i]), whole),
                          0);
    }
}

TEST(a_mesh_cut_at_any_byte_is_one_error) {
    st_span whole = st_files_read(&st_disk, arena, MEDIA "meshes/moonwell_crate.mesh");
    // Cut just before its edge list, it is a whole mesh.
    ck_assert_uint_eq(count_passing_cuts(arena, "/none/cut.mesh", whole), 1);
}

TEST(a_script_cut_at_any_byte_is_no_error) {
    st_span whole = st_files_read(&st_disk, arena, MEDIA "materials/moonwell.material");
    ck_assert_uint_eq(count_passing_cuts(arena, "/none/cut.material", whole), whole.size);
}

static st_span seed(st_arena *arena, const char *name) {
    st_span whole = st_files_read(&st_disk, arena, st_format(arena, SEEDS "%s", name));
    ck_assert_uint_gt(whole.size, 0);
    return whole;
}

// Returns how many of the file's beginnings can be read. Each of the others says why not, once.
static size_t count_readable_cuts(st_arena *arena, const char *name, const char *path) {
    st_span whole = seed(arena, name);
    st_arena *scratch = st_subarena(arena);
    size_t readable = 0;
    for (size_t size = 0; size <= whole.size; size++) {
        st_files *files = files_with(scratch, path, (st_span){whole.data, size});
        const st_document *read =
            strstr(path, ".mesh") ? &st_mesh_read(scratch, scratch, files, path)->document
            : strstr(path, ".skeleton")
                ? &st_skeleton_read(scratch, files, path)->document
                : &st_dotscene_read(st_xml_new(scratch), scratch, files, path)->document;
        ck_assert_msg(read->is_readable || (size < whole.size && *st_document_trouble(read)),
                      "%s cut at %zu", name, size);
        readable += read->is_readable && size < whole.size;
        st_arena_clear(scratch);
    }
    return readable;
}

TEST(ogres_xml_cut_at_any_byte_is_refused) {
    // Without its last line end, each is whole.
    ck_assert_uint_eq(count_readable_cuts(arena, "mesh_xml-seed", "/none/a.mesh.xml"), 1);
    ck_assert_uint_eq(count_readable_cuts(arena, "skeleton_xml-seed", "/none/a.skeleton.xml"), 1);
    ck_assert_uint_eq(count_readable_cuts(arena, "dotscene-seed", "/none/a.scene"), 1);
}

// Ogre's files have no end mark, so one that stops between two of its parts is whole.
TEST(a_rigged_model_cut_inside_any_part_is_refused) {
    // After each of 3 bones, 2 parents, 2 animations, and the last one's track and 2 keys. The
    // first animation is counted from the last, so it cannot do without it.
    ck_assert_uint_eq(count_readable_cuts(arena, "skeleton-seed", "/none/a.skeleton"), 10);
    // From its bounds on: before its names, and before each of 10 parts of poses and animations.
    ck_assert_uint_eq(count_readable_cuts(arena, "rigged-seed", "/none/a.mesh"), 11);
    ck_assert_uint_eq(count_readable_cuts(arena, "rigged-old-big-endian", "/none/a.mesh"), 11);
    // Before its names; and for the second, before each level's edge list too.
    ck_assert_uint_eq(count_readable_cuts(arena, "rigged-levels", "/none/a.mesh"), 1);
    ck_assert_uint_eq(count_readable_cuts(arena, "rigged-old-levels", "/none/a.mesh"), 3);
}

TEST(a_zip_cut_at_any_byte_is_refused) {
    st_span whole = seed(arena, "zip-seed");
    for (size_t size = 0; size <= whole.size; size++) {
        st_strings names = {0};
        st_files *files = files_with(arena, "/none/a.zip", (st_span){whole.data, size});
        ck_assert(st_zip_names(arena, files, "/none/a.zip", &names) == (size == whole.size));
        ck_assert_uint_eq(names.count, size == whole.size ? 2 : 0);
    }
}

TEST(a_list_of_resources_cut_at_any_byte_keeps_its_whole_lines) {
    st_span whole = seed(arena, "resources-seed");
    const char *text = st_copy(arena, whole), *last_folder = "materials\n";
    size_t both = (size_t)(strstr(text, last_folder) - text) + strlen(last_folder);
    for (size_t size = 0; size <= whole.size; size++) {
        st_files *files = files_with(arena, "/none/resources.cfg", (st_span){whole.data, size});
        st_locations found = st_ogre_locations(arena, files, &ogre_layout);
        ck_assert(size < both || found.is_listed);
        ck_assert(size < whole.size || st_strings_have(&found.zips, "/none/media/a.zip"));
    }
}

static void check_and_report(void *arena) {
    const char *path = MEDIA "levels/moonwell_scene.xml";
    st_files *files = files_with(
        arena, path, st_files_read(&st_disk, arena, "examples/broken/moonwell_scene.xml"));
    st_report report = check_one(arena, files, path);
    st_text out = {.arena = arena};
    st_report_text(&out, &report, files, false);
    st_report_sarif(&out, &report);
    if (report.errors != 6)
        st_fail("%zu errors", report.errors);
}

static void fail_each_allocation_of(void (*job)(void *arena)) {
    size_t failures = 0;
    for (size_t count = 1;; count += 1 + count / 200, failures++) {
        st_arena work = {0};
        st_error error;
        fail_allocation(count);
        bool succeeded = st_try(job, &work, &error);
        bool was_reached = fail_allocation(0) == 0;
        st_arena_clear(&work);
        ck_assert(succeeded != was_reached);
        if (succeeded)
            break;
        ck_assert_str_eq(error.message, "out of memory");
    }
    ck_assert_uint_gt(failures, 100);
}

TEST(a_check_survives_the_failure_of_any_allocation) {
    fail_each_allocation_of(check_and_report);
}

static void export_in_memory(void *arena) {
    static const uint32_t corners[] = {0, 1, 2};
    static const vec3s points[] = {{{0, 0, 0}}, {{4, 0, 0}}, {{0, 4, 1}}};
    st_snapshot snapshot = {.metres_per_unit = 1};
    ST_PUSH(arena, snapshot.meshes,
            (st_blender_mesh){.name = "sail",
                              .positions = points,
                              .corner_vertices = corners,
                              .triangle_corners = corners,
                              .corner_normals = points,
                              .vertex_count = 3,
                              .corner_count = 3,
                              .triangle_count = 1});
    const char *names[] = {"scene-sail", "navMesh", "relic", "player", "enemy.golem.1"};
    for (size_t i = 0; i < ST_COUNT(names); i++)
        ST_PUSH(arena, snapshot.objects,
                (st_blender_object){.name = names[i],
                                    .world = glms_mat4_identity(),
                                    .kind = ST_OBJECT_MESH,
                                    .parent = ST_NONE});
    if (st_dry_run(arena, &snapshot, &(st_export_options){0}).staged->held.count != 7)
        st_fail("a file is missing");
}

TEST(an_export_survives_the_failure_of_any_allocation) {
    fail_each_allocation_of(export_in_memory);
}

static st_files *ogre_project(st_arena *arena) {
    static const char *const places[][2] = {
        {"resources-seed", "/none/resources.cfg"},
        {"zip-seed", "/none/media/a.zip"},
        {"dotscene-seed", "/none/media/a.scene"},
        {"rigged-seed", "/none/media/meshes/arm.mesh"},
        {"mesh_xml-seed", "/none/media/meshes/arm.mesh.xml"},
        {"skeleton-seed", "/none/media/meshes/arm.skeleton"},
        {"skeleton_xml-seed", "/none/media/meshes/arm.skeleton.xml"}};
    st_overlay *overlay = st_overlay_new(arena, &st_disk);
    for (size_t i = 0; i < ST_COUNT(places); i++)
        st_overlay_put(overlay, places[i][1],
                       st_files_read(&st_disk, arena, st_format(arena, SEEDS "%s", places[i][0])));
    return &overlay->files;
}

static void check_for_ogre(void *arena) {
    const char *paths[] = {"/none/media/a.scene", "/none/media/meshes/arm.mesh.xml"};
    st_check_files(arena, ogre_project(arena), &(st_strings){.items = paths, .count = 2},
                   &(st_check_options){.dialect = ST_OGRE_DIALECT});
}

TEST(a_check_for_ogre_survives_the_failure_of_any_allocation) {
    fail_each_allocation_of(check_for_ogre);
}

static void import_in_memory(void *arena) {
    const char *paths[] = {"/none/media/meshes/arm.mesh", "/none/media/meshes/arm.mesh.xml"};
    st_files *files = ogre_project(arena);
    st_importer importer = {.arena = arena,
                            .project = st_project_new(arena, files, ogre_layout),
                            .rig_units = &(st_scene_units){1, 24}};
    for (size_t i = 0; i < ST_COUNT(paths); i++)
        st_import_read_mesh(&importer, "arm.mesh", st_mesh_read(arena, arena, files, paths[i]));
    st_import_armatures(&importer);
    ST_EACH (rig, importer.reply.rigs) {
        const st_imported_armature *armature = &importer.reply.armatures.items[rig->armature];
        if (armature->bones.count != 3 || armature->actions.count != 2 || rig->shapes.count != 2)
            st_fail("a part of the rig is missing");
    }
}

TEST(an_import_survives_the_failure_of_any_allocation) {
    fail_each_allocation_of(import_in_memory);
}
