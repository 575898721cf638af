// Meshes whose shadows are too much for the game's Ogre.
#include "game/shadows.h"
#include "rules/families.h"

// The game goes through every triangle for every light in each frame, so no level that can be
// played comes near this.
enum { MOST_LIT_TRIANGLES = 200000000 };

typedef struct {
    st_check *check;
    const st_level *level;
    ST_LIST(const st_node *) lights;
    size_t lit_triangles;
} survey;

static const void *load_edge_list(st_project *project, st_xml *xml, st_arena *arena,
                                  const char *path) {
    st_edge_list *list = ST_NEW(arena, st_edge_list);
    st_arena *scratch = st_subarena(arena);
    *list = st_mesh_edge_list(arena, st_mesh_read(scratch, scratch, project->files, path));
    st_arena_clear(scratch);
    return list;
}

// Returns whether the mesh's other nodes are still worth a look.
static bool check_under_lights(survey *self, const st_node *node, const st_edge_list *list) {
    st_check *check = self->check;
    st_at at = st_at_content(self->level, node);
    ST_EACH (each, self->lights) {
        self->lit_triangles += list->size.triangle_count;
        if (self->lit_triangles > MOST_LIT_TRIANGLES) {
            st_flag(check, ST_LIMIT_EXCEEDED, at,
                    "the level is past the limit of %d triangles that cast shadows, counting each "
                    "once for every light",
                    MOST_LIT_TRIANGLES);
            return false;
        }
        st_shadow_light light = {(*each)->transform, (*each)->light->type == ST_SUN_LIGHT};
        size_t indexes = st_shadow_indexes(check->momentary, list, &node->transform, &light);
        st_arena_clear(check->momentary);
        if (indexes > ST_SHADOW_BUFFER_INDEXES) {
            st_flag(check, ST_SHADOW_OVERFLOW, at,
                    "under the light \"%s\", the shadow of %s (%zu triangles) takes up to %zu "
                    "indexes, and the game has room for %d",
                    (*each)->content_name, node->mesh->text, list->size.triangle_count, indexes,
                    ST_SHADOW_BUFFER_INDEXES);
            return false;
        }
    }
    return true;
}

// Returns the same.
static bool check_node(survey *self, const st_node *node) {
    st_project *project = self->check->project;
    const char *path = st_project_find(project, node->mesh->text);
    st_edge_list_size size = path ? st_project_mesh(project, path)->edges : (st_edge_list_size){0};
    if (st_shadow_always_fits(size))
        return false;
    if (size.most_vertices <= ST_MOST_SHADOW_VERTICES)
        return check_under_lights(self, node, st_project_once(project, NULL, load_edge_list, path));
    st_flag(self->check, ST_SHADOW_OVERFLOW, st_at_content(self->level, node),
            "%s has %zu vertices in one submesh, and the game can cast the shadow of at most %d",
            node->mesh->text, size.most_vertices, ST_MOST_SHADOW_VERTICES);
    return false;
}

// A node that is flattened, or has no rotation, has a rule of its own.
static bool is_placed(const st_node *node) {
    return !node->is_flawed && glms_quat_norm(node->transform.rotation) > 0 &&
           glms_vec3_min(glms_vec3_abs(node->transform.scale)) > 0;
}

void st_check_shadows(st_check *check, const st_level *level) {
    survey self = {.check = check, .level = level};
    ST_EACH (node, level->scene->nodes)
        if (node->content == ST_LIGHT)
            ST_PUSH(check->scratch, self.lights, node);
    if (!self.lights.count)
        return;
    bool *is_judged = ST_ARRAY(check->scratch, bool, level->scene->symbol_count);
    ST_EACH (node, level->scene->nodes)
        if (node->content == ST_ENTITY && node->mesh && !is_judged[node->mesh->index] &&
            st_role_is_drawn(node->role) && is_placed(node))
            is_judged[node->mesh->index] = !check_node(&self, node);
}
