// All that crosses between Python and C. It is defined once, in the .def files here, which give
// these types, the bridge's forms, and through `make records` the Python in sion_tower/core.
//
//   FIELD(type, name)        a value
//   MAYBE(type, name)        a pointer to one, or None
//   LIST(type, name)         an ST_LIST
//   ARRAY(type, name, count) Python's own array, not copied. Arrays with one count are as long
//   MAYBE_ARRAY, TRIPLES     the same, or None; or with three values to each of the count
//   IN_C(type, name)         not for Python
//
// The bridge has checked every number and index of what comes from Python.
#pragma once

#include "changes/listing.h"
#include "formats/scene.h"
#include "geometry/fit.h"
#include "ogre/material.h"
#include "playtest/playtest.h"

typedef const char *st_string;
typedef const char *st_maybe_string; // or NULL
typedef uint32_t st_maybe_index;     // or ST_NONE
typedef vec4s st_pixel;              // which may be NaN or infinite
typedef float st_maybe_float;        // or NaN

// Python keeps any value of its own in such a field.
typedef char st_python_only;

// A command that returns such a pointer keeps its arena for as long as Python holds the result.
typedef struct st_play_session *st_kept_session;

// On the grid of blocks.
typedef struct {
    int at[3];
} st_cell;

#define CHOICE(type, Name) typedef enum {
#define WORD(value, word) value,
#define CHOSEN(type, Name)                                                                         \
    }                                                                                              \
    type;
#define CHOICE_ELSEWHERE(type, Name, words, count)
#define RECORD(type, Name)                                                                         \
    typedef struct type type;                                                                      \
    struct type {
#define DEFINED_ELSEWHERE(type, Name) struct type##_as_python_sees_it {
#define END(type, Name)                                                                            \
    }                                                                                              \
    ;
#define COMMAND(name, result, about)                                                               \
    typedef struct st_##name##_call st_##name##_call;                                              \
    result st_do_##name(st_arena *arena, const st_##name##_call *call);                            \
    struct st_##name##_call {
#define DONE(name)                                                                                 \
    }                                                                                              \
    ;
#define FIELD(type, name) type name;
#define IN_C(type, name) type name;
#define MAYBE(type, name) const type *name;
#define LIST(type, name) ST_LIST(type) name;
#define ARRAY(type, name, count) const type *name;
#define MAYBE_ARRAY ARRAY
#define TRIPLES ARRAY
#include "native/records/all.def"

// By st_target_name.
extern const st_target st_targets[];
