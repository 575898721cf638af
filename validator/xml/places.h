// Finds the element of an outline that a reader, and so a finding, gave a line and column for.
#pragma once

#include "xml/editor.h"

typedef struct {
    st_place place;
    const st_xml_element *element;
} st_placed_element;

typedef struct {
    st_arena *arena;
    ST_LIST(st_placed_element) by_place;
} st_places;

// `bytes` are the editor's file as it is stored, since a reader counts columns in those. There are
// no places unless it is well-formed.
st_places st_places_in(const st_editor *editor, st_xml *xml, st_span bytes);

// NULL unless exactly one element is there.
const st_xml_element *st_element_at(const st_places *places, st_place place);
