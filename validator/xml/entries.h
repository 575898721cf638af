// Edits a file that is a list of entries, each with a key: the index of levels, and the catalog.
#pragma once

#include "xml/editor.h"

typedef struct {
    const char *root, *tag, *key; // `key` is the attribute that entries are found by
    // A new entry gets a comment on the next line that names it, and goes when it does. In a merge
    // that keeps both sides' lines, that parts it from its neighbour, so each can be changed alone.
    bool has_end_notes;
    void (*on_growth)(st_overlay *staged, const char *path); // when a longer list is staged
} st_list_format;

typedef struct {
    const st_xml_element *element;
    st_span text;
    const char *markup; // to take its place, or NULL. An empty one removes it
    bool has_namesake;  // an earlier entry has the same key
} st_entry;

typedef struct st_entries st_entries;

// Fails unless the file is well-formed.
st_entries *st_entries_open(st_overlay *staged, st_xml *xml, const char *path,
                            st_list_format format);

// The last with this key, which is the one that the game keeps. NULL if there is none.
st_entry *st_entries_find(const st_entries *list, const char *key);

// Replaces that one, or adds one at the end. Empty markup removes it.
void st_entries_put(st_entries *list, const char *key, const char *markup);

// Stages the file, if anything was changed.
void st_entries_close(st_entries *list);
