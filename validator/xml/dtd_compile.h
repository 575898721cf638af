// Makes libxml2's form of one of our DTDs, and finds the slips in the DTD itself.
#pragma once

#include "xml/dtd.h"
#include "xml/libxml2.h"

// Fails, with the DTD's line, if it has a slip.
st_declarations st_dtd_parse(st_arena *arena, const st_dtd_source *source);

// Fails with the line that declares an element.
_Noreturn void st_dtd_fail_at(const st_dtd_source *source, const char *element,
                              const char *message);
