#include "native/import/entities.h"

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
    }
    st_vertex_data vertices = {.count = 4,
                               .position = element_at(&corners->position, ST_FLOAT3),
                               .normal = element_at(&corners->normal, ST_FLOAT3),
                               .uvs = {element_at(&corners->uv, ST_FLOAT2)}};
    st_mesh mesh = {.document.is_readable = true, .version = "", .triangle_count = 2};
    ST_PUSH(self->arena, mesh.submeshes,
            (st_submesh){item->material ? item->material : "BaseWhite", &vertices,
                         (const char *)indices, ST_COUNT(indices), sizeof *indices,
                         .operation = ST_TRIANGLE_LIST});
    return st_import_read_mesh(self, item->name[0] ? item->name : "plane", &mesh);
}

// One material for each submesh, or NULL if they are all the mesh's own.
static const char **other_materials(st_arena *arena, const st_mesh *mesh,
                                    const st_dotscene_item *item) {
    size_t count = mesh->submeshes.count;
    const char **materials = ST_ARRAY(arena, const char *, count);
    for (size_t i = 0; i < count; i++)
        materials[i] = item->material ? item->material : mesh->submeshes.items[i].material;
    ST_EACH (part, item->subentities)
        if (part->submesh < count)
            materials[part->submesh] = part->material;
    for (size_t i = 0; i < count; i++)
        if (!st_equal(materials[i], mesh->submeshes.items[i].material))
            return materials;
    return NULL;
}

uint32_t st_import_entity(st_importer *self, st_map *known, const st_dotscene_item *item) {
    st_arena *arena = self->arena;
    if (item->kind == ST_ITEM_PLANE)
        return add_plane(self, item);
    const char *file = file_of(self->project, arena, item),
               *path = st_project_find(self->project, file);
    const st_mesh *summary = path && (item->material || item->subentities.count)
                                 ? st_project_mesh(self->project, path)
                                 : NULL;
    const char **materials =
        summary && summary->document.is_readable ? other_materials(arena, summary, item) : NULL;
    if (!materials)
        return st_import_mesh(self, file);
    st_text key = {.arena = arena};
    st_text_add(&key, file);
    for (size_t i = 0; i < summary->submeshes.count; i++)
        st_text_format(&key, "\n%s", materials[i]);
    uint32_t *number = st_map_get(known, st_text_span(&key));
    if (number)
        return *number;
    const st_mesh *mesh = st_mesh_read(arena, arena, &st_disk, path);
    st_document_require(&mesh->document);
    for (size_t i = 0; i < mesh->submeshes.count && i < summary->submeshes.count; i++)
        mesh->submeshes.items[i].material = materials[i];
    number = st_map_ensure(arena, known, st_text_span(&key), sizeof *number);
    return *number = st_import_read_mesh(self, file, mesh);
}
