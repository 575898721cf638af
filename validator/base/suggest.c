#include "base/suggest.h"

#include <ctype.h>
#include <limits.h>
#include <strings.h>

enum { LONGEST_WORD = 96, UNLIKE = INT_MAX };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Optimal string alignment distance (Damerau-Levenshtein), ignoring case.
static size_t edit_distance(st_span a, st_span b) {
    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a.size; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b.size; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                             above[j - 1] + !same_letter(a.data[i - 1], b.data[j - 1]));
            if (i > 1 && j > 1 && same_letter(a.data[i - 1], b.data[j - 2]) &&
                same_letter(a.data[i - 2], b.data[j - 1]))
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a.size % 3][b.size];
}

static size_t unlikeness(const char *typed, const char *meant) {
    st_span a = st_span_of(typed), b = st_span_of(meant);
    size_t shorter = smaller(a.size, b.size), extra = a.size + b.size - 2 * shorter;
    size_t allowed = shorter < 3 ? 0 : shorter < 6 ? 1 : 2;
    if (a.size > LONGEST_WORD || b.size > LONGEST_WORD)
        return UNLIKE;
    size_t distance = extra <= allowed ? edit_distance(a, b) : UNLIKE;
    if (distance <= allowed)
        return distance;
    bool is_cut_short = a.size >= 4 && strncasecmp(typed, meant, a.size) == 0;
    return is_cut_short ? allowed + 1 : UNLIKE;
}

bool st_resembles(const char *typed, const char *meant) {
    return unlikeness(typed, meant) != UNLIKE;
}

const char *st_nearest(const char *typed, const st_strings *candidates) {
    const char *nearest = NULL;
    size_t least = UNLIKE;
    ST_EACH (candidate, *candidates) {
        size_t distance = unlikeness(typed, *candidate);
        if (distance <= least) {
            nearest = distance < least ? *candidate : NULL;
            least = distance;
        }
    }
    return nearest;
}

const char *st_suggestion(st_arena *arena, const char *typed, const st_strings *candidates) {
    const char *nearest = st_nearest(typed, candidates);
    if (nearest)
        return st_format(arena, st_words("did you mean \"%s\"?"), nearest);
    if (!candidates->count)
        return NULL;
    return st_format(arena, st_words("use %s"), st_strings_join(arena, candidates, "or"));
}

static bool have_same_digits(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strcspn(a, "0123456789");
        b += strcspn(b, "0123456789");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

const char *st_sure_match(const char *typed, const st_strings *candidates) {
    const char *nearest = st_nearest(typed, candidates);
    return nearest && have_same_digits(typed, nearest) ? nearest : NULL;
}
