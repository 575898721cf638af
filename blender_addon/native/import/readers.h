// A reader for each kind of file. Each fills the importer's reply.
#pragma once

#include "native/import/importer.h"

void st_import_level(st_importer *import, const char *path);

// A DotScene of Ogre's or another tool's. Its units are taken for metres.
void st_import_ogre_scene(st_importer *import, const char *path);

// The mesh of a type of the catalog, in the game that has the level at `path`.
void st_import_body(st_importer *self, const char *path, const char *type);
