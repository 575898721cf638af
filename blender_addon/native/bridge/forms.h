// The records and commands of records.h as data, so that one walk can convert any of them.
#pragma once

#include "native/records/records.h"

typedef enum {
    ST_FORM_FLAG,
    ST_FORM_NUMBER,
    ST_FORM_WHOLE,
    ST_FORM_TEXT,
    ST_FORM_BYTES,
    ST_FORM_NUMBERS,
    ST_FORM_CELL,
    ST_FORM_MATRIX,
    ST_FORM_TEXTS,
    ST_FORM_POINTS,
    ST_FORM_KEPT,   // a pointer into the arena of the command that returned it
    ST_FORM_PYTHON, // which C neither reads nor makes
    ST_FORM_CHOICE,
    ST_FORM_RECORD,
} st_form_kind;

typedef enum { ST_ONE, ST_MAYBE, ST_MANY, ST_PACKED, ST_MAYBE_PACKED } st_number_of;

typedef struct st_form st_form;

typedef struct {
    const char *name;
    const st_form *(*form)(void);
    size_t offset;
    st_number_of number;
    size_t count_offset, per_count; // of an array
} st_form_field;

struct st_form {
    st_form_kind kind;
    size_t size;
    const char *name; // Python's, of a record or a choice
    bool may_be_none;
    const st_form_field *fields;
    const char *const *words;
    size_t count; // of fields or words
};

typedef struct {
    const char *name, *about;
    const st_form *(*call)(void), *(*result)(void);
    void (*run)(st_arena *arena, const void *call, void *result);
} st_command;

// Each ends with an empty entry.
extern const st_form *(*const st_named_forms[])(void);
extern const st_command st_commands[];

// Fails if there is none.
const st_command *st_command_called(const char *name);

// Checks what a record's form cannot say, such as that its indices are in range, and fills in what
// follows from the rest. Returns what is wrong with it, or NULL.
const char *st_validate_record(st_arena *arena, const st_form *form, void *record);
