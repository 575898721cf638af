// Every reader survives a file that ends anywhere, and every allocation may fail.
#include "native/export/export.h"
#include "report/report.h"
#include "rules/run.h"
#include "unit/suite.h"

#define MEDIA "examples/media/"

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
    st_model model = {.metres_per_unit = 1};
    ST_PUSH(arena, model.meshes,
            (st_model_mesh){"sail", points, corners, corners, .corner_normals = points,
                            .vertex_count = 3, .corner_count = 3, .triangle_count = 1});
    const char *names[] = {"scene-sail", "navMesh", "relic", "player", "enemy.golem.1"};
    for (size_t i = 0; i < ST_COUNT(names); i++)
        ST_PUSH(arena, model.objects,
                (st_model_object){names[i], .world = glms_mat4_identity(), ST_OBJECT_MESH,
                                  .parent = ST_NONE});
    if (st_run_export(arena, &model, &(st_export_options){.is_dry_run = true}).staged->held.count !=
        7)
        st_fail("a file is missing");
}

TEST(an_export_survives_the_failure_of_any_allocation) {
    fail_each_allocation_of(export_in_memory);
}
