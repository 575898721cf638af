#include "base/map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define uthash_malloc(size) st_alloc(arena, 1, size)
#define uthash_free(pointer, size)
#define HASH_FUNCTION(key, size, hash) ((hash) = (unsigned)st_hash((st_span){key, size}, 0))
#include <uthash.h>

typedef struct st_map_entry {
    UT_hash_handle hh;
    void *value;
} st_map_entry;

uint64_t st_hash(st_span bytes, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data, bytes.size, seed);
}

void *st_map_get(const st_map *map, st_span key) {
    st_map_entry *entry;
    HASH_FIND(hh, map->entries, key.data, key.size, entry);
    return entry ? entry->value : NULL;
}

void **st_map_slot(st_arena *arena, st_map *map, st_span key) {
    st_map_entry *entry;
    unsigned hash;
    HASH_VALUE(key.data, key.size, hash);
    HASH_FIND_BYHASHVALUE(hh, map->entries, key.data, key.size, hash, entry);
    if (!entry) {
        entry = ST_NEW(arena, st_map_entry);
        HASH_ADD_KEYPTR_BYHASHVALUE(hh, map->entries, key.data, key.size, hash, entry);
    }
    return &entry->value;
}

void *st_map_ensure(st_arena *arena, st_map *map, st_span key, size_t size) {
    void *value = st_map_get(map, key);
    if (!value) {
        key.data = st_copy(arena, key);
        value = *st_map_slot(arena, map, key) = st_alloc(arena, 1, size);
    }
    return value;
}

bool st_set_add(st_arena *arena, st_map *set, const char *string) {
    void **slot = st_map_slot(arena, set, st_span_of(string));
    bool is_new = !*slot;
    if (is_new)
        *slot = (void *)string;
    return is_new;
}

const char *st_hash_text(st_arena *arena, st_span bytes) {
    return st_format(arena, "%016llx", (unsigned long long)st_hash(bytes, 0));
}
