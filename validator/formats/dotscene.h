// Ogre's own DotScene 1.1, read for no more than its flaws and the assets that it uses.
#pragma once

#include "xml/xml.h"

typedef struct {
    enum { ST_USES_MESH, ST_USES_MATERIAL, ST_USES_PARTICLE } kind;
    const char *name, *node;
    st_place place;
} st_dotscene_use;

typedef struct {
    st_document document;
    ST_LIST(st_dotscene_use) uses;
} st_dotscene;

const st_dotscene *st_dotscene_read(st_xml *xml, st_arena *arena, st_files *files,
                                    const char *path);
