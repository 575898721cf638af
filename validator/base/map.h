// A hash map from bytes to a pointer: uthash and xxHash, in an arena.
#pragma once

#include "base/text.h"

#include <stdint.h>

// A zeroed struct is an empty map.
typedef struct st_map {
    struct st_map_entry *entries;
} st_map;

// NULL if the key is not there.
void *st_map_get(const st_map *map, st_span key);

// Where the key's value is kept, NULL at first. The key's bytes must outlive the map.
void **st_map_slot(st_arena *arena, st_map *map, st_span key);

// The key's value. If it has none, that is made as `size` zeroed bytes, and the key is copied.
void *st_map_ensure(st_arena *arena, st_map *map, st_span key, size_t size)
    __attribute__((returns_nonnull));

// Adds a string to a map that is used as a set. Returns whether it was new.
bool st_set_add(st_arena *arena, st_map *set, const char *string);

uint64_t st_hash(st_span bytes, uint64_t seed);
// A hash as our files spell it.
const char *st_hash_text(st_arena *arena, st_span bytes);
