#include "native/import/nodes.h"

#include "geometry/topology.h"
#include "native/convert/lighting.h"
#include "native/convert/meshes.h"

void st_import_light(st_importer *self, st_imported_object *object, st_blender_light light) {
    object->kind = ST_OBJECT_LIGHT;
    object->data = (uint32_t)self->reply.snapshot.lights.count;
    ST_PUSH(self->arena, self->reply.snapshot.lights, light);
}

void st_import_camera(st_importer *self, st_imported_object *object, st_blender_camera camera) {
    object->kind = ST_OBJECT_CAMERA;
    object->data = (uint32_t)self->reply.snapshot.cameras.count;
    ST_PUSH(self->arena, self->reply.snapshot.cameras, camera);
}

void st_import_navmesh(st_importer *self, st_imported_object *object, const st_surface *surface,
                       const st_transform *node) {
    if (!surface) {
        st_import_warn(self,
                       "the navmesh's file is missing or damaged: restore it, or bake a new one");
        return;
    }
    st_triangles shape = st_weld_editable(self->arena, surface->mesh);
    for (size_t i = 0; node && i < shape.vertex_count; i++)
        shape.vertices[i] =
            st_relative_transform(node, (st_transform){.position = shape.vertices[i]}).position;
    object->kind = ST_OBJECT_MESH;
    object->data = (uint32_t)self->reply.snapshot.meshes.count;
    ST_PUSH(self->arena, self->reply.snapshot.meshes,
            st_mesh_from_game(self->arena, st_role_names[ST_ROLE_NAVMESH], shape));
}

void st_import_environment(st_importer *self, bool is_classic, vec3s background,
                           const vec3s *ambient) {
    st_import_reply *reply = &self->reply;
    if (!self->has_own_scene)
        return;
    reply->has_classic_lighting = is_classic;
    reply->snapshot.world_colour =
        st_linear_colour(background, is_classic && !reply->light_quality);
    if (!glms_vec3_eqv(*ambient, st_ambient_of(background, is_classic)))
        reply->snapshot.ambient = ambient;
}
