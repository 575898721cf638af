// Walks a .mesh.xml or a .skeleton.xml as OgreXMLConverter does. That looks for each element by
// its name, takes the first where it wants one, and passes over all that it does not know.
#pragma once

#include "xml/xml.h"

typedef enum {
    ST_ONCE,
    ST_REPEATED,
    ST_LISTED, // whatever else is in its parent is taken for one too
} st_part_count;

// An element in one place, or two. The first of a table is the root, and a table has at most 64.
typedef struct {
    const char *name;
    int parent, other_parent; // the second is 0 for none
    st_part_count count;
    void (*start)(void *context, st_xml *xml); // either may be NULL
    void (*end)(void *context, st_xml *xml, uint64_t parts_inside);
} st_xml_part;

#define ST_PART(part) ((uint64_t)1 << (part))

bool st_is_ogre_xml(const char *path);

// Returns `document->is_readable`.
bool st_ogre_xml_read(const st_xml_part *parts, size_t count, void *context, st_document *document,
                      st_arena *arena, st_files *files, const char *path);

bool st_ogre_xml_is_true(st_xml *xml, const char *attribute);
// "" if it is absent.
const char *st_ogre_xml_name(st_xml *xml, const char *attribute);
float st_ogre_xml_number_or(st_xml *xml, const char *attribute, float absent);
// A whole number from 0 up. Refuses the file if it is absent or below 0.
uint32_t st_ogre_xml_index(st_xml *xml, st_document *document, const char *attribute);
// Refuses the file, and returns false, if the attribute is absent.
bool st_ogre_xml_require(st_xml *xml, st_document *document, const char *attribute);
