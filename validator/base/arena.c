#include "base/arena.h"

#include "base/fail.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Allocations from this size on get a block of their own, which can grow in place. Sanitized builds
// set it to 0, so that every overrun is seen.
#ifndef ST_OWN_BLOCK_SIZE
#define ST_OWN_BLOCK_SIZE 2048
#endif

enum { FIRST_CHUNK = 4096, LARGEST_CHUNK = 1 << 20, LARGEST_CLEARED = 4 << 20 };

typedef struct st_block {
    alignas(max_align_t) struct st_block *next;
    struct st_block **link;
} st_block;

typedef struct st_cleanup {
    void (*release)(void *);
    void *resource;
    struct st_cleanup *next;
} st_cleanup;

static size_t byte_count(size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        st_fail("out of memory");
    return bytes;
}

static bool has_own_block(size_t bytes) {
    return bytes + 1 > ST_OWN_BLOCK_SIZE;
}

static void *link_block(st_block *block) {
    *block->link = block;
    if (block->next)
        block->next->link = &block->next;
    return block + 1;
}

static void *add_block(st_arena *arena, st_block *block) {
    *(st_block *)st_allocated(block) = (st_block){arena->blocks, &arena->blocks};
    return link_block(block);
}

// Not zeroed.
static void *new_block(st_arena *arena, size_t bytes) {
    return add_block(arena, malloc(sizeof(st_block) + bytes));
}

// Blender's calloc is jemalloc's, which zeroes used memory by giving its pages back to the system.
// Getting them again costs ten times what clearing them does, so only a huge block is left to it.
void *st_alloc(st_arena *arena, size_t count, size_t size) {
    size_t bytes = byte_count(count, size);
    if (bytes > LARGEST_CLEARED)
        return add_block(arena, calloc(1, sizeof(st_block) + bytes));
    if (has_own_block(bytes))
        return memset(new_block(arena, bytes), 0, bytes);
    bytes = (bytes + alignof(max_align_t) - 1) & -alignof(max_align_t);
    if (bytes >= arena->spare_size) {
        if (arena->chunk_size < LARGEST_CHUNK)
            arena->chunk_size = arena->chunk_size ? arena->chunk_size * 2 : FIRST_CHUNK;
        arena->spare = new_block(arena, arena->chunk_size);
        arena->spare_size = arena->chunk_size;
    }
    arena->spare += bytes;
    arena->spare_size -= bytes;
    return memset(arena->spare - bytes, 0, bytes);
}

void *st_enlarge(st_arena *arena, void *items, size_t *capacity, size_t needed, size_t size) {
    size_t grown = needed > *capacity * 2 + 4 ? needed : *capacity * 2 + 4;
    void *moved;
    if (items && has_own_block(*capacity * size)) {
        size_t bytes = sizeof(st_block) + byte_count(grown, size);
        moved = link_block(st_allocated(realloc((st_block *)items - 1, bytes)));
    } else {
        size_t bytes = byte_count(grown, size);
        moved = has_own_block(bytes) ? new_block(arena, bytes) : st_alloc(arena, grown, size);
        if (items)
            memcpy(moved, items, *capacity * size);
    }
    *capacity = grown;
    return moved;
}

void st_defer(st_arena *arena, void (*release)(void *), void *resource) {
    st_cleanup *cleanup = malloc(sizeof *cleanup);
    if (!cleanup)
        release(resource);
    *(st_cleanup *)st_allocated(cleanup) = (st_cleanup){release, resource, arena->cleanups};
    arena->cleanups = cleanup;
}

static void clear_subarena(void *arena) {
    st_arena_clear(arena);
}

st_arena *st_subarena(st_arena *parent) {
    st_arena *child = ST_NEW(parent, st_arena);
    st_defer(parent, clear_subarena, child);
    return child;
}

void st_arena_clear(st_arena *arena) {
    for (st_cleanup *cleanup = arena->cleanups, *next; cleanup; cleanup = next) {
        next = cleanup->next;
        cleanup->release(cleanup->resource);
        free(cleanup);
    }
    for (st_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (st_arena){0};
}
