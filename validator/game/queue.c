// The game's sort is not stable, and which of a wave comes first can decide a fight. Built with GCC
// it is an introsort: Hoare partitions about a median of three, down to runs of 16, and then a
// stable pass. So ties are shuffled by the partitions alone.
#include "game/queue.h"

enum { SHORT_RUN = 16, DEEPEST = 40 };

static void swap(st_spawn *a, st_spawn *b) {
    st_spawn kept = *a;
    *a = *b;
    *b = kept;
}

static st_spawn *median(st_spawn *a, st_spawn *b, st_spawn *c) {
    bool is_rising = a->seconds < b->seconds;
    st_spawn *low = is_rising ? a : b, *high = is_rising ? b : a;
    return high->seconds < c->seconds ? high : low->seconds < c->seconds ? c : low;
}

static void partition(st_spawn *items, size_t count, int depth) {
    if (count <= SHORT_RUN || depth == DEEPEST)
        return;
    swap(items, median(&items[1], &items[count / 2], &items[count - 1]));
    size_t low = 1;
    for (size_t high = count - 1;; swap(&items[low++], &items[high--])) {
        while (items[low].seconds < items->seconds)
            low++;
        while (items[high].seconds > items->seconds)
            high--;
        if (low >= high)
            break;
    }
    ST_ASSERT(low > 0 && low < count);
    partition(items, low, depth + 1);
    partition(items + low, count - low, depth + 1);
}

st_spawns st_spawn_queue(st_arena *arena, const st_level *level) {
    st_spawns spawns = st_level_unsorted_spawns(arena, level);
    partition(spawns.items, spawns.count, 0);
    st_sort_spawns(&spawns);
    return spawns;
}
