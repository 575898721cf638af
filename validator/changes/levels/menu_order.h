// Changes to levels.xml, and what all changes to the set start with.
#pragma once

#include "changes/levels/levels.h"

st_set_change st_no_change(st_arena *arena, st_project *project, const char *title);

// Fails if levels.xml is there, but cannot be read.
bool st_is_in_menu(st_project *project, st_xml *xml, const char *id);

// Fails, with a suggestion.
_Noreturn void st_refuse_unknown_level(st_arena *arena, st_project *project, st_xml *xml,
                                       const char *id);

void st_stage_unlisting(st_overlay *staged, st_project *project, st_xml *xml, const char *id);
