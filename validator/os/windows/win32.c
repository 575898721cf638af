#include "os/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

wchar_t *st_widen(const char *text, st_wide wide) {
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide,
                             sizeof(st_wide) / sizeof *wide))
        wide[0] = L'\0';
    return wide;
}

wchar_t *st_wide_path(const char *path, st_wide wide) {
    enum { PREFIX_ROOM = 8 };
    st_wide given, full;
    DWORD room = ST_COUNT(full) - PREFIX_ROOM;
    DWORD size = GetFullPathNameW(st_widen(path, given), room, full, NULL);
    if (!size || size >= room || st_starts_with(path, st_os_nowhere))
        return wcscpy(wide, L"");
    if (wcsncmp(full, L"\\\\?\\", 4) == 0 || wcsncmp(full, L"\\\\.\\", 4) == 0)
        return wcscpy(wide, full);
    bool is_on_a_server = full[0] == L'\\';
    return wcscat(wcscpy(wide, is_on_a_server ? L"\\\\?\\UNC" : L"\\\\?\\"), full + is_on_a_server);
}

char *st_narrow(st_arena *arena, const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = st_alloc(arena, (size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

const char *st_narrow_path(st_arena *arena, const wchar_t *wide) {
    return st_system_plain_path(arena, st_narrow(arena, wide));
}

static int errno_of(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_DIR_NOT_EMPTY:
        return ENOTEMPTY;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

bool st_win32(bool succeeded) {
    if (!succeeded)
        errno = errno_of(GetLastError());
    return succeeded;
}

HANDLE st_open_shared(const wchar_t *path, DWORD access, DWORD flags) {
    HANDLE handle =
        CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
    return st_win32(handle != INVALID_HANDLE_VALUE) ? handle : NULL;
}

FILE *st_stream_of(HANDLE handle, const char *mode) {
    int descriptor =
        _open_osfhandle((intptr_t)handle, _O_NOINHERIT | (mode[0] == 'r' ? _O_RDONLY : _O_WRONLY));
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (descriptor < 0)
        CloseHandle(handle);
    else if (!stream)
        _close(descriptor);
    return stream;
}
