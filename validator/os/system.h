// What each system supplies to the files of os/ that serve them all.
#pragma once

#include "os/os.h"

enum { ST_SYSTEM_NAME_BYTES = 1024, ST_SYSTEM_PATH_BYTES = 4096 };

// With slashes, and without any prefix that only the system understands.
const char *st_system_plain_path(st_arena *arena, const char *given);

// A path from a root, which may yet need tidying.
const char *st_system_full_path(st_arena *arena, const char *path);

// Returns true, and fills `name`, if the disk spells the last part of `path` in another way.
bool st_system_respell(const char *path, char name[ST_SYSTEM_NAME_BYTES]);

// Returns false with errno set.
bool st_system_make_folder(const char *folder);

// Starts the program, and fills `process`. Fails if it cannot.
void st_system_spawn(st_arena *arena, const char *const *arguments, st_process *process);
// Returns whether the program succeeded.
bool st_system_wait(intptr_t id);
