// Drives, servers, backslashes, links and the case of names.
#include "base/path.h"
#include "os/windows/win32.h"

#include <ctype.h>
#include <errno.h>

const char st_os_nowhere[] = "//./nul";
const char st_path_separators[] = "/\\";

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

static bool has_drive(const char *path) {
    return isalpha((unsigned char)path[0]) && path[1] == ':';
}

size_t st_path_root_size(const char *path) {
    if (has_drive(path))
        return is_separator(path[2]) ? 3 : 0;
    if (!is_separator(path[0]) || !is_separator(path[1]))
        return is_separator(path[0]);
    size_t size = 2;
    for (int server_and_share = 0; server_and_share < 2; server_and_share++) {
        size += strcspn(path + size, st_path_separators);
        size += path[size] != '\0';
    }
    return size;
}

const char *st_system_plain_path(st_arena *arena, const char *given) {
    char *path = st_copy_string(arena, given);
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    if (st_starts_with(path, "//?/UNC/"))
        return st_format(arena, "//%s", path + strlen("//?/UNC/"));
    if (st_starts_with(path, "//?/") && has_drive(path + strlen("//?/")))
        path += strlen("//?/");
    if (!has_drive(path))
        return path;
    path[0] = (char)toupper(path[0]);
    // C:media starts from the current folder of that drive.
    return path[2] == '/' ? path : st_system_full_path(arena, path);
}

const char *st_system_full_path(st_arena *arena, const char *path) {
    if (st_path_root_size(path) > 1)
        return path;
    st_wide given, full;
    // The current folder is in whatever case it was typed.
    size_t start = has_drive(path) ? 2 : st_path_root_size(path);
    const char *from = start ? st_copy(arena, (st_span){path, start}) : ".";
    if (!st_win32(GetFullPathNameW(st_widen(from, given), ST_COUNT(full), full, NULL)))
        st_fail("cannot tell the current folder: %s", strerror(errno));
    return st_path_join(arena, st_os_path(arena, st_narrow(arena, full)), path + start);
}

bool st_system_respell(const char *path, char name[ST_SYSTEM_NAME_BYTES]) {
    const char *given = st_path_name(path);
    if (strpbrk(given, "*?<>\"")) // the search would take them for wildcards
        return false;
    st_wide wide;
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW(st_wide_path(path, wide), FindExInfoBasic, &found,
                                     FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE)
        return false;
    FindClose(search);
    return WideCharToMultiByte(CP_UTF8, 0, found.cFileName, -1, name, ST_SYSTEM_NAME_BYTES, NULL,
                               NULL) &&
           !st_equal(name, given);
}

const char *st_os_link_target(st_arena *arena, const char *path) {
    st_wide wide;
    HANDLE file = st_open_shared(st_wide_path(path, wide), 0, 0);
    if (!file)
        return path;
    DWORD size = GetFinalPathNameByHandleW(file, wide, ST_COUNT(wide), FILE_NAME_NORMALIZED);
    CloseHandle(file);
    return size && size < ST_COUNT(wide) ? st_narrow_path(arena, wide) : path;
}
