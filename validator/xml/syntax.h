#pragma once

#include "files/document.h"
#include "xml/libxml2.h"

// Refuses a document that is not well-formed XML, naming the likely cause. `ahead` is the text from
// where the parser stopped; `is_last` says that the file ends with it.
void st_refuse_syntax(st_document *document, st_xml_error *error, st_span ahead, bool is_last);
