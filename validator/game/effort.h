// Keeps a simulation's cost bounded for any input. Work is counted, not timed, so that every
// machine stops at the same point. A unit is about a nanosecond.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t left;
} st_effort;

// Returns whether there is any left.
static inline bool st_spend(st_effort *effort, size_t units) {
    effort->left -= units < effort->left ? units : effort->left;
    return effort->left > 0;
}
