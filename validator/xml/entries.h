// Edits a file that is a list of entries, each with a key: the index of levels, and the catalog.
#pragma once

#include "xml/editor.h"

typedef struct {
    const char *root, *tag, *key; // `key` is the attribute that entries are found by
    // Its order means nothing, so a new entry goes by its key. Two people's entries of one key then
    // meet in a merge, and others seldom do.
    bool is_sorted;
} st_list_format;

typedef struct {
    const char *key;
    const st_xml_element *element;
    st_span text;
    const char *markup; // to take its place, or NULL. An empty one removes it
    bool has_namesake;  // an earlier entry has the same key
} st_entry;

typedef struct st_entries st_entries;

// NULL for an element that is no entry.
const char *st_entry_key(st_arena *arena, const st_xml_element *element, st_list_format format);

// Each fails unless the file is well-formed.
st_editor *st_open_list(st_arena *arena, st_xml *xml, st_files *files, const char *path,
                        st_list_format format);
st_entries *st_entries_open(st_overlay *staged, st_xml *xml, const char *path,
                            st_list_format format);

// The last with this key, which is the one that the game keeps. NULL if there is none.
st_entry *st_entries_find(const st_entries *list, const char *key);

// Replaces that one, or adds one. Empty markup removes it.
void st_entries_put(st_entries *list, const char *key, const char *markup);

// Ends the entry's line with the number of this move, as in <!-- move 3 -->. To git, a line that
// was only moved is one that was removed and one that was added, so it would keep the second when
// someone else removes or moves the entry too. It stops where every line on the way has changed.
void st_entries_mark_moved(st_entries *list, const st_entry *entry);

// Stages the file, if anything was changed.
void st_entries_close(st_entries *list);
