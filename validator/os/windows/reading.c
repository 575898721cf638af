#include "base/path.h"
#include "os/windows/win32.h"

#include <errno.h>

st_path_kind st_os_kind(const char *path) {
    st_wide wide;
    // Asking about a pipe would use up its one connection.
    if (wcsncmp(st_wide_path(path, wide), L"\\\\.\\pipe\\", 9) == 0)
        return ST_PATH_STREAM;
    DWORD attributes = wide[2] == L'.' ? INVALID_FILE_ATTRIBUTES : GetFileAttributesW(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return ST_PATH_MISSING;
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        HANDLE target = st_open_shared(wide, 0, 0);
        if (!target)
            return ST_PATH_MISSING;
        CloseHandle(target);
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? ST_PATH_FOLDER : ST_PATH_FILE;
}

FILE *st_os_open(const char *path, size_t *size) {
    st_wide wide;
    HANDLE file = st_open_shared(st_wide_path(path, wide), GENERIC_READ, 0);
    BY_HANDLE_FILE_INFORMATION facts;
    if (!file)
        return NULL;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts) ||
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        CloseHandle(file);
        errno = EISDIR;
        return NULL;
    }
    *size = (size_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    return st_stream_of(file, "rb");
}

FILE *st_os_open_stream(const char *path) {
    st_wide wide;
    return _wfopen(st_wide_path(path, wide), L"rb");
}

// A file that OneDrive keeps is a reparse point too, but stands for no other name.
static bool is_link(const WIN32_FIND_DATAW *entry) {
    return entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(entry->dwReserved0);
}

static void close_search(void *search) {
    FindClose(search);
}

void st_add_matches(st_arena *arena, const char *pattern, st_path_kind kind, st_strings *names) {
    st_arena *scratch = st_subarena(arena);
    const char *folder = st_path_folder(arena, pattern);
    st_wide wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(st_wide_path(pattern, wide), &entry);
    if (search == INVALID_HANDLE_VALUE)
        return;
    st_defer(scratch, close_search, search);
    do {
        const char *name = st_narrow(arena, entry.cFileName);
        bool is_folder = entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        if (is_folder != (kind == ST_PATH_FOLDER) || st_equal(name, ".") || st_equal(name, ".."))
            continue;
        if (!is_link(&entry) || st_os_kind(st_path_join(scratch, folder, name)) == ST_PATH_FILE)
            ST_PUSH(arena, *names, name);
    } while (FindNextFileW(search, &entry));
    st_arena_clear(scratch);
}

void st_os_list(st_arena *arena, const char *folder, st_path_kind kind, st_strings *names) {
    st_add_matches(arena, st_path_join(arena, folder, "*"), kind, names);
}

bool st_os_is_link(const char *path) {
    st_wide wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(st_wide_path(path, wide), &entry);
    return search != INVALID_HANDLE_VALUE && FindClose(search) && is_link(&entry);
}
