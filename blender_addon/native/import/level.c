// Reads a level into a snapshot.
#include "base/path.h"
#include "geometry/topology.h"
#include "native/convert/lighting.h"
#include "native/convert/meshes.h"
#include "native/convert/scene_path.h"
#include "native/import/meshes.h"
#include "native/ledger/ownership.h"
#include "native/ledger/previous.h"
#include "native/ledger/typed_info.h"

typedef struct {
    st_importer pieces;
    const st_level *level;
    st_map choices; // by node
} importer;

static uint32_t add_navmesh(importer *self) {
    st_arena *arena = self->pieces.arena;
    st_snapshot *snapshot = &self->pieces.reply.snapshot;
    const st_surface *surface = st_level_surface(self->level);
    if (!surface) {
        st_import_warn(&self->pieces,
                       "the navmesh's file is missing or damaged: restore it, or bake a new one");
        return ST_NONE;
    }
    ST_PUSH(arena, snapshot->meshes,
            st_mesh_from_game(arena, st_role_names[ST_ROLE_NAVMESH],
                              st_weld_editable(arena, surface->mesh)));
    return (uint32_t)snapshot->meshes.count - 1;
}

// The next export makes these anew, from the objects.
static bool is_carrier(const st_node *node) {
    return node->role == ST_ROLE_BODY && st_is_carrier_name(node->name);
}

// What the object needs, for an export to give it the same collider again. NULL if nothing.
static const st_blender_body *body_of(const importer *self, const st_node *node) {
    st_arena *arena = self->pieces.arena;
    const st_collider_choice *choice = st_map_get(&self->choices, st_span_of(node->name));
    bool is_chunk =
        st_node_has_own_body(node) && st_level_body(self->level, node) &&
        !st_catalog_find(self->level->catalog, st_copy(arena, st_name_parse(node->name).subject));
    if (!choice && !is_chunk)
        return NULL;
    st_blender_body *body = ST_NEW(arena, st_blender_body);
    body->is_chunk = is_chunk;
    if (choice) {
        body->method = choice->method;
        ST_EACH (box, choice->boxes)
            ST_PUSH(arena, body->boxes, *box);
    }
    return body;
}

static void add_entity(importer *self, st_blender_object *object, const st_node *node) {
    uint32_t mesh = ST_NONE;
    if (node->role == ST_ROLE_NAVMESH) {
        mesh = add_navmesh(self);
    } else if (node->mesh && st_role_is_drawn(node->role)) {
        mesh = st_import_mesh(&self->pieces, node->mesh->text);
        object->body = body_of(self, node);
    } else {
        return;
    }
    object->kind = mesh == ST_NONE ? ST_OBJECT_EMPTY : ST_OBJECT_MESH;
    object->data = mesh == ST_NONE ? 0 : mesh;
    if (mesh == ST_NONE && node->mesh) {
        const char *unlit = st_string_map_get(&self->pieces.manifest.unlit, node->mesh->text);
        object->mesh_file = unlit ? unlit : node->mesh->text;
    }
}

static void add_node(importer *self, const st_node *node) {
    st_arena *arena = self->pieces.arena;
    st_snapshot *snapshot = &self->pieces.reply.snapshot;
    st_blender_object object = {.name = st_object_name_of(node), .parent = ST_NONE};
    st_frame frame = ST_FRAME_MESH;
    if (node->content == ST_LIGHT) {
        frame = st_light_frame(node->light->type, ST_FRAME_REVERSED);
        object.kind = ST_OBJECT_LIGHT;
        object.data = (uint32_t)snapshot->lights.count;
        ST_PUSH(arena, snapshot->lights,
                st_restore_light(node->light, self->pieces.reply.has_classic_lighting));
    } else if (node->content == ST_CAMERA) {
        const st_camera *camera = node->camera;
        frame = ST_FRAME_VIEW;
        object.kind = ST_OBJECT_CAMERA;
        object.data = (uint32_t)snapshot->cameras.count;
        ST_PUSH(arena, snapshot->cameras,
                (st_blender_camera){camera->is_orthographic, tanf(glm_rad(camera->fov) / 2),
                                    .clip_start = camera->near, .clip_end = camera->far});
    } else if (node->content == ST_ENTITY) {
        add_entity(self, &object, node);
    }
    st_transform transform = node->role == ST_ROLE_NAVMESH ? st_no_transform() : node->transform;
    object.world = st_blender_matrix(&transform, frame);
    ST_PUSH(arena, snapshot->objects, object);
}

static void add_environment(st_import_reply *reply, const st_scene *scene) {
    reply->has_classic_lighting = st_has_classic_lighting(scene);
    reply->snapshot.metres_per_unit = 1;
    reply->snapshot.world_colour =
        st_linear_colour(scene->background, reply->has_classic_lighting && !reply->light_quality);
    if (!glms_vec3_eqv(scene->ambient,
                       st_ambient_of(scene->background, reply->has_classic_lighting)))
        reply->snapshot.ambient = &scene->ambient;
}

st_import_reply st_do_import_scene(st_arena *arena, const st_import_scene_call *call) {
    const char *path = st_scene_path(arena, call->path);
    importer self = {.pieces = {.arena = arena,
                                .project = st_project_around(arena, path, NULL),
                                .manifest = st_try_read_manifest(arena, &st_disk, path)}};
    st_import_reply *reply = &self.pieces.reply;
    const st_manifest *manifest = &self.pieces.manifest;
    // Taken first, so that a change during the import leaves a stamp that does not fit.
    reply->stamp = st_export_stamp(
        arena, st_file_hash(arena, path, st_files_read(&st_disk, arena, path)), manifest);
    self.level = st_level_read(self.pieces.project, st_xml_new(arena), arena, path);
    const st_scene *scene = self.level->scene;
    st_document_require(&scene->document);
    if (scene->document.flaw_count)
        st_import_warn(
            &self.pieces, "the file has errors, which stvalidate lists; the first, on line %u: %s",
            scene->document.flaws.items->place.line, scene->document.flaws.items->message);
    const char *id = st_level_id(arena, path),
               *manifest_path = id ? st_manifest_path(arena, path, id) : NULL;
    if (manifest_path && !manifest->format && st_os_kind(manifest_path) != ST_PATH_MISSING)
        st_import_warn(&self.pieces,
                       "%s cannot be read, so hand-placed boxes and baked light are unknown: mend "
                       "it, and import again",
                       st_path_name(manifest_path));
    reply->light_quality = manifest->light_quality;
    add_environment(reply, scene);
    ST_EACH (choice, manifest->colliders)
        *st_map_slot(arena, &self.choices, st_span_of(choice->node)) = choice;
    ST_EACH (node, scene->nodes)
        if (!is_carrier(node))
            add_node(&self, node);
    if (st_level_surface(self.level))
        reply->stamp = st_format(
            arena, "%s %s", reply->stamp,
            st_file_stamp(arena, self.level->navmesh->document.path,
                          st_files_read(&st_disk, arena, self.level->navmesh->document.path)));
    if (self.level->info)
        reply->info = st_typed_info(arena, manifest, self.level->info);
    return *reply;
}

// NULL if no node is of the type.
static const char *mesh_drawn_for(const st_scene *scene, const char *type) {
    ST_EACH (node, scene->nodes)
        if (node->role == ST_ROLE_BODY && node->mesh && !is_carrier(node) &&
            (st_node_has_own_body(node) ? st_span_is(st_name_parse(node->name).subject, type)
                                        : st_equal(node->subject->text, type)))
            return node->mesh->text;
    return NULL;
}

// The mesh of the type's name, or else the one that some level draws for it, without its light.
static const char *mesh_of_type(st_arena *arena, st_project *project, const char *type) {
    const char *own = st_format(arena, "%s.mesh", type);
    st_strings scenes =
        st_project_find(project, own) ? (st_strings){0} : st_project_scenes(project, arena);
    st_xml *xml = st_xml_new(arena);
    st_arena *scratch = st_subarena(arena);
    ST_EACH (path, scenes) {
        const char *drawn = mesh_drawn_for(st_scene_read(xml, scratch, &st_disk, *path), type);
        if (drawn) {
            st_manifest manifest = st_try_read_manifest(arena, &st_disk, *path);
            const char *unlit = st_string_map_get(&manifest.unlit, drawn);
            return unlit ? unlit : drawn;
        }
        st_arena_clear(scratch);
    }
    return own;
}

st_import_reply st_do_import_body(st_arena *arena, const st_import_body_call *call) {
    st_importer self = {.arena = arena,
                        .project = st_project_around(arena, st_scene_path(arena, call->path), NULL),
                        .reply.has_classic_lighting = call->has_classic_lighting};
    st_import_mesh(&self, mesh_of_type(arena, self.project, call->body_type));
    return self.reply;
}
