#include "base/unicode.h"

#include <libxml/chvalid.h>
#include <libxml/xmlstring.h>

enum { FIRST_HIGH_SURROGATE = 0xD800, FIRST_LOW_SURROGATE = 0xDC00, PAST_SURROGATES = 0xE000 };
enum { FIRST_PAIRED = 0x10000, LAST_CHARACTER = 0x10FFFF };

static bool opens_with(st_span file, const char *bytes, size_t size) {
    return file.size >= size && memcmp(file.data, bytes, size) == 0;
}

// A byte order mark, or else the "<?" of an XML declaration.
const char *st_encoding_of(st_span file) {
    return opens_with(file, "\xFF\xFE", 2) || opens_with(file, "<\0?\0", 4)   ? "UTF-16LE"
           : opens_with(file, "\xFE\xFF", 2) || opens_with(file, "\0<\0?", 4) ? "UTF-16BE"
                                                                              : "UTF-8";
}

static bool is_surrogate(int character) {
    return character >= FIRST_HIGH_SURROGATE && character < PAST_SURROGATES;
}

static int utf8_size(int character) {
    return character < 0x80 ? 1 : character < 0x800 ? 2 : character < FIRST_PAIRED ? 3 : 4;
}

void st_text_character(st_text *text, int character) {
    static const unsigned char first_bits[] = {[2] = 0xC0, 0xE0, 0xF0};
    int size = utf8_size(character);
    char *bytes = st_text_extend(text, (size_t)size);
    for (int i = size - 1; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(first_bits[size] | character);
}

// -1 if the span ends first.
static int take_unit(st_span *rest, bool is_big_endian) {
    if (rest->size < 2)
        return -1;
    const unsigned char *bytes = (const unsigned char *)rest->data;
    *rest = (st_span){rest->data + 2, rest->size - 2};
    return bytes[!is_big_endian] << 8 | bytes[is_big_endian];
}

static int take_utf16(st_span *rest, bool is_big_endian) {
    int high = take_unit(rest, is_big_endian);
    if (!is_surrogate(high))
        return high;
    int low = take_unit(rest, is_big_endian);
    if (high >= FIRST_LOW_SURROGATE || low < FIRST_LOW_SURROGATE || !is_surrogate(low))
        return -1;
    return FIRST_PAIRED + ((high - FIRST_HIGH_SURROGATE) << 10) + low - FIRST_LOW_SURROGATE;
}

static void add_utf16(st_text *text, int character, bool is_big_endian) {
    if (character >= FIRST_PAIRED) {
        add_utf16(text, FIRST_HIGH_SURROGATE + ((character - FIRST_PAIRED) >> 10), is_big_endian);
        character = FIRST_LOW_SURROGATE + (character & 0x3FF);
    }
    char *bytes = st_text_extend(text, 2);
    bytes[!is_big_endian] = (char)(character >> 8);
    bytes[is_big_endian] = (char)character;
}

st_span st_transcode(st_arena *arena, st_span bytes, const char *from, const char *to) {
    if (st_equal(from, to))
        return bytes;
    bool reads_utf8 = st_equal(from, "UTF-8");
    bool is_big_endian = st_equal(reads_utf8 ? to : from, "UTF-16BE");
    st_text text = {.arena = arena};
    while (bytes.size) {
        int character = reads_utf8 ? st_take_character(&bytes) : take_utf16(&bytes, is_big_endian);
        if (character < 0)
            return (st_span){0};
        if (reads_utf8)
            add_utf16(&text, character, is_big_endian);
        else
            st_text_character(&text, character);
    }
    return st_text_span(&text);
}

st_span st_decode(st_arena *arena, st_span file) {
    st_span text = st_transcode(arena, file, st_encoding_of(file), "UTF-8");
    if (st_span_starts_with(text, "\xEF\xBB\xBF"))
        return (st_span){text.data + 3, text.size - 3};
    return text;
}

int st_take_character(st_span *rest) {
    int size = rest->size < 4 ? (int)rest->size : 4;
    int character = xmlGetUTF8Char((const xmlChar *)rest->data, &size);
    bool is_sound = character >= 0 && character <= LAST_CHARACTER && size == utf8_size(character) &&
                    !is_surrogate(character) && !st_is_inside_character(*rest->data);
    *rest = st_span_between(rest->data + (is_sound ? size : 1), st_span_end(*rest));
    return is_sound ? character : -1;
}

static bool is_control(int character) {
    bool reorders_text = (character >= 0x202A && character <= 0x202E) ||
                         (character >= 0x2066 && character <= 0x2069);
    return character < ' ' || (character >= 0x7F && character < 0xA0) || reorders_text;
}

static const char *escape(st_arena *arena, st_span span, bool controls_too) {
    st_text text = {.arena = arena};
    while (span.size) {
        const char *start = span.data;
        int character = st_take_character(&span);
        if (character < 0)
            st_text_format(&text, "\\x%02X", (unsigned char)*start);
        else if (controls_too && is_control(character))
            st_text_format(&text, character < 0x80 ? "\\x%02X" : "\\u%04X", character);
        else
            st_text_bytes(&text, start, (size_t)(span.data - start));
    }
    return st_text_string(&text);
}

const char *st_valid_utf8(st_arena *arena, const char *string) {
    return escape(arena, st_span_of(string), false);
}

const char *st_printable(st_arena *arena, st_span span) {
    return escape(arena, span, true);
}

static bool is_plain_in_xml(unsigned char byte) {
    return byte >= ' ' && byte < 0x80 && byte != '<' && byte != '>' && byte != '&' && byte != '"';
}

void st_text_xml(st_text *text, const char *string) {
    size_t plain = 0;
    while (is_plain_in_xml((unsigned char)string[plain]))
        plain++;
    st_text_bytes(text, string, plain);
    st_span span = st_span_of(string + plain);
    while (span.size) {
        const char *start = span.data;
        int character = st_take_character(&span);
        const char *entity = character == '<'   ? "&lt;"
                             : character == '>' ? "&gt;"
                             : character == '&' ? "&amp;"
                             : character == '"' ? "&quot;"
                                                : NULL;
        if (entity)
            st_text_add(text, entity);
        else if (!xmlIsCharQ(character))
            st_text_add(text, "\xEF\xBF\xBD");
        else if (character < ' ')
            st_text_format(text, "&#%d;", character);
        else
            st_text_bytes(text, start, (size_t)(span.data - start));
    }
}
