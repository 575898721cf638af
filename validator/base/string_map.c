#include "base/string_map.h"

void st_string_map_add(st_arena *arena, st_string_map *map, const char *key, const char *value) {
    ST_ASSERT(key && value);
    if (st_string_map_get(map, key))
        return;
    *st_map_slot(arena, &map->values, st_span_of(key)) = (void *)value;
    ST_PUSH(arena, *map, (st_key_value){key, value});
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const st_key_value *)a)->key, ((const st_key_value *)b)->key);
}

void st_string_map_sort(st_string_map *map) {
    ST_SORT(*map, compare_keys);
}
