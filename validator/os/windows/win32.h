// Between our UTF-8 and errno, and Windows' UTF-16 and error codes.
#pragma once

#include "os/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// Room for the longest path, command line or variable.
typedef wchar_t st_wide[32768];

// Text that is not UTF-8, or is too long, becomes "". Each returns `wide`.
wchar_t *st_widen(const char *text, st_wide wide);
// In the \\?\ form, which has no limit of 260 characters.
wchar_t *st_wide_path(const char *path, st_wide wide);

char *st_narrow(st_arena *arena, const wchar_t *wide);
// With slashes, and without the \\?\.
const char *st_narrow_path(st_arena *arena, const wchar_t *wide);

// Returns `succeeded`. If that is false, sets errno from Windows' last error.
bool st_win32(bool succeeded);

// Opens a file or a folder, and keeps no other program from it. Returns NULL with errno set.
HANDLE st_open_shared(const wchar_t *path, DWORD access, DWORD flags);

// Takes over the handle, even if it returns NULL. `mode` is "rb" or "wb".
FILE *st_stream_of(HANDLE handle, const char *mode);

// As st_os_list, for the names that match the wildcards at the end of `pattern`.
void st_add_matches(st_arena *arena, const char *pattern, st_path_kind kind, st_strings *names);
