// Writes what the game's menus know of a level: its info file and its line in levels.xml.
#pragma once

#include "level/project.h"
#include "xml/entries.h"

void st_stage_info(st_overlay *staged, st_project *project, st_xml *xml, const char *path,
                   st_info_fields fields);
extern const st_list_format st_index_format;
// Its entries are found by their levels' ids.
st_entries *st_open_index(st_overlay *staged, st_xml *xml, const char *path);
// With a NULL id, only makes sure that there is an index.
void st_stage_index_entry(st_overlay *staged, st_project *project, st_xml *xml, const char *id);
