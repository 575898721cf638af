// The meshes of another tool's entities and planes, with the materials that the scene gives them.
#pragma once

#include "native/import/meshes.h"
#include "ogre/dotscene.h"

// Gives the object its mesh, or else warns. Entities of one file share one, which `known`
// remembers.
void st_import_entity(st_importer *self, st_map *known, const st_dotscene_item *item,
                      st_imported_object *object);

bool st_entity_has_skeleton(st_project *project, st_arena *arena, const st_dotscene_item *item);
