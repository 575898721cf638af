#include "formats/catalog.h"

#include "files/input_limits.h"

ST_EMBED_DTD(catalog_dtd, bodyCatalog);

enum { BODIES, BODY, SHAPE, POSITION, NORMAL, CENTER, RADIUS, MIN_POS, MAX_POS, EXTENT, AXES };
static const char *const tags[] = {"bodies", "body",   "shape",  "position", "normal", "center",
                                   "radius", "minPos", "maxPos", "extent",   "axes",   NULL};

static const unsigned parts_of[] = {[ST_PLANE] = 1U << POSITION | 1U << NORMAL,
                                    [ST_SPHERE] = 1U << CENTER | 1U << RADIUS,
                                    [ST_AABB] = 1U << MIN_POS | 1U << MAX_POS,
                                    [ST_OBB] = 1U << CENTER | 1U << EXTENT | 1U << AXES};

typedef struct {
    st_catalog *catalog;
    st_arena *arena;
    st_body *body;
    size_t flaws_before_body;

    // Of the shape being read:
    int kind; // -1 if unknown
    st_place place;
    unsigned parts_seen;
    vec3s parts[AXES];
    mat3s axes;
} catalog_reader;

static void start_body(catalog_reader *reader, st_xml *xml) {
    const char *name = st_xml_string(xml, "name");
    st_xml_enter_node(xml, name);
    reader->body = ST_MAKE(reader->arena, st_body, .name = name ? name : "",
                           .is_obstacle = st_span_is(st_xml_value(xml, "type"), "2"),
                           .place = st_xml_place(xml));
    reader->flaws_before_body = reader->catalog->document.flaw_count;
}

static void start_shape(catalog_reader *reader, st_xml *xml) {
    st_xml_at_limit(xml, reader->body->shapes.count, ST_MAX_BODY_SHAPES,
                    st_words("shapes in a body"));
    st_span name = st_xml_value(xml, "name");
    reader->body->is_partial |= st_span_is(name, "part");
    reader->body->is_placed |= st_span_is(name, "placed") || st_span_is(name, "own placed");
    reader->body->is_own |= st_span_is(name, "own") || st_span_is(name, "own placed");
    reader->kind = -1;
    reader->parts_seen = 0;
    reader->place = st_xml_place(xml);
    for (int kind = 0; kind < (int)ST_COUNT(st_shape_names); kind++)
        if (st_span_is(st_xml_value(xml, "type"), st_shape_names[kind]))
            reader->kind = kind;
}

static void on_start(void *context, st_xml *xml, int tag, int parent) {
    catalog_reader *reader = context;
    if (tag == BODY)
        start_body(reader, xml);
    else if (tag == SHAPE)
        start_shape(reader, xml);
    if (parent != SHAPE)
        return;
    if (reader->parts_seen & 1U << tag) {
        st_xml_flag(xml, ST_FLAW_SHAPE_VALUES, st_xml_place(xml),
                    st_words("if a merge left both, delete the one that is wrong"),
                    "the shape has a second <%s>", tags[tag]);
        return;
    }
    reader->parts_seen |= 1U << tag;
    if (tag == RADIUS)
        reader->parts[tag] = glms_vec3_fill(st_xml_number(xml, "value"));
    else if (tag != AXES)
        reader->parts[tag] = st_xml_vector(xml, "xyz");
    for (int i = 0; tag == AXES && i < 9; i++)
        reader->axes.raw[i / 3][i % 3] =
            st_xml_number(xml, (char[]){'a', (char)('0' + i / 3), (char)('0' + i % 3), '\0'});
}

static st_shape assemble(const catalog_reader *reader) {
    const vec3s *parts = reader->parts;
    switch (reader->kind) {
    case ST_PLANE:
        return (st_shape){.kind = ST_PLANE,
                          .centre = parts[POSITION],
                          .axes.col[1] = glms_vec3_normalize(parts[NORMAL])};
    case ST_SPHERE:
        return (st_shape){.kind = ST_SPHERE,
                          .centre = parts[CENTER],
                          .extent = parts[RADIUS],
                          .axes = glms_mat3_identity()};
    case ST_AABB:
        return st_shape_filling(ST_AABB, (st_bounds){parts[MIN_POS], parts[MAX_POS]});
    default:
        return (st_shape){
            .kind = ST_OBB, .centre = parts[CENTER], .extent = parts[EXTENT], .axes = reader->axes};
    }
}

static bool has_square_axes(const st_shape *shape) {
    mat3s products = glms_mat3_mul(glms_mat3_transpose(shape->axes), shape->axes);
    for (int i = 0; i < 9; i++)
        if (fabsf(products.raw[i / 3][i % 3] - (i % 4 == 0 ? 1.0F : 0.0F)) > 0.05F)
            return false;
    return true;
}

static const char *fault_of(const st_shape *shape) {
    if (shape->kind == ST_PLANE)
        return glms_vec3_norm2(shape->axes.col[1]) > 0 ? NULL : st_words("has a normal of zero");
    if (glms_vec3_min(shape->extent) < 0)
        return shape->kind == ST_AABB ? st_words("has its minPos above its maxPos")
                                      : st_words("has a negative size");
    if (glms_vec3_max(shape->extent) == 0)
        return st_words("has no size");
    return has_square_axes(shape)
               ? NULL
               : st_words("has axes that are not of length 1 and at right angles");
}

static void add_shape(catalog_reader *reader, st_xml *xml, st_shape shape) {
    ST_PUSH(reader->arena, reader->body->shapes, shape);
    // A part that was unreadable has been flagged already.
    if (fault_of(&shape) && reader->catalog->document.flaw_count == reader->flaws_before_body)
        st_xml_flag(xml, ST_FLAW_SHAPE_VALUES, reader->place, NULL, "the %s of \"%s\" %s",
                    st_shape_names[shape.kind], reader->body->name, fault_of(&shape));
}

static void end_shape(catalog_reader *reader, st_xml *xml) {
    st_strings absent = {0};
    for (int tag = POSITION; tag <= AXES; tag++)
        if (parts_of[reader->kind] & ~reader->parts_seen & 1U << tag)
            ST_PUSH(reader->arena, absent, st_format(reader->arena, "<%s>", tags[tag]));
    if (!absent.count) {
        add_shape(reader, xml, assemble(reader));
        return;
    }
    const char *parts = st_strings_join(reader->arena, &absent, "and");
    st_xml_flag(xml, ST_FLAW_SHAPE, reader->place,
                st_format(reader->arena, st_words("add %s, or change the shape's type"), parts),
                "this %s lacks %s", st_shape_names[reader->kind], parts);
}

void st_measure_body(st_body *body) {
    body->bounds = st_no_bounds();
    ST_EACH (shape, body->shapes) {
        body->bounds = st_bounds_join(body->bounds, st_shape_bounds(shape));
        body->has_plane |= shape->kind == ST_PLANE;
    }
}

static void on_end(void *context, st_xml *xml, int tag) {
    catalog_reader *reader = context;
    st_catalog *catalog = reader->catalog;
    if (tag == SHAPE && reader->kind >= 0)
        end_shape(reader, xml);
    if (tag != BODY)
        return;
    st_body *body = reader->body;
    body->is_flawed = catalog->document.flaw_count != reader->flaws_before_body;
    st_measure_body(body);
    ST_PUSH(reader->arena, catalog->bodies, body);
    void **slot = st_map_slot(reader->arena, &catalog->by_name, st_span_of(body->name));
    if (!*slot && !body->is_own && !body->is_placed)
        ST_PUSH(reader->arena, catalog->names, body->name);
    *slot = body;
}

const st_catalog *st_catalog_read(st_xml *xml, st_arena *arena, st_files *files, const char *path) {
    static const st_xml_format format = {.dtd = &catalog_dtd,
                                         .tags = tags,
                                         .size_limit = ST_MAX_SMALL_FILE_BYTES,
                                         .start = on_start,
                                         .end = on_end};
    st_catalog *catalog = ST_NEW(arena, st_catalog);
    catalog_reader reader = {.catalog = catalog, .arena = arena};
    if (!st_xml_read(xml, &format, &reader, &catalog->document, arena, files, path))
        *catalog = (st_catalog){.document = catalog->document};
    return catalog;
}

const st_body *st_catalog_find(const st_catalog *catalog, const char *name) {
    return st_map_get(&catalog->by_name, st_span_of(name));
}
