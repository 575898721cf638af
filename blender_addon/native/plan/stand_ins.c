#include "native/plan/stand_ins.h"

#include "native/convert/meshes.h"

static st_blender_mesh shape_of(st_arena *arena, const st_mesh *file, const char *name,
                                float metres_per_unit) {
    st_triangles mesh = st_mesh_unpack(arena, file).triangles;
    for (size_t i = 0; i < mesh.vertex_count; i++)
        mesh.vertices[i] = glms_vec3_divs(mesh.vertices[i], metres_per_unit);
    st_blender_mesh shape = st_mesh_from_game(arena, name, mesh);
    shape.corner_normals = ST_ARRAY(arena, vec3s, shape.corner_count);
    shape.file = name;
    return shape;
}

// ST_NONE if the file still cannot be read.
static uint32_t add_shape(st_arena *arena, st_snapshot *snapshot, st_project *project,
                          const char *name) {
    const char *path = st_project_find(project, name);
    const st_mesh *file = path ? st_mesh_read(arena, arena, project->files, path) : NULL;
    if (!file || !file->triangle_count)
        return ST_NONE;
    ST_PUSH(arena, snapshot->meshes, shape_of(arena, file, name, snapshot->metres_per_unit));
    return (uint32_t)snapshot->meshes.count - 1;
}

const st_snapshot *st_shape_stand_ins(st_arena *arena, const st_snapshot *snapshot,
                                      st_project *project) {
    bool has_any = false;
    ST_EACH (object, snapshot->objects)
        has_any |= object->mesh_file != NULL;
    if (!has_any)
        return snapshot;
    st_snapshot *shaped = ST_NEW(arena, st_snapshot);
    *shaped = *snapshot;
    memset(&shaped->objects, 0, sizeof shaped->objects);
    memset(&shaped->meshes, 0, sizeof shaped->meshes);
    ST_EACH (mesh, snapshot->meshes)
        ST_PUSH(arena, shaped->meshes, *mesh);
    st_map numbers = {0};
    ST_EACH (each, snapshot->objects) {
        st_blender_object object = *each;
        if (object.mesh_file && st_role_is_drawn(st_name_parse(object.name).role)) {
            void **number = st_map_slot(arena, &numbers, st_span_of(object.mesh_file));
            if (!*number) {
                *number = ST_NEW(arena, uint32_t);
                *(uint32_t *)*number = add_shape(arena, shaped, project, object.mesh_file);
            }
            object.data = *(uint32_t *)*number;
            object.kind = object.data == ST_NONE ? ST_OBJECT_EMPTY : ST_OBJECT_MESH;
        }
        ST_PUSH(arena, shaped->objects, object);
    }
    return shaped;
}
