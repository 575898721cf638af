#include "unit/suite.h"

#include <stdatomic.h>
#include <stdlib.h>

static unit_test *tests;
static uint64_t random_state;

void add_test(unit_test *entry) {
    entry->next = tests;
    tests = entry;
}

typedef struct {
    void (*body)(st_arena *);
    st_arena arena;
} test_run;

static void run_body(void *context) {
    test_run *run = context;
    run->body(&run->arena);
}

void run_in_arena(void (*body)(st_arena *)) {
    test_run run = {.body = body};
    st_error error;
    random_state = 0x300020001;
    bool succeeded = st_try(run_body, &run, &error);
    st_arena_clear(&run.arena);
    ck_assert_msg(succeeded, "%s", error.message);
}

// The generator of POSIX's erand48, which Windows lacks.
double random_fraction(uint64_t *state) {
    const uint64_t range = 1ULL << 48;
    *state = (*state * 0x5DEECE66D + 11) % range;
    return (double)*state / (double)range;
}

float random_between(float least, float most) {
    return least + (most - least) * (float)random_fraction(&random_state);
}

st_files *files_with(st_arena *arena, const char *path, st_span bytes) {
    st_overlay *overlay = st_overlay_new(arena, &st_disk);
    // A copy of the exact size lets a sanitizer see any read past its end.
    st_overlay_put(
        overlay, path,
        (st_span){memcpy(st_alloc(arena, bytes.size, 1), bytes.data, bytes.size), bytes.size});
    return &overlay->files;
}

static atomic_size_t allocations_left;

size_t fail_allocation(size_t count) {
    return atomic_exchange(&allocations_left, count);
}

static bool must_fail(void) {
    size_t left = allocations_left;
    return left && atomic_compare_exchange_strong(&allocations_left, &left, left - 1) && left == 1;
}

void *failing_malloc(size_t size) {
    return must_fail() ? NULL : malloc(size);
}

void *failing_calloc(size_t count, size_t size) {
    return must_fail() ? NULL : calloc(count, size);
}

void *failing_realloc(void *old, size_t size) {
    return must_fail() ? NULL : realloc(old, size);
}

int main(void) {
    Suite *suite = suite_create("siontower");
    TCase *all = tcase_create("all");
    tcase_set_timeout(all, 300);
    for (const unit_test *entry = tests; entry; entry = entry->next)
        tcase_add_test(all, entry->test);
    suite_add_tcase(suite, all);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
