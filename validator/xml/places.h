// Finds the element of an outline that a reader, and so a finding, gave a line and column for.
#pragma once

#include "xml/outline.h"
#include "xml/xml.h"

typedef struct {
    st_place place;
    const st_outline *element;
} st_placed_element;

typedef struct {
    const st_outline *root; // NULL unless the file is well-formed
    ST_LIST(st_placed_element) by_place;
} st_places;

// `text` is `bytes` as UTF-8. Columns are a reader's only in the file's own encoding.
st_places st_places_in(st_arena *arena, st_xml *xml, st_span bytes, st_span text);

// NULL unless exactly one element is there.
const st_outline *st_element_at(const st_places *places, st_place place);
