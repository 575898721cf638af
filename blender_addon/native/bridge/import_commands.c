// Hands a level's files to Python in Blender's terms.
#include "base/path.h"
#include "base/unicode.h"
#include "geometry/topology.h"
#include "native/bridge/commands.h"
#include "native/colliders/colliders.h"
#include "native/ledger/ownership.h"
#include "native/ledger/typed_info.h"
#include "native/model/lighting.h"

typedef struct {
    st_reply *reply;
    st_project *project;
    bool is_classic;
    cJSON *meshes, *materials, *warnings;
    st_map seen_meshes, seen_materials;
    const st_level *level;
    const cJSON *record; // of the level's last export, or NULL
    st_map choices;      // by node
} importer;

static importer start_import(st_reply *reply, st_project *project, bool is_classic) {
    return (importer){reply,
                      project,
                      is_classic,
                      st_json_object(reply->root, "meshes"),
                      st_json_object(reply->root, "materials"),
                      .warnings = st_json_array(reply->root, "warnings")};
}

static ST_PRINTF(2, 3) void warn(const importer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = st_vformat(self->reply->arena, format, arguments);
    va_end(arguments);
    st_json_string(self->reply->arena, self->warnings, NULL, text);
}

static void add_floats(const importer *self, cJSON *parent, const char *key, const void *values,
                       size_t count) {
    st_reply_array(self->reply, parent, key, 'f', values, count * sizeof(float));
}

static void add_material(importer *self, const char *name) {
    st_arena *arena = self->reply->arena;
    const st_definition *found =
        st_definition_of(&st_project_library(self->project)->materials, name);
    if (!st_set_add(arena, &self->seen_materials, name))
        return;
    st_look look = found ? found->look : (st_look){.diffuse = glms_vec4_one()};
    const char *texture = found && found->references.count ? found->references.items->name : NULL;
    const char *path = texture ? st_project_find(self->project, texture) : NULL;
    if (texture && !path) {
        warn(self, "the texture %s is not in the media folder", texture);
        path = st_format(arena, "%s/textures/%s", self->project->layout.media, texture);
    }
    cJSON *material = st_json_object(self->materials, st_valid_utf8(arena, name));
    add_floats(
        self, material, "diffuse",
        glms_vec4(st_linear_colour(glms_vec3(look.diffuse), self->is_classic), look.diffuse.w).raw,
        4);
    add_floats(self, material, "emissive", st_linear_colour(look.emissive, self->is_classic).raw,
               3);
    st_json_number(material, "roughness", st_roughness_of(look.shininess));
    st_json_string(arena, material, "texture", path);
    st_json_bool(material, "is_two_sided", look.is_two_sided);
    st_json_bool(material, "is_texture_clamped", look.is_texture_clamped);
    st_json_bool(material, "has_alpha", look.is_blended || look.is_clipped);
    st_json_bool(material, "uses_vertex_colours", look.uses_vertex_colours);
}

static float finite_or_zero(float value) {
    return fabsf(value) < 1e12F ? value : 0;
}

static void add_corner_data(const importer *self, cJSON *record, const st_unpacked_mesh *mesh) {
    st_arena *arena = self->reply->arena;
    size_t count = 3 * mesh->triangles.triangle_count;
    vec3s *normals = ST_ARRAY(arena, vec3s, count);
    vec2s *uvs = ST_ARRAY(arena, vec2s, count);
    vec4s *colours = ST_ARRAY(arena, vec4s, mesh->colours ? count : 0);
    for (size_t i = 0; i < count; i++) {
        uint32_t vertex = mesh->triangles.indices[i];
        if (mesh->normals && finite_or_zero(glms_vec3_norm(mesh->normals[vertex])) > 0)
            normals[i] = glms_vec3_normalize(mesh->normals[vertex]);
        if (mesh->uvs)
            uvs[i] = (vec2s){
                {finite_or_zero(mesh->uvs[vertex].x), 1 - finite_or_zero(mesh->uvs[vertex].y)}};
        if (mesh->colours)
            colours[i] =
                glms_vec4(st_linear_colour(glms_vec3(mesh->colours[vertex]), self->is_classic),
                          mesh->colours[vertex].w);
    }
    if (mesh->normals)
        st_reply_points(self->reply, record, "normals", normals, count);
    if (mesh->uvs)
        add_floats(self, record, "uvs", uvs, 2 * count);
    if (mesh->colours)
        add_floats(self, record, "colours", colours, 4 * count);
}

// An export would write over the level's own materials with what the import made of them.
static const char *lost_material(const importer *self, const char *file, const st_mesh *mesh) {
    const st_library *library = st_project_library(self->project);
    bool may_return = st_recorded(self->record, "files", file);
    ST_EACH (script, library->scripts)
        may_return |= !(*script)->document.is_readable;
    ST_EACH (submesh, mesh->submeshes)
        if (may_return && !st_definition_of(&library->materials, submesh->material) &&
            !st_starts_with(submesh->material, "BaseWhite"))
            return submesh->material;
    return NULL;
}

static void add_mesh(importer *self, const char *file) {
    st_arena *arena = self->reply->arena;
    if (!st_set_add(arena, &self->seen_meshes, file))
        return;
    const char *path = st_project_find(self->project, file);
    const st_mesh *mesh = path ? st_mesh_read(arena, arena, &st_disk, path) : NULL;
    if (!mesh || !mesh->document.is_readable) {
        warn(self, "%s: %s", file,
             mesh ? st_document_trouble(&mesh->document) : "it is not in the media folder");
        return;
    }
    const char *lost = lost_material(self, file, mesh);
    if (lost) {
        warn(self, "%s: no script that can be read defines its material \"%s\"", file, lost);
        return;
    }
    st_unpacked_mesh unpacked = st_mesh_unpack(arena, mesh);
    st_triangles triangles = st_weld_editable(arena, unpacked.triangles);
    cJSON *record = st_json_object(self->meshes, st_valid_utf8(arena, file)),
          *materials = st_json_array(record, "materials");
    st_reply_triangles(self->reply, record, &triangles);
    st_reply_array(self->reply, record, "slots", 'i', unpacked.submesh_of,
                   triangles.triangle_count * sizeof(uint32_t));
    add_corner_data(self, record, &unpacked);
    ST_EACH (submesh, mesh->submeshes) {
        st_json_string(arena, materials, NULL, submesh->material);
        add_material(self, submesh->material);
    }
}

static void add_navmesh(const importer *self, const st_level *level) {
    const st_surface *surface = st_level_surface(level);
    if (surface) {
        st_triangles triangles = st_weld_editable(self->reply->arena, surface->mesh);
        st_reply_triangles(self->reply, st_json_object(self->reply->root, "navmesh"), &triangles);
    } else if (level->navmesh_node) {
        warn(self, "the navmesh's file is missing or damaged: restore it, or bake a new one");
    }
}

// The next export makes these anew, from the objects.
static bool is_carrier(const st_node *node) {
    return node->role == ST_ROLE_BODY && st_is_carrier_name(node->name);
}

// What the object needs, for an export to give it the same collider again.
static void add_body(const importer *self, cJSON *record, const st_node *node) {
    st_arena *arena = self->reply->arena;
    if (st_node_has_own_body(node) && st_level_body(self->level, node))
        st_json_bool(record, "is_chunk",
                     !st_catalog_find(self->level->catalog,
                                      st_copy(arena, st_name_parse(node->name).subject)));
    const cJSON *choice = st_map_get(&self->choices, st_span_of(node->name)), *box;
    if (!choice)
        return;
    const char *method = cJSON_GetStringValue(cJSON_GetObjectItem(choice, "shape"));
    for (int i = 0; method && st_fit_method_names[i]; i++)
        if (st_equal(method, st_fit_method_names[i]))
            st_json_number(record, "fit_method", i);
    cJSON *boxes = st_json_array(record, "boxes");
    cJSON_ArrayForEach (box, cJSON_GetObjectItem(choice, "boxes")) {
        mat4s rows = glms_mat4_identity();
        for (int i = 0; i < ST_BOX_NUMBERS; i++)
            rows.raw[i / 4][i % 4] =
                finite_or_zero((float)cJSON_GetNumberValue(cJSON_GetArrayItem(box, i)));
        add_floats(self, boxes, NULL, rows.raw, 16);
    }
}

static void add_node(importer *self, cJSON *record, const st_node *node) {
    st_arena *arena = self->reply->arena;
    st_frame frame = node->content == ST_LIGHT    ? st_light_frame(node->light->type, false)
                     : node->content == ST_CAMERA ? ST_FRAME_VIEW
                                                  : ST_FRAME_MESH;
    st_transform transform = node->role == ST_ROLE_NAVMESH ? st_no_transform() : node->transform;
    st_json_string(arena, record, "name",
                   node->content == ST_ENTITY && node->content_name[0] &&
                           !st_node_has_own_body(node)
                       ? node->content_name
                       : node->name);
    add_floats(self, record, "matrix",
               glms_mat4_transpose(st_blender_matrix(&transform, frame)).raw, 16);
    if (node->content == ST_LIGHT) {
        st_model_light light = st_restore_light(node->light, self->is_classic);
        add_floats(self, record, "light",
                   (float[]){(float)light.type, light.colour.x, light.colour.y, light.colour.z,
                             light.power, light.specular, light.reach, light.cone, light.blend},
                   9);
    } else if (node->content == ST_CAMERA) {
        const st_camera *camera = node->camera;
        add_floats(
            self, record, "camera",
            (float[]){camera->is_orthographic, glm_rad(camera->fov), camera->near, camera->far}, 4);
    } else if (node->content == ST_ENTITY && node->mesh && st_role_is_drawn(node->role)) {
        st_json_string(arena, record, "mesh", node->mesh->text);
        add_mesh(self, node->mesh->text);
        add_body(self, record, node);
    } else if (node->role == ST_ROLE_NAVMESH && node->mesh) {
        st_json_string(arena, record, "mesh", node->mesh->text);
    }
}

static bool has_classic_lighting(const st_scene *scene) {
    ST_EACH (node, scene->nodes)
        if (node->content == ST_LIGHT && node->light->has_attenuation)
            return st_is_classic_light(node->light);
    return !glms_vec3_eqv(scene->ambient, scene->background);
}

void st_serve_import_scene(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    const char *path = st_scene_path(arena, st_take_text(arguments));
    // Taken first, so that a change during the import leaves a stamp that does not fit.
    const cJSON *record = st_glance_at_record(arena, &st_disk, path);
    st_json_string(arena, reply->root, "stamp",
                   st_level_stamp(arena, path, st_files_read(&st_disk, arena, path), record));
    const st_level *level =
        st_level_read(st_project_around(arena, path, NULL), st_xml_new(arena), arena, path);
    const st_scene *scene = level->scene;
    st_document_require(&scene->document);
    importer self = start_import(reply, level->project, has_classic_lighting(scene));
    if (scene->document.flaw_count)
        warn(&self, "the file has faults, which stvalidate lists; the first, on line %u: %s",
             scene->document.flaws.items->place.line, scene->document.flaws.items->message);
    if (!glms_vec3_eqv(scene->ambient, st_ambient_of(scene->background, self.is_classic)))
        add_floats(&self, reply->root, "ambient", scene->ambient.raw, 3);
    cJSON *nodes = st_json_array(reply->root, "nodes");
    self.level = level;
    self.record = record;
    cJSON *choice;
    cJSON_ArrayForEach (choice, cJSON_GetObjectItem(record, "colliders"))
        if (choice->string)
            *st_map_slot(arena, &self.choices, st_span_of(choice->string)) = choice;
    ST_EACH (node, scene->nodes)
        if (!is_carrier(node))
            add_node(&self, st_json_object(nodes, NULL), node);
    add_navmesh(&self, level);
    st_info_fields typed =
        level->info ? st_typed_info(arena, record, level->info) : (st_info_fields){0};
    st_json_string(arena, reply->root, "level_name", typed.name);
    st_json_string(arena, reply->root, "level_description", typed.description);
    st_json_bool(reply->root, "is_classic", self.is_classic);
    add_floats(&self, reply->root, "world",
               st_linear_colour(scene->background, self.is_classic).raw, 3);
}

// The mesh of the type's name, or else the one that some level draws for it.
static const char *mesh_of_type(st_arena *arena, st_project *project, const char *type) {
    const char *own = st_format(arena, "%s.mesh", type);
    st_strings scenes =
        st_project_find(project, own) ? (st_strings){0} : st_project_scenes(project, arena);
    st_xml *xml = st_xml_new(arena);
    ST_EACH (path, scenes) {
        const st_scene *scene = st_scene_read(xml, arena, &st_disk, *path);
        ST_EACH (node, scene->nodes)
            if (node->role == ST_ROLE_BODY && node->mesh && !is_carrier(node) &&
                (st_node_has_own_body(node) ? st_span_is(st_name_parse(node->name).subject, type)
                                            : st_equal(node->subject->text, type)))
                return node->mesh->text;
    }
    return own;
}

void st_serve_import_body(st_fields *arguments, st_reply *reply) {
    st_project *project = st_project_around(
        reply->arena, st_scene_path(reply->arena, st_take_optional_text(arguments)), NULL);
    importer self = start_import(reply, project, st_take_flag(arguments));
    add_mesh(&self, mesh_of_type(reply->arena, project, st_take_text(arguments)));
}
