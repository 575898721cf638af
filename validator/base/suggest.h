// "Did you mean".
#pragma once

#include "base/text.h"

// Whether `typed` looks like a slip for `meant`.
bool st_resembles(const char *typed, const char *meant);

// The candidate that `typed` most resembles, or NULL if none or several do.
const char *st_nearest(const char *typed, const st_strings *candidates);

// `did you mean "x"?`, or else `use a, b or c`. NULL if there are no candidates.
const char *st_suggestion(st_arena *arena, const char *typed, const st_strings *candidates);

// The nearest candidate, if it is safe to write in place of `typed`. Names that differ in their
// digits, such as wall2 and wall3, are different things.
const char *st_sure_match(const char *typed, const st_strings *candidates);
