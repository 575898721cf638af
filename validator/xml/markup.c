#include "xml/markup.h"

#include "base/number.h"
#include "base/unicode.h"

bool st_is_same_number(float a, float b) {
    const float half_a_decimal = 6e-7F, few_bits = 2.5e-7F;
    return fabsf(a - b) <= half_a_decimal + few_bits * fabsf(a);
}

bool st_is_same_vector(vec3s a, vec3s b) {
    return st_is_same_number(a.x, b.x) && st_is_same_number(a.y, b.y) &&
           st_is_same_number(a.z, b.z);
}

static void open_attribute(st_text *out, const char *name) {
    st_text_add(out, " ");
    st_text_add(out, name);
    st_text_add(out, "=\"");
}

void st_attribute(st_text *out, const char *name, const char *value) {
    open_attribute(out, name);
    st_text_xml(out, value);
    st_text_add(out, "\"");
}

void st_number_attribute(st_text *out, const char *name, double value) {
    open_attribute(out, name);
    st_text_number(out, value);
    st_text_add(out, "\"");
}

void st_text_with_returns(st_text *out, st_span text) {
    const char *at = text.data, *end = at + text.size;
    for (const char *stop; (stop = memchr(at, '\n', (size_t)(end - at))); at = stop + 1) {
        st_text_bytes(out, at, (size_t)(stop - at));
        st_text_add(out, "\r\n");
    }
    st_text_bytes(out, at, (size_t)(end - at));
}

const char *st_on_one_line(st_arena *arena, st_span markup) {
    st_text out = {.arena = arena};
    bool is_indent = false;
    for (const char *at = markup.data; at < markup.data + markup.size; at++) {
        is_indent = *at == '\r' || *at == '\n' || (is_indent && *at == ' ');
        if (!is_indent)
            st_text_bytes(&out, at, 1);
    }
    return st_text_string(&out);
}

void st_vector_element(st_text *out, const char *opening, const char letters[3], vec3s vector) {
    st_text_add(out, opening);
    for (int i = 0; i < 3; i++)
        st_number_attribute(out, (char[]){letters[i], '\0'}, vector.raw[i]);
    st_text_add(out, "/>\n");
}
