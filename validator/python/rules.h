// A team's own rules, in Python. Python is started here and only when asked for, so that a plain
// check neither needs it nor waits for it.
#pragma once

#include "rules/check.h"

// Runs each file, and has its rules called on every level. After an exception, Python prints its
// traceback and this fails.
void st_load_python_rules(st_arena *arena, const st_strings *paths, st_check_options *options);
