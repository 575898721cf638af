// Pieces of the XML that we write.
#pragma once

#include "base/text.h"
#include "geometry/vector.h"

#define ST_XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

// Each adds ` name="value"`.
void st_attribute(st_text *out, const char *name, const char *value);
void st_number_attribute(st_text *out, const char *name, double value);

// Whether two numbers differ by no more than six decimals and a few roundings of a float do.
bool st_is_same_number(float a, float b);
bool st_is_same_vector(vec3s a, vec3s b);

// Adds a text with Windows line ends in place of its Unix ones.
void st_text_with_returns(st_text *out, st_span text);

// Markup without the line ends and indents between its tags.
const char *st_on_one_line(st_arena *arena, st_span markup);

// `opening x="1" y="2" z="3"/>` and a new line, with one letter for each attribute.
void st_vector_element(st_text *out, const char *opening, const char letters[3], vec3s vector);
