#include "os/os.h"
#include "unit/suite.h"

enum { JOBS = 1000 };

static void count_job(void *counts, size_t number) {
    ((int *)counts)[number]++;
}

TEST(every_job_is_done_once_on_any_number_of_threads) {
    int *counts = ST_ARRAY(arena, int, JOBS + 1);
    for (size_t threads = 1; threads <= 4; threads++)
        st_os_for_each(JOBS, threads, count_job, counts);
    st_os_for_each(0, 4, count_job, counts);
    for (size_t i = 0; i <= JOBS; i++)
        ck_assert_int_eq(counts[i], i < JOBS ? 4 : 0);
}

// The first to fail takes the longest about it.
static void fail_from_seven(void *context, size_t number) {
    if (number == 7)
        st_os_sleep(20);
    if (number >= 7)
        st_fail("job %zu", number);
}

static void run_failing_jobs(void *context) {
    st_os_for_each(JOBS, 4, fail_from_seven, NULL);
}

TEST(jobs_fail_as_the_lowest_does) {
    st_error error;
    ck_assert(!st_try(run_failing_jobs, NULL, &error));
    ck_assert_str_eq(error.message, "job 7");
}
