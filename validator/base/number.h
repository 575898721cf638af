#pragma once

#include "base/text.h"

// Reads a decimal number as the game does: up to the first character that does not fit.
// Returns true if that was all of `span`, spaces aside, and the number is a finite float.
bool st_parse_number(st_span span, float *value);

// Six decimals at most, with no trailing zeros and no negative zero.
void st_text_number(st_text *text, double value);
