// The surroundings of the running program.
#include "base/locale.h"
#include "os/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <stdlib.h>

// The C runtime's own splitting of the command line, which no header declares.
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expands_wildcards,
                   int *new_mode);

static UINT shells_code_page;

// The console is the shell's too.
static void restore_code_page(void) {
    SetConsoleOutputCP(shells_code_page);
}

char **st_os_start_program(st_arena *arena, int *count, char **arguments) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    shells_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
    wchar_t **wide, **environment;
    if (__wgetmainargs(count, &wide, &environment, true, &(int){0}) != 0)
        st_fail("cannot read the command line");
    arguments = ST_ARRAY(arena, char *, (size_t)*count + 1);
    for (int i = 0; i < *count; i++)
        arguments[i] = st_narrow(arena, wide[i]);
    return arguments;
}

const char *st_os_program_path(st_arena *arena) {
    st_wide path = L"";
    GetModuleFileNameW(NULL, path, ST_COUNT(path));
    return st_narrow_path(arena, path);
}

const char *st_os_variable(st_arena *arena, const char *name) {
    st_wide wide_name, value = L"";
    GetEnvironmentVariableW(st_widen(name, wide_name), value, ST_COUNT(value));
    return st_narrow(arena, value);
}

bool st_os_shows_colour(FILE *stream) {
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void st_os_enter_folder(const char *folder) {
    st_wide wide;
    if (!st_win32(SetCurrentDirectoryW(st_widen(folder, wide))))
        st_fail("cannot enter %s: %s", folder, strerror(errno));
}

size_t st_os_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

void st_os_sleep(unsigned milliseconds) {
    Sleep(milliseconds);
}

typedef struct {
    int thread_setting;
    wchar_t name[1024];
} host_locale;

void *st_enter_c_locale(void) {
    static _Thread_local host_locale host;
    host.thread_setting = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    const wchar_t *name = _wsetlocale(LC_ALL, NULL);
    wcsncpy(host.name, name ? name : L"C", ST_COUNT(host.name) - 1);
    _wsetlocale(LC_ALL, L"C");
    return &host;
}

void st_restore_locale(void *locale) {
    const host_locale *host = locale;
    _wsetlocale(LC_ALL, host->name);
    _configthreadlocale(host->thread_setting);
}
