// bodyCatalog.xml: the colliders of each body type.
#pragma once

#include "geometry/shape.h"
#include "xml/xml.h"

typedef struct {
    const char *name;
    bool is_obstacle; // else a floor, which stops nothing
    bool is_flawed;
    bool is_partial; // its shapes are named "part": they are meant to cover only some of the mesh
    bool is_placed;  // they are named "placed": an export made them for one turn and scale
    bool is_own;     // "own" or "own placed": it stands for a level's mesh, and for no shared type
    bool has_plane;  // which has no bounds
    ST_LIST(st_shape) shapes;
    st_bounds bounds; // of all its shapes, in its mesh's space
    st_place place;
} st_body;

typedef struct {
    st_document document;
    ST_LIST(st_body *) bodies;
    st_strings names; // of the types to offer, which leaves out those that were made for one level
    st_map by_name;
} st_catalog;

const st_catalog *st_catalog_read(st_xml *xml, st_arena *arena, st_files *files, const char *path);

// Sets `bounds` and `has_plane` from the shapes.
void st_measure_body(st_body *body);

// Of two bodies with one name, the game keeps the later. NULL if there is none.
const st_body *st_catalog_find(const st_catalog *catalog, const char *name);

// Its element, without the first indent or the last line end.
const char *st_body_markup(st_arena *arena, const st_body *body);
