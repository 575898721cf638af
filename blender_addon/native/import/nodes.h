// What the readers of the game's levels and of other DotScenes share.
#pragma once

#include "native/import/importer.h"

// Each adds the data to the snapshot, and gives it to the object.
void st_import_light(st_importer *self, st_imported_object *object, st_blender_light light);
void st_import_camera(st_importer *self, st_imported_object *object, st_blender_camera camera);

// Warns instead if there is no surface. With `node`, the vertices are moved into its space.
void st_import_navmesh(st_importer *self, st_imported_object *object, const st_surface *surface,
                       const st_transform *node);

// A scene of the file's own takes its lighting, background and ambient light. Any other keeps its
// lighting, by which an export will convert the colours back. Call it before anything else is read.
void st_import_environment(st_importer *self, bool is_classic, vec3s background,
                           const vec3s *ambient);
