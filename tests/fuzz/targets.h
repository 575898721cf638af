// One function for each reader of ours. libFuzzer drives them, and the unit tests replay inputs/.
#pragma once

#include "base/text.h"

// Feeds `input` to the named target, one of FUZZ_TARGETS in tools/toughness.mk.
// A clean refusal is a pass; it aborts where an invariant is broken.
void fuzz_one(const char *target, st_span input);
