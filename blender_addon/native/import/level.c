// Reads a level into a snapshot.
#include "base/path.h"
#include "native/convert/axes.h"
#include "native/convert/lighting.h"
#include "native/import/meshes.h"
#include "native/import/nodes.h"
#include "native/import/readers.h"
#include "native/ledger/ownership.h"
#include "native/ledger/previous.h"
#include "native/ledger/typed_info.h"

typedef struct {
    st_importer *import;
    const st_level *level;
    st_map choices; // by node
} reader;

// The next export makes these anew, from the objects.
static bool is_carrier(const st_node *node) {
    return node->role == ST_ROLE_BODY && st_is_carrier_name(node->name);
}

// What the object needs, for an export to give it the same collider again. NULL if nothing.
static const st_blender_body *body_of(const reader *self, const st_node *node) {
    st_arena *arena = self->import->arena;
    const st_collider_choice *choice = st_map_get(&self->choices, st_span_of(node->name));
    const st_body *given = st_node_has_own_body(node) ? st_level_body(self->level, node) : NULL;
    bool has_own_type = given && given->is_own;
    bool is_chunk =
        given && !has_own_type &&
        !st_catalog_find(self->level->catalog, st_copy(arena, st_name_parse(node->name).subject));
    if (!choice && !is_chunk && !has_own_type)
        return NULL;
    st_blender_body *body = ST_NEW(arena, st_blender_body);
    body->is_chunk = is_chunk;
    body->has_own_type = has_own_type;
    if (choice) {
        body->method = choice->method;
        ST_EACH (box, choice->boxes)
            ST_PUSH(arena, body->boxes, *box);
    }
    return body;
}

static void add_entity(reader *self, st_imported_object *object, const st_node *node) {
    if (node->role == ST_ROLE_NAVMESH) {
        st_import_navmesh(self->import, object, st_level_surface(self->level), NULL);
        if (object->kind == ST_OBJECT_EMPTY && node->mesh)
            object->mesh_file = node->mesh->text;
    } else if (node->mesh && st_role_is_drawn(node->role)) {
        const char *unlit = st_string_map_get(&self->import->manifest.unlit, node->mesh->text),
                   *file = unlit ? unlit : node->mesh->text;
        st_give_mesh(object, st_import_mesh(self->import, file), file);
        object->body = body_of(self, node);
    }
}

static void add_node(reader *self, const st_node *node) {
    st_imported_object object = {.name = st_object_name_of(node), .parent = ST_NONE};
    st_frame frame = ST_FRAME_MESH;
    if (node->content == ST_LIGHT) {
        frame = st_light_frame(node->light->type, ST_FRAME_REVERSED);
        st_import_light(self->import, &object,
                        st_restore_light(node->light, self->import->reply.has_classic_lighting));
    } else if (node->content == ST_CAMERA) {
        const st_camera *camera = node->camera;
        frame = ST_FRAME_VIEW;
        st_import_camera(self->import, &object,
                         (st_blender_camera){.is_orthographic = camera->is_orthographic,
                                             .half_height = tanf(glm_rad(camera->fov) / 2),
                                             .clip_start = camera->near,
                                             .clip_end = camera->far});
    } else if (node->content == ST_ENTITY) {
        add_entity(self, &object, node);
    }
    st_transform transform = node->role == ST_ROLE_NAVMESH ? st_no_transform() : node->transform;
    object.world = st_blender_matrix(&transform, frame);
    ST_PUSH(self->import->arena, self->import->reply.objects, object);
}

void st_import_level(st_importer *import, const char *path) {
    st_arena *arena = import->arena;
    st_import_reply *reply = &import->reply;
    reader self = {.import = import};
    import->project = st_project_around(arena, path, NULL);
    import->manifest = st_try_read_manifest(arena, &st_disk, path);
    const st_manifest *manifest = &import->manifest;
    // Taken first, so that a change during the import leaves a stamp that does not fit.
    reply->stamp = st_export_stamp(
        arena, st_file_hash(arena, path, st_files_read(&st_disk, arena, path)), manifest);
    self.level = st_level_read(import->project, st_xml_new(arena), arena, path);
    const st_scene *scene = self.level->scene;
    st_document_require(&scene->document);
    if (scene->document.flaw_count)
        st_import_warn(
            import, "the file has errors, which stvalidate lists; the first, on line %u: %s",
            scene->document.flaws.items->place.line, scene->document.flaws.items->message);
    const char *id = st_level_id(arena, path),
               *manifest_path = id ? st_manifest_path(arena, path, id) : NULL;
    if (manifest_path && !manifest->format && st_os_kind(manifest_path) != ST_PATH_MISSING)
        st_import_warn(import,
                       "%s cannot be read, so hand-placed boxes and baked light are unknown: mend "
                       "it, and import again",
                       st_path_name(manifest_path));
    reply->light_quality = manifest->light_quality;
    st_import_environment(import, st_has_classic_lighting(scene), scene->background,
                          &scene->ambient);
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

void st_import_body(st_importer *self, const char *path, const char *type) {
    self->project = st_project_around(self->arena, path, NULL);
    st_import_mesh(self, mesh_of_type(self->arena, self->project, type));
}
