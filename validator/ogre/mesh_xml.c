// Reads a .mesh.xml into what the binary file made from it would give.
#include "base/number.h"
#include "ogre/mesh_reader.h"
#include "ogre/ogre_xml.h"

// What a vertex may have once.
enum { POSITION, NORMAL, COLOUR, TANGENT, BINORMAL, SPECULAR, SINGLES };
static const struct {
    const char *declared_by, *element;
    size_t kept_floats;
} singles[SINGLES] = {{"positions", "position", 3},
                      {"normals", "normal", 3},
                      {"colours_diffuse", "colour_diffuse", 4},
                      {"tangents", "tangent", 0},
                      {"binormals", "binormal", 0},
                      {"colours_specular", "colour_specular", 0}};

enum {
    MESH,
    OWN,
    SHARED,
    BUFFER,
    VERTEX,
    FIRST_SINGLE,
    UV = FIRST_SINGLE + SINGLES,
    SUBMESHES,
    SUBMESH,
    FACES,
    FACE,
    ALIASES,
    ALIAS,
    WEIGHTS,
    WEIGHT,
    SKELETON,
    POSES,
    POSE,
    OFFSET,
    ANIMATIONS,
    ANIMATION,
    BASE,
    TRACKS,
    TRACK,
    KEYS,
    KEY,
    KEY_POSITION,
    KEY_POSE,
    PARTS
};

typedef struct {
    bool has[SINGLES];
    size_t offset_of[SINGLES], uv_offset, stride; // in floats
    size_t first_uv, uv_count, kept_uv_count;
    size_t uv_numbers[ST_MOST_UV_SETS];
    ST_LIST(float) floats;
    size_t vertex_count, uvs_in_vertex;
} vertex_buffer;

typedef struct {
    st_mesh *mesh;
    st_document *document;
    st_arena *geometry;
    st_vertex_data *vertices; // the open submesh's, or else the shared ones
    vertex_buffer buffer;
    size_t fewest_vertices; // in any buffer of these vertices
    bool is_counted;
    st_submesh submesh;
    bool says_shared, says_either, has_wide_indices;
    ST_LIST(uint32_t) indices;
    uint32_t highest_index;
    st_vertex_track *track;
    st_points morph;
} reader;

// Ogre gets it wrong, but what was meant is clear, so the reading goes on.
static void add_flaw(st_xml *xml, st_place place, const char *message, const char *help) {
    st_xml_flaw(xml, (st_flaw){.kind = ST_FLAW_MESH,
                               .message = message,
                               .help = help,
                               .subject = help,
                               .place = place});
}

static void refuse(reader *self, st_place place, const char *cause) {
    st_document_refuse(self->document, ST_FLAW_MESH, place, NULL, "this mesh cannot be read: %s",
                       cause);
}

static void start_geometry(void *context, st_xml *xml) {
    reader *self = context;
    self->vertices->place = st_xml_place(xml);
    self->is_counted = st_xml_number(xml, "vertexcount") >= 1;
    self->buffer = (vertex_buffer){0};
    self->fewest_vertices = SIZE_MAX;
}

static void end_geometry(void *context, st_xml *xml, uint64_t inside) {
    reader *self = context;
    if (self->vertices->count > self->fewest_vertices)
        refuse(self, st_xml_place(xml), st_words("its vertex buffers differ in length"));
    else if (self->vertices->count && !self->is_counted)
        add_flaw(xml, st_xml_place(xml),
                 st_words("Ogre leaves out vertices that have no vertexcount"),
                 st_words("give the number of vertices, as in vertexcount=\"24\""));
}

// "3", "float3" and "short3" all have three.
static size_t numbers_in_uv(st_xml *xml, size_t set) {
    char attribute[] = "texture_coord_dimensions_0";
    attribute[sizeof attribute - 2] = (char)('0' + set);
    st_span type = st_xml_value(xml, attribute);
    int last = type.size ? type.data[type.size - 1] - '0' : 0;
    return st_span_starts_with(type, "colour") ? 1 : last >= 1 && last <= 4 ? (size_t)last : 2;
}

static void start_buffer(void *context, st_xml *xml) {
    reader *self = context;
    vertex_buffer *buffer = &self->buffer;
    *buffer = (vertex_buffer){.first_uv = buffer->first_uv + buffer->kept_uv_count};
    for (int i = 0; i < SINGLES; i++) {
        buffer->has[i] = st_ogre_xml_is_true(xml, singles[i].declared_by);
        buffer->offset_of[i] = buffer->stride;
        buffer->stride += buffer->has[i] ? singles[i].kept_floats : 0;
    }
    float written;
    st_parse_number(st_xml_value(xml, "texture_coords"), &written);
    buffer->uv_count = written >= 1 ? (size_t)fminf(written, UINT16_MAX) : 0;
    buffer->uv_offset = buffer->stride;
    for (size_t i = 0; i < buffer->uv_count && buffer->first_uv + i < ST_MOST_UV_SETS; i++) {
        buffer->uv_numbers[buffer->kept_uv_count++] = numbers_in_uv(xml, i);
        buffer->stride += 2;
    }
}

static void point_at(const vertex_buffer *buffer, st_vertex_element *element, size_t offset,
                     size_t floats) {
    if (!element->data && buffer->floats.count)
        *element = (st_vertex_element){.data = (const char *)(buffer->floats.items + offset),
                                       .stride = buffer->stride * sizeof(float),
                                       .type = (unsigned)floats - 1,
                                       .is_declared = true};
}

// The last buffer says how many vertices there are.
static void end_buffer(void *context, st_xml *xml, uint64_t inside) {
    reader *self = context;
    const vertex_buffer *buffer = &self->buffer;
    st_vertex_data *vertices = self->vertices;
    st_vertex_element *kept[] = {&vertices->position, &vertices->normal, &vertices->colour};
    for (size_t i = 0; i < ST_COUNT(kept); i++)
        if (buffer->has[i])
            point_at(buffer, kept[i], buffer->offset_of[i], singles[i].kept_floats);
    for (size_t i = 0; i < buffer->kept_uv_count; i++)
        if (buffer->uv_numbers[i] >= 2)
            point_at(buffer, &vertices->uvs[buffer->first_uv + i], buffer->uv_offset + 2 * i, 2);
    vertices->count = buffer->vertex_count;
    if (buffer->stride && buffer->vertex_count < self->fewest_vertices)
        self->fewest_vertices = buffer->vertex_count;
}

static void start_vertex(void *context, st_xml *xml) {
    reader *self = context;
    vertex_buffer *buffer = &self->buffer;
    for (size_t i = 0; i < buffer->stride; i++)
        ST_PUSH(self->geometry, buffer->floats, 0);
    buffer->vertex_count++;
    buffer->uvs_in_vertex = 0;
}

static void end_vertex(void *context, st_xml *xml, uint64_t inside) {
    reader *self = context;
    const char *lacking = self->buffer.uvs_in_vertex < self->buffer.uv_count ? "texcoord" : NULL;
    for (int i = SINGLES - 1; i >= 0; i--)
        if (self->buffer.has[i] && !(inside & ST_PART(FIRST_SINGLE + i)))
            lacking = singles[i].element;
    if (lacking)
        st_document_refuse(self->document, ST_FLAW_MESH, st_xml_place(xml),
                           st_words("add it, or change what the <vertexbuffer> declares"),
                           "this vertex lacks a <%s> that its buffer declares", lacking);
}

static float *in_vertex(vertex_buffer *buffer, size_t offset) {
    return &buffer->floats.items[buffer->floats.count - buffer->stride + offset];
}

static void read_vector(reader *self, st_xml *xml, int which) {
    if (self->buffer.has[which])
        memcpy(in_vertex(&self->buffer, self->buffer.offset_of[which]),
               st_xml_vector(xml, "xyz").raw, sizeof(vec3s));
}

static void read_position(void *context, st_xml *xml) {
    read_vector(context, xml, POSITION);
}

static void read_normal(void *context, st_xml *xml) {
    read_vector(context, xml, NORMAL);
}

// Three or four numbers with spaces between. Ogre takes anything else for black.
static void read_colour(void *context, st_xml *xml) {
    vertex_buffer *buffer = &((reader *)context)->buffer;
    if (!buffer->has[COLOUR])
        return;
    st_span text = st_xml_value(xml, "value");
    const vec4s black = {{0, 0, 0, 1}};
    vec4s colour = black;
    size_t count = 0;
    bool is_sound = true;
    for (size_t from = 0, to = 0; from < text.size; from = ++to) {
        while (to < text.size && text.data[to] != ' ')
            to++;
        if (to > from)
            is_sound &= count < 4 && st_parse_number((st_span){text.data + from, to - from},
                                                     &colour.raw[count++]);
    }
    if (!is_sound || count < 3) {
        colour = black;
        add_flaw(xml, st_xml_place(xml), st_words("this colour is not three or four numbers"),
                 st_words("write it as in value=\"1 0.5 0 1\""));
    }
    memcpy(in_vertex(buffer, buffer->offset_of[COLOUR]), glms_vec4_clamp(colour, 0, 1).raw,
           sizeof colour);
}

static void read_uv(void *context, st_xml *xml) {
    reader *self = context;
    vertex_buffer *buffer = &self->buffer;
    size_t set = buffer->uvs_in_vertex++;
    for (size_t i = 0; set < buffer->kept_uv_count && i < buffer->uv_numbers[set]; i++) {
        const char attribute[] = {"uvwx"[i], '\0'};
        if (st_ogre_xml_require(xml, self->document, attribute) && i < 2 &&
            buffer->uv_numbers[set] >= 2)
            *in_vertex(buffer, buffer->uv_offset + 2 * set + i) = st_xml_number(xml, attribute);
    }
}

static unsigned operation_of(st_span name) {
    if (st_span_starts_with(name, "line_") || st_span_is(name, "point_list"))
        return 0;
    return st_span_is(name, "triangle_strip") ? ST_TRIANGLE_STRIP
           : st_span_is(name, "triangle_fan") ? ST_TRIANGLE_FAN
                                              : ST_TRIANGLE_LIST;
}

static void start_submesh(void *context, st_xml *xml) {
    reader *self = context;
    st_xml_at_limit(xml, self->mesh->submeshes.count, ST_MOST_SUBMESHES, st_words("submeshes"));
    const char *material = st_ogre_xml_name(xml, "material");
    self->submesh = (st_submesh){.material = *material ? material : "BaseWhite",
                                 .vertices = ST_NEW(self->document->arena, st_vertex_data),
                                 .index_size = sizeof(uint32_t),
                                 .operation = operation_of(st_xml_value(xml, "operationtype")),
                                 .place = st_xml_place(xml)};
    self->vertices = self->submesh.vertices;
    self->says_either = st_xml_value(xml, "usesharedvertices").data != NULL;
    self->says_shared = st_ogre_xml_is_true(xml, "usesharedvertices");
    self->has_wide_indices = st_ogre_xml_is_true(xml, "use32bitindexes");
    self->indices = (__typeof__(self->indices)){0};
    self->highest_index = 0;
}

// In a strip or a fan, each face after the first adds one corner.
static void read_face(void *context, st_xml *xml) {
    reader *self = context;
    if (!self->submesh.operation)
        return;
    bool is_whole = self->submesh.operation == ST_TRIANGLE_LIST || !self->indices.count;
    for (char name[] = "v1"; name[1] <= (is_whole ? '3' : '1'); name[1]++) {
        uint32_t index = st_ogre_xml_index(xml, self->document, name);
        ST_PUSH(self->geometry, self->indices, index);
        if (index > self->highest_index) {
            self->highest_index = index;
            self->submesh.place = st_xml_place(xml);
        }
    }
}

static void read_alias(void *context, st_xml *xml) {
    reader *self = context;
    ST_PUSH(self->document->arena, self->submesh.aliases,
            (st_texture_alias){.name = st_ogre_xml_name(xml, "alias"),
                               .texture = st_ogre_xml_name(xml, "name")});
}

static void end_submesh(void *context, st_xml *xml, uint64_t inside) {
    reader *self = context;
    st_submesh *submesh = &self->submesh;
    bool lacks_vertices = !self->says_shared && !(inside & ST_PART(OWN));
    if (lacks_vertices && self->says_either)
        refuse(self, st_xml_place(xml), st_words("a submesh has no <geometry>, and shares none"));
    else if (lacks_vertices)
        add_flaw(xml, st_xml_place(xml),
                 st_words("the submesh does not say where its vertices are"),
                 st_words("add usesharedvertices=\"true\""));
    if (self->says_shared || lacks_vertices) {
        if (submesh->vertices->weights.count)
            refuse(self, st_xml_place(xml), ST_WEIGHTS_OF_SHARED);
        submesh->vertices = self->mesh->shared;
    }
    if (self->highest_index > UINT16_MAX && !self->has_wide_indices)
        add_flaw(xml, submesh->place, st_words("this face names a vertex past 65535"),
                 st_words("add use32bitindexes=\"true\" to the <submesh>"));
    submesh->indices = (const char *)self->indices.items;
    submesh->index_count = self->indices.count;
    ST_PUSH(self->document->arena, self->mesh->submeshes, *submesh);
    self->vertices = self->mesh->shared;
}

static void read_weight(void *context, st_xml *xml) {
    reader *self = context;
    st_bone_weight weight = {.vertex = st_ogre_xml_index(xml, self->document, "vertexindex")};
    weight.bone = st_ogre_xml_index(xml, self->document, "boneindex");
    weight.weight = st_ogre_xml_number_or(xml, "weight", 1);
    ST_PUSH(self->geometry, self->vertices->weights, weight);
}

static void read_skeleton(void *context, st_xml *xml) {
    reader *self = context;
    self->mesh->skeleton = st_xml_string(xml, "name");
    self->mesh->skeleton_place = st_xml_place(xml);
}

static uint32_t target_of(reader *self, st_xml *xml) {
    return st_span_is(st_xml_value(xml, "target"), "mesh")
               ? 0
               : st_ogre_xml_index(xml, self->document, "index") + 1;
}

static void start_pose(void *context, st_xml *xml) {
    reader *self = context;
    st_ogre_xml_require(xml, self->document, "target");
    st_mesh_pose pose = {.name = st_ogre_xml_name(xml, "name"), .place = st_xml_place(xml)};
    pose.target = target_of(self, xml);
    ST_PUSH(self->geometry, self->mesh->poses, pose);
}

static void read_offset(void *context, st_xml *xml) {
    reader *self = context;
    uint32_t vertex = st_ogre_xml_index(xml, self->document, "index");
    st_pose_add(self->geometry, ST_LAST(self->mesh->poses),
                (st_pose_offset){vertex, st_xml_vector(xml, "xyz")});
}

static void start_animation(void *context, st_xml *xml) {
    reader *self = context;
    ST_PUSH(self->geometry, self->mesh->animations,
            (st_vertex_animation){.name = st_ogre_xml_name(xml, "name"),
                                  .seconds = st_xml_number(xml, "length"),
                                  .place = st_xml_place(xml)});
}

static void read_base(void *context, st_xml *xml) {
    reader *self = context;
    ST_LAST(self->mesh->animations)->base = (st_base_key){
        st_ogre_xml_name(xml, "baseanimationname"), st_xml_number(xml, "basekeyframetime")};
}

static void start_track(void *context, st_xml *xml) {
    reader *self = context;
    st_span type = st_xml_value(xml, "type");
    st_vertex_track track = {.target = target_of(self, xml),
                             .is_morph = st_span_is(type, "morph"),
                             .place = st_xml_place(xml)};
    if (!track.is_morph && !st_span_is(type, "pose"))
        refuse(self, track.place, st_words("a track's type is neither \"pose\" nor \"morph\""));
    st_vertex_animation *animation = ST_LAST(self->mesh->animations);
    ST_PUSH(self->geometry, animation->tracks, track);
    self->track = ST_LAST(animation->tracks);
}

static void start_key(void *context, st_xml *xml) {
    reader *self = context;
    st_ogre_xml_require(xml, self->document, "time");
    ST_PUSH(self->geometry, self->track->keys,
            (st_vertex_key){.seconds = st_xml_number(xml, "time"), .place = st_xml_place(xml)});
    self->morph = (st_points){0};
}

static void end_key(void *context, st_xml *xml, uint64_t inside) {
    reader *self = context;
    st_vertex_key *key = ST_LAST(self->track->keys);
    key->positions = (st_vertex_element){
        .data = (const char *)self->morph.items, .stride = sizeof(vec3s), .type = ST_FLOAT3};
    key->position_count = self->morph.count;
}

static void read_key_position(void *context, st_xml *xml) {
    reader *self = context;
    if (self->track->is_morph)
        ST_PUSH(self->geometry, self->morph, st_xml_vector(xml, "xyz"));
}

static void read_key_pose(void *context, st_xml *xml) {
    reader *self = context;
    if (self->track->is_morph)
        return;
    st_pose_weight use = {.pose = st_ogre_xml_index(xml, self->document, "poseindex")};
    use.weight = st_ogre_xml_number_or(xml, "influence", 1);
    ST_PUSH(self->geometry, ST_LAST(self->track->keys)->poses, use);
}

static const st_xml_part parts[PARTS] = {
    [MESH] = {.name = "mesh", .parent = -1},
    [OWN] = {.name = "geometry", .parent = SUBMESH, .start = start_geometry, .end = end_geometry},
    [SHARED] = {.name = "sharedgeometry",
                .parent = MESH,
                .start = start_geometry,
                .end = end_geometry},
    [BUFFER] = {.name = "vertexbuffer",
                .parent = OWN,
                .other_parent = SHARED,
                .count = ST_REPEATED,
                .start = start_buffer,
                .end = end_buffer},
    [VERTEX] = {.name = "vertex",
                .parent = BUFFER,
                .count = ST_LISTED,
                .start = start_vertex,
                .end = end_vertex},
    [FIRST_SINGLE + POSITION] = {.name = "position", .parent = VERTEX, .start = read_position},
    [FIRST_SINGLE + NORMAL] = {.name = "normal", .parent = VERTEX, .start = read_normal},
    [FIRST_SINGLE + COLOUR] = {.name = "colour_diffuse", .parent = VERTEX, .start = read_colour},
    [FIRST_SINGLE + TANGENT] = {.name = "tangent", .parent = VERTEX},
    [FIRST_SINGLE + BINORMAL] = {.name = "binormal", .parent = VERTEX},
    [FIRST_SINGLE + SPECULAR] = {.name = "colour_specular", .parent = VERTEX},
    [UV] = {.name = "texcoord", .parent = VERTEX, .count = ST_REPEATED, .start = read_uv},
    [SUBMESHES] = {.name = "submeshes", .parent = MESH},
    [SUBMESH] = {.name = "submesh",
                 .parent = SUBMESHES,
                 .count = ST_LISTED,
                 .start = start_submesh,
                 .end = end_submesh},
    [FACES] = {.name = "faces", .parent = SUBMESH},
    [FACE] = {.name = "face", .parent = FACES, .count = ST_LISTED, .start = read_face},
    [ALIASES] = {.name = "textures", .parent = SUBMESH},
    [ALIAS] = {.name = "texture", .parent = ALIASES, .count = ST_LISTED, .start = read_alias},
    [WEIGHTS] = {.name = "boneassignments", .parent = MESH, .other_parent = SUBMESH},
    [WEIGHT] = {.name = "vertexboneassignment",
                .parent = WEIGHTS,
                .count = ST_LISTED,
                .start = read_weight},
    [SKELETON] = {.name = "skeletonlink", .parent = MESH, .start = read_skeleton},
    [POSES] = {.name = "poses", .parent = MESH},
    [POSE] = {.name = "pose", .parent = POSES, .count = ST_REPEATED, .start = start_pose},
    [OFFSET] = {.name = "poseoffset", .parent = POSE, .count = ST_REPEATED, .start = read_offset},
    [ANIMATIONS] = {.name = "animations", .parent = MESH},
    [ANIMATION] = {.name = "animation",
                   .parent = ANIMATIONS,
                   .count = ST_REPEATED,
                   .start = start_animation},
    [BASE] = {.name = "baseinfo", .parent = ANIMATION, .start = read_base},
    [TRACKS] = {.name = "tracks", .parent = ANIMATION},
    [TRACK] = {.name = "track", .parent = TRACKS, .count = ST_REPEATED, .start = start_track},
    [KEYS] = {.name = "keyframes", .parent = TRACK},
    [KEY] = {.name = "keyframe",
             .parent = KEYS,
             .count = ST_REPEATED,
             .start = start_key,
             .end = end_key},
    [KEY_POSITION] = {.name = "position",
                      .parent = KEY,
                      .count = ST_REPEATED,
                      .start = read_key_position},
    [KEY_POSE] = {.name = "poseref", .parent = KEY, .count = ST_REPEATED, .start = read_key_pose},
};

void st_mesh_read_xml(st_mesh *mesh, st_arena *arena, st_arena *geometry, st_files *files,
                      const char *path) {
    reader self = {
        .mesh = mesh, .document = &mesh->document, .geometry = geometry, .vertices = mesh->shared};
    mesh->is_xml = true;
    mesh->version = "XML";
    if (!st_ogre_xml_read(parts, PARTS, &self, &mesh->document, arena, files, path))
        return;
    st_mesh_damage damage = st_mesh_measure(mesh, geometry);
    if (damage.cause)
        refuse(&self, damage.place, damage.cause);
}
