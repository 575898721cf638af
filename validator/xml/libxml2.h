// The only file that looks inside libxml2's parser and declarations. It also has what differs
// between versions, and the state that libxml2 shares with a host program.
#pragma once

#include "base/text.h"

#include <libxml/parser.h>
#include <libxml/valid.h>
#include <libxml/xmlerror.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError st_xml_error;
#else
typedef xmlError st_xml_error;
#endif

#define ST_XML(string) ((const xmlChar *)(string))

typedef struct {
    xmlStructuredErrorFunc hear;
    void *context;
} st_xml_listener;

// Runs `work` with libxml2's errors going to `listener`. Even if it fails, the thread's error
// handler and last error are afterwards what they were.
void st_xml_listening(st_xml_listener listener, void (*work)(void *context), void *context);

// A parser that calls `handler` with itself as the first argument. The arena frees it.
xmlParserCtxt *st_xml_new_parser(st_arena *arena, const xmlSAXHandler *handler, void *owner);
void *st_xml_parser_owner(void *parser);

// "prefix:name", from the parser's dictionary, so that equal names are one pointer.
const char *st_xml_qualified_name(xmlParserCtxt *parser, const void *prefix, const void *name);

// The text that the parser has in its buffer, on each side of where it stands.
typedef struct {
    st_span behind, ahead;
} st_xml_window;

st_xml_window st_xml_window_of(const xmlParserCtxt *parser);

// A part of a content model: a child's name, or a sequence or a choice of two parts.
typedef struct st_content_model {
    const char *name;
    const struct st_content_model *first, *second;
    bool is_sequence, is_optional, repeats;
} st_content_model;

typedef struct {
    const char *name, *fixed_value; // the second is NULL unless it is #FIXED
    xmlAttributeType type;
    bool is_required;
    st_strings choices;
} st_declared_attribute;

typedef struct {
    const char *name;
    xmlElementTypeVal type; // undefined if only an <!ATTLIST> names it
    const st_content_model *content;
    ST_LIST(st_declared_attribute) attributes;
} st_declared_element;

typedef struct {
    xmlDoc *holder; // holds nothing but the DTD
    ST_LIST(st_declared_element) elements;
} st_declarations;

// Has no elements if libxml2 gives up on the text. Call it while listening.
st_declarations st_xml_read_dtd(st_arena *arena, const char *text);

// NULL unless an <!ELEMENT> declares it.
const st_declared_element *st_xml_declaration(const st_declarations *dtd, const char *name);

bool st_xml_suits_type(xmlAttributeType type, const char *value);
