#include "base/unicode.h"

#include <iconv.h>
#include <libxml/chvalid.h>
#include <libxml/encoding.h>
#include <libxml/xmlstring.h>

const char *st_encoding_of(st_span file) {
    xmlCharEncoding found =
        xmlDetectCharEncoding((const xmlChar *)file.data, file.size < 4 ? (int)file.size : 4);
    return found == XML_CHAR_ENCODING_UTF16LE   ? "UTF-16LE"
           : found == XML_CHAR_ENCODING_UTF16BE ? "UTF-16BE"
                                                : "UTF-8";
}

st_span st_transcode(st_arena *arena, st_span bytes, const char *from, const char *to) {
    if (st_equal(from, to))
        return bytes;
    size_t room = bytes.size * 2;
    char *converted = st_alloc(arena, room + 1, 1), *out = converted, *in = (char *)bytes.data;
    iconv_t converter = iconv_open(to, from);
    if (converter == (iconv_t)-1)
        st_fail("this system cannot convert %s to %s", from, to);
    bool valid = iconv(converter, &in, &bytes.size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    return valid ? (st_span){converted, (size_t)(out - converted)} : (st_span){0};
}

st_span st_decode(st_arena *arena, st_span file) {
    st_span text = st_transcode(arena, file, st_encoding_of(file), "UTF-8");
    if (st_span_starts_with(text, "\xEF\xBB\xBF"))
        return (st_span){text.data + 3, text.size - 3};
    return text;
}

// The character at the start of `span` and its size, or -1 and one byte.
static int first_character(st_span span, int *size) {
    *size = span.size < 4 ? (int)span.size : 4;
    int character = xmlGetUTF8Char((const xmlChar *)span.data, size);
    int shortest = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    bool is_stray = ((unsigned char)span.data[0] & 0xC0) == 0x80;
    if (character >= 0 && character <= 0x10FFFF && *size == shortest && !is_surrogate && !is_stray)
        return character;
    *size = 1;
    return -1;
}

int st_take_character(st_span *rest) {
    int size, character = first_character(*rest, &size);
    *rest = (st_span){rest->data + size, rest->size - (size_t)size};
    return character;
}

static bool is_control(int character) {
    bool reorders_text = (character >= 0x202A && character <= 0x202E) ||
                         (character >= 0x2066 && character <= 0x2069);
    return character < ' ' || (character >= 0x7F && character < 0xA0) || reorders_text;
}

static const char *escape(st_arena *arena, st_span span, bool controls_too) {
    st_text text = {.arena = arena};
    for (int size; span.size; span.data += size, span.size -= (size_t)size) {
        int character = first_character(span, &size);
        if (character < 0)
            st_text_format(&text, "\\x%02X", (unsigned char)span.data[0]);
        else if (controls_too && is_control(character))
            st_text_format(&text, character < 0x80 ? "\\x%02X" : "\\u%04X", character);
        else
            st_text_bytes(&text, span.data, (size_t)size);
    }
    return st_text_string(&text);
}

const char *st_valid_utf8(st_arena *arena, const char *string) {
    return escape(arena, st_span_of(string), false);
}

const char *st_printable(st_arena *arena, st_span span) {
    return escape(arena, span, true);
}

void st_text_xml(st_text *text, const char *string) {
    st_span span = st_span_of(string);
    for (int size; span.size; span.data += size, span.size -= (size_t)size) {
        int character = first_character(span, &size);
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
            st_text_bytes(text, span.data, (size_t)size);
    }
}
