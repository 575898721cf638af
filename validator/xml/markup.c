#include "xml/markup.h"

#include "base/number.h"
#include "base/unicode.h"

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

void st_vector_element(st_text *out, const char *opening, const char letters[3], vec3s vector) {
    st_text_add(out, opening);
    for (int i = 0; i < 3; i++)
        st_number_attribute(out, (char[]){letters[i], '\0'}, vector.raw[i]);
    st_text_add(out, "/>\n");
}
