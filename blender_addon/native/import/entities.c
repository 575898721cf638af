#include "native/import/entities.h"

#include "native/import/materials.h"
#include "ogre/mesh_format.h"

// Without Ogre's converter, blender2ogre leaves only the XML. jMonkeyEngine's scenes may name it
// without its second dot.
static const char *file_of(st_project *project, st_arena *arena, const st_dotscene_item *item) {
    if (st_project_find(project, item->source))
        return item->source;
    const char *as_xml = st_format(arena, "%s.xml",
                                   st_ends_with(item->source, ".meshxml")
                                       ? st_without_suffix(arena, item->source, "xml")
                                       : item->source);
    return st_project_find(project, as_xml) ? as_xml : item->source;
}

bool st_entity_has_skeleton(st_project *project, st_arena *arena, const st_dotscene_item *item) {
    const char *path = item->kind == ST_ITEM_ENTITY && item->source
                           ? st_project_find(project, file_of(project, arena, item))
                           : NULL;
    return path && st_project_mesh(project, path)->skeleton;
}

typedef struct {
    vec3s position, normal;
    vec2s uv;
} plane_vertex;

static st_vertex_element element_at(const void *first, unsigned type) {
    return (st_vertex_element){
        .data = first, .stride = sizeof(plane_vertex), .type = type, .is_declared = true};
}

// As MeshManager::createPlane, but in one piece.
static uint32_t add_plane(st_importer *self, const st_dotscene_item *item) {
    static const uint16_t indices[] = {0, 1, 3, 0, 3, 2};
    const st_dotscene_plane *plane = &item->plane;
    vec3s z = glms_vec3_normalize(plane->normal), y = glms_vec3_normalize(plane->up),
          x = glms_vec3_cross(y, z), centre = glms_vec3_scale(plane->normal, plane->distance);
    plane_vertex *corners = ST_ARRAY(self->arena, plane_vertex, 4);
    for (int i = 0; i < 4; i++) {
        float across = i % 2 ? 1 : 0, up = i > 1 ? 1 : 0;
        corners[i] = (plane_vertex){st_moved(st_moved(centre, x, (across - 0.5F) * plane->width), y,
                                             (up - 0.5F) * plane->height),
                                    z,
                                    {{across * plane->tiles.x, 1 - up * plane->tiles.y}}};
        corners[i].position = st_finite_vector(corners[i].position);
    }
    st_vertex_data vertices = {.count = 4,
                               .position = element_at(&corners->position, ST_FLOAT3),
                               .normal = element_at(&corners->normal, ST_FLOAT3),
                               .uvs = {element_at(&corners->uv, ST_FLOAT2)}};
    st_mesh mesh = {
        .document = {.path = item->name, .is_readable = true}, .version = "", .triangle_count = 2};
    ST_PUSH(self->arena, mesh.submeshes,
            (st_submesh){.material = item->material ? item->material : "BaseWhite",
                         .vertices = &vertices,
                         .indices = (const char *)indices,
                         .index_count = ST_COUNT(indices),
                         .index_size = sizeof *indices,
                         .operation = ST_TRIANGLE_LIST});
    return st_import_read_mesh(self, item->name[0] ? item->name : "plane", &mesh);
}

// Ogre applies a submesh's texture aliases only to the material that it names itself.
static void replace_material(st_submesh *submesh, const char *material) {
    if (material && !st_equal(material, submesh->material)) {
        submesh->material = material;
        submesh->aliases.count = 0;
    }
}

// The mesh with the materials that the entity gives it.
static st_mesh as_on_entity(st_arena *arena, const st_mesh *mesh, const st_dotscene_item *item) {
    st_mesh copy = *mesh;
    copy.submeshes = (st_mesh){0}.submeshes;
    ST_EACH (submesh, mesh->submeshes) {
        ST_PUSH(arena, copy.submeshes, *submesh);
        replace_material(ST_LAST(copy.submeshes), item->material);
    }
    ST_EACH (part, item->subentities)
        if (part->submesh < copy.submeshes.count)
            replace_material(&copy.submeshes.items[part->submesh], part->material);
    return copy;
}

typedef struct {
    const st_mesh *file; // NULL if it cannot be read
    st_maybe_index number;
} shared_mesh;

// It takes the materials of its first entity, since the file's own are often defined nowhere.
static shared_mesh add_mesh(st_importer *self, const char *name, const st_dotscene_item *item) {
    const st_mesh *file = st_import_mesh_file(self, name);
    if (!file)
        return (shared_mesh){NULL, ST_NONE};
    st_mesh copy = as_on_entity(self->arena, file, item);
    return (shared_mesh){file, st_import_sound_mesh(self, name, &copy)};
}

static void give_materials(st_importer *self, const shared_mesh *mesh, const st_dotscene_item *item,
                           st_imported_object *object) {
    st_mesh copy = as_on_entity(self->arena, mesh->file, item);
    st_blender_mesh *shape = &self->reply.snapshot.meshes.items[mesh->number];
    bool differs = false;
    for (size_t i = 0; i < copy.submeshes.count; i++) {
        uint32_t material = st_import_material(self, &copy.submeshes.items[i], shape);
        differs |= material != shape->slot_materials.items[i];
        ST_PUSH(self->arena, object->slot_materials, material);
    }
    if (!differs)
        object->slot_materials.count = 0;
}

void st_import_entity(st_importer *self, st_map *known, const st_dotscene_item *item,
                      st_imported_object *object) {
    if (item->kind == ST_ITEM_PLANE) {
        st_give_mesh(object, add_plane(self, item), NULL);
        return;
    }
    const char *name = file_of(self->project, self->arena, item),
               *path = st_project_find(self->project, name);
    st_span key = st_span_of(path ? path : name);
    shared_mesh *mesh = st_map_get(known, key);
    if (!mesh) {
        mesh = st_map_ensure(self->arena, known, key, sizeof *mesh);
        *mesh = add_mesh(self, name, item);
    }
    st_give_mesh(object, mesh->number, item->source);
    if (mesh->number != ST_NONE)
        give_materials(self, mesh, item, object);
}
