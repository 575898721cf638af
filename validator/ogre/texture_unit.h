// Reads a texture_unit block. Private to technique.c.
#pragma once

#include "ogre/technique.h"

// `aliases` has the word that names each alias's texture.
st_texture_unit st_read_texture_unit(st_arena *arena, st_script_tree *tree,
                                     const st_script_block *block, const st_map *aliases);
