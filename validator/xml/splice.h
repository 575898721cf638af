// Changes elements of a file that people edit, and leaves every other byte as it was.
#pragma once

#include "xml/xml.h"

// A child of the file's root.
typedef struct {
    int tag;
    st_span text;
    const char *markup; // to take its place, or NULL. An empty one removes it
    bool has_namesake;  // an earlier element has the same key
} st_element;

// A file that is being changed. Markup comes without its first indent or last line end.
typedef struct st_splicer st_splicer;

// `format` has no DTD. `key`, which may be NULL, is the attribute that elements of `tag` are found
// by. Fails unless the file is well-formed.
st_splicer *st_splicer_open(st_overlay *staged, st_xml *xml, const char *path,
                            const st_xml_format *format, int tag, const char *key);

// The last with this key, which is the one that the game keeps. NULL if there is none.
st_element *st_splicer_find(const st_splicer *splicer, const char *value);

void st_splicer_append(st_splicer *splicer, const char *markup);

// The same, with a comment on the next line that names it, and goes when it does. In a merge that
// keeps both sides' lines, that parts it from its neighbour, so each can be changed by someone
// else.
void st_splicer_append_apart(st_splicer *splicer, const char *markup, const char *name);

// Calls this with the file's path if closing it adds an element.
void st_splicer_on_growth(st_splicer *splicer, void (*call)(st_overlay *staged, const char *path));

// Stages the file, if anything was changed.
void st_splicer_close(st_splicer *splicer);

typedef struct {
    const st_xml_format *format;
    int tag; // ST_OTHER_TAG to add in any case
    const char *markup;
} st_splice;

// Replaces the first element of a tag, or adds one at the end.
void st_splice_file(st_overlay *staged, st_xml *xml, const char *path, st_splice splice);
