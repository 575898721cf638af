// The files and folders that a system, an editor or these tools leave about. No listing has them.
#pragma once

#include "base/text.h"

// By its bare name. A backup copy is not one of them: it is somebody's work.
bool st_is_system_file(const char *name);

// The same of any folder on a path from the top of a repository.
bool st_is_in_system_folder(st_arena *arena, const char *path);
