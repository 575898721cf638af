// Changes an XML file in place, in its own encoding, line ends, quotes and indents. Every other
// byte stays as it was. The elements go on telling what the file held when it was opened.
#pragma once

#include "xml/outline.h"
#include "xml/xml.h"

typedef struct {
    st_rewrite *file;
    st_xml_element *root;
    const char *path; // if it was opened by one
    bool has_appended;
    st_text escaped; // the latest value that was set

    // The file's style:
    const char *line_end, *empty_end;
    st_span indent_step;
    char quote;
    size_t decimals; // that numbers are padded to
    bool (*is_number)(st_span attribute);
} st_editor;

// For a file that has been found well-formed. `depth` is as for st_shallow_outline_of.
st_editor *st_editor_new(st_rewrite *file, size_t depth);
// Fails unless the file is well-formed.
st_editor *st_editor_open(st_arena *arena, st_xml *xml, st_files *files, const char *path,
                          size_t depth);
// Stages the file, if anything was changed.
void st_editor_close(st_editor *editor, st_overlay *staged);

// Takes quotes, decimals and indents from an element's children.
void st_editor_follow_style(st_editor *editor, const st_xml_element *sample,
                            bool (*is_number)(st_span attribute));

// Each takes a value as a reader gets it. The second adds the attribute if the element lacks it.
void st_editor_set_value(st_editor *editor, const st_xml_attribute *attribute, const char *value);
void st_editor_set(st_editor *editor, const st_xml_element *element, st_span attribute,
                   const char *value);

void st_editor_rename(st_editor *editor, const st_xml_element *element, const char *tag);
// With its lines, if it has them to itself.
void st_editor_remove(st_editor *editor, st_span part);

// These write a copy of `model`, an element of another text, in the file's style.
void st_editor_replace(st_editor *editor, const st_xml_element *element,
                       const st_xml_element *model);
// Behind `sibling`, or first if that is NULL. Those added at one place keep their order.
void st_editor_insert(st_editor *editor, st_xml_element *parent, const st_xml_element *sibling,
                      const st_xml_element *model);

// Writes markup as it is, but for its line ends: in an element's place, or with NULL as the root's
// last line.
void st_editor_put(st_editor *editor, const st_xml_element *element, const char *markup);
// The same on a line before an element, and in the place of any part of the text.
void st_editor_put_before(st_editor *editor, const st_xml_element *element, const char *markup);
void st_editor_write(st_editor *editor, st_span old, const char *markup);
