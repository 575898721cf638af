// Check, with each test run as work that may fail, in an arena of its own.
#pragma once

#include "files/files.h"

#include <check.h>

typedef struct unit_test {
    const TTest *test;
    struct unit_test *next;
} unit_test;

void add_test(unit_test *entry);
void run_in_arena(void (*body)(st_arena *));

#define TEST(name)                                                                                 \
    static void name##_body(st_arena *arena);                                                      \
    START_TEST(name) {                                                                             \
        run_in_arena(name##_body);                                                                 \
    }                                                                                              \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_add(void) {                                    \
        static unit_test entry;                                                                    \
        entry.test = name;                                                                         \
        add_test(&entry);                                                                          \
    }                                                                                              \
    static void name##_body(st_arena *arena)

// Seeded: the same numbers on every run.
double random_fraction(uint64_t *state);
float random_between(float least, float most);

// Makes the `count`th allocation from now fail; 0 for none. Returns how many were left to go.
size_t fail_allocation(size_t count);

// One file in memory, over the disk.
st_files *files_with(st_arena *arena, const char *path, st_span bytes);
