// Does to a script's tree what Ogre's compiler does: imports, then inheritance, then variables.
#pragma once

#include "ogre/script_tree.h"

// What the scripts of one project share. One thread uses it at a time.
typedef struct {
    st_arena *arena; // for the scripts that others import, each of which is read once
    st_files *files;
    st_dialect dialect;
    st_file_finder finder;
    bool finds_every_script; // so one that it does not find is missing
    st_map imported;         // trees, by path
} st_script_compiler;

// Reads, parses and resolves. The document is started in `arena`, and the tree made in `scratch`.
st_script_tree *st_script_resolve(st_script_compiler *compiler, st_document *document,
                                  st_arena *arena, st_arena *scratch, const char *path);
