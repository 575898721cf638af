#include "ogre/dotscene.h"

#include "base/number.h"
#include "files/input_limits.h"
#include "ogre/node_maths.h"

#include <assert.h>
#include <strings.h>

ST_EMBED_DTD(dotscene_dtd, dotscene);

// clang-format off
#define TAGS(TAG) \
    TAG(SCENE, scene) TAG(NODES, nodes) TAG(NODE, node) TAG(ENTITY, entity) TAG(PLANE, plane) \
    TAG(LIGHT, light) TAG(CAMERA, camera) TAG(PARTICLES, particleSystem) \
    TAG(POSITION, position) TAG(ROTATION, rotation) TAG(SCALE, scale) TAG(QUATERNION, quaternion) \
    TAG(AXIS, axis) TAG(ANGLE, angle) TAG(LOOK, lookTarget) TAG(TRACK, trackTarget) \
    TAG(FORWARD, localDirection) TAG(OFFSET, offset) TAG(USER_DATA, userData) \
    TAG(PROPERTY, property) TAG(SUBENTITIES, subentities) TAG(SUBENTITY, subentity) \
    TAG(NORMAL, normal) TAG(UP, upVector) TAG(DIRECTION, direction) \
    TAG(DIRECTION_VECTOR, directionVector) TAG(DIFFUSE, colourDiffuse) \
    TAG(SPECULAR, colourSpecular) TAG(ATTENUATION, lightAttenuation) TAG(CONE, lightRange) \
    TAG(SOURCE_SIZE, lightSourceSize) TAG(CLIPPING, clipping) TAG(ENVIRONMENT, environment) \
    TAG(AMBIENT, colourAmbient) TAG(BACKGROUND, colourBackground) TAG(FOG, fog) \
    TAG(COLOUR, colour) TAG(SKY_BOX, skyBox) TAG(SKY_DOME, skyDome) TAG(SKY_PLANE, skyPlane) \
    TAG(TERRAIN_GROUP, terrainGroup) TAG(TERRAIN, terrain) TAG(EXTERNALS, externals) \
    TAG(ANIMATIONS, animations) TAG(ANIMATION, animation) TAG(KEYFRAME, keyframe) \
    TAG(TRANSLATION, translation)
// clang-format on
#define AS_CONSTANT(constant, name) constant,
#define AS_NAME(constant, name) #name,
enum { TAGS(AS_CONSTANT) TAG_COUNT };
static const char *const tags[] = {TAGS(AS_NAME) NULL};
static_assert(TAG_COUNT <= 64, "an element's children are a set of bits");

static const vec3s AHEAD = {{0, 0, -1}};

// A <lookTarget> or <trackTarget>, which waits until its node's place is known.
typedef struct {
    st_dotscene_node *node;
    const char *target; // NULL to look at `point`
    vec3s point, forward;
    enum { FROM_PARENT, FROM_ITSELF, FROM_WORLD } space;
    bool is_tracking, is_ignored;
    st_place place;
} gaze;

// An element that is open. It starts with what its parent is about.
typedef struct {
    int tag;
    uint64_t children; // the tags that it has had
    bool is_ignored;   // by Ogre's loader, so that nothing in it is a flaw
    bool is_repeat;    // of a value that is already known
    st_dotscene_node *node;
    st_dotscene_item *item;
    st_transform *transform; // what a <position> in it is for
    st_place old_rotation;   // of its <quaternion>
} element;

typedef struct {
    st_dotscene *scene;
    st_arena *arena, *scratch;
    st_xml *xml;
    element open[ST_MAX_DEPTH + 2], *at;
    st_map names[TAG_COUNT], left_out;
    ST_LIST(gaze) gazes;
    st_transform unused;
    vec3s axis;
    float angle;
    st_text text;
    size_t thing_count;
} dotscene_reader;

static element *parent_of(const dotscene_reader *reader) {
    return reader->at - 1;
}

static bool has_child(const element *parent, int tag) {
    return parent->children >> tag & 1;
}

static bool has(const dotscene_reader *reader, const char *attribute) {
    return st_xml_value(reader->xml, attribute).data != NULL;
}

static bool says(const dotscene_reader *reader, const char *attribute, const char *word) {
    return st_span_is(st_xml_value(reader->xml, attribute), word);
}

// NULL if it is absent or empty, which are the same to Ogre.
static const char *word(const dotscene_reader *reader, const char *attribute) {
    return st_xml_value(reader->xml, attribute).size ? st_xml_string(reader->xml, attribute) : NULL;
}

static const char *word_or(const dotscene_reader *reader, const char *attribute,
                           const char *usual) {
    const char *written = word(reader, attribute);
    return written ? written : usual;
}

// Ogre goes by the first letter.
static bool is_true(const dotscene_reader *reader, const char *attribute, bool usual) {
    st_span value = st_xml_value(reader->xml, attribute);
    return value.data ? value.size && strchr("1tTyY", value.data[0]) : usual;
}

// For a number that Ogre does not read, and that can have no flaw.
static float extra_number(const dotscene_reader *reader, const char *attribute, float usual) {
    float value = usual;
    if (has(reader, attribute))
        st_parse_number(st_xml_value(reader->xml, attribute), &value);
    return isfinite(value) ? value : usual;
}

static float number_or(const dotscene_reader *reader, const char *attribute, float usual) {
    return reader->at->is_ignored || !has(reader, attribute)
               ? extra_number(reader, attribute, usual)
               : st_xml_number(reader->xml, attribute);
}

static float number(const dotscene_reader *reader, const char *attribute) {
    return number_or(reader, attribute, 0);
}

static vec3s vector(const dotscene_reader *reader, const char *prefix, const char letters[3]) {
    vec3s read;
    for (int i = 0; i < 3; i++) {
        char attribute[sizeof "angleX"] = {0};
        size_t size = strlen(prefix);
        memcpy(attribute, prefix, size + 1);
        attribute[size] = letters[i];
        read.raw[i] = number(reader, attribute);
    }
    return read;
}

static void check_numbers(const dotscene_reader *reader, const char *const *attributes) {
    for (; *attributes; attributes++)
        number(reader, *attributes);
}

static void add_flaw(dotscene_reader *reader, st_flaw_kind kind, const char *message,
                     const char *help) {
    if (!reader->at->is_ignored)
        st_xml_flaw(reader->xml, (st_flaw){.kind = kind, .message = message, .help = help});
}

static void count_thing(dotscene_reader *reader) {
    st_xml_at_limit(reader->xml, reader->thing_count++, 2 * (size_t)ST_MAX_NODES,
                    st_words("nodes, entities and keys"));
}

static void leave_out(void *context, const char *name) {
    dotscene_reader *reader = context;
    bool is_about_files = reader->at->tag == EXTERNALS || st_equal(name, "resourceLocations");
    bool is_for_viewer = reader->at->tag == ENVIRONMENT &&
                         (st_equal(name, tags[CLIPPING]) || st_equal(name, tags[DIFFUSE]));
    if (is_about_files || is_for_viewer || st_map_get(&reader->left_out, st_span_of(name)))
        return;
    ST_PUSH(reader->arena, reader->scene->left_out, st_copy_string(reader->arena, name));
    st_set_add(reader->scratch, &reader->left_out, *ST_LAST(reader->scene->left_out));
}

static const char *use(dotscene_reader *reader, int kind, const char *attribute) {
    const char *name = word(reader, attribute);
    if (name && !reader->at->is_ignored)
        ST_PUSH(reader->arena, reader->scene->uses,
                (st_dotscene_use){kind, name, attribute, st_xml_node(reader->xml),
                                  st_xml_place(reader->xml)});
    return name;
}

// Only nodes may go without a name more than once.
static void claim_name(dotscene_reader *reader, int tag, const char *name, void *bearer) {
    if (reader->at->is_ignored || (tag == NODE && !name[0]))
        return;
    void **slot = st_map_slot(reader->scratch, &reader->names[tag], st_span_of(name));
    if (!*slot)
        *slot = bearer;
    else if (name[0])
        add_flaw(reader, ST_FLAW_NAME_TAKEN,
                 st_format(reader->arena, st_words("the %s name \"%s\" is already used"), tags[tag],
                           name),
                 NULL);
    else
        add_flaw(reader, ST_FLAW_NAME_TAKEN,
                 st_format(reader->arena, st_words("this is not the first <%s> without a name"),
                           tags[tag]),
                 st_words("give each a name of its own"));
}

static void start_node(dotscene_reader *reader, const char *name) {
    st_dotscene_node *node =
        ST_MAKE(reader->arena, st_dotscene_node, .name = name, .parent = reader->at->node,
                .index = (uint32_t)reader->scene->nodes.count, .local = st_no_transform());
    count_thing(reader);
    ST_PUSH(reader->arena, reader->scene->nodes, node);
    reader->at->node = node;
    reader->at->transform = &node->local;
}

static void start_scene(dotscene_reader *reader) {
    st_dotscene *scene = reader->scene;
    start_node(reader, "");
    scene->tool = word_or(reader, "generator", word(reader, "author"));
    scene->is_z_up = says(reader, "upAxis", "z");
    scene->units_per_metre = extra_number(reader, "unitsPerMeter", 0);
}

static st_dotscene_item *start_item(dotscene_reader *reader, int kind, int named_among) {
    st_dotscene_item *item =
        ST_MAKE(reader->arena, st_dotscene_item, .kind = kind, .name = word_or(reader, "name", ""),
                .own = st_no_transform(), .is_hidden = !is_true(reader, "visible", true));
    count_thing(reader);
    // Ogre names an instanced entity itself.
    if (!st_xml_value(reader->xml, "instanced").size)
        claim_name(reader, named_among, item->name, item);
    ST_PUSH(reader->arena, reader->at->node->items, item);
    reader->at->item = item;
    reader->at->transform = &item->own;
    return item;
}

static void start_entity(dotscene_reader *reader) {
    st_dotscene_item *item = start_item(reader, ST_ITEM_ENTITY, ENTITY);
    item->source = use(reader, ST_USES_MESH, "meshFile");
    item->material = use(reader, ST_USES_MATERIAL, "material");
    if (!item->source && has(reader, "meshFile"))
        add_flaw(reader, ST_FLAW_OGRE, st_words("the entity's meshFile is empty"),
                 st_words("name its mesh, or remove the <entity>"));
    const char *group = word_or(reader, "static", "");
    if (!strcasecmp(group, "true") || !strcasecmp(group, "false"))
        add_flaw(reader, ST_FLAW_OGRE,
                 st_format(reader->arena,
                           st_words("Ogre takes static=\"%s\" for the name of a static geometry, "
                                    "and leaves the entity out"),
                           group),
                 st_words("remove the attribute"));
}

static void start_plane(dotscene_reader *reader) {
    st_dotscene_item *item = start_item(reader, ST_ITEM_PLANE, ENTITY);
    item->material = use(reader, ST_USES_MATERIAL, "material");
    item->plane = (st_dotscene_plane){.distance = number(reader, "distance")};
    item->plane.width = number(reader, "width");
    item->plane.height = number(reader, "height");
    item->plane.tiles.x = number(reader, "uTile");
    item->plane.tiles.y = number(reader, "vTile");
}

static void start_light(dotscene_reader *reader) {
    st_dotscene_item *item = start_item(reader, ST_ITEM_LIGHT, LIGHT);
    bool is_spot = says(reader, "type", "spot") || says(reader, "type", "spotLight");
    // Ogre's own values, for what the file does not give.
    item->light = (st_light){.type = is_spot                               ? ST_SPOT_LIGHT
                                     : says(reader, "type", "directional") ? ST_SUN_LIGHT
                                                                           : ST_POINT_LIGHT,
                             .diffuse = glms_vec3_one(),
                             .is_shadowless = !is_true(reader, "castShadows", true),
                             .constant = 1,
                             .inner = glm_rad(30),
                             .outer = glm_rad(40)};
    item->power_scale = number(reader, "powerScale");
}

static void start_camera(dotscene_reader *reader) {
    st_dotscene_item *item = start_item(reader, ST_ITEM_CAMERA, CAMERA);
    // DotScene 1.0 has degrees, and most tools write radians.
    float fov = extra_number(reader, "fov", 45);
    item->camera = (st_camera){.is_orthographic = says(reader, "projectionType", "orthographic"),
                               .fov = fov > GLM_PIf ? fov : glm_deg(fov)};
    item->aspect = number(reader, "aspectRatio");
    item->ortho_size = extra_number(reader, "orthoScale", 0);
    if (parent_of(reader)->tag != NODE)
        claim_name(reader, NODE, item->name, reader->at->node);
}

static void start_particles(dotscene_reader *reader) {
    st_dotscene_item *item = start_item(reader, ST_ITEM_PARTICLES, PARTICLES);
    item->source = use(reader, ST_USES_PARTICLE, word(reader, "template") ? "template" : "file");
    if (!item->source)
        add_flaw(reader, ST_FLAW_MISSING, st_words("<particleSystem> names no template"),
                 st_words("add template=\"...\""));
}

// Ogre tries the forms in this order.
static versors written_rotation(dotscene_reader *reader) {
    if (!has(reader, "qw") && has(reader, "axisX")) {
        vec3s axis = vector(reader, "axis", "XYZ");
        return st_about_axis(axis, number(reader, "angle"));
    }
    versors turn = glms_quat_identity();
    if (!has(reader, "qw") && has(reader, "angleX")) {
        vec3s degrees = vector(reader, "angle", "XYZ");
        for (int i = 0; i < 3; i++)
            turn = glms_quat_mul(
                turn, st_about_axis(glms_mat3_identity().col[i], glm_rad(degrees.raw[i])));
    } else if (has(reader, "qw") || has(reader, "x") || has(reader, "w")) {
        vec3s part = vector(reader, has(reader, "qw") ? "q" : "", "xyz");
        turn = (versors){{part.x, part.y, part.z, number(reader, has(reader, "qw") ? "qw" : "w")}};
    } else if (has(reader, "qx") || has(reader, "angle") || has(reader, "angleY") ||
               has(reader, "angleZ")) {
        add_flaw(reader, ST_FLAW_MISSING, st_words("the rotation is not complete"),
                 st_words("write qw, qx, qy and qz"));
    }
    return turn;
}

static void read_rotation(dotscene_reader *reader) {
    size_t flaws_before = reader->scene->document.flaw_count;
    versors turn = written_rotation(reader);
    if (reader->scene->document.flaw_count == flaws_before && glms_quat_dot(turn, turn) == 0)
        add_flaw(reader, ST_FLAW_NUMBER, st_words("the rotation is all zeros"),
                 st_words("for no rotation, write qw=\"1\""));
    reader->at->transform->rotation = st_sound_rotation(turn);
}

static void read_clipping(dotscene_reader *reader) {
    st_camera *camera = &reader->at->item->camera;
    size_t flaws_before = reader->scene->document.flaw_count;
    camera->near = number_or(reader, "near", extra_number(reader, "nearPlaneDist", 0));
    camera->far = number_or(reader, "far", extra_number(reader, "farPlaneDist", 0));
    if (reader->scene->document.flaw_count == flaws_before && has(reader, "near") &&
        camera->near <= 0)
        add_flaw(reader, ST_FLAW_NUMBER, st_words("the near clipping distance is not above 0"),
                 st_words("use 0.1 or so"));
}

static void read_direction(dotscene_reader *reader, const element *parent) {
    st_dotscene_item *item = parent->item;
    vec3s direction = glms_vec3_normalize(vector(reader, "", "xyz"));
    if (item->kind == ST_ITEM_LIGHT && item->light.type == ST_POINT_LIGHT)
        return;
    item->own.rotation = st_aimed_rotation(item->own.rotation, AHEAD, direction);
    if (item->kind == ST_ITEM_LIGHT && !parent->is_ignored &&
        glms_vec3_distance(direction, AHEAD) > 1e-3F)
        st_xml_flag(reader->xml, ST_FLAW_IGNORED, st_xml_place(reader->xml),
                    st_words("turn its node: the light shines along its -z"),
                    "Ogre does not read a light's direction");
}

static void read_property(dotscene_reader *reader) {
    // Ogitor writes a number for each type.
    static const char *const types[][2] = {{"int", "int"}, {"float", "float"}, {"bool", "bool"},
                                           {"0", "int"},   {"1", "int"},       {"2", "int"},
                                           {"3", "int"},   {"4", "int"},       {"5", "int"},
                                           {"6", "float"}, {"12", "bool"}};
    element *at = reader->at;
    st_user_value value = {word_or(reader, "name", ""), "str", word_or(reader, "data", "")};
    for (size_t i = 0; i < ST_COUNT(types); i++)
        if (says(reader, "type", types[i][0]))
            value.type = types[i][1];
    if (says(reader, "type", "float"))
        number(reader, "data");
    st_user_data *data = at->item ? &at->item->user_data : &at->node->user_data;
    ST_PUSH(reader->arena, *data, value);
}

static void read_subentity(dotscene_reader *reader) {
    float index = extra_number(reader, "index", 0);
    const char *material = word(reader, "materialName");
    if (material && index >= 0 && index <= UINT16_MAX)
        ST_PUSH(reader->arena, reader->at->item->subentities,
                (st_subentity){(uint32_t)index, material});
}

static void start_gaze(dotscene_reader *reader) {
    int tag = reader->at->tag;
    ST_PUSH(reader->scratch, reader->gazes,
            (gaze){.node = reader->at->node,
                   .target = word(reader, "nodeName"),
                   .forward = AHEAD,
                   .space = says(reader, "relativeTo", "local")   ? FROM_ITSELF
                            : says(reader, "relativeTo", "world") ? FROM_WORLD
                                                                  : FROM_PARENT,
                   .is_tracking = tag == TRACK,
                   .is_ignored = reader->at->is_ignored,
                   .place = st_xml_place(reader->xml)});
    if (tag == TRACK)
        leave_out(reader, tags[tag]);
}

static void start_animation(dotscene_reader *reader) {
    st_dotscene_animation animation = {.name = word_or(reader, "name", ""),
                                       .is_enabled = is_true(reader, "enable", false),
                                       .seconds = number(reader, "length"),
                                       .is_spline = says(reader, "interpolationMode", "spline"),
                                       .is_spherical =
                                           says(reader, "rotationInterpolationMode", "spherical")};
    claim_name(reader, ANIMATION, animation.name, reader->at->node);
    ST_PUSH(reader->arena, reader->at->node->animations, animation);
}

static void start_key(dotscene_reader *reader) {
    st_dotscene_animation *animation = ST_LAST(reader->at->node->animations);
    count_thing(reader);
    ST_PUSH(reader->arena, animation->keys,
            (st_dotscene_key){number(reader, "time"), st_no_transform()});
    reader->at->transform = &ST_LAST(animation->keys)->transform;
}

static void read_translation(dotscene_reader *reader) {
    const element *parent = parent_of(reader);
    st_dotscene_animation *animation = ST_LAST(parent->node->animations);
    parent->transform->position = vector(reader, "", "xyz");
    if (!animation->is_absolute && !parent->is_ignored)
        st_xml_flag(reader->xml, ST_FLAW_IGNORED, st_xml_place(reader->xml),
                    st_words("write <position>, measured from the node's own"),
                    "Ogre does not read a key's <translation>");
    animation->is_absolute = true;
}

static void start_sky(dotscene_reader *reader) {
    int tag = reader->at->tag;
    reader->at->transform = &reader->unused;
    reader->at->is_ignored |= tag == SKY_DOME && !is_true(reader, "active", false);
    use(reader, ST_USES_SKY, "material");
    check_numbers(reader, (const char *[]){"distance", "curvature", "tiling", "scale", "bow",
                                           "planeX", "planeY", "planeZ", "planeD", NULL});
    if (is_true(reader, "active", true))
        leave_out(reader, tags[tag]);
}

static void read_part_of_light(dotscene_reader *reader) {
    int tag = reader->at->tag;
    st_light *light = &reader->at->item->light;
    if (tag == DIFFUSE) {
        light->diffuse = vector(reader, "", "rgb");
    } else if (tag == SPECULAR) {
        light->specular = vector(reader, "", "rgb");
    } else if (light->type == ST_SUN_LIGHT) {
        return;
    } else if (tag == CONE) {
        light->has_cone = true;
        light->inner = number(reader, "inner");
        light->outer = number(reader, "outer");
        light->falloff = number_or(reader, "falloff", 1);
    } else {
        light->has_attenuation = true;
        light->range = number(reader, "range");
        light->constant = number(reader, "constant");
        light->linear = number(reader, "linear");
        light->quadratic = number_or(reader, "quadratic", extra_number(reader, "quadric", 0));
    }
}

// The elements that have a function to themselves.
static void (*const readers[TAG_COUNT])(dotscene_reader *reader) = {
    [SCENE] = start_scene,
    [ENTITY] = start_entity,
    [PLANE] = start_plane,
    [LIGHT] = start_light,
    [CAMERA] = start_camera,
    [PARTICLES] = start_particles,
    [LOOK] = start_gaze,
    [TRACK] = start_gaze,
    [PROPERTY] = read_property,
    [SUBENTITY] = read_subentity,
    [DIFFUSE] = read_part_of_light,
    [SPECULAR] = read_part_of_light,
    [ATTENUATION] = read_part_of_light,
    [CONE] = read_part_of_light,
    [CLIPPING] = read_clipping,
    [SKY_BOX] = start_sky,
    [SKY_DOME] = start_sky,
    [SKY_PLANE] = start_sky,
    [ANIMATION] = start_animation,
    [KEYFRAME] = start_key,
    [TRANSLATION] = read_translation};

static void read_element(dotscene_reader *reader, int tag, element *parent) {
    element *at = reader->at;
    switch (tag) {
    case NODE:
        start_node(reader, word_or(reader, "name", ""));
        st_xml_enter_node(reader->xml, at->node->name[0] ? at->node->name : NULL);
        claim_name(reader, NODE, at->node->name, at->node);
        break;
    case POSITION:
        *(parent->tag == LOOK ? &ST_LAST(reader->gazes)->point : &at->transform->position) =
            vector(reader, "", "xyz");
        break;
    case SCALE:
        at->transform->scale = vector(reader, "", "xyz");
        break;
    case QUATERNION:
        parent->old_rotation = st_xml_place(reader->xml);
        if (!has_child(parent, ROTATION))
            read_rotation(reader);
        break;
    case ROTATION:
        reader->axis = glms_vec3_zero();
        reader->angle = 0;
        read_rotation(reader);
        break;
    case AXIS:
    case ANGLE:
        parent->old_rotation = st_xml_place(reader->xml);
        if (tag == AXIS)
            reader->axis = glms_vec3_normalize(vector(reader, "", "xyz"));
        else
            reader->angle = number(reader, "value");
        at->transform->rotation = st_sound_rotation(st_about_axis(reader->axis, reader->angle));
        break;
    case FORWARD:
        ST_LAST(reader->gazes)->forward = vector(reader, "", "xyz");
        break;
    case OFFSET:
        ST_LAST(reader->gazes)->point = vector(reader, "", "xyz");
        break;
    case USER_DATA:
        reader->text.size = 0;
        break;
    case UP:
        at->item->plane.up = vector(reader, "", "xyz");
        break;
    case NORMAL:
    case DIRECTION:
    case DIRECTION_VECTOR:
        if (parent->tag == PLANE)
            at->item->plane.normal = vector(reader, "", "xyz");
        else
            read_direction(reader, parent);
        break;
    case AMBIENT:
        reader->scene->ambient = vector(reader, "", "rgb");
        break;
    case BACKGROUND:
        reader->scene->background = vector(reader, "", "rgb");
        break;
    case COLOUR:
        vector(reader, "", "rgb");
        break;
    case FOG:
    case SOURCE_SIZE:
    case TERRAIN_GROUP:
        check_numbers(reader, (const char *[]){"density", "start", "end", "width", "height",
                                               "worldSize", NULL});
        if (!says(reader, "mode", "none"))
            leave_out(reader, tags[tag]);
        break;
    default:
        if (readers[tag])
            readers[tag](reader);
    }
}

static bool is_item(int tag) {
    return tag >= ENTITY && tag <= PARTICLES;
}

// Of any other element, Ogre reads only the first.
static bool may_repeat(int tag, int parent) {
    return tag == NODE || tag == PROPERTY || tag == SUBENTITY || tag == ANIMATION ||
           tag == KEYFRAME || tag == TERRAIN || (is_item(tag) && parent == NODE);
}

static bool is_read_by_ogre(int tag, int parent) {
    if (parent == LIGHT || parent == CAMERA)
        return tag != POSITION && tag != ROTATION && tag != NORMAL && tag != DIRECTION &&
               tag != DIRECTION_VECTOR;
    return parent != ROTATION && parent != PARTICLES && tag != QUATERNION && tag != TRANSLATION &&
           tag != SUBENTITIES && tag != SUBENTITY && tag != EXTERNALS;
}

static void on_start(void *context, st_xml *xml, int tag, int parent_tag) {
    dotscene_reader *reader = context;
    element *parent = reader->at, *at = ++reader->at;
    *at = (element){.tag = tag,
                    .is_ignored = parent->is_ignored || !is_read_by_ogre(tag, parent_tag),
                    .is_repeat = parent->is_repeat,
                    .node = parent->node,
                    .item = parent->item,
                    .transform = parent->transform};
    if (has_child(parent, tag) && !may_repeat(tag, parent_tag)) {
        add_flaw(reader, ST_FLAW_IGNORED,
                 st_format(reader->arena, st_words("<%s> has more than one <%s>"), tags[parent_tag],
                           tags[tag]),
                 st_words("keep one: only the first is read"));
        at->is_ignored = true;
        at->is_repeat |= !is_item(tag) && tag != NODES && tag != USER_DATA;
    }
    if (!at->is_repeat)
        read_element(reader, tag, parent);
    parent->children |= (uint64_t)1 << tag;
}

// OgreMax keeps free text there.
static void on_text(void *context, int tag, st_span text) {
    dotscene_reader *reader = context;
    if (tag == USER_DATA && (reader->text.size || !st_is_blank(text)))
        st_text_bytes(&reader->text, text.data, text.size);
}

static void end_user_data(dotscene_reader *reader, const element *at) {
    st_span text = {reader->text.data, reader->text.size};
    while (text.size && (unsigned char)text.data[text.size - 1] <= ' ')
        text.size--;
    st_user_data *data = at->item ? &at->item->user_data : &at->node->user_data;
    if (text.size)
        ST_PUSH(reader->arena, *data,
                (st_user_value){tags[USER_DATA], "str", st_copy(reader->arena, text)});
}

// Ogitor repeats a node's place in its light or camera.
static void drop_repeated_place(const element *at) {
    st_transform *own = &at->item->own;
    const st_transform *node = &at->node->local;
    if (!has_child(at, POSITION) || !glms_vec3_eqv(own->position, node->position))
        return;
    own->position = glms_vec3_zero();
    if (has_child(at, ROTATION) && fabsf(glms_quat_dot(own->rotation, node->rotation)) > 1 - 1e-6F)
        own->rotation = glms_quat_identity();
}

static void on_end(void *context, st_xml *xml, int tag) {
    dotscene_reader *reader = context;
    const element *at = reader->at;
    bool lacks_rotation = at->old_rotation.line && !has_child(at, ROTATION) && !at->is_ignored;
    if (lacks_rotation && tag == NODE)
        st_xml_flag(
            xml, ST_FLAW_ELEMENT, at->old_rotation,
            st_words("check the scene without --dialect ogre, or export it in Ogre's dialect"),
            "<quaternion> belongs to Sion Tower's dialect");
    else if (lacks_rotation)
        st_xml_flag(xml, ST_FLAW_ELEMENT, at->old_rotation, st_words("write qw, qx, qy and qz"),
                    "Ogre reads only the attributes of a <rotation>");
    if (!at->is_repeat && tag == USER_DATA)
        end_user_data(reader, at);
    if (!at->is_repeat && (tag == LIGHT || tag == CAMERA))
        drop_repeated_place(at);
    if (!at->is_repeat && tag == PLANE &&
        glms_vec3_norm2(glms_vec3_cross(at->item->plane.up, at->item->plane.normal)) == 0)
        add_flaw(reader, ST_FLAW_OGRE, st_words("the plane's upVector does not cross its normal"),
                 st_words("give it a <normal> and an <upVector> at a right angle"));
    reader->at--;
}

// As SceneNode::lookAt, which takes another node's place in the world for one in `space`.
static void follow_gaze(dotscene_reader *reader, const gaze *look) {
    st_dotscene_node *node = look->node;
    const st_dotscene_node *target =
        look->target ? st_map_get(&reader->names[NODE], st_span_of(look->target)) : NULL;
    if (look->target && (!target || target->index > node->index)) {
        if (!look->is_ignored)
            st_document_add(
                &reader->scene->document,
                (st_flaw){.kind = ST_FLAW_OGRE,
                          .message =
                              st_format(reader->arena, st_words("no earlier node is called \"%s\""),
                                        look->target),
                          .help = st_words("put the target before the node that looks at it"),
                          .place = look->place,
                          .node = node->name});
        return;
    }
    if (look->is_tracking)
        return;
    const st_transform *above = &node->parent->world;
    vec3s point = target ? target->world.position : look->point;
    vec3s direction =
        look->space == FROM_WORLD ? glms_vec3_sub(point, node->world.position)
        : look->space == FROM_ITSELF
            ? glms_quat_rotatev(node->world.rotation, point)
            : glms_quat_rotatev(above->rotation, glms_vec3_sub(point, node->local.position));
    node->world.rotation = st_aimed_rotation(node->world.rotation, look->forward, direction);
    node->local.rotation =
        glms_quat_mul(glms_quat_conjugate(above->rotation), node->world.rotation);
}

static int compare_gazes(const void *first, const void *second) {
    const gaze *a = first, *b = second;
    return ST_ORDER(a->node->index, b->node->index);
}

static void place_nodes(dotscene_reader *reader, st_transform root) {
    size_t next = 0;
    ST_EACH (each, reader->scene->nodes) {
        st_dotscene_node *node = *each;
        node->world =
            node->parent ? st_derived_transform(&node->parent->world, &node->local) : root;
        for (; next < reader->gazes.count && reader->gazes.items[next].node == node; next++)
            follow_gaze(reader, &reader->gazes.items[next]);
    }
}

// Ogre moves the root last, when every node has turned to its target.
static void place_scene(dotscene_reader *reader) {
    if (reader->gazes.count) {
        ST_SORT(reader->gazes, compare_gazes);
        place_nodes(reader, st_no_transform());
        reader->gazes.count = 0;
    }
    st_transform upright = st_no_transform();
    if (reader->scene->is_z_up)
        upright.rotation = st_about_axis(st_vec3(1, 0, 0), -GLM_PI_2f);
    place_nodes(reader, st_derived_transform(&upright, &reader->scene->nodes.items[0]->local));
}

const st_dotscene *st_dotscene_read(st_xml *xml, st_arena *arena, st_files *files,
                                    const char *path) {
    static const st_xml_format format = {.dtd = &dotscene_dtd,
                                         .tags = tags,
                                         .on_extra = leave_out,
                                         .size_limit = ST_MAX_FILE_BYTES,
                                         .start = on_start,
                                         .end = on_end,
                                         .text = on_text};
    st_dotscene *scene = ST_NEW(arena, st_dotscene);
    st_arena *scratch = st_subarena(arena);
    dotscene_reader *reader = ST_NEW(scratch, dotscene_reader);
    *reader = (dotscene_reader){.scene = scene,
                                .arena = arena,
                                .scratch = scratch,
                                .xml = xml,
                                .at = reader->open,
                                .text.arena = scratch};
    if (st_xml_read(xml, &format, reader, &scene->document, arena, files, path) &&
        scene->nodes.count)
        place_scene(reader);
    else
        *scene = (st_dotscene){.document = scene->document};
    st_arena_clear(scratch);
    return scene;
}

st_transform st_dotscene_posed(const st_dotscene_node *node, const st_dotscene_animation *animation,
                               const st_dotscene_key *key) {
    st_transform local = key->transform;
    if (!animation->is_absolute)
        local = (st_transform){glms_vec3_add(node->local.position, local.position),
                               glms_quat_mul(node->local.rotation, local.rotation),
                               glms_vec3_mul(node->local.scale, local.scale)};
    return st_derived_transform(&node->parent->world, &local);
}
