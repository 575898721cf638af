// "Did you mean".
#pragma once

#include "base/text.h"

// Whether `typed` looks like a slip for `meant`.
bool st_resembles(const char *typed, const char *meant);

// The candidate that `typed` most resembles, or NULL if none or several do.
const char *st_nearest(const char *typed, const st_strings *candidates);

// `did you mean "x"?`, or else `use a, b or c`. NULL if there are no candidates.
const char *st_suggestion(st_arena *arena, const char *typed, const st_strings *candidates);

// Names that differ in their digits, such as wall2 and wall3, are different things.
bool st_have_same_digits(const char *a, const char *b);
// A key that such names never share.
st_span st_digits_of(st_arena *arena, const char *name);

// Whether they differ only in case, by a doubled letter, or by two letters that changed places. Any
// other slip may well be a name of its own: steam and stream, cave_a and cave_b.
bool st_is_mistyping(const char *typed, const char *meant);

// For the words of a fixed list, which nobody can have added to: whether a word that resembles
// another is safe to replace with it.
bool st_is_sure_match(const char *typed, const char *meant);
// The nearest candidate, if so.
const char *st_sure_match(const char *typed, const st_strings *candidates);

// Candidates that are many, and are asked about often. An answer takes a look at only a few.
typedef struct {
    st_strings sorted; // without regard to case
} st_dictionary;

const st_dictionary *st_dictionary_of(st_arena *arena, const st_strings *words);

// The same answer as st_nearest.
const char *st_look_up_nearest(const char *typed, const st_dictionary *known);

typedef struct {
    const char *any;  // NULL if there is none
    const char *only; // also NULL if there are several
} st_case_match;

// The candidates that differ from `typed` at most in case.
st_case_match st_match_case(const char *typed, const st_dictionary *known);
