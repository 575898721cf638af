// Reads an XML file as a stream, checks it against a compiled-in DTD, and tells a reader of each
// element. Nothing that a file names, DTD or entity, is ever opened.
#pragma once

#include "geometry/vector.h"
#include "xml/grammar.h"

st_xml *st_xml_new(st_arena *arena);

// Returns `document->is_readable`.
bool st_xml_read(st_xml *xml, const st_xml_format *format, void *context, st_document *document,
                 st_arena *arena, st_files *files, const char *path);

// What is read as one file: each part in turn.
typedef struct {
    st_input parts[3];
} st_xml_source;

// The same for a document that has been started.
void st_xml_read_source(st_xml *xml, const st_xml_format *format, void *context,
                        st_document *document, st_xml_source source);

// Whether bytes are well-formed XML of any kind. `start` may be NULL, and is told of every element.
bool st_xml_scan(st_xml *xml, st_arena *arena, st_span bytes,
                 void (*start)(void *context, st_xml *xml, int tag, int parent), void *context);

// The rest are for callbacks.

// Of the element that is starting.
st_place st_xml_place(st_xml *xml);
// Where reading has got to.
uint32_t st_xml_line(st_xml *xml);

// An attribute of the element that is starting. `data` is NULL if it is absent.
st_span st_xml_value(st_xml *xml, const char *attribute);
// A copy in the document's arena, or NULL.
const char *st_xml_string(st_xml *xml, const char *attribute);
// 0 if absent. Adds a flaw if the game would not read it as written.
float st_xml_number(st_xml *xml, const char *attribute);
// Three attributes with one-letter names, such as "xyz".
vec3s st_xml_vector(st_xml *xml, const char letters[3]);

// Names the node that flaws belong to, until the element that is starting ends.
void st_xml_enter_node(st_xml *xml, const char *name);
const char *st_xml_node(st_xml *xml);

// Adds a flaw at the element that is starting or ending.
void st_xml_flaw(st_xml *xml, st_flaw flaw);
// The same, for one that is no more than its words. `help` may be NULL.
void st_xml_flag(st_xml *xml, st_flaw_kind kind, st_place place, const char *help,
                 const char *format, ...) ST_PRINTF(5, 6);

// Refuses the file, and returns true, if `count` has reached `limit`.
bool st_xml_at_limit(st_xml *xml, size_t count, size_t limit, const char *things);
