// Cuts a large file between the children of one element, so that its stretches can be read side by
// side. A cut is a guess: it is right only if the head, and each stretch, reads without a flaw.
#pragma once

#include "xml/xml.h"

typedef struct {
    st_xml_source head;          // the file up to the first child, and then the closing tags
    ST_LIST(st_xml_source) runs; // each between those two, but the last has the file's own end
} st_stretches;

// `whole` is the open file, whose stream is moved. `child` is how a child's line starts, as in
// "<node ". There are no runs if the file is too small to gain from it, or has no such lines.
st_stretches st_xml_stretches(st_arena *arena, st_files *files, const char *path, st_input whole,
                              const char *child, const char *closing_tags);
