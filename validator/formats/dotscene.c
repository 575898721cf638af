#include "formats/dotscene.h"

#include "files/input_limits.h"

ST_EMBED_DTD(dotscene_dtd, dotscene);

enum {
    SCENE,
    NODE,
    ENTITY,
    LIGHT,
    CAMERA,
    PARTICLES,
    CLIPPING,
    ROTATION,
    NAMED_TAGS = PARTICLES + 1
};
static const char *const tags[] = {"scene",          "node",     "entity",   "light", "camera",
                                   "particleSystem", "clipping", "rotation", NULL};

static const char *const numeric_attributes[] = {
    "x",          "y",      "z",       "r",        "g",        "b",      "qw",
    "qx",         "qy",     "qz",      "axisX",    "axisY",    "axisZ",  "angle",
    "angleX",     "angleY", "angleZ",  "range",    "constant", "linear", "quadratic",
    "inner",      "outer",  "falloff", "near",     "far",      "fov",    "aspectRatio",
    "powerScale", "width",  "height",  "distance", "time",     "length"};

typedef struct {
    st_dotscene *scene;
    st_arena *arena;
    st_map names[NAMED_TAGS];
} dotscene_reader;

static void note_use(dotscene_reader *reader, st_xml *xml, const char *attribute,
                     st_dotscene_use use) {
    use.name = st_xml_string(xml, attribute);
    use.node = st_xml_node(xml);
    if (!use.name)
        return;
    use.place = st_xml_place(xml);
    st_xml_at_limit(xml, reader->scene->uses.count, ST_MAX_NODES, "entities");
    ST_PUSH(reader->arena, reader->scene->uses, use);
}

static void note_name(dotscene_reader *reader, st_xml *xml, int tag) {
    const char *name = st_xml_string(xml, "name");
    if (tag == NODE)
        st_xml_enter_node(xml, name);
    if (name && name[0] && !st_set_add(reader->arena, &reader->names[tag], name))
        st_xml_flaw(xml,
                    (st_flaw){ST_FLAW_NAME_TAKEN,
                              .message = st_format(reader->arena,
                                                   st_words("the %s name \"%s\" is already used"),
                                                   tags[tag], name)});
}

static bool is_zero_quaternion(st_xml *xml) {
    return st_xml_value(xml, "qw").data && st_xml_number(xml, "qw") == 0 &&
           st_xml_number(xml, "qx") == 0 && st_xml_number(xml, "qy") == 0 &&
           st_xml_number(xml, "qz") == 0;
}

static void check_numbers(dotscene_reader *reader, st_xml *xml, int tag) {
    size_t flaws_before = reader->scene->document.flaw_count;
    for (size_t i = 0; i < ST_COUNT(numeric_attributes); i++)
        st_xml_number(xml, numeric_attributes[i]);
    if (reader->scene->document.flaw_count > flaws_before)
        return;
    if (tag == CLIPPING && st_xml_value(xml, "near").data && st_xml_number(xml, "near") <= 0)
        st_xml_flaw(xml,
                    (st_flaw){ST_FLAW_NUMBER, st_words("the near clipping distance is not above 0"),
                              .help = st_words("use 0.1 or so")});
    if (tag == ROTATION && is_zero_quaternion(xml))
        st_xml_flaw(xml, (st_flaw){ST_FLAW_NUMBER, st_words("the rotation is all zeros"),
                                   .help = st_words("for no rotation, write qw=\"1\"")});
}

static void on_start(void *context, st_xml *xml, int tag, int parent) {
    dotscene_reader *reader = context;
    if (tag > SCENE && tag < NAMED_TAGS)
        note_name(reader, xml, tag);
    check_numbers(reader, xml, tag);
    note_use(reader, xml, "meshFile", (st_dotscene_use){.kind = ST_USES_MESH});
    note_use(reader, xml, "material", (st_dotscene_use){.kind = ST_USES_MATERIAL});
    note_use(reader, xml, "template", (st_dotscene_use){.kind = ST_USES_PARTICLE});
}

const st_dotscene *st_dotscene_read(st_xml *xml, st_arena *arena, st_files *files,
                                    const char *path) {
    static const st_known_slip slips[] = {
        {"node",
         "quaternion",
         "rotation",
         {.kind = ST_FLAW_ELEMENT,
          .message = ST_WORDS("<quaternion> belongs to Sion Tower's dialect"),
          .help =
              ST_WORDS("check the scene without --dialect ogre, or export it in Ogre's dialect")}}};
    static const st_xml_format format = {&dotscene_dtd, tags, slips, .slip_count = ST_COUNT(slips)};
    static const st_xml_reader callbacks = {&format, ST_MAX_FILE_BYTES, .start = on_start};
    st_dotscene *scene = ST_NEW(arena, st_dotscene);
    dotscene_reader reader = {.scene = scene, .arena = arena};
    st_xml_read(xml, &callbacks, &reader, &scene->document, arena, files, path);
    return scene;
}
