#include "base/text.h"

#include <stdio.h>

bool st_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool st_ends_with(const char *string, const char *suffix) {
    size_t size = strlen(string), suffix_size = strlen(suffix);
    return size >= suffix_size && st_equal(string + size - suffix_size, suffix);
}

bool st_all_digits(st_span span) {
    for (size_t i = 0; i < span.size; i++)
        if (span.data[i] < '0' || span.data[i] > '9')
            return false;
    return span.size > 0;
}

st_span st_take_line(st_span *rest) {
    const char *end = memchr(rest->data, '\n', rest->size);
    st_span line = end ? st_span_between(rest->data, end + 1) : *rest;
    *rest = st_span_between(st_span_end(line), st_span_end(*rest));
    return line;
}

char *st_copy(st_arena *arena, st_span span) {
    char *copy = st_alloc(arena, span.size + 1, 1);
    return span.size ? memcpy(copy, span.data, span.size) : copy;
}

char *st_copy_string(st_arena *arena, const char *string) {
    return string ? st_copy(arena, st_span_of(string)) : NULL;
}

char *st_without_suffix(st_arena *arena, const char *string, const char *suffix) {
    size_t cut = st_ends_with(string, suffix) ? strlen(suffix) : 0;
    return st_copy(arena, (st_span){string, strlen(string) - cut});
}

static ST_PRINTF(2, 0) void add_formatted(st_text *text, const char *format, va_list arguments) {
    char line[256];
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(line, sizeof line, format, arguments);
    char *room = st_text_extend(text, size);
    if (size < sizeof line)
        memcpy(room, line, size);
    else
        vsnprintf(room, size + 1, format, again);
    va_end(again);
}

void st_text_format(st_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, format, arguments);
    va_end(arguments);
}

char *st_vformat(st_arena *arena, const char *format, va_list arguments) {
    st_text text = {.arena = arena};
    add_formatted(&text, format, arguments);
    return text.data;
}

char *st_format(st_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = st_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

const char *st_text_string(const st_text *text) {
    return text->data ? text->data : "";
}

st_span st_text_span(const st_text *text) {
    return (st_span){st_text_string(text), text->size};
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

st_strings st_only(st_arena *arena, const char *string) {
    st_strings strings = {0};
    ST_PUSH(arena, strings, string);
    return strings;
}

void st_strings_sort(st_strings *strings) {
    ST_SORT(*strings, compare_strings);
}

bool st_strings_have(const st_strings *strings, const char *string) {
    ST_EACH (item, *strings)
        if (st_equal(*item, string))
            return true;
    return false;
}

const char *st_strings_join(st_arena *arena, const st_strings *strings, const char *last_word) {
    enum { MOST_LISTED = 14 };
    st_text text = {.arena = arena};
    last_word = st_words(last_word);
    for (size_t i = 0; i < strings->count && i < MOST_LISTED; i++) {
        if (i > 0 && i + 1 == strings->count)
            st_text_format(&text, " %s ", last_word);
        else if (i > 0)
            st_text_add(&text, ", ");
        st_text_add(&text, strings->items[i]);
    }
    if (strings->count > MOST_LISTED)
        st_text_format(&text, st_words(" %s %zu more"), last_word, strings->count - MOST_LISTED);
    return st_text_string(&text);
}

st_span st_without_returns(st_arena *arena, st_span text) {
    if (!text.size || !memchr(text.data, '\r', text.size))
        return text;
    st_text plain = {.arena = arena};
    for (size_t i = 0; i < text.size; i++)
        st_text_bytes(&plain, &text.data[i], text.data[i] != '\r');
    return st_text_span(&plain);
}
