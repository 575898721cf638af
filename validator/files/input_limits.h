// Input past these is refused. docs/stvalidate.md lists them.
#pragma once

enum {
    ST_MAX_FILE_BYTES = 512 << 20,
    ST_MAX_SMALL_FILE_BYTES = 16 << 20, // info, index, catalog, config and scripts
    ST_MAX_DEPTH = 200,
    ST_MAX_NAME_BYTES = 1024,     // any attribute's value
    ST_MAX_TAG_BYTES = 64 << 10,  // from one '<' to the next
    ST_MAX_TAG_FORMS = 1000,      // tags that differ in name, attributes or parent
    ST_MAX_CHILD_ORDERS = 100000, // lists of children that differ in more than repeats
    ST_MAX_NODES = 1500000,
    ST_MAX_NAVMESH_TRIANGLES = 1000000,
    ST_MAX_BODY_SHAPES = 20000,
};
