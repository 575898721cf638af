// One owner and one free for everything that a piece of work makes.
#pragma once

#include "base/sort.h"

#include <stddef.h>
#include <string.h>

// A zeroed struct is an empty arena. One thread uses it at a time.
typedef struct {
    struct st_block *blocks;
    struct st_cleanup *cleanups;
    char *spare;
    size_t spare_size;
    size_t chunk_size;
} st_arena;

// Zeroed memory. Fails rather than return NULL.
void *st_alloc(st_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

// Calls `release(resource)` when the arena is cleared, the latest first.
void st_defer(st_arena *arena, void (*release)(void *), void *resource);

// Scratch space that can be cleared early, and is cleared with its parent otherwise.
st_arena *st_subarena(st_arena *parent);

void st_arena_clear(st_arena *arena);

void *st_enlarge(st_arena *arena, void *items, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

// Returns `items`, moved if need be, with room for `needed` of them. New room is not zeroed.
static inline void *st_reserve(st_arena *arena, void *items, size_t *capacity, size_t needed,
                               size_t size) {
    return items && needed <= *capacity ? items : st_enlarge(arena, items, capacity, needed, size);
}

#define ST_COUNT(array) (sizeof(array) / sizeof *(array))
#define ST_ARRAY(arena, type, count) ((type *)st_alloc(arena, count, sizeof(type)))
#define ST_NEW(arena, type) ST_ARRAY(arena, type, 1)
// A new struct with these designated fields.
#define ST_MAKE(arena, type, ...)                                                                  \
    ((type *)memcpy(ST_NEW(arena, type), &(type){__VA_ARGS__}, sizeof(type)))

#define ST_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

// Appends a value. Pointers into the list are stale afterwards.
#define ST_PUSH(arena, list, ...)                                                                  \
    ((list).items = st_reserve(arena, (list).items, &(list).capacity, (list).count + 1,            \
                               sizeof(__typeof__(*(list).items))),                                 \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#define ST_LAST(list) (&(list).items[(list).count - 1])

// Loops with `item` pointing at each element.
#define ST_EACH(item, list)                                                                        \
    for (__typeof__(*(list).items) *item = (list).count ? (list).items : NULL; item;               \
         item = item == ST_LAST(list) ? NULL : item + 1)

#define ST_SORT(list, compare)                                                                     \
    ((list).count                                                                                  \
         ? st_sort((list).items, (list).count, sizeof(__typeof__(*(list).items)), compare)         \
         : (void)0)

// -1, 0 or 1, for sorting.
#define ST_ORDER(a, b) (((a) > (b)) - ((a) < (b)))
