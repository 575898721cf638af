// Strings in an arena.
#pragma once

#include "base/arena.h"
#include "base/fail.h"

#include <stdarg.h>
#include <string.h>

// Bytes that somebody else owns. Not always followed by a NUL.
typedef struct {
    const char *data;
    size_t size;
} st_span;

typedef ST_LIST(const char *) st_strings;

// A growing string or run of bytes. Start with `{.arena = arena}`.
typedef struct {
    st_arena *arena;
    char *data;
    size_t size, capacity;
} st_text;

// The two arguments of a "%.*s".
#define ST_SPAN_ARGS(span) (int)(span).size, (span).data

static inline st_span st_span_of(const char *string) {
    return (st_span){string, strlen(string)};
}

static inline const char *st_span_end(st_span span) {
    return span.data + span.size;
}

static inline st_span st_span_between(const char *from, const char *to) {
    return (st_span){from, (size_t)(to - from)};
}

static inline bool st_span_equals(st_span a, st_span b) {
    return a.size == b.size &&
           (!a.size || (a.data[0] == b.data[0] && memcmp(a.data, b.data, a.size) == 0));
}

static inline bool st_span_is(st_span span, const char *string) {
    return st_span_equals(span, st_span_of(string));
}

static inline bool st_span_starts_with(st_span span, const char *prefix) {
    return span.size >= strlen(prefix) && st_span_is((st_span){span.data, strlen(prefix)}, prefix);
}

static inline bool st_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static inline bool st_is_blank(st_span span) {
    for (size_t i = 0; i < span.size; i++)
        if ((unsigned char)span.data[i] > ' ')
            return false;
    return true;
}

// NULL if there is none.
static inline const char *st_span_last(st_span span, char wanted) {
    while (span.size--)
        if (span.data[span.size] == wanted)
            return span.data + span.size;
    return NULL;
}

bool st_starts_with(const char *string, const char *prefix);
bool st_ends_with(const char *string, const char *suffix);
bool st_all_digits(st_span span);
// Takes the first line, with its line end, off a text that is not empty.
st_span st_take_line(st_span *rest);

char *st_copy(st_arena *arena, st_span span);
// Passes NULL through.
char *st_copy_string(st_arena *arena, const char *string);
char *st_without_suffix(st_arena *arena, const char *string, const char *suffix);
// The same text with Unix line ends.
st_span st_without_returns(st_arena *arena, st_span text);
char *st_format(st_arena *arena, const char *format, ...) ST_PRINTF(2, 3);
char *st_vformat(st_arena *arena, const char *format, va_list arguments) ST_PRINTF(2, 0);

// Adds `size` bytes for the caller to fill.
static inline char *st_text_extend(st_text *text, size_t size) {
    text->data = st_reserve(text->arena, text->data, &text->capacity, text->size + size + 1, 1);
    text->size += size;
    text->data[text->size] = '\0';
    return text->data + text->size - size;
}

static inline void st_text_bytes(st_text *text, const void *bytes, size_t size) {
    if (size)
        memcpy(st_text_extend(text, size), bytes, size);
}

static inline void st_text_add(st_text *text, const char *string) {
    st_text_bytes(text, string, strlen(string));
}

void st_text_format(st_text *text, const char *format, ...) ST_PRINTF(2, 3);
const char *st_text_string(const st_text *text);
st_span st_text_span(const st_text *text);

// A list of this string alone.
st_strings st_only(st_arena *arena, const char *string);
void st_strings_sort(st_strings *strings);
bool st_strings_have(const st_strings *strings, const char *string);
// "a, b or c", cut short after a dozen.
const char *st_strings_join(st_arena *arena, const st_strings *strings, const char *last_word);

static inline const char *st_plural(size_t count) {
    return count == 1 ? "" : "s";
}
