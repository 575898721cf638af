// Pieces of the XML that we write.
#pragma once

#include "base/text.h"
#include "geometry/vector.h"

#define ST_XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

// Each adds ` name="value"`.
void st_attribute(st_text *out, const char *name, const char *value);
void st_number_attribute(st_text *out, const char *name, double value);

// `opening x="1" y="2" z="3"/>` and a new line, with one letter for each attribute.
void st_vector_element(st_text *out, const char *opening, const char letters[3], vec3s vector);
