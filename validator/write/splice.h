// Changes one element of a file that people edit, and leaves every other byte as it was.
#pragma once

#include "level/xml.h"

typedef struct {
    const st_xml_format *format; // without a DTD; `tag` is a child of its root
    int tag;                     // ST_OTHER_TAG to add in any case
    const char *key, *value; // the attribute that picks the element; NULL for the first of its tag
    const char *markup;      // without its first indent or last line end
} st_splice;

// Stages the file with the element replaced, or added at the end. The file is well-formed.
void st_splice_file(st_overlay *staged, st_xml *xml, const char *path, st_splice splice);
