// The one error convention. A fault in a level is data (a flaw or a finding). Anything that stops
// the work itself, such as a full disk or no memory, calls st_fail and unwinds to st_try. Nothing
// leaks on the way, because arenas own every resource.
#pragma once

#include "base/words.h"

#include <stdbool.h>

#define ST_PRINTF(text, first) __attribute__((format(printf, text, first)))

typedef struct {
    char message[1024];
} st_error;

// Runs `work` in the C locale, so that numbers have a dot whatever the host program has set.
// Returns false, with `error` filled, if it failed.
bool st_try(void (*work)(void *context), void *context, st_error *error);

_Noreturn void st_fail(const char *format, ...) ST_PRINTF(1, 2);

// Returns the result of a library's allocation, or fails if there is none.
void *st_allocated(void *pointer) __attribute__((returns_nonnull));

// For what must hold whatever the input. It fails like any other error, so that Blender lives on
// and nothing is written. Sanitizers and fuzzers abort, since they take a failure for a refusal.
#define ST_ASSERT(condition)                                                                       \
    ((condition) ? (void)0 : st_fail_assertion(#condition, __FILE__, __LINE__))
_Noreturn void st_fail_assertion(const char *condition, const char *file, int line);
