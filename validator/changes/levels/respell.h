// Changes the names in a file, and no other byte.
#pragma once

#include "xml/xml.h"

// Returns an attribute's new value, or NULL to leave it.
typedef const char *st_respelling(const void *context, const char *attribute, const char *value);

// `attributes` end with NULL. Fails unless the file is well-formed.
st_span st_respell_xml(st_arena *arena, st_xml *xml, st_files *files, const char *path,
                       const char *const *attributes, st_respelling *respell, const void *context);

// Each map takes an old name to a new one.
st_span st_respell_script(st_arena *arena, st_span script, const st_map *names);
st_span st_respell_mesh(st_arena *arena, st_span mesh, const st_map *names);
