// The names in a zip file. Nothing is unpacked.
#pragma once

#include "files/files.h"

// Appends the bare names of its files. Returns false if it cannot be read.
bool st_zip_names(st_arena *arena, st_files *files, const char *path, st_strings *names);
