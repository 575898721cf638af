// Paths as text. Nothing here touches the disk.
#pragma once

#include "base/text.h"

// os/ defines these two. A root is "/", and on Windows also "C:/" or "//server/share/". A relative
// path has none. The functions below take any separator, and write slashes.
extern const char st_path_separators[];
size_t st_path_root_size(const char *path);

const char *st_path_name(const char *path);

// "." for a bare name. A root is its own folder.
const char *st_path_folder(st_arena *arena, const char *path);

const char *st_path_join(st_arena *arena, const char *folder, const char *name);

// Without ".", ".." or doubled slashes, where they can be taken out.
const char *st_path_tidy(st_arena *arena, const char *path);

// What follows `folder` in `path`, or NULL if it lies elsewhere. Both are tidy and absolute.
const char *st_path_below(const char *folder, const char *path);

// A name as a disk that ignores case compares it.
st_span st_folded(st_arena *arena, const char *name);
