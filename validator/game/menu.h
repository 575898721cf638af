// How the level menu shows a name and a description, and how to write them so that it does.
#pragma once

#include "base/text.h"

typedef enum { ST_MENU_NAME, ST_MENU_DESCRIPTION } st_menu_field;

// What goes wrong with a text. Each span is its first case, or empty.
typedef struct {
    st_span colour_code;     // a # and the characters that vanish with it
    st_span missing_glyph;   // shown as a box
    st_span unbroken_line;   // a backslash and an n, which only a description obeys
    st_span long_line, lost; // a line that is too wide, and the end of it that is cut off
    size_t line_count;       // up to the last that shows anything
} st_menu_reading;

size_t st_menu_most_lines(st_menu_field field);

// `written` is the text as the info file has it.
st_menu_reading st_menu_read(const char *written, st_menu_field field);

// What to write so that the menu shows `typed`: # is doubled, typographic characters become ones
// that the font has, and a description's long lines are broken.
const char *st_menu_write(st_arena *arena, const char *typed, st_menu_field field);

// The inverse, or NULL if st_menu_write would never give this text.
const char *st_menu_typed(st_arena *arena, const char *written, st_menu_field field);

// The level menu's font, as measured in the running game. Widths are in pixels at its own height
// of 31.

enum {
    ST_MISSING_GLYPH_WIDTH = 13,
    ST_MENU_LINE_WIDTH = 610,        // at the game's default of 1280 x 720
    ST_NARROW_MENU_LINE_WIDTH = 590, // at 1366 x 768, the least of the usual 16:9 screens
};

// 0 if the font lacks the character.
int st_glyph_width(int character);
