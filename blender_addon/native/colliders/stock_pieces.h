// The game's own pieces. Some of their colliders are a loose fit, or close a door that is drawn
// open, and its levels count on that.
#pragma once

#include "formats/catalog.h"

// Whether the game's levels or backdrops draw this mesh file with this type.
bool st_is_stock_piece(st_span type, const char *mesh_file);

// Whether such a piece is also turned and scaled as they have it.
bool st_stands_as_shipped(const st_body *body, const st_transform *node);
