#include "base/os.h"
#include "fuzz/targets.h"
#include "unit/suite.h"

// Each is called <target>-<what it found>.
TEST(inputs_that_once_broke_a_reader_no_longer_do) {
    st_strings names = {0};
    st_os_list(arena, "tests/fuzz/found", ST_PATH_FILE, &names);
    ck_assert_uint_gt(names.count, 0);
    ST_EACH (name, names)
        fuzz_one(st_copy(arena, (st_span){*name, strcspn(*name, "-")}),
                 st_files_read(&st_disk, arena, st_format(arena, "tests/fuzz/found/%s", *name)));
}
