// Where each element and attribute is in a text, for changing them in place.
#pragma once

#include "base/rewrite.h"

typedef struct {
    st_span whole;       // with the blanks before it
    st_span name, value; // as they are written
} st_xml_attribute;

typedef struct st_xml_element {
    st_span whole, name;
    st_span content; // no data in <a/>
    const char *attributes_end;
    ST_LIST(st_xml_attribute) attributes;
    struct st_xml_element *parent, *first, *last, *next;
} st_xml_element;

// The root of a UTF-8 text that st_xml_read has found well-formed.
st_xml_element *st_outline_of(st_arena *arena, st_span text);

// The same down to a depth, where the root's is 1. A large text then takes little memory, and
// st_outline_deepen finds what is inside an element once that is wanted.
st_xml_element *st_shallow_outline_of(st_arena *arena, st_span text, size_t depth);
void st_outline_deepen(st_arena *arena, st_xml_element *element);

// Each gives the first of that name, or NULL. A NULL element has no children.
st_xml_element *st_outline_child(const st_xml_element *element, const char *name);
const st_xml_attribute *st_outline_attribute(const st_xml_element *element, st_span name);

// The next in the file's order, or NULL after the last that is inside `within`.
const st_xml_element *st_outline_after(const st_xml_element *element, const st_xml_element *within);

// A value as a reader gets it, with its references resolved.
const char *st_unescaped(st_arena *arena, st_span value);

// The blanks before a part of a file, if it is the first thing on its line. No data otherwise.
st_span st_indent_of(st_span file, st_span part);

// With its indent and its line end, if it has its lines to itself.
st_span st_with_its_lines(st_span file, st_span part);
