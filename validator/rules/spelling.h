// What a misspelt name stands for. A check may ask very often, so the answers are kept. Each list
// of candidates must stay where it is for as long as the check lasts.
#pragma once

#include "rules/check.h"

typedef struct {
    const char *any;  // NULL if there is none
    const char *only; // also NULL if there are several
} st_case_match;

// The candidates that differ from `typed` at most in case.
st_case_match st_match_case(st_check *check, const char *typed, const st_strings *candidates);

// The same as st_sure_match, and a wrong case wins over any other slip.
const char *st_match_spelling(st_check *check, const char *typed, const st_strings *candidates);
