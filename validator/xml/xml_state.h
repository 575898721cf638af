// Private to xml.c and xml_values.c.
#pragma once

#include "files/input_limits.h"
#include "xml/libxml2.h"
#include "xml/xml.h"

typedef struct {
    st_element_type *type;
    st_child_order *children;
    st_place place;
    const char *node;
    bool has_stray_text;
} st_open_element;

struct st_xml {
    st_arena *memory;
    xmlParserCtxt *parser;
    ST_LIST(st_grammar *) grammars;
    bool is_cluttered;

    // Of the file being read:
    const st_xml_format *format;
    void *context;
    st_document *document;
    st_grammar *grammar;
    st_xml_source source;
    size_t bytes_read;
    size_t bytes_since_tag;
    st_open_element open[ST_MAX_DEPTH + 1];
    size_t depth, skipped_depth;
    st_raw_tag tag;
    const st_tag_form *form;
};
