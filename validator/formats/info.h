// <id>_info.xml and levels.xml: what the game knows of a level before it loads it.
#pragma once

#include "xml/xml.h"

// Strings are NULL where the element is absent.
typedef struct {
    st_document document;
    const char *name, *description, *song;
    st_place name_place, description_place, song_place;
} st_info;

// As a designer types them. A blank or NULL field is left as the file has it, or made up for a new
// file.
typedef struct {
    const char *name, *description, *song;
} st_info_fields;

typedef struct {
    const char *id;
    st_place place;
} st_index_entry;

typedef struct {
    st_document document;
    ST_LIST(st_index_entry) levels;
    st_map listed; // a set of ids
} st_index;

const st_info *st_info_read(st_xml *xml, st_arena *arena, st_files *files, const char *path);
const st_index *st_index_read(st_xml *xml, st_arena *arena, st_files *files, const char *path);
