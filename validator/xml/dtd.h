// libxml2's verdict on one tag or one list of children, put in plain words.
#pragma once

#include "base/embed.h"
#include "files/document.h"

typedef struct {
    const char *path, *text;
} st_dtd_source;

// Makes schemas/<stem>.dtd the st_dtd_source `name`.
#define ST_EMBED_DTD(name, stem)                                                                   \
    ST_EMBED(stem##_dtd);                                                                          \
    static const st_dtd_source name = {"schemas/" #stem ".dtd", st_embedded_##stem##_dtd}

typedef struct st_dtd st_dtd;

typedef struct {
    const char *name;
    const char *value; // NULL where the DTD takes any
    int token_type;    // libxml2's, if `value` is a sound token and any other would do as well
} st_dtd_attribute;

// Validation writes into a DTD, so each thread compiles its own. Fails if the DTD has a slip.
// With `allows_extras`, an undeclared attribute is a flaw only if it is surely a misspelt one.
st_dtd *st_dtd_compile(st_arena *arena, const st_dtd_source *source, bool allows_extras);

// The elements that may stand inside one.
st_strings st_dtd_children(st_dtd *dtd, const char *element);
bool st_dtd_allows_text(st_dtd *dtd, const char *element);
bool st_dtd_declares(const st_dtd *dtd, const char *element);
bool st_dtd_allows_only_one(st_dtd *dtd, const char *element, const char *child);
bool st_dtd_restricts_value(st_dtd *dtd, const char *element, const char *attribute);

// Whether an attribute that has been judged would have had the same verdict with this value.
bool st_dtd_is_alike(const st_dtd_attribute *judged, st_span value);
// The length past which a run of one child gets the same verdict, however long it grows.
size_t st_dtd_longest_run(st_dtd *dtd, const char *element, const char *child);

// Misspelt names in `attributes` are replaced by what was meant, so that one slip is one flaw.
void st_dtd_judge_tag(st_dtd *dtd, const char *element, st_dtd_attribute *attributes, size_t count,
                      st_flaws *flaws);

// `children` are all among st_dtd_children.
void st_dtd_judge_children(st_dtd *dtd, const char *element, st_strings children, st_flaws *flaws);
