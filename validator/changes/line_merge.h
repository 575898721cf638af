// Lets git merge what two people add to one list.
#pragma once

#include "files/files.h"

// In a git repository, stages the .gitattributes beside levels.xml or the catalog, which has a
// merge keep both sides' lines of them. One that it speaks of already is left as the team has it.
void st_stage_line_merge(st_overlay *staged, const char *path);
