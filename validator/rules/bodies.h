// What the rules make of a collider, for whoever would rather not be warned.
#pragma once

#include "formats/catalog.h"

// `mesh` is the bounds of the mesh in the file of that name.
bool st_is_collider_mismatched(const st_body *body, const char *mesh_name, st_bounds mesh);

bool st_is_collider_displaced(const st_body *body, const st_transform *node);
