// An open-addressed table of indexes. It takes a few bytes for each item where st_map takes 64, and
// is several times faster.
#include "base/distinct.h"

#include "base/text.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef st_span key_reader(const void *items, size_t size, size_t index);

static inline __attribute__((always_inline)) uint32_t *number(st_arena *arena, const void *items,
                                                              size_t count, size_t size,
                                                              key_reader *key_at,
                                                              size_t *distinct) {
    uint32_t *numbers = ST_ARRAY(arena, uint32_t, count);
    size_t slot_count = 1;
    while (slot_count <= count + count / 4)
        slot_count *= 2;
    st_arena *scratch = st_subarena(arena);
    // A slot holds the index of a key's first use, plus one.
    uint32_t *slots = ST_ARRAY(scratch, uint32_t, slot_count);
    *distinct = 0;
    for (size_t i = 0; i < count; i++) {
        st_span key = key_at(items, size, i);
        size_t at = XXH3_64bits(key.data, key.size) & (slot_count - 1);
        // Steps of 1, 2, 3... reach every slot of a table whose size is a power of two.
        for (size_t step = 1; slots[at] && !st_span_equals(key, key_at(items, size, slots[at] - 1));
             step++)
            at = (at + step) & (slot_count - 1);
        numbers[i] = slots[at] ? numbers[slots[at] - 1] : (uint32_t)(*distinct)++;
        if (!slots[at])
            slots[at] = (uint32_t)i + 1;
    }
    st_arena_clear(scratch);
    return numbers;
}

static st_span record_at(const void *records, size_t size, size_t index) {
    return (st_span){(const char *)records + index * size, size};
}

uint32_t *st_number_distinct(st_arena *arena, const void *records, size_t count, size_t size,
                             size_t *distinct) {
    return number(arena, records, count, size, record_at, distinct);
}

static st_span string_at(const void *strings, size_t size, size_t index) {
    return st_span_of(((const char *const *)strings)[index]);
}

uint32_t *st_number_distinct_strings(st_arena *arena, const char *const *strings, size_t count,
                                     size_t *distinct) {
    return number(arena, strings, count, sizeof *strings, string_at, distinct);
}
