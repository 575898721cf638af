#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t size;
    int (*compare)(const void *, const void *);
    char *spare; // room for half of the items
} sorting;

static void merge_sort(const sorting *job, char *items, size_t count) {
    if (count < 2)
        return;
    size_t size = job->size, half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    merge_sort(job, items, half);
    merge_sort(job, right, count - half);
    if (job->compare(right - size, right) <= 0)
        return;
    char *left = memcpy(job->spare, items, half * size), *left_end = left + half * size;
    for (; left < left_end && right < end; items += size) {
        char **next = job->compare(left, right) <= 0 ? &left : &right;
        memcpy(items, *next, size);
        *next += size;
    }
    memcpy(items, left, (size_t)(left_end - left));
}

// Slow, but it needs no memory.
static void insertion_sort(const sorting *job, char *items, size_t count) {
    size_t size = job->size;
    for (size_t i = 1; i < count; i++)
        for (char *at = items + i * size; at > items && job->compare(at - size, at) > 0; at -= size)
            for (char *byte = at; byte < at + size; byte++) {
                char kept = *byte;
                *byte = *(byte - size);
                *(byte - size) = kept;
            }
}

void st_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    _Alignas(max_align_t) char nearby[1024];
    size_t room = count / 2 * size;
    sorting job = {size, compare, room <= sizeof nearby ? nearby : malloc(room)};
    (job.spare ? merge_sort : insertion_sort)(&job, items, count);
    if (job.spare != nearby)
        free(job.spare);
}
