// Changes the names in a file, and no other byte.
#pragma once

#include "xml/xml.h"

// Returns an attribute's new value, or NULL to leave it.
typedef const char *st_respelling(const void *context, const char *attribute, const char *value);

// `attributes` end with NULL. Fails unless the file is well-formed.
st_span st_respell_xml(st_arena *arena, st_xml *xml, st_files *files, const char *path,
                       const char *const *attributes, st_respelling *respell, const void *context);

// A script, a mesh or a skeleton; any other file stays as it is. Each map takes an old name to a
// new one, and `names` has the files as well as the materials.
st_span st_respell_asset(st_arena *arena, const char *path, st_span bytes, const st_map *names,
                         const st_map *materials);
