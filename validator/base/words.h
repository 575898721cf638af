// Messages in the user's language. They are written in English, which is also their key.
#pragma once

typedef struct st_map st_map;

// The translation, or else the same text. st_fail, st_flag and the like ask for their own formats.
const char *st_words(const char *english) __attribute__((format_arg(1), returns_nonnull));

// Marks a text that goes through st_words later.
#define ST_WORDS(english) english

// Maps English to the language of all threads from now on, and must last. NULL is for English.
void st_use_words(const st_map *translations);
