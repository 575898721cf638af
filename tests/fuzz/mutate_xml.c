// Changing bytes at random nearly always breaks XML, and then no rule is reached. So most changes
// to an XML input are made to a whole value or a whole element.
#include "fuzz/mutate_xml.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char *data;
    size_t size, most;
    uint64_t dice;
} text;

typedef struct {
    size_t from, to;
} range;

static size_t roll(text *self, size_t sides) {
    self->dice = self->dice * 6364136223846793005U + 1442695040888963407U;
    return (self->dice >> 33) % sides;
}

static size_t next(const text *self, size_t from, char letter) {
    const char *found =
        from < self->size ? memchr(self->data + from, letter, self->size - from) : NULL;
    return found ? (size_t)(found - self->data) : self->size;
}

// Each of these gives an empty range at the start if it finds none.
static range any_value(text *self) {
    size_t from = next(self, roll(self, self->size), '=') + 2, to = next(self, from, '"');
    return to < self->size && self->data[from - 1] == '"' ? (range){from, to} : (range){0, 0};
}

static range any_element(text *self) {
    size_t from = next(self, roll(self, self->size), '<');
    int depth = 0;
    for (size_t at = from, end; (end = next(self, at, '>')) < self->size;
         at = next(self, end, '<')) {
        depth += self->data[at + 1] == '/' ? -1 : self->data[end - 1] != '/';
        if (depth <= 0)
            return depth ? (range){0, 0} : (range){from, end + 1};
    }
    return (range){0, 0};
}

static bool replace(text *self, range old, const char *with, size_t size) {
    char copy[1024];
    if (!old.to || size > sizeof copy || self->size - (old.to - old.from) + size > self->most)
        return false;
    memcpy(copy, with, size);
    memmove(self->data + old.from + size, self->data + old.to, self->size - old.to);
    memcpy(self->data + old.from, copy, size);
    self->size += size - (old.to - old.from);
    return true;
}

static bool copy_to(text *self, range place, range source) {
    return source.to && replace(self, place, self->data + source.from, source.to - source.from);
}

static bool change_number(text *self) {
    static const char *const edges[] = {"0",   "1",   "-1",    "2",         "0.001",
                                        "255", "256", "1e-30", "1e30",      "3e38",
                                        "nan", "inf", "65536", "4294967295"};
    char number[32];
    if (roll(self, 2))
        snprintf(number, sizeof number, "%s", edges[roll(self, sizeof edges / sizeof *edges)]);
    else
        snprintf(number, sizeof number, "%g", ((double)roll(self, 49) - 24) / 2);
    return replace(self, any_value(self), number, strlen(number));
}

// libFuzzer knows what the code has compared values with.
static bool change_letters(text *self) {
    range value = any_value(self);
    uint8_t letters[64];
    size_t size = value.to - value.from;
    if (!size || size > sizeof letters)
        return false;
    memcpy(letters, self->data + value.from, size);
    size = LLVMFuzzerMutate(letters, size, sizeof letters);
    for (size_t i = 0; i < size; i++)
        if (letters[i] < ' ' || letters[i] > '~' || strchr("<&\"", letters[i]))
            letters[i] = '.';
    return replace(self, value, (const char *)letters, size);
}

static bool change(text *self) {
    range element = any_element(self), after = {element.to, element.to};
    switch (roll(self, 8)) {
    case 0:
        return replace(self, element, "", 0);
    case 1:
        return copy_to(self, after, element);
    case 2:
        return copy_to(self, after, any_element(self));
    case 3:
        element = any_value(self);
        return copy_to(self, element, any_value(self));
    case 4:
    case 5:
        return change_letters(self);
    default:
        return change_number(self);
    }
}

size_t mutate_xml(uint8_t *data, size_t size, size_t most, unsigned seed) {
    enum { ONE_RAW_IN = 50, TRIES = 4 };
    text self = {.data = (char *)data, .size = size, .most = most, .dice = seed};
    bool is_raw = !size || !roll(&self, ONE_RAW_IN);
    for (int i = 0; !is_raw && i < TRIES; i++)
        if (change(&self))
            return self.size;
    return LLVMFuzzerMutate(data, size, most);
}
