#include "base/path.h"
#include "base/portable_name.h"
#include "os/windows/win32.h"

#include <errno.h>

// A virus scanner or a search index holds a new file for a moment.
enum { TRIES = 20, PAUSE_MILLISECONDS = 50 };

static void require_usable_name(const char *path) {
    const char *fault = st_name_fault(st_path_name(path), ST_ANY_FILE);
    if (fault)
        st_fail("cannot write %s: %s", path, fault);
}

bool st_system_make_folder(const char *folder) {
    st_wide wide;
    require_usable_name(folder);
    return st_win32(CreateDirectoryW(st_wide_path(folder, wide), NULL));
}

static bool remove_wide(const wchar_t *path) {
    DWORD attributes = GetFileAttributesW(path);
    if (!st_win32(attributes != INVALID_FILE_ATTRIBUTES))
        return false;
    if (attributes & FILE_ATTRIBUTE_DIRECTORY)
        return st_win32(RemoveDirectoryW(path));
    if (attributes & FILE_ATTRIBUTE_READONLY)
        SetFileAttributesW(path, attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY);
    return st_win32(DeleteFileW(path));
}

bool st_os_remove(const char *path) {
    st_wide wide;
    return remove_wide(st_wide_path(path, wide));
}

bool st_os_duplicate(const char *from, const char *to) {
    st_wide wide_from, wide_to;
    return st_win32(CopyFileW(st_wide_path(from, wide_from), st_wide_path(to, wide_to), TRUE));
}

// Found out now, while no file of the change has been replaced.
static void require_replaceable(const char *path, const wchar_t *wide) {
    HANDLE file;
    for (int tries = 1; !(file = st_open_shared(wide, DELETE, 0)); tries++) {
        if (errno != EBUSY) // the rename may yet be allowed
            return;
        if (tries == TRIES)
            st_fail("cannot replace %s: another program has it open; close that, and try again",
                    path);
        st_os_sleep(PAUSE_MILLISECONDS);
    }
    CloseHandle(file);
}

static bool write_all(HANDLE file, st_span bytes) {
    enum { MOST_AT_ONCE = 1 << 24 };
    for (DWORD written; bytes.size; bytes = (st_span){bytes.data + written, bytes.size - written})
        if (!WriteFile(file, bytes.data, (DWORD)min(bytes.size, MOST_AT_ONCE), &written, NULL))
            return false;
    return true;
}

// Some shares have no such call.
static bool flush(HANDLE file) {
    return FlushFileBuffers(file) || GetLastError() == ERROR_INVALID_FUNCTION ||
           GetLastError() == ERROR_NOT_SUPPORTED;
}

void st_os_write_draft(const char *draft, const char *path, st_span bytes) {
    st_wide wide;
    require_usable_name(path);
    DWORD old = GetFileAttributesW(st_wide_path(path, wide));
    bool replaces = old != INVALID_FILE_ATTRIBUTES;
    if (replaces && old & FILE_ATTRIBUTE_DIRECTORY)
        st_fail("cannot write %s: it is not a file", path);
    if (replaces)
        require_replaceable(path, wide);
    remove_wide(st_wide_path(draft, wide));
    DWORD kept = replaces ? old & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_HIDDEN) : 0;
    HANDLE file = CreateFileW(wide, GENERIC_WRITE, 0, NULL, CREATE_NEW, kept, NULL);
    bool written = st_win32(file != INVALID_HANDLE_VALUE && write_all(file, bytes) &&
                            (!replaces || flush(file)));
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    if (!written)
        st_fail("cannot write %s: %s", path, strerror(errno));
}

// A file that is open or read-only cannot be replaced, but it can be moved out of the way.
static bool swap_in(const wchar_t *from, const wchar_t *to) {
    st_wide aside;
    if (wcslen(from) + wcslen(L".old") >= ST_COUNT(aside))
        return false;
    remove_wide(wcscat(wcscpy(aside, from), L".old"));
    if (!st_win32(MoveFileW(to, aside)))
        return false;
    if (!st_win32(MoveFileW(from, to))) {
        MoveFileW(aside, to);
        return false;
    }
    remove_wide(aside);
    return true;
}

bool st_os_rename(const char *from, const char *to) {
    st_wide wide_from, wide_to;
    st_wide_path(from, wide_from);
    st_wide_path(to, wide_to);
    for (int tries = 1;; tries++) {
        if (st_win32(MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING)))
            return true;
        if (errno == EACCES && st_os_kind(to) == ST_PATH_FILE && swap_in(wide_from, wide_to))
            return true;
        if ((errno != EACCES && errno != EBUSY) || tries == TRIES)
            return false;
        st_os_sleep(PAUSE_MILLISECONDS);
    }
}

// Git for Windows runs any hook that starts with #!.
void st_os_make_executable(const char *path) {
}

static void close_claim(void *file) {
    CloseHandle(file);
}

static void remove_claims_folder(void *folder) {
    st_wide wide;
    RemoveDirectoryW(st_wide_path(folder, wide));
}

// A share's server lets nobody else open the file for writing, and refuses us while anyone has.
bool st_os_try_to_claim(st_arena *arena, const char *file, st_span content) {
    st_wide wide;
    const char *folder = st_path_folder(arena, file);
    st_defer(arena, remove_claims_folder, (void *)folder);
    if (!st_system_make_folder(folder) && errno != EEXIST)
        return false;
    HANDLE claim = CreateFileW(st_wide_path(file, wide), GENERIC_WRITE, FILE_SHARE_READ, NULL,
                               OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (!st_win32(claim != INVALID_HANDLE_VALUE))
        return false;
    st_defer(arena, close_claim, claim);
    write_all(claim, content); // a full disk must not stop a command that would make room
    return true;
}
