// Strings by string, which ST_EACH can also go through.
#pragma once

#include "base/map.h"

typedef struct {
    const char *key, *value;
} st_key_value;

// A zeroed struct is an empty map. Its strings must outlive it.
typedef struct {
    st_key_value *items;
    size_t count, capacity;
    st_map values;
} st_string_map;

// A key that is there already keeps its value.
void st_string_map_add(st_arena *arena, st_string_map *map, const char *key, const char *value);

// NULL if the key is not there.
static inline const char *st_string_map_get(const st_string_map *map, const char *key) {
    return st_map_get(&map->values, st_span_of(key));
}

// By key.
void st_string_map_sort(st_string_map *map);
