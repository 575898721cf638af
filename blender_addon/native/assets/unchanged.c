#include "native/assets/unchanged.h"

#include "game/shadows.h"
#include "geometry/spatial.h"
#include "native/convert/aliases.h"
#include "native/convert/colour_graph.h"
#include "native/convert/images.h"
#include "native/convert/lighting.h"
#include "native/convert/looks.h"
#include "native/convert/slots.h"
#include "native/convert/uv_maps.h"
#include "xml/markup.h"

// In metres: the game's meshes went through six decimals, and some through a little editing.
static const float SAME_PLACE = 0.006F;
// One that was imported started with its file's very numbers.
static const float SAME_IMPORTED_PLACE = 2e-5F;
// Half a step of 256, for a colour; the same of a texture that wide, for a UV.
static const float SAME_VALUE = 0.002F;
// The cosine of 10 degrees. Blender stores a custom normal roughly.
static const float SAME_DIRECTION = 0.985F;
// What Blender gives a new material; and the share of its colour that Blender 2.49 exported.
static const float USUAL_ROUGHNESS = 0.5F, USUAL_SPECULAR = 0.5F, OLD_REFLECTION = 0.8F;

static bool is_near(float a, float b) {
    return fabsf(a - b) <= SAME_VALUE;
}

static bool are_near(vec3s a, vec3s b) {
    return glms_vec3_max(glms_vec3_abs(glms_vec3_sub(a, b))) <= SAME_VALUE;
}

// It may have been imported under either lighting.
static bool is_same_colour(vec3s linear, vec3s screen) {
    return are_near(linear, screen) || are_near(st_screen_colour(linear, false), screen);
}

typedef struct {
    st_arena *scratch;
    const st_plan *plan;
    st_project *project;
    const st_blender_mesh *ours;
    const vec2s *uvs;      // of its corners, or NULL
    const vec2s **uv_sets; // its map for each of their sets, or NULL
    const st_mesh *file;
    st_unpacked_mesh theirs;
    uint32_t *submesh_at; // of each of their vertices; ST_NONE where several share it
    st_map verdicts;      // on pairs of a material of ours and a submesh of theirs
    size_t corner;        // of ours, that a vertex is sought for
    uint32_t material;
    bool is_turned; // the vertices that suit it all have another normal
} comparison;

// An image that cannot be read has not been seen to change.
static bool has_same_texture(const comparison *self, st_maybe_index number, const char *texture) {
    if (number == ST_NONE || !texture)
        return number == ST_NONE && !texture;
    const st_blender_image *image = &self->plan->snapshot->images.items[number];
    const char *path = st_project_find(self->project, texture);
    if (path && image->is_copied && st_equal(image->source, path))
        return true;
    st_span bytes = st_image_bytes(self->scratch, image);
    return !bytes.size || (path && st_span_equals(bytes, st_files_read(self->project->files,
                                                                       self->scratch, path)));
}

static bool has_lost_its_links(const comparison *self, const st_blender_material *ours,
                               const st_look *theirs) {
    return !self->ours->is_imported && ours->image == ST_NONE && !ours->uses_vertex_colours &&
           !ours->alpha && is_near(ours->roughness, USUAL_ROUGHNESS) &&
           are_near(ours->emissive, theirs->emissive) &&
           are_near(glms_vec3_scale(glms_vec3(ours->diffuse), OLD_REFLECTION),
                    glms_vec3(theirs->diffuse));
}

// As an import would make it. Release 1.0's left the specular level as it was.
static bool has_same_look(st_arena *scratch, const st_blender_material *ours, const st_look *theirs,
                          bool is_classic) {
    st_blender_material imported = st_material_of(scratch, theirs, is_classic);
    st_look a = st_look_of(ours, is_classic), b = st_look_of(&imported, is_classic);
    for (size_t i = 0; i < ST_COUNT(a.uv_transform.raw); i++)
        if (!is_near(a.uv_transform.raw[i], b.uv_transform.raw[i]))
            return false;
    return are_near(glms_vec3(a.diffuse), glms_vec3(b.diffuse)) &&
           is_near(a.diffuse.w, b.diffuse.w) && are_near(a.emissive, b.emissive) &&
           is_near(ours->roughness, imported.roughness) &&
           (is_near(ours->specular.x, USUAL_SPECULAR) || are_near(a.specular, b.specular)) &&
           a.is_two_sided == b.is_two_sided && a.uses_vertex_colours == b.uses_vertex_colours &&
           a.emits_vertex_colours == b.emits_vertex_colours && a.has_glow_pass == b.has_glow_pass &&
           a.ignores_texture_alpha == b.ignores_texture_alpha && a.alpha == b.alpha &&
           a.alpha_threshold == b.alpha_threshold && a.address_mode == b.address_mode &&
           a.is_pixelated == b.is_pixelated;
}

// The game shows no maps, so its materials have none to compare.
static bool has_same_maps(const comparison *self, const st_blender_material *ours,
                          const st_look *theirs) {
    st_blender_maps maps = ours->maps ? *ours->maps : (st_blender_maps){ST_NONE, ST_NONE, 0};
    return self->plan->target->dialect == ST_GAME_DIALECT ||
           (has_same_texture(self, maps.normal_image, theirs->normal_texture) &&
            has_same_texture(self, maps.gloss_image, theirs->gloss_texture) &&
            (theirs->gloss_texture || is_near(maps.metallic, theirs->metallic)));
}

static bool has_same_graph(const comparison *self, const st_blender_material *ours,
                           const st_definition *theirs) {
    const char *key = st_graph_key(self->scratch, self->project, theirs);
    st_blender_material imported = st_material_of(self->scratch, &theirs->look, false);
    return key && st_equal(key, ours->graph_key) && ours->is_two_sided == imported.is_two_sided &&
           is_near(ours->roughness, imported.roughness) &&
           is_near(ours->specular.x, imported.specular.x);
}

static bool compare_materials(const comparison *self, uint32_t number, const st_submesh *submesh) {
    const st_blender_material *ours = st_numbered_material(self->plan->snapshot, number);
    if (!number && !self->ours->is_imported)
        return true;
    const st_definition *found = st_submesh_material(self->scratch, self->project, submesh);
    // Baked light goes over one texture that a script names, so anything else is exported anew.
    bool is_aliased = found && !st_equal(found->name, submesh->material);
    if ((ours->graph_key || is_aliased) &&
        (self->plan->options->light || self->plan->options->lays_out_light))
        return false;
    st_look theirs = found ? found->look : st_plain_look();
    if (!has_same_maps(self, ours, &theirs))
        return false;
    if (ours->graph_key)
        return found && has_same_graph(self, ours, found);
    if (ours->needs_baking)
        return false;
    return has_lost_its_links(self, ours, &theirs) ||
           ((has_same_look(self->scratch, ours, &theirs, false) ||
             has_same_look(self->scratch, ours, &theirs, true)) &&
            has_same_texture(self, ours->image, theirs.texture) &&
            has_same_texture(self, ours->glow_image, theirs.glow_texture));
}

static bool suits_submesh(comparison *self, uint32_t submesh) {
    uint32_t pair[] = {self->material, submesh};
    st_span key = {(const char *)pair, sizeof pair};
    bool *verdict = st_map_get(&self->verdicts, key);
    if (!verdict) {
        verdict = st_map_ensure(self->scratch, &self->verdicts, key, sizeof *verdict);
        *verdict = compare_materials(self, self->material, &self->file->submeshes.items[submesh]);
    }
    return *verdict;
}

static bool suits_material(comparison *self, uint32_t vertex) {
    if (self->submesh_at[vertex] != ST_NONE)
        return suits_submesh(self, self->submesh_at[vertex]);
    for (uint32_t submesh = 0; submesh < self->file->submeshes.count; submesh++)
        if (suits_submesh(self, submesh))
            return true;
    return false;
}

static bool is_same_uv(vec2s ours, vec2s theirs) {
    return is_near(ours.x, theirs.x) && is_near(1 - ours.y, theirs.y);
}

// A graph may read any set, and its bake gives the mesh other UVs to export.
static bool suits_uvs(const comparison *self, uint32_t vertex) {
    if (!st_numbered_material(self->plan->snapshot, self->material)->graph_key)
        return !self->uvs || !self->theirs.uv_sets.count ||
               is_same_uv(self->uvs[self->corner], st_uv_set(&self->theirs, 0)[vertex]);
    for (size_t set = 0; set < self->theirs.uv_sets.count; set++)
        if (!self->uv_sets[set] ||
            !is_same_uv(self->uv_sets[set][self->corner], st_uv_set(&self->theirs, set)[vertex]))
            return false;
    return true;
}

static bool suits_corner(void *context, uint32_t vertex) {
    comparison *self = context;
    const st_blender_mesh *ours = self->ours;
    const st_unpacked_mesh *theirs = &self->theirs;
    if (!suits_uvs(self, vertex))
        return false;
    if (ours->corner_colours && theirs->colours && ours->is_imported &&
        !is_same_colour(glms_vec3(ours->corner_colours[self->corner]),
                        glms_vec3(theirs->colours[vertex])))
        return false;
    if (!suits_material(self, vertex))
        return false;
    self->is_turned = ours->is_imported && theirs->normals &&
                      glms_vec3_dot(st_from_blender(ours->corner_normals[self->corner]),
                                    glms_vec3_normalize(theirs->normals[vertex])) < SAME_DIRECTION;
    return !self->is_turned;
}

static const st_spatial *index_vertices(const comparison *self, const st_triangles *mesh) {
    st_arena *scratch = self->scratch;
    float margin = self->ours->is_imported ? SAME_IMPORTED_PLACE : SAME_PLACE;
    st_bounds *spots = ST_ARRAY(scratch, st_bounds, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        spots[i] = st_bounds_grow(st_bounds_of(&mesh->vertices[i], 1), margin);
    return st_spatial_build(scratch, spots, mesh->vertex_count);
}

static uint32_t *submeshes_of_vertices(st_arena *scratch, const st_unpacked_mesh *mesh) {
    uint32_t *submesh_at = ST_ARRAY(scratch, uint32_t, mesh->triangles.vertex_count);
    bool *is_seen = ST_ARRAY(scratch, bool, mesh->triangles.vertex_count);
    for (size_t i = 0; i < 3 * mesh->triangles.triangle_count; i++) {
        uint32_t vertex = mesh->triangles.indices[i], submesh = mesh->submesh_of[i / 3];
        submesh_at[vertex] = is_seen[vertex] && submesh_at[vertex] != submesh ? ST_NONE : submesh;
        is_seen[vertex] = true;
    }
    return submesh_at;
}

// Blender cannot keep the normals of slivers, so a few may differ.
static bool has_all_our_corners(comparison *self, const st_triangles *mapped) {
    enum { CORNERS_FOR_EACH_TURNED = 10 };
    const st_spatial *index = index_vertices(self, &self->theirs.triangles);
    size_t count = 3 * mapped->triangle_count, turned = 0;
    for (size_t i = 0; i < count; i++) {
        self->corner = self->ours->triangle_corners[i];
        self->material = st_material_number(self->ours, st_triangle_slot(self->ours, i / 3));
        self->is_turned = false;
        if (st_spatial_find(index, st_bounds_of(&mapped->vertices[mapped->indices[i]], 1),
                            suits_corner, self) == ST_NONE &&
            (!self->is_turned || ++turned > count / CORNERS_FOR_EACH_TURNED))
            return false;
    }
    return true;
}

static bool accept_any(void *context, uint32_t item) {
    return true;
}

static bool lies_on(const comparison *self, const st_triangles *mesh, const st_triangles *other) {
    const st_spatial *index = index_vertices(self, other);
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
        if (st_spatial_find(index, st_bounds_of(&mesh->vertices[mesh->indices[i]], 1), accept_any,
                            NULL) == ST_NONE)
            return false;
    return true;
}

bool st_is_unchanged(st_arena *scratch, const st_plan *plan, st_project *project,
                     const st_drawn_mesh *ours, const st_mesh *theirs) {
    if (theirs->triangle_count != ours->source->triangle_count)
        return false;
    comparison self = {.scratch = scratch,
                       .plan = plan,
                       .project = project,
                       .ours = ours->source,
                       .uvs = st_exported_uvs(scratch, plan->snapshot, ours->source),
                       .file = theirs,
                       .theirs = st_mesh_unpack(scratch, theirs)};
    if (self.ours->is_imported && !self.uvs != !self.theirs.uv_sets.count)
        return false;
    self.uv_sets = ST_ARRAY(scratch, const vec2s *, self.theirs.uv_sets.count);
    for (size_t set = 0; set < self.theirs.uv_sets.count; set++)
        ST_EACH (map, self.ours->uv_maps)
            if (!self.uv_sets[set] && st_equal(map->name, st_uv_map_name(scratch, set)))
                self.uv_sets[set] = map->uvs;
    self.submesh_at = submeshes_of_vertices(scratch, &self.theirs);
    st_triangles mapped = st_mapped_triangles(scratch, self.ours, ours->to_game, glms_vec3_zero());
    return has_all_our_corners(&self, &mapped) && lies_on(&self, &self.theirs.triangles, &mapped);
}

static bool is_same_corner(const st_unpacked_mesh *a, const st_unpacked_mesh *b, size_t corner) {
    const float within_a_degree = 0.99985F;
    uint32_t i = a->triangles.indices[corner], j = b->triangles.indices[corner];
    const vec2s *a_uvs = st_uv_set(a, 0), *b_uvs = st_uv_set(b, 0);
    return a->submesh_of[corner / 3] == b->submesh_of[corner / 3] &&
           st_is_same_vector(a->triangles.vertices[i], b->triangles.vertices[j]) &&
           (!a->normals || glms_vec3_eqv(a->normals[i], b->normals[j]) ||
            glms_vec3_dot(a->normals[i], b->normals[j]) > within_a_degree) &&
           (!a_uvs || (st_is_same_number(a_uvs[i].x, b_uvs[j].x) &&
                       st_is_same_number(a_uvs[i].y, b_uvs[j].y))) &&
           (!a->colours || glms_vec4_eqv(a->colours[i], b->colours[j]));
}

bool st_draws_the_same(st_arena *scratch, const st_mesh *ours, const st_mesh *theirs) {
    if (!theirs->document.is_readable || ours->triangle_count != theirs->triangle_count ||
        ours->submeshes.count != theirs->submeshes.count ||
        ours->has_edge_list != theirs->has_edge_list ||
        st_shadow_always_fits(ours->edges) != st_shadow_always_fits(theirs->edges))
        return false;
    for (size_t i = 0; i < ours->submeshes.count; i++)
        if (!st_equal(ours->submeshes.items[i].material, theirs->submeshes.items[i].material))
            return false;
    st_unpacked_mesh a = st_mesh_unpack(scratch, ours), b = st_mesh_unpack(scratch, theirs);
    if (!a.normals != !b.normals || !a.uv_sets.count != !b.uv_sets.count ||
        !a.colours != !b.colours)
        return false;
    for (size_t i = 0; i < 3 * a.triangles.triangle_count; i++)
        if (!is_same_corner(&a, &b, i))
            return false;
    return true;
}
