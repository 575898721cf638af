#include "os/system.h"

#include "base/path.h"

#include <mach-o/dyld.h>
#include <strings.h>
#include <sys/attr.h>
#include <unistd.h>

size_t st_os_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
}

const char *st_os_program_path(st_arena *arena) {
    uint32_t size = 0;
    _NSGetExecutablePath(NULL, &size);
    char *path = st_alloc(arena, size, 1);
    _NSGetExecutablePath(path, &size);
    return st_os_link_target(arena, path);
}

// The answer may also be another hard link's name, or have its accents composed in another way. So
// only a difference in the case of ASCII letters counts.
bool st_system_respell(const char *path, char name[ST_SYSTEM_NAME_BYTES]) {
    struct attrlist wanted = {.bitmapcount = ATTR_BIT_MAP_COUNT, .commonattr = ATTR_CMN_NAME};
    struct {
        uint32_t size;
        attrreference_t name;
        char room[ST_SYSTEM_NAME_BYTES];
    } answer = {0};
    if (getattrlist(path, &wanted, &answer, sizeof answer - 1, FSOPT_NOFOLLOW) != 0)
        return false;
    const char *given = st_path_name(path);
    snprintf(name, ST_SYSTEM_NAME_BYTES, "%s", (char *)&answer.name + answer.name.attr_dataoffset);
    return strcasecmp(name, given) == 0 && !st_equal(name, given);
}
