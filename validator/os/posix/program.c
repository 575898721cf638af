// The surroundings of the running program.
#include "base/locale.h"
#include "os/os.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

char **st_os_start_program(st_arena *arena, int *count, char **arguments) {
#ifdef __GLIBC__
    // A run is short, so giving memory back only to ask for it again is most of its system time.
    mallopt(M_TOP_PAD, 1 << 20);
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
    return arguments;
}

const char *st_os_variable(st_arena *arena, const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

bool st_os_shows_colour(FILE *stream) {
    return isatty(fileno(stream));
}

void st_os_enter_folder(const char *folder) {
    if (chdir(folder) != 0)
        st_fail("cannot enter %s: %s", folder, strerror(errno));
}

void st_os_sleep(unsigned milliseconds) {
    usleep(1000 * milliseconds);
}

void *st_enter_c_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", NULL));
}

void st_restore_locale(void *locale) {
    freelocale(uselocale(locale));
}
