// Writes a body of bodyCatalog.xml, on one line, so that a merge never mixes two bodies.
#include "formats/catalog.h"
#include "xml/markup.h"

static void write_shape(st_text *out, const st_shape *shape, const char *name) {
    st_text_format(out, "<shape type=\"%s\"", st_shape_names[shape->kind]);
    if (name)
        st_attribute(out, "name", name);
    st_text_add(out, ">");
    st_vector_element(out, shape->kind == ST_PLANE ? "<position" : "<center", "xyz", shape->centre);
    if (shape->kind == ST_PLANE) {
        st_vector_element(out, "<normal", "xyz", shape->axes.col[1]);
    } else if (shape->kind == ST_SPHERE) {
        st_text_add(out, "<radius");
        st_number_attribute(out, "value", shape->extent.x);
        st_text_add(out, "/>");
    } else {
        st_vector_element(out, "<extent", "xyz", shape->extent);
        st_text_add(out, "<axes");
        for (int i = 0; i < 9; i++)
            st_number_attribute(out, (char[]){'a', (char)('0' + i / 3), (char)('0' + i % 3), '\0'},
                                shape->axes.raw[i / 3][i % 3]);
        st_text_add(out, "/>");
    }
    st_text_add(out, "</shape>");
}

static const char *shape_name(const st_body *body) {
    if (body->is_own)
        return body->is_placed ? "own placed" : "own";
    return body->is_placed ? "placed" : body->is_partial ? "part" : NULL;
}

const char *st_body_markup(st_arena *arena, const st_body *body) {
    st_text out = {.arena = arena};
    st_text_add(&out, "<body");
    st_attribute(&out, "name", body->name);
    st_text_format(&out, " type=\"%d\">", body->is_obstacle ? 2 : 1);
    ST_EACH (shape, body->shapes)
        write_shape(&out, shape, shape_name(body));
    st_text_add(&out, "</body>");
    return st_on_one_line(arena, st_text_span(&out));
}
