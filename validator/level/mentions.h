// The names that a file may hold, for a reader who does not know its grammar.
#pragma once

#include "level/project.h"

// The paths of the files in and below the media folder.
st_strings st_files_below_media(st_arena *arena, const st_project *project);

// Whether Ogre or MyGUI finds names in such a file. A copy counts: imp.mesh.old, hud.layout~.
bool st_is_engine_file(st_arena *scratch, const char *name);

// False for binary files, and for notes and reports, which name files without needing them.
bool st_is_other_text(st_arena *scratch, st_files *files, const char *path);

// Each word, quotation and line of a text.
typedef void st_mention_taker(void *context, const char *mention);
void st_each_mention(st_span text, st_mention_taker *take, void *context);

typedef struct {
    st_strings alike;   // the same name, in any case
    st_strings derived; // as flame_0.png is from flame.png, and sky_up.png from sky.png
} st_meant_files;

// The names in the media folder that a mention may stand for, whatever folder it starts with. NULL
// if there are none.
const st_meant_files *st_files_meant_by(const st_map *index, const char *mention);
const st_map *st_mention_index(st_project *project);
