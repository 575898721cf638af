#include "fuzz/targets.h"
#include "os/os.h"
#include "unit/suite.h"

// Seeds, and whatever a fuzzer has found. Each is called <target>-<anything>.
TEST(the_fuzzers_kept_inputs_break_nothing) {
    st_strings names = {0};
    st_os_list(arena, "tests/fuzz/inputs", ST_PATH_FILE, &names);
    ck_assert_uint_gt(names.count, 0);
    ST_EACH (name, names)
        fuzz_one(st_copy(arena, (st_span){*name, strcspn(*name, "-")}),
                 st_files_read(&st_disk, arena, st_format(arena, "tests/fuzz/inputs/%s", *name)));
}
