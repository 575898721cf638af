#pragma once

#include <stdbool.h>

// A shell pattern, matched byte by byte as fnmatch does without flags. Windows has no fnmatch.
bool st_glob_matches(const char *pattern, const char *text);
