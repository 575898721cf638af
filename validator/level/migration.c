#include "level/migration.h"

#include "formats/scene.h"
#include "level/own_files.h"
#include "xml/markup.h"

void st_migrate_manifest(st_arena *arena, st_manifest *manifest, const cJSON *json) {
    if (manifest->format == ST_MANIFEST_FORMAT)
        return;
    // Stamps were made in the file's order, which a rename could leave unsorted.
    manifest->migrated_digest = st_manifest_digest(arena, manifest);
    const cJSON *scenes = cJSON_GetObjectItem(json, "scenes"), *scene;
    cJSON_ArrayForEach (scene, scenes) {
        if (!scene->string || !cJSON_IsString(scene))
            continue;
        if (st_equal(scene->valuestring, "renamed"))
            ST_PUSH(arena, manifest->former_names, scene->string);
        else
            st_string_map_add(arena, &manifest->main_files, scene->string, scene->valuestring);
    }
    // The lightmap is <id>_light.png, and came after any material's bake with such a name.
    ST_EACH (bake, manifest->baked)
        if (manifest->light_sources && strstr(bake->value, "_light"))
            manifest->light_key = bake->key;
    if (manifest->blend_place)
        manifest->format = ST_MANIFEST_FORMAT;
}

const char *st_body_prefix(st_arena *arena, const st_manifest *manifest, const char *id) {
    return manifest->format == 1
               ? st_as_one_part(arena, st_format(arena, "%s_", id))
               : st_without_suffix(arena, st_own_type(arena, id, 0, st_span_of("")), "0_");
}

static bool has_vertex_at(const st_triangles *mesh, int axis, float place) {
    const float rounding = 1e-3F;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        if (fabsf(mesh->vertices[i].raw[axis] - place) < rounding)
            return true;
    return false;
}

// Each side of a box lay on the grid, and so do the corners of the blocks.
static bool follows_blocks(st_arena *scratch, st_project *project, const st_body *body,
                           const st_node *node) {
    const char *path = node->mesh ? st_project_find(project, node->mesh->text) : NULL;
    const st_mesh *file = path ? st_mesh_read(scratch, scratch, project->files, path) : NULL;
    if (!file || !file->triangle_count)
        return false;
    st_triangles mesh = st_mesh_unpack(scratch, file).triangles;
    ST_EACH (shape, body->shapes) {
        st_bounds bounds = st_shape_bounds(shape);
        for (int axis = 0; axis < 3 && shape->kind != ST_PLANE; axis++)
            if (!has_vertex_at(&mesh, axis, bounds.min.raw[axis]) ||
                !has_vertex_at(&mesh, axis, bounds.max.raw[axis]))
                return false;
    }
    return true;
}

// Unturned boxes, or one plane for a chunk that is all floor, in the very bytes of an export.
static bool is_spelt_as_exported(st_arena *scratch, const st_body *body, const st_entry *element) {
    if (!element || element->has_namesake || body->is_flawed || !body->is_partial ||
        body->is_obstacle == body->has_plane)
        return false;
    ST_EACH (shape, body->shapes)
        if (shape->kind != ST_PLANE &&
            (shape->kind != ST_OBB || shape->axes.m00 != 1 || shape->axes.m11 != 1))
            return false;
    return st_equal(st_on_one_line(scratch, element->text), st_body_markup(scratch, body));
}

st_string_map st_listed_bodies(st_arena *arena, const st_manifest *manifest, st_project *project,
                               st_xml *xml, const st_entries *catalog_file,
                               const char *scene_path) {
    if (manifest->format != 1)
        return manifest->bodies;
    const char *prefix = st_body_prefix(arena, manifest, st_level_id(arena, scene_path));
    const char *usual = st_format(arena, "%sblocks", prefix);
    const st_scene *scene = st_scene_read(xml, arena, project->files, scene_path);
    // A chunk's entity had its number in its type, and none after it.
    st_map chunks = {0};
    ST_EACH (node, scene->nodes)
        if (node->role == ST_ROLE_BODY && !st_name_parse(node->content_name).number.size)
            *st_map_slot(arena, &chunks, st_span_of(node->subject->text)) = node;
    st_string_map bodies = {0};
    st_arena *scratch = st_subarena(arena);
    const st_catalog *catalog = st_project_catalog(project, xml);
    ST_EACH (each, catalog->bodies) {
        const st_body *body = *each;
        const st_node *node = st_map_get(&chunks, st_span_of(body->name));
        const st_entry *element = st_entries_find(catalog_file, body->name);
        bool was_left_behind = !node && st_starts_with(body->name, usual) &&
                               st_all_digits(st_span_of(body->name + strlen(usual)));
        if ((was_left_behind || (node && st_starts_with(body->name, prefix))) &&
            is_spelt_as_exported(scratch, body, element) &&
            (!node || follows_blocks(scratch, project, body, node)))
            st_string_map_add(arena, &bodies, body->name, st_body_hash(arena, element->text));
        st_arena_clear(scratch);
    }
    return bodies;
}
