#include "base/number.h"
#include "files/input_limits.h"
#include "formats/scene_reading.h"

ST_EMBED_DTD(scene_dtd, scene);

const char *const st_light_type_names[3] = {"point", "directional", "spotLight"};

// clang-format off
enum { SCENE, NODES, NODE, POSITION, QUATERNION, SCALE, ENTITY, LIGHT, CAMERA, DIFFUSE, SPECULAR,
       ATTENUATION, CONE, CLIPPING, AMBIENT, BACKGROUND, PROPERTY };
static const char *const tags[] = {
    "scene", "nodes", "node", "position", "quaternion", "scale", "entity", "light", "camera",
    "colourDiffuse", "colourSpecular", "lightAttenuation", "lightRange", "clipping",
    "colourAmbient", "colourBackground", "property", NULL};
// clang-format on

static const st_known_slip slips[] = {
    {"node",
     "node",
     NULL,
     {.kind = ST_FLAW_NESTED_NODE, .message = ST_WORDS("a node is nested inside another")}},
    {"node",
     "rotation",
     "quaternion",
     {.kind = ST_FLAW_ROTATION,
      .message = ST_WORDS("the node has a <rotation> in place of a <quaternion>")}},
};

typedef struct {
    st_place place;
    size_t key_size, value_size;
} noted_property;

typedef struct {
    st_scene_reading *reading;
    st_scene *scene;
    st_arena *arena;
    st_map symbols;
    const char *foreign_tool;
    bool has_quaternion;

    // Of the node being read:
    st_node *node;
    st_name name;
    size_t flaws_before;
    unsigned tags_seen;
    bool is_in_dropped_content;
    ST_LIST(noted_property) properties;
    st_text property_text;
} scene_reader;

static const st_symbol *symbol_of(scene_reader *reader, st_span text) {
    if (!text.size)
        return NULL;
    st_symbol *symbol = st_map_get(&reader->symbols, text);
    if (!symbol) {
        symbol = ST_MAKE(reader->arena, st_symbol, .text = st_copy(reader->arena, text),
                         .index = (uint32_t)reader->scene->symbol_count++);
        *st_map_slot(reader->arena, &reader->symbols, st_span_of(symbol->text)) = symbol;
        ST_PUSH(reader->arena, reader->reading->symbols, symbol);
    }
    return symbol;
}

static void read_root(scene_reader *reader, st_xml *xml) {
    const char *generator = st_xml_string(xml, "generator");
    if (st_xml_value(xml, "ogreMaxVersion").data)
        reader->foreign_tool = "OgreMax";
    else if (generator)
        reader->foreign_tool = generator;
    else if (st_span_is(st_xml_value(xml, "formatVersion"), "1.1"))
        reader->foreign_tool = st_words("Ogre's DotScene 1.1");
}

static void start_node(scene_reader *reader, st_xml *xml) {
    st_scene *scene = reader->scene;
    st_xml_at_limit(xml, scene->nodes.count, ST_MAX_NODES, "nodes");
    const char *name = st_xml_string(xml, "name");
    st_xml_enter_node(xml, name);
    ST_PUSH(reader->arena, scene->nodes,
            (st_node){.name = name ? name : "",
                      .content_name = "",
                      .transform = st_no_transform(),
                      .place = st_xml_place(xml),
                      .content = ST_NO_CONTENT});
    reader->node = ST_LAST(scene->nodes);
    reader->flaws_before = scene->document.flaw_count;
    reader->tags_seen = 0;
    reader->properties.count = reader->property_text.size = 0;
}

static void read_entity(scene_reader *reader, st_xml *xml) {
    st_node *node = reader->node;
    reader->name = st_name_parse(node->content_name);
    node->role = (uint8_t)reader->name.role;
    node->mesh = symbol_of(reader, st_xml_value(xml, "meshFile"));
    node->subject = symbol_of(reader, reader->name.subject);
    // The metadata speaks of the object, not of the body that it was given.
    if (st_node_has_own_body(node))
        reader->name = st_name_parse(node->name);
}

static void read_light(scene_reader *reader, st_xml *xml) {
    reader->node->light = ST_NEW(reader->arena, st_light);
    for (size_t type = 0; type < ST_COUNT(st_light_type_names); type++)
        if (st_span_is(st_xml_value(xml, "type"), st_light_type_names[type]))
            reader->node->light->type = (st_light_type)type;
}

// The game never reads these numbers, so a bad one is no flaw.
static float unread_number(st_xml *xml, const char *attribute) {
    float value;
    return st_parse_number(st_xml_value(xml, attribute), &value) ? value : 0;
}

static void read_camera(scene_reader *reader, st_xml *xml) {
    st_camera *camera = reader->node->camera = ST_NEW(reader->arena, st_camera);
    camera->fov = unread_number(xml, "fov");
    camera->is_orthographic = st_span_is(st_xml_value(xml, "projectionType"), "orthographic");
}

static void start_content(scene_reader *reader, st_xml *xml, st_content content) {
    st_node *node = reader->node;
    reader->is_in_dropped_content = content >= node->content;
    bool drops_this = reader->is_in_dropped_content;
    if (node->content != ST_NO_CONTENT)
        st_xml_flag(xml, ST_FLAW_EXTRA_CONTENT,
                    drops_this ? st_xml_place(xml) : node->content_place, NULL,
                    "this <%s> comes second to the node's <%s>",
                    tags[ENTITY + (drops_this ? content : node->content)],
                    tags[ENTITY + (drops_this ? node->content : content)]);
    if (drops_this)
        return;
    st_span name = st_xml_value(xml, "name");
    node->content = (uint8_t)content;
    node->content_name = st_span_is(name, node->name) ? node->name : st_copy(reader->arena, name);
    node->content_place = st_xml_place(xml);
    (content == ST_ENTITY  ? read_entity
     : content == ST_LIGHT ? read_light
                           : read_camera)(reader, xml);
}

static void read_detail(st_node *node, st_xml *xml, int tag) {
    if (tag == POSITION) {
        node->transform.position = st_xml_vector(xml, "xyz");
    } else if (tag == SCALE) {
        node->transform.scale = st_xml_vector(xml, "xyz");
    } else if (tag == QUATERNION) {
        vec3s axis = st_xml_vector(xml, "xyz");
        node->transform.rotation = (versors){{axis.x, axis.y, axis.z, st_xml_number(xml, "w")}};
    } else if (tag == CLIPPING) {
        node->camera->near = unread_number(xml, "nearPlaneDist");
        node->camera->far = unread_number(xml, "farPlaneDist");
    } else if (tag == ATTENUATION) {
        node->light->has_attenuation = true;
        node->light->range = st_xml_number(xml, "range");
        node->light->constant = st_xml_number(xml, "constant");
        node->light->linear = st_xml_number(xml, "linear");
        node->light->quadratic = st_xml_number(xml, "quadratic");
    } else if (tag == CONE) {
        node->light->has_cone = true;
        node->light->inner = st_xml_number(xml, "inner");
        node->light->outer = st_xml_number(xml, "outer");
        node->light->falloff = st_xml_number(xml, "falloff");
    } else {
        *(tag == DIFFUSE ? &node->light->diffuse : &node->light->specular) =
            st_xml_vector(xml, "rgb");
    }
}

// Properties may come before the entity whose name they repeat.
static void note_property(scene_reader *reader, st_xml *xml) {
    st_span key = st_xml_value(xml, "name"), value = st_xml_value(xml, "data");
    if (!reader->node || !value.data || !st_is_metadata_key(key))
        return;
    ST_PUSH(reader->arena, reader->properties,
            (noted_property){st_xml_place(xml), key.size, value.size});
    st_text_bytes(&reader->property_text, key.data, key.size);
    st_text_bytes(&reader->property_text, value.data, value.size);
}

static bool says_the_same(st_span a, st_span b) {
    float first, second;
    return st_span_equals(a, b) ||
           (st_parse_number(a, &first) && st_parse_number(b, &second) && first == second);
}

static void compare_metadata(scene_reader *reader, st_xml *xml) {
    st_property expected[ST_MOST_METADATA];
    size_t count = st_name_metadata(reader->name, expected);
    const char *at = st_text_string(&reader->property_text);
    ST_EACH (noted, reader->properties) {
        st_span key = {at, noted->key_size}, value = {at + key.size, noted->value_size};
        at = value.data + value.size;
        for (size_t i = 0; i < count; i++) {
            if (!st_span_is(key, expected[i].key) || says_the_same(value, expected[i].value))
                continue;
            st_xml_flag(xml, ST_FLAW_METADATA, noted->place, NULL,
                        "userData gives the %s as \"%.*s\", but the name says \"%.*s\"",
                        expected[i].key, ST_SPAN_ARGS(value), ST_SPAN_ARGS(expected[i].value));
            return;
        }
    }
}

static void on_start(void *context, st_xml *xml, int tag, int parent) {
    scene_reader *reader = context;
    st_scene *scene = reader->scene;
    if (tag == SCENE) {
        read_root(reader, xml);
    } else if (tag == NODES) {
        scene->nodes_place = st_xml_place(xml);
        reader->reading->nodes_elements++;
    } else if (tag == NODE) {
        start_node(reader, xml);
    } else if (tag == ENTITY || tag == LIGHT || tag == CAMERA) {
        start_content(reader, xml, (st_content)(tag - ENTITY));
    } else if (tag == AMBIENT || tag == BACKGROUND) {
        *(tag == AMBIENT ? &scene->ambient : &scene->background) = st_xml_vector(xml, "rgb");
        *(tag == AMBIENT ? &scene->ambient_place : &scene->background_place) = st_xml_place(xml);
    } else if (tag == PROPERTY) {
        note_property(reader, xml);
    } else if (tag != ST_OTHER_TAG && !(reader->tags_seen & 1U << tag) &&
               (parent == NODE || !reader->is_in_dropped_content)) {
        reader->tags_seen |= 1U << tag;
        reader->has_quaternion |= tag == QUATERNION;
        read_detail(reader->node, xml, tag);
    }
}

static void stop_if_spoilt(st_scene_reading *stretch) {
    st_document *document = &stretch->scene->document;
    if (document->flaw_count)
        *stretch->is_spoilt = true;
    if (*stretch->is_spoilt)
        document->is_readable = false;
}

static void on_end(void *context, st_xml *xml, int tag) {
    scene_reader *reader = context;
    if (tag == NODES) {
        reader->reading->last_line = st_xml_line(xml);
        reader->reading->is_flawless = !reader->scene->document.flaw_count;
    }
    if (tag != NODE)
        return;
    reader->node->is_flawed = reader->scene->document.flaw_count != reader->flaws_before;
    if (reader->node->content == ST_ENTITY && reader->properties.count)
        compare_metadata(reader, xml);
    reader->node = NULL;
    if (reader->reading->is_spoilt)
        stop_if_spoilt(reader->reading);
}

// A DotScene from elsewhere breaks the DTD on every node, all for one reason.
static void refuse_if_foreign(const scene_reader *reader) {
    st_document *document = &reader->scene->document;
    const char *tool = reader->foreign_tool;
    if (!tool && document->count_of[ST_FLAW_ROTATION] > 0)
        tool = "Ogre's DotScene";
    if (tool && !reader->has_quaternion && document->flaw_count > 0)
        st_document_refuse(document, ST_FLAW_DIALECT, (st_place){1, 1}, NULL,
                           "this scene is in the dialect of %s, not Sion Tower's", tool);
}

void st_scene_read_source(st_xml *xml, st_scene_reading *reading, st_xml_source source) {
    static const st_xml_format format = {.dtd = &scene_dtd,
                                         .tags = tags,
                                         .slips = slips,
                                         .slip_count = ST_COUNT(slips),
                                         .size_limit = ST_MAX_FILE_BYTES,
                                         .start = on_start,
                                         .end = on_end};
    st_scene *scene = reading->scene;
    st_arena *arena = scene->document.arena;
    scene_reader reader = {
        .reading = reading, .scene = scene, .arena = arena, .property_text = {.arena = arena}};
    st_xml_read_source(xml, &format, &reader, &scene->document, source);
    refuse_if_foreign(&reader);
    if (!scene->document.is_readable)
        *scene = (st_scene){.document = scene->document};
}

const st_scene *st_scene_read(st_xml *xml, st_arena *arena, st_files *files, const char *path) {
    st_scene *scene = ST_NEW(arena, st_scene);
    st_arena *scratch = st_subarena(arena);
    st_input input;
    const st_scene *joined = NULL;
    if (st_document_open(&scene->document, arena, files, path, ST_MAX_FILE_BYTES, scratch,
                         &input)) {
        joined = st_scene_join_stretches(xml, arena, files, path, input);
        st_input_narrow(&input, 0, input.size);
        if (!joined)
            st_scene_read_source(xml, &(st_scene_reading){.scene = scene},
                                 (st_xml_source){{input}});
    }
    st_arena_clear(scratch);
    return joined ? joined : scene;
}

const st_node *st_scene_find(const st_scene *scene, st_role role) {
    ST_EACH (node, scene->nodes)
        if (node->role == role)
            return node;
    return NULL;
}

const st_node *st_scene_relic(const st_scene *scene) {
    ST_EACH (node, scene->nodes)
        if (st_node_is_relic(node))
            return node;
    return NULL;
}

// An entity that has a body of its level's own leaves the type to its node's name.
bool st_node_is_relic(const st_node *node) {
    if (node->role != ST_ROLE_BODY)
        return node->role == ST_ROLE_RELIC;
    return st_equal(node->subject->text, "reliq") ||
           (st_node_has_own_body(node) && st_span_is(st_name_parse(node->name).subject, "reliq"));
}

bool st_node_has_own_body(const st_node *node) {
    if (node->role != ST_ROLE_BODY || node->name == node->content_name)
        return false;
    st_name name = st_name_parse(node->name);
    return name.role == ST_ROLE_BODY && st_is_own_type_of(node->subject->text, name.subject);
}

const char *st_node_label(const st_node *node) {
    bool is_made_up = node->role == ST_ROLE_BODY &&
                      (st_node_has_own_body(node) || st_is_carrier_name(node->name));
    return is_made_up ? node->name : node->content_name;
}

bool st_node_seconds(const st_node *node, float *seconds) {
    return st_parse_number(st_name_parse(node->content_name).seconds, seconds);
}

siontower_node st_node_view(const st_node *node) {
    static const char *const contents[] = {NULL, "light", "camera", "empty"};
    siontower_node view = {.name = node->name, .role = contents[node->content]};
    if (node->content == ST_ENTITY)
        view = (siontower_node){.name = node->content_name,
                                .role = st_role_names[node->role],
                                .kind = node->subject ? node->subject->text : NULL,
                                .mesh = node->mesh ? node->mesh->text : NULL};
    memcpy(view.position, node->transform.position.raw, sizeof view.position);
    memcpy(view.rotation, node->transform.rotation.raw, sizeof view.rotation);
    memcpy(view.scale, node->transform.scale.raw, sizeof view.scale);
    if (node->role == ST_ROLE_ENEMY && !st_node_seconds(node, &view.seconds))
        view.seconds = 0;
    return view;
}
