// Remembers the DTD's verdicts. A scene of any size has few distinct tags and lists of children, so
// libxml2 judges each once and the rest are a comparison of pointers.
#pragma once

#include "xml/dtd.h"

// An element that is wrong in a way that has a better explanation than the DTD's.
typedef struct {
    const char *parent, *name;
    const char *stands_for; // the element whose place it takes, or NULL
    st_flaw flaw;
} st_known_slip;

// One for each thread. It keeps the DTDs and their verdicts from one file to the next.
typedef struct st_xml st_xml;

// One kind of XML file, and how to read it. Any callback may be NULL.
typedef struct {
    const st_dtd_source *dtd; // NULL for none: elements outside `tags` are then passed over
    const char *const *tags;  // what the reader wants to hear of: the root first, NULL last.
                              // With none, it hears of every element
    const st_known_slip *slips;
    size_t slip_count;
    size_t size_limit;
    // `tag` and `parent` index the tags.
    void (*start)(void *context, st_xml *xml, int tag, int parent);
    void (*end)(void *context, st_xml *xml, int tag);
    void (*text)(void *context, int tag, st_span text);
    // Tells the reader of an element that is passed over, or of text that is not blank.
    void (*on_other)(void *context, int parent, st_place place);
    // If set, elements, attributes and text that the DTD lacks are no flaw, as for a loader that
    // looks up what it wants by name. Tells the reader of each such element.
    void (*on_extra)(void *context, const char *name);
} st_xml_format;

enum { ST_OTHER_TAG = -1 };

// The children that an element has had so far.
typedef struct st_child_order {
    struct st_element_type *last;
    struct st_child_order *shorter, *first_longer, *sibling;
    size_t run;       // how many times in a row `last` has come
    bool is_run_full; // more of them would not change the verdict
    bool is_judged;
    st_flaws flaws;
} st_child_order;

typedef struct st_element_type {
    const char *name;
    int tag;
    bool allows_text;
    struct st_tag_form *child_forms;
    st_child_order no_children;
} st_element_type;

// libxml2 hands over an attribute as five pointers.
typedef struct {
    const char *name, *prefix, *uri, *value, *value_end;
} st_raw_attribute;

// Names come from the parser's dictionary, so equal ones are one pointer.
typedef struct {
    const char *name;
    const st_raw_attribute *attributes;
    size_t count;
} st_raw_tag;

// A start tag, leaving aside the values that the DTD does not restrict.
typedef struct st_tag_form {
    const char *name;
    size_t count;
    const char **written;         // attribute names as they are in the file
    st_dtd_attribute *attributes; // and as they were meant
    st_element_type *type;        // NULL if the element has no place here
    bool is_read;                 // false if its attributes and children are passed over
    st_flaws flaws;
    struct st_tag_form *next;
} st_tag_form;

typedef struct {
    st_arena *arena;
    st_xml_format format;
    st_dtd *dtd;
    st_map types;
    st_element_type document;
    size_t form_count, order_count;
} st_grammar;

st_grammar *st_grammar_new(st_arena *arena, const st_xml_format *format);

// NULL if this tag has not been judged in this parent.
const st_tag_form *st_grammar_recall(const st_element_type *parent, st_raw_tag tag);

const st_tag_form *st_grammar_judge_tag(st_grammar *grammar, st_element_type *parent,
                                        st_raw_tag tag);
void st_grammar_judge_children(st_grammar *grammar, const st_element_type *parent,
                               st_child_order *order);

st_child_order *st_grammar_add_child(st_grammar *grammar, const st_element_type *parent,
                                     st_child_order *order, st_element_type *child);
