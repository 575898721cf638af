#include "os/system.h"

#include <sched.h>

size_t st_os_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

const char *st_os_program_path(st_arena *arena) {
    return st_os_link_target(arena, "/proc/self/exe");
}

// Linux's own file systems forgive no case.
bool st_system_respell(const char *path, char name[ST_SYSTEM_NAME_BYTES]) {
    return false;
}
