// The files and folders that a system, an editor or these tools leave about. No listing has them.
#pragma once

#include <stdbool.h>

// By its bare name. A backup copy is not one of them: it is somebody's work.
bool st_is_system_file(const char *name);
