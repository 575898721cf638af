// Where each element of a file is written, for changing a word of it and no other byte.
#pragma once

#include "xml/xml.h"

// The elements are in the file's order, so an element's descendants come right after it.
typedef struct {
    st_place place;      // as any reader of the file is told it
    uint32_t start, end; // in the text, from the first < to past the last >
    uint32_t parent;     // the root is its own
    uint32_t past;       // the first element that is not inside this one
    uint32_t depth;      // 0 for the root
} st_written_element;

typedef struct {
    st_span text;
    ST_LIST(st_written_element) elements; // none, unless the file is well-formed
    ST_LIST(const st_written_element *) by_place;
} st_xml_outline;

// `text` is `bytes` as UTF-8.
st_xml_outline st_outline_xml(st_arena *arena, st_xml *xml, st_span bytes, st_span text);

// NULL unless exactly one element is there.
const st_written_element *st_element_at(const st_xml_outline *outline, st_place place);

st_span st_start_tag_name(const st_xml_outline *outline, const st_written_element *element);
// `data` is NULL if the element is one empty tag.
st_span st_end_tag_name(const st_xml_outline *outline, const st_written_element *element);

// The value is as it is written, without its quotes.
typedef struct {
    st_span name, value;
} st_written_attribute;

// The one of this name, or else one in another case. The spans have no data if there is neither.
st_written_attribute st_attribute_in(const st_xml_outline *outline,
                                     const st_written_element *element, const char *name);

// A value as a reader gets it, with its references resolved.
const char *st_unescaped(st_arena *arena, st_span value);
