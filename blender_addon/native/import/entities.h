// The meshes of another tool's entities and planes, with the materials that the scene gives them.
#pragma once

#include "native/import/meshes.h"
#include "ogre/dotscene.h"

// Returns the mesh's number, or ST_NONE with a warning. Entities that look alike share one, which
// `known` remembers.
uint32_t st_import_entity(st_importer *self, st_map *known, const st_dotscene_item *item);

bool st_entity_has_skeleton(st_project *project, st_arena *arena, const st_dotscene_item *item);
