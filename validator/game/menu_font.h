// The level menu's font, as measured in the running game. Widths are in pixels at its own height
// of 31.
#pragma once

enum {
    ST_MISSING_GLYPH_WIDTH = 13,
    ST_MENU_LINE_WIDTH = 610,        // at the game's default of 1280 x 720
    ST_NARROW_MENU_LINE_WIDTH = 590, // at 1366 x 768, the least of the usual 16:9 screens
};

// 0 if the font lacks the character.
int st_glyph_width(int character);
