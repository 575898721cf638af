#include "game/menu.h"

#include "base/unicode.h"

#define LINE_BREAK "\\n"

enum { COLOUR_DIGITS = 6, DESCRIPTION_LINES = 4 };

size_t st_menu_most_lines(st_menu_field field) {
    return field == ST_MENU_NAME ? 1 : DESCRIPTION_LINES;
}

static bool take_prefix(st_span *rest, const char *prefix) {
    bool is_there = st_span_starts_with(*rest, prefix);
    if (is_there)
        *rest = (st_span){rest->data + strlen(prefix), rest->size - strlen(prefix)};
    return is_there;
}

static bool take_line_end(st_span *rest) {
    return take_prefix(rest, "\r\n") || take_prefix(rest, "\n") || take_prefix(rest, "\r");
}

static void keep_first(st_span *first, st_span found) {
    if (!first->size)
        *first = found;
}

static int shown_width(int character) {
    return st_glyph_width(character) ? st_glyph_width(character) : ST_MISSING_GLYPH_WIDTH;
}

// A description's #{tag} would be looked up, but the game defines none, so it shows as it is.
static bool is_in_tag(st_span after_hash) {
    return st_span_starts_with(after_hash, "{") &&
           after_hash.data[strcspn(after_hash.data, "}#")] == '}';
}

// Returns the character that the menu shows next, or 0 for a colour code.
static int take_shown(st_span *rest, st_menu_field field, st_menu_reading *reading) {
    const char *start = rest->data;
    if (st_span_starts_with(*rest, LINE_BREAK))
        keep_first(&reading->unbroken_line, (st_span){start, strlen(LINE_BREAK)});
    int character = st_take_character(rest);
    if (!st_glyph_width(character))
        keep_first(&reading->missing_glyph, st_span_between(start, rest->data));
    if (character != '#' || take_prefix(rest, "#") ||
        (field == ST_MENU_DESCRIPTION && is_in_tag(*rest)))
        return character;
    for (int i = 0; i < COLOUR_DIGITS && rest->size; i++)
        st_take_character(rest);
    keep_first(&reading->colour_code, st_span_between(start, rest->data));
    return 0;
}

// Returns whether the line shows anything.
static bool read_line(st_span *rest, st_menu_field field, st_menu_reading *reading) {
    const char *start = rest->data, *end = NULL, *cut = NULL;
    int width = 0;
    while (rest->size && !take_line_end(rest) &&
           !(field == ST_MENU_DESCRIPTION && take_prefix(rest, LINE_BREAK))) {
        const char *before = rest->data;
        int character = take_shown(rest, field, reading);
        if (character && !cut)
            width += shown_width(character);
        if (character <= ' ')
            continue;
        end = rest->data;
        if (!cut && width > ST_MENU_LINE_WIDTH)
            cut = before;
    }
    if (cut) {
        keep_first(&reading->long_line, st_span_between(start, end));
        keep_first(&reading->lost, st_span_between(cut, end));
    }
    return end != NULL;
}

st_menu_reading st_menu_read(const char *written, st_menu_field field) {
    st_menu_reading reading = {0};
    st_span rest = st_span_of(written);
    for (size_t line = 1; rest.size; line++)
        if (read_line(&rest, field, &reading))
            reading.line_count = line;
    return reading;
}

// What word processors and keyboards give, and the font lacks.
static const struct {
    int first, last;
    const char *instead;
} stand_ins[] = {
    {0xA0, 0xA0, " "},     {0x152, 0x152, "OE"},    {0x153, 0x153, "oe"},
    {0x2BC, 0x2BC, "'"},   {0x2000, 0x200A, " "},   {0x200B, 0x200F, ""},
    {0x2010, 0x2015, "-"}, {0x2018, 0x201B, "'"},   {0x201C, 0x201F, "\""},
    {0x2022, 0x2022, "·"}, {0x2026, 0x2026, "..."}, {0x202F, 0x202F, " "},
    {0x2032, 0x2032, "'"}, {0x2033, 0x2033, "\""},  {0x2039, 0x2039, "<"},
    {0x203A, 0x203A, ">"}, {0x20AC, 0x20AC, "EUR"}, {0x2122, 0x2122, "(TM)"},
    {0x2212, 0x2212, "-"}, {0xFEFF, 0xFEFF, ""},
};

static st_span in_the_font(int character, st_span typed) {
    for (size_t i = 0; i < ST_COUNT(stand_ins); i++)
        if (character >= stand_ins[i].first && character <= stand_ins[i].last)
            return st_span_of(stand_ins[i].instead);
    return typed;
}

// Returns the next line, in the font's characters and without spaces at its end.
static st_span take_typed_line(st_arena *arena, st_span *rest) {
    st_text line = {.arena = arena};
    while (rest->size && !take_line_end(rest) && !take_prefix(rest, LINE_BREAK)) {
        const char *start = rest->data;
        int character = st_take_character(rest);
        st_span shown = in_the_font(character, st_span_between(start, rest->data));
        st_text_bytes(&line, shown.data, shown.size);
    }
    while (line.size && line.data[line.size - 1] == ' ')
        line.size--;
    return st_text_span(&line);
}

// How many bytes go on one line: up to the last space that lets them fit, if there is one.
static size_t fitting_size(st_span line) {
    size_t after_space = 0;
    int width = 0;
    for (st_span rest = line; rest.size;) {
        size_t before = line.size - rest.size;
        int character = st_take_character(&rest);
        if (width <= ST_NARROW_MENU_LINE_WIDTH)
            width += shown_width(character);
        if (character == ' ')
            after_space = before + 1;
        else if (width > ST_NARROW_MENU_LINE_WIDTH)
            return after_space ? after_space : before;
    }
    return line.size;
}

// A break that we add keeps the space before it, and a typed one has none: so they can be told
// apart.
static void write_line(st_text *out, st_span line, st_menu_field field) {
    size_t next_break = field == ST_MENU_DESCRIPTION ? fitting_size(line) : line.size;
    for (size_t i = 0; i < line.size; i++) {
        if (i == next_break) {
            st_text_add(out, LINE_BREAK);
            next_break += fitting_size((st_span){line.data + i, line.size - i});
        }
        if (line.data[i] == '#')
            st_text_add(out, "#");
        st_text_bytes(out, &line.data[i], 1);
    }
}

const char *st_menu_write(st_arena *arena, const char *typed, st_menu_field field) {
    st_text out = {.arena = arena};
    size_t breaks = 0;
    for (st_span rest = st_span_of(typed); rest.size; breaks++) {
        st_span line = take_typed_line(arena, &rest);
        if (st_is_blank(line))
            continue;
        if (field == ST_MENU_NAME && out.size)
            st_text_add(&out, " ");
        for (; field == ST_MENU_DESCRIPTION && breaks; breaks--)
            st_text_add(&out, LINE_BREAK);
        write_line(&out, line, field);
    }
    return st_text_string(&out);
}

const char *st_menu_typed(st_arena *arena, const char *written, st_menu_field field) {
    st_text typed = {.arena = arena};
    for (st_span rest = st_span_of(written); rest.size;) {
        const char *start = rest.data;
        if (take_prefix(&rest, "##")) {
            st_text_add(&typed, "#");
        } else if (take_prefix(&rest, " " LINE_BREAK)) {
            st_text_add(&typed, " ");
        } else {
            st_take_character(&rest);
            st_text_bytes(&typed, start, (size_t)(rest.data - start));
        }
    }
    const char *text = st_text_string(&typed);
    return st_equal(st_menu_write(arena, text, field), written) ? text : NULL;
}
