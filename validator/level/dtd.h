// libxml2's verdict on one tag or one list of children, put in plain words.
#pragma once

#include "level/document.h"

typedef struct st_dtd st_dtd;

typedef struct {
    const char *name;
    const char *value; // NULL where the DTD takes any
} st_dtd_attribute;

// Validation writes into a DTD, so each thread compiles its own.
st_dtd *st_dtd_compile(st_arena *arena, const char *text);

// The elements that may stand inside one.
st_strings st_dtd_children(st_dtd *dtd, const char *element);
bool st_dtd_allows_text(st_dtd *dtd, const char *element);
bool st_dtd_restricts_value(st_dtd *dtd, const char *element, const char *attribute);

// Misspelt names in `attributes` are replaced by what was meant, so that one slip is one flaw.
void st_dtd_judge_tag(st_dtd *dtd, const char *element, st_dtd_attribute *attributes, size_t count,
                      st_flaws *flaws);

// `children` are all among st_dtd_children.
void st_dtd_judge_children(st_dtd *dtd, const char *element, st_strings children, st_flaws *flaws);
