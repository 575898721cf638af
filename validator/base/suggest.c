#include "base/suggest.h"

#include <ctype.h>
#include <limits.h>
#include <stdint.h>
#include <strings.h>

enum { LONGEST_WORD = 96, SHORTEST_STEM = 4, UNLIKE = INT_MAX };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// A row of the table for the optimal string alignment distance (Damerau-Levenshtein), ignoring
// case: how far the first letters of a word are from each beginning of what was typed.
typedef uint8_t row[LONGEST_WORD + 1];

// Fills the row for `count` letters from those before it. Returns its least entry, which no later
// row goes below.
static size_t fill_row(row *rows, st_span typed, const char *word, size_t count) {
    size_t least = rows[count][0] = (uint8_t)count;
    for (size_t j = 1; j <= typed.size; j++) {
        size_t distance = j;
        if (count)
            distance =
                smaller(smaller(rows[count - 1][j], rows[count][j - 1]) + 1,
                        rows[count - 1][j - 1] + !same_letter(word[count - 1], typed.data[j - 1]));
        if (count > 1 && j > 1 && same_letter(word[count - 1], typed.data[j - 2]) &&
            same_letter(word[count - 2], typed.data[j - 1]))
            distance = smaller(distance, rows[count - 2][j - 2] + 1U);
        rows[count][j] = (uint8_t)distance;
        least = smaller(least, distance);
    }
    return least;
}

static size_t slips_allowed(size_t letters) {
    return letters < 3 ? 0 : letters < 6 ? 1 : 2;
}

static size_t edit_distance(st_span typed, st_span word, size_t most) {
    row rows[LONGEST_WORD + 1];
    for (size_t count = 0; count <= word.size; count++)
        if (fill_row(rows, typed, word.data, count) > most)
            return UNLIKE;
    return rows[word.size][typed.size];
}

static size_t unlikeness(const char *typed, const char *meant) {
    st_span a = st_span_of(typed), b = st_span_of(meant);
    size_t shorter = smaller(a.size, b.size), extra = a.size + b.size - 2 * shorter;
    size_t allowed = slips_allowed(shorter);
    if (a.size > LONGEST_WORD || b.size > LONGEST_WORD)
        return UNLIKE;
    size_t distance = extra <= allowed ? edit_distance(a, b, allowed) : UNLIKE;
    if (distance <= allowed)
        return distance;
    bool is_cut_short = a.size >= SHORTEST_STEM && strncasecmp(typed, meant, a.size) == 0;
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

bool st_have_same_digits(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strcspn(a, "0123456789");
        b += strcspn(b, "0123456789");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

st_span st_digits_of(st_arena *arena, const char *name) {
    char *digits = st_copy_string(arena, name);
    size_t count = 0;
    for (; *name; name++)
        if (isdigit((unsigned char)*name))
            digits[count++] = *name;
    return (st_span){digits, count};
}

bool st_is_mistyping(const char *typed, const char *meant) {
    size_t at = 0;
    while (typed[at] && same_letter(typed[at], meant[at]))
        at++;
    if (!typed[at])
        return !meant[at];
    bool is_doubled =
             at && same_letter(typed[at], typed[at - 1]) && !strcasecmp(typed + at + 1, meant + at),
         is_swapped = meant[at] && isalpha((unsigned char)typed[at + 1]) &&
                      same_letter(typed[at], meant[at + 1]) &&
                      same_letter(typed[at + 1], meant[at]) &&
                      !strcasecmp(typed + at + 2, meant + at + 2);
    return isalpha((unsigned char)typed[at]) && (is_doubled || is_swapped);
}

// With another first letter it is another word, as Joint is beside Point.
bool st_is_sure_match(const char *typed, const char *meant) {
    return st_have_same_digits(typed, meant) &&
           (same_letter(typed[0], meant[0]) || st_is_mistyping(typed, meant));
}

const char *st_sure_match(const char *typed, const st_strings *candidates) {
    const char *nearest = st_nearest(typed, candidates);
    return nearest && st_is_sure_match(typed, nearest) ? nearest : NULL;
}

static int letter_at(const char *word, size_t place) {
    return tolower((unsigned char)word[place]);
}

static int compare_in_any_case(const void *first, const void *second) {
    const char *a = *(const char *const *)first, *b = *(const char *const *)second;
    size_t place = 0;
    while (a[place] && same_letter(a[place], b[place]))
        place++;
    return letter_at(a, place) - letter_at(b, place);
}

const st_dictionary *st_dictionary_of(st_arena *arena, const st_strings *words) {
    st_dictionary *made = ST_NEW(arena, st_dictionary);
    ST_EACH (word, *words)
        ST_PUSH(arena, made->sorted, *word);
    ST_SORT(made->sorted, compare_in_any_case);
    return made;
}

// Sorted words are a trie. A branch is those that have their first `depth` letters in common.
typedef struct {
    const char *const *words;
    size_t count, depth;
} branch;

// How many of its words go on with a letter that comes before this one.
static size_t count_before(branch from, int letter) {
    size_t low = 0, high = from.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (letter_at(from.words[middle], from.depth) < letter)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static branch follow(branch from, int letter) {
    size_t first = count_before(from, letter), end = count_before(from, letter + 1);
    return (branch){first < end ? from.words + first : from.words, end - first, from.depth + 1};
}

static branch beginning_with(const st_dictionary *known, const char *typed) {
    branch found = {known->sorted.items, known->sorted.count, 0};
    while (typed[found.depth])
        found = follow(found, letter_at(typed, found.depth));
    return found;
}

st_case_match st_match_case(const char *typed, const st_dictionary *known) {
    branch same = follow(beginning_with(known, typed), '\0');
    const char *first = same.count ? same.words[0] : NULL;
    return (st_case_match){first, same.count == 1 ? first : NULL};
}

// A look for the words that are just so unlike what was typed. A second one makes it a tie.
typedef struct {
    st_span typed;
    size_t unlikeness, count;
    const char *found;
    row *rows;
} search;

static void consider(search *self, branch all) {
    for (size_t i = 0; i < all.count && self->count < 2; i++)
        if (unlikeness(self->typed.data, all.words[i]) == self->unlikeness) {
            self->found = all.words[i];
            self->count++;
        }
}

static void descend(search *self, branch from) {
    if (from.depth > LONGEST_WORD ||
        fill_row(self->rows, self->typed, from.words[0], from.depth) > self->unlikeness)
        return;
    for (size_t done = 0; done < from.count && self->count < 2;) {
        int letter = letter_at(from.words[done], from.depth);
        branch next = {from.words + done, count_before(from, letter + 1) - done, from.depth + 1};
        if (letter)
            descend(self, next);
        else if (self->rows[from.depth][self->typed.size] == self->unlikeness)
            consider(self, next);
        done += next.count;
    }
}

const char *st_look_up_nearest(const char *typed, const st_dictionary *known) {
    row rows[LONGEST_WORD + 1];
    search self = {.typed = st_span_of(typed), .rows = rows};
    if (self.typed.size > LONGEST_WORD || !known->sorted.count)
        return NULL;
    for (; !self.count && self.unlikeness <= slips_allowed(self.typed.size); self.unlikeness++)
        descend(&self, beginning_with(known, ""));
    if (!self.count && self.typed.size >= SHORTEST_STEM)
        consider(&self, beginning_with(known, typed));
    return self.count == 1 ? self.found : NULL;
}
