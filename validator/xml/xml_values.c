// The attributes of the element that is starting, as text and as numbers.
#include "base/number.h"
#include "xml/xml_state.h"

// With entities left unexpanded, libxml2 hands over each & as &#38;.
static st_span restore_ampersands(st_arena *arena, st_span value) {
    st_text text = {.arena = arena};
    for (size_t i = 0; i < value.size; i += value.data[i] == '&' ? strlen("&#38;") : 1)
        st_text_bytes(&text, &value.data[i], 1);
    return st_text_span(&text);
}

static inline st_span raw_value(const st_xml *xml, const char *attribute) {
    for (size_t i = 0; i < xml->tag.count; i++) {
        const char *name = xml->form->attributes[i].name;
        const st_raw_attribute *raw = &xml->tag.attributes[i];
        if (name[0] == attribute[0] && name[1] == attribute[1] &&
            (!name[1] || st_equal(name, attribute)))
            return (st_span){raw->value, (size_t)(raw->value_end - raw->value)};
    }
    return (st_span){0};
}

st_span st_xml_value(st_xml *xml, const char *attribute) {
    st_span value = raw_value(xml, attribute);
    if (st_xml_at_limit(xml, value.size ? value.size - 1 : 0, ST_MAX_NAME_BYTES,
                        st_words("bytes in a name")))
        return st_span_of("");
    if (value.size && memchr(value.data, '&', value.size))
        return restore_ampersands(xml->document->arena, value);
    return value;
}

const char *st_xml_string(st_xml *xml, const char *attribute) {
    st_span value = st_xml_value(xml, attribute);
    return value.data ? st_copy(xml->document->arena, value) : NULL;
}

#define TYPESET_MINUS "\xE2\x88\x92"

// In 1,234 the comma may as well part thousands.
static bool may_part_thousands(const char *number, const char *comma) {
    number += strspn(number, " +-");
    return *number != '0' && comma > number && comma - number <= 3 &&
           strspn(comma + 1, "0123456789") == 3;
}

// With a dot for a decimal comma, and a hyphen for a minus sign. NULL if that makes no number.
static const char *plain_number(st_arena *arena, st_span text) {
    bool has_minus = st_span_starts_with(text, TYPESET_MINUS);
    if (!has_minus && !memchr(text.data, ',', text.size))
        return NULL;
    char *plain = st_copy(arena, text);
    if (has_minus) {
        plain += strlen(TYPESET_MINUS) - 1;
        *plain = '-';
    }
    char *comma = strchr(plain, ',');
    if (comma && (!st_all_digits((st_span){comma + 1, 1}) || may_part_thousands(plain, comma)))
        return NULL;
    if (comma)
        *comma = '.';
    float unused;
    return st_parse_number(st_span_of(plain), &unused) ? plain : NULL;
}

static void add_number_flaw(st_xml *xml, const char *attribute, st_span text, float read_as) {
    st_arena *arena = xml->document->arena;
    st_flaw flaw = {.kind = ST_FLAW_NUMBER};
    const char *plain = plain_number(arena, text);
    if (plain)
        flaw.correction =
            (st_correction){ST_CORRECT_VALUE, st_copy_string(arena, attribute), plain};
    if (st_document_has_room(xml->document, flaw.kind)) {
        const char *fault =
            isfinite(read_as)
                ? st_format(arena, st_words("is not a number, and is read as %g"), read_as)
                : st_words("is not a finite number that a float can hold");
        flaw.message =
            st_format(arena, st_words("%s=\"%.*s\" in <%s> %s"), attribute,
                      text.size < 40 ? (int)text.size : 40, text.data, xml->form->name, fault);
        if (memchr(text.data, ',', text.size))
            flaw.subject = flaw.help = st_words("write decimals with a dot, not a comma");
        else if (st_span_starts_with(text, TYPESET_MINUS))
            flaw.subject = flaw.help = st_words("write the minus sign as a plain hyphen");
    }
    st_xml_flaw(xml, flaw);
}

float st_xml_number(st_xml *xml, const char *attribute) {
    st_span text = raw_value(xml, attribute);
    float value = 0;
    if (!text.data || st_parse_number(text, &value))
        return value;
    add_number_flaw(xml, attribute, text, value);
    return isfinite(value) ? value : 0;
}

vec3s st_xml_vector(st_xml *xml, const char letters[3]) {
    vec3s vector;
    for (int i = 0; i < 3; i++)
        vector.raw[i] = st_xml_number(xml, (char[]){letters[i], '\0'});
    return vector;
}
