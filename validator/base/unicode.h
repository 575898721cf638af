// Keeps users' text as text on its way in and out.
#pragma once

#include "base/text.h"

// The encoding that a file's first bytes announce: "UTF-8", "UTF-16LE" or "UTF-16BE".
const char *st_encoding_of(st_span file);

// To or from UTF-8. `data` is NULL if `bytes` are not valid in `from`.
st_span st_transcode(st_arena *arena, st_span bytes, const char *from, const char *to);

// A file's text in UTF-8, without a byte order mark.
st_span st_decode(st_arena *arena, st_span file);

static inline bool st_is_inside_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

// Takes one character off a span that is not empty. A byte that is not UTF-8 gives -1.
int st_take_character(st_span *rest);

// Adds one character, as UTF-8.
void st_text_character(st_text *text, int character);

// Writes each byte that is not part of a UTF-8 character as \xNN.
const char *st_valid_utf8(st_arena *arena, const char *string);

// The same, and also the control characters that a terminal would obey.
const char *st_printable(st_arena *arena, st_span span);

// Escapes for XML text or a double-quoted attribute.
void st_text_xml(st_text *text, const char *string);
