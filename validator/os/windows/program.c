// The surroundings of the running program.
#include "base/locale.h"
#include "base/path.h"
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
    fflush(NULL);
    SetConsoleOutputCP(shells_code_page);
}

// As a shell elsewhere would: in order, and as it is if nothing matches.
static void add_expanded(st_arena *arena, const char *word, st_strings *words) {
    const char *pattern = st_path_name(word);
    st_strings names = {0};
    if (word[0] != '-' && strpbrk(pattern, "*?")) {
        st_add_matches(arena, word, ST_PATH_FILE, &names);
        st_add_matches(arena, word, ST_PATH_FOLDER, &names);
    }
    st_strings_sort(&names);
    size_t before = words->count;
    ST_EACH (name, names)
        if (**name != '.' || *pattern == '.')
            ST_PUSH(arena, *words, st_format(arena, "%.*s%s", (int)(pattern - word), word, *name));
    if (words->count == before)
        ST_PUSH(arena, *words, word);
}

char **st_os_start_program(st_arena *arena, int *count, char **arguments) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // Unbuffered, a console would get the bytes of one character in several writes.
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    setvbuf(stderr, NULL, _IOFBF, 1 << 16);
    shells_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
    wchar_t **wide, **environment;
    if (__wgetmainargs(count, &wide, &environment, false, &(int){0}) != 0)
        st_fail("cannot read the command line");
    st_strings words = {0};
    for (int i = 0; i < *count; i++)
        add_expanded(arena, st_narrow(arena, wide[i]), &words);
    *count = (int)words.count;
    ST_PUSH(arena, words, NULL);
    return (char **)words.items;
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
