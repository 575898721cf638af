#include "native/bridge/take_model.h"

// Reads one named record, and puts its name in front of any failure.
typedef struct {
    st_arena *arena;
    st_fields fields;
    const st_model *model;
    size_t count; // of materials for a mesh, of objects for an object
    void *into;
} record;

static void read_named(void (*read)(void *), record *from, const char *kind, const char *name) {
    st_error error;
    if (!st_try(read, from, &error))
        st_fail("%s \"%s\": %s", kind, name, error.message);
}

static void require_count(size_t count, size_t expected) {
    if (count != expected)
        st_fail("its arrays differ in length");
}

static const void *take_for_each(st_fields *fields, size_t width, size_t expected) {
    size_t count = expected;
    const void *values = st_take_none(fields) ? NULL : st_take_floats(fields, width, &count);
    require_count(count, expected);
    return values;
}

// Blender keeps colours on corners or on vertices.
static const vec4s *take_colours(record *from, const st_model_mesh *mesh) {
    bool is_on_vertices = st_take_flag(&from->fields);
    const vec4s *given =
        take_for_each(&from->fields, 4, is_on_vertices ? mesh->vertex_count : mesh->corner_count);
    if (!given || !is_on_vertices)
        return given;
    vec4s *colours = ST_ARRAY(from->arena, vec4s, mesh->corner_count);
    for (size_t i = 0; i < mesh->corner_count; i++)
        colours[i] = given[mesh->corner_vertices[i]];
    return colours;
}

static void read_mesh(void *context) {
    record *from = context;
    st_fields *fields = &from->fields;
    st_model_mesh *mesh = from->into;
    mesh->positions = st_take_floats(fields, 3, &mesh->vertex_count);
    mesh->corner_vertices = st_take_indices(fields, 1, mesh->vertex_count, &mesh->corner_count);
    mesh->triangle_corners = st_take_indices(fields, 3, mesh->corner_count, &mesh->triangle_count);
    mesh->corner_normals = take_for_each(fields, 3, mesh->corner_count);
    mesh->corner_uvs = take_for_each(fields, 2, mesh->corner_count);
    mesh->corner_colours = take_colours(from, mesh);
    size_t count = mesh->triangle_count;
    mesh->triangle_slots =
        st_take_none(fields) ? NULL : st_take_indices(fields, 1, ST_NONE, &count);
    require_count(count, mesh->triangle_count);
    st_fields slots = st_take_list(fields);
    uint32_t *materials = ST_ARRAY(from->arena, uint32_t, slots.left);
    while (slots.left)
        materials[mesh->slot_count++] = st_take_optional_index(&slots, from->count);
    mesh->slot_materials = materials;
    mesh->is_imported = st_take_flag(fields);
}

st_model_mesh st_take_mesh(st_arena *arena, st_fields *fields, size_t material_count) {
    st_model_mesh mesh = {0};
    record from = {arena, st_take_list(fields), .count = material_count, .into = &mesh};
    mesh.name = st_take_text(&from.fields);
    read_named(read_mesh, &from, "mesh", mesh.name);
    return mesh;
}

static st_model_image take_image(st_fields fields) {
    enum { LONGEST_SIDE = 16384 };
    st_model_image image = {.name = st_take_text(&fields)};
    image.source = st_take_text(&fields);
    image.is_held = st_take_flag(&fields);
    image.is_copied = st_take_flag(&fields);
    image.ending = st_take_text(&fields);
    image.packed = st_take_bytes(&fields);
    image.width = st_take_index(&fields, LONGEST_SIDE + 1);
    image.height = st_take_index(&fields, LONGEST_SIDE + 1);
    const vec4s *pixels = take_for_each(&fields, 4, image.width * image.height);
    image.pixels = image.width && image.height ? pixels : NULL;
    image.is_linear = st_take_flag(&fields);
    return image;
}

static st_model_material take_material(st_fields fields, size_t image_count) {
    st_model_material material = {.name = st_take_text(&fields)};
    st_look *look = &material.look;
    st_take_numbers(&fields, look->diffuse.raw, 4);
    look->specular = st_take_vector(&fields);
    look->emissive = st_take_vector(&fields);
    material.roughness = st_take_number(&fields);
    bool *flags[] = {&look->is_two_sided, &look->is_blended, &look->is_clipped,
                     &look->uses_vertex_colours, &look->is_texture_clamped};
    for (size_t i = 0; i < ST_COUNT(flags); i++)
        *flags[i] = st_take_flag(&fields);
    material.image = st_take_optional_index(&fields, image_count);
    st_take_numbers(&fields, material.uv_transform, ST_COUNT(material.uv_transform));
    material.problem = st_take_optional_text(&fields);
    return material;
}

static st_model_light take_light(st_fields fields) {
    st_model_light light = {
        .type = (st_light_type)st_take_index(&fields, ST_COUNT(st_light_type_names))};
    light.colour = st_take_vector(&fields);
    light.power = st_take_number(&fields);
    light.specular = st_take_number(&fields);
    light.reach = st_take_number(&fields);
    light.cone = st_take_number(&fields);
    light.blend = st_take_number(&fields);
    return light;
}

static st_model_camera take_camera(st_fields fields) {
    st_model_camera camera = {.is_orthographic = st_take_flag(&fields)};
    camera.half_height = st_take_number(&fields);
    camera.aspect = st_take_number(&fields);
    camera.near = st_take_number(&fields);
    camera.far = st_take_number(&fields);
    return camera;
}

st_cell st_take_cell(st_fields *fields) {
    vec3s point = st_take_vector(fields);
    if (glms_vec3_max(glms_vec3_abs(point)) > ST_MAX_CELL)
        st_fail("blocks must lie within %d of the origin", ST_MAX_CELL);
    return (st_cell){{(int)point.x, (int)point.y, (int)point.z}};
}

st_chunk st_take_chunk(st_arena *arena, st_fields *fields) {
    st_fields parts = st_take_list(fields);
    st_cell origin = st_take_cell(&parts);
    st_chunk chunk = st_chunk_new(arena, origin, st_take_cell(&parts));
    st_span cells = st_take_bytes(&parts);
    if (cells.size != st_chunk_count(&chunk))
        st_fail("a chunk's blocks do not match its size");
    memcpy(chunk.cells, cells.data, cells.size);
    return chunk;
}

static const st_model_body *take_body(st_arena *arena, st_fields fields) {
    st_model_body *body = ST_NEW(arena, st_model_body);
    body->method = (st_fit_method)st_take_index(&fields, ST_FIT_SPHERE + 1);
    for (st_fields list = st_take_list(&fields); list.left;)
        ST_PUSH(arena, body->boxes, st_take_matrix(&list));
    body->is_chunk = st_take_flag(&fields);
    return body;
}

static void read_object(void *context) {
    record *from = context;
    st_fields *fields = &from->fields;
    st_model_object *object = from->into;
    object->owner = st_take_optional_text(fields);
    object->world = st_take_matrix(fields);
    object->kind = (st_object_kind)st_take_index(fields, ST_OBJECT_KINDS);
    size_t counts[ST_OBJECT_KINDS] = {1, from->model->meshes.count, from->model->lights.count,
                                      from->model->cameras.count, 1};
    object->data = st_take_index(fields, counts[object->kind]);
    object->parent = st_take_optional_index(fields, from->count);
    for (st_fields list = st_take_list(fields); list.left;) {
        st_fields triple = st_take_list(&list);
        st_property property = {.key = st_take_text(&triple)};
        property.type = st_take_text(&triple);
        property.value = st_span_of(st_take_text(&triple));
        ST_PUSH(from->arena, object->properties, property);
    }
    if (!st_take_none(fields))
        object->body = take_body(from->arena, st_take_list(fields));
    object->mesh_file = st_take_optional_text(fields);
}

static void take_objects(st_arena *arena, st_fields list, st_model *model) {
    size_t count = list.left;
    model->objects.items = ST_ARRAY(arena, st_model_object, count);
    while (list.left) {
        st_model_object *object = &model->objects.items[model->objects.count++];
        record from = {arena, st_take_list(&list), model, count, object};
        object->name = st_take_text(&from.fields);
        read_named(read_object, &from, "object", object->name);
    }
}

const st_model *st_take_model(st_arena *arena, st_fields *fields) {
    st_model *model = ST_NEW(arena, st_model);
    st_fields parts = st_take_list(fields);
    for (st_fields list = st_take_list(&parts); list.left;)
        ST_PUSH(arena, model->images, take_image(st_take_list(&list)));
    for (st_fields list = st_take_list(&parts); list.left;)
        ST_PUSH(arena, model->materials, take_material(st_take_list(&list), model->images.count));
    for (st_fields list = st_take_list(&parts); list.left;)
        ST_PUSH(arena, model->meshes, st_take_mesh(arena, &list, model->materials.count));
    for (st_fields list = st_take_list(&parts); list.left;)
        ST_PUSH(arena, model->lights, take_light(st_take_list(&list)));
    for (st_fields list = st_take_list(&parts); list.left;)
        ST_PUSH(arena, model->cameras, take_camera(st_take_list(&list)));
    take_objects(arena, st_take_list(&parts), model);
    model->world_colour = st_take_vector(&parts);
    model->has_ambient = !st_take_none(&parts);
    if (model->has_ambient)
        model->ambient = st_take_vector(&parts);
    model->metres_per_unit = st_take_number(&parts);
    return model;
}

st_bake_recipe *st_take_recipe(st_arena *arena, st_fields fields) {
    st_bake_recipe *recipe = ST_NEW(arena, st_bake_recipe);
    recipe->agent_radius = glm_clamp(st_take_number(&fields), 0, 10);
    recipe->agent_height = glm_clamp(st_take_number(&fields), 0, 10);
    recipe->cell_size = glm_clamp(st_take_number(&fields), 0, 2);
    recipe->sources = st_take_text(&fields);
    return recipe;
}

st_blend st_take_blend(st_arena *arena, st_fields fields) {
    st_blend blend = {.name = st_take_text(&fields)};
    blend.place = st_take_text(&fields);
    blend.stamps = st_take_strings(arena, &fields);
    blend.past = (st_past)st_take_index(&fields, ST_PASTS);
    blend.imported.name = st_take_text(&fields);
    blend.imported.description = st_take_text(&fields);
    blend.files = st_take_strings(arena, &fields);
    for (st_fields list = st_take_list(&fields); list.left;)
        ST_PUSH(arena, blend.images, take_image(st_take_list(&list)));
    return blend;
}

st_export_options *st_take_options(st_arena *arena, st_fields *fields) {
    st_export_options *options = ST_NEW(arena, st_export_options);
    st_fields parts = st_take_list(fields);
    options->path = st_take_optional_text(&parts);
    options->is_ogre_dialect = st_take_flag(&parts);
    options->has_classic_lighting = st_take_flag(&parts);
    options->allows_errors = st_take_flag(&parts);
    options->info.name = st_take_text(&parts);
    options->info.description = st_take_text(&parts);
    options->info.song = st_take_text(&parts);
    if (!st_take_none(&parts))
        options->icon = take_image(st_take_list(&parts));
    if (!st_take_none(&parts))
        options->bake = st_take_recipe(arena, st_take_list(&parts));
    options->blend = st_take_blend(arena, st_take_list(&parts));
    options->overwrites = st_take_flag(&parts);
    return options;
}
