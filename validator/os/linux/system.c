#include "os/system.h"

#include "base/path.h"

#include <dirent.h>
#include <sched.h>
#include <strings.h>
#include <unistd.h>

size_t st_os_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

const char *st_os_program_path(st_arena *arena) {
    return st_os_link_target(arena, "/proc/self/exe");
}

// Whether the name is also found with its case turned round. On most disks it is not, and that one
// question is all that it costs.
static bool is_found_in_other_case(const char *path, char other[ST_SYSTEM_PATH_BYTES]) {
    snprintf(other, ST_SYSTEM_PATH_BYTES, "%s", path);
    for (char *at = (char *)st_path_name(other); *at; at++)
        if ((*at | ' ') >= 'a' && (*at | ' ') <= 'z')
            *at ^= ' ';
    return !st_equal(other, path) && access(other, F_OK) == 0;
}

// A disk such as exFAT or a Windows share forgives case, and only its listing has the true names.
bool st_system_respell(const char *path, char name[ST_SYSTEM_NAME_BYTES]) {
    char folder[ST_SYSTEM_PATH_BYTES];
    if (strlen(path) >= sizeof folder || !is_found_in_other_case(path, folder) ||
        access(path, F_OK) != 0)
        return false;
    const char *given = st_path_name(path);
    snprintf(folder, sizeof folder, "%.*s.", (int)(given - path), path);
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    snprintf(name, ST_SYSTEM_NAME_BYTES, "%s", given);
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcasecmp(entry->d_name, given) == 0) {
            snprintf(name, ST_SYSTEM_NAME_BYTES, "%s", entry->d_name);
            if (st_equal(name, given))
                break;
        }
    closedir(listing);
    return !st_equal(name, given);
}
