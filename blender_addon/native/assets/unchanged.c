#include "native/assets/unchanged.h"

#include "base/number.h"
#include "game/shadows.h"
#include "geometry/spatial.h"
#include "native/convert/aliases.h"
#include "native/convert/colour_graph.h"
#include "native/convert/images.h"
#include "native/convert/lighting.h"
#include "native/convert/looks.h"
#include "native/convert/meshes.h"
#include "native/convert/slots.h"
#include "native/convert/uv_maps.h"
#include "xml/markup.h"

// In metres: the game's meshes went through six decimals, and some through a little editing.
static const float SAME_PLACE = 0.006F;
// One that was imported started with its file's very numbers: places and UVs.
static const float SAME_IMPORTED = 2e-5F;
// Half a step of 256, for a colour; the same of a texture that wide, for a UV.
static const float SAME_VALUE = 0.002F;
// The cosine of 2 degrees. Blender stores a custom normal roughly.
static const float SAME_DIRECTION = 0.9994F;
// Of 45 degrees. Blender 2.49 gave the faces round a vertex other weights.
static const float SAME_OLD_SMOOTHING = 0.707F;
// What Blender gives a material that says nothing; and the share of its colour that Blender 2.49
// exported.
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
    const vec4s *colours;  // that an export would give its corners, or NULL
    const vec3s *places;   // of its vertices, in the game's axes
    const st_mesh *file;
    st_unpacked_mesh theirs;
    float margin;             // of a place
    const st_spatial *index;  // of their triangles
    const bool *is_misplaced; // for each of their vertices
    bool *is_taken;           // for each of their triangles
    st_map verdicts;          // on pairs of a material of ours and a submesh of theirs
    // The triangle of ours that one of theirs is sought for:
    const uint32_t *corners;
    uint32_t material;
    bool is_just_smooth; // its normals are whatever this Blender makes of a smooth face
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

static st_span next_word(st_span *text) {
    size_t size = strcspn(text->data, " \n"), taken = size + (size < text->size);
    st_span word = {text->data, size};
    *text = (st_span){text->data + taken, text->size - taken};
    return word;
}

// All that an export would write of it. Its textures are named after their uses.
static st_span script_of(const comparison *self, const st_blender_material *material,
                         bool is_classic) {
    st_look look = st_look_of(material, is_classic);
    look.dialect = self->plan->target->dialect;
    look.texture = material->image == ST_NONE ? NULL : "own";
    look.glow_texture = material->glow_image == ST_NONE ? NULL : "glow";
    if (material->maps) {
        look.normal_texture = material->maps->normal_image == ST_NONE ? NULL : "normal";
        look.gloss_texture = material->maps->gloss_image == ST_NONE ? NULL : "gloss";
    }
    st_text script = {.arena = self->scratch};
    st_write_material(&script, "", &look);
    return st_span_of(st_copy(self->scratch, st_text_span(&script)));
}

// The scripts are compared, and not fields, so that nothing that is written can be left out.
static bool are_written_alike(const comparison *self, const st_blender_material *ours,
                              const st_blender_material *other, bool is_classic) {
    st_span a = script_of(self, ours, is_classic), b = script_of(self, other, is_classic);
    while (a.size || b.size) {
        st_span one = next_word(&a), another = next_word(&b);
        float x, y;
        if (!st_span_equals(one, another) &&
            !(st_parse_number(one, &x) && st_parse_number(another, &y) && is_near(x, y)))
            return false;
    }
    return true;
}

// What Blender makes of a material in one of the game's own .blend files: only its colours.
static bool has_lost_its_links(const comparison *self, const st_blender_material *ours,
                               const st_look *theirs) {
    // Blender 5 drops the specular colour, and one of the files has an earlier one on the relic.
    const float early_relic = 0.253F;
    bool is_usual = are_near(ours->specular, glms_vec3_fill(USUAL_SPECULAR)) ||
                    (st_equal(ours->name, "reliq-ball") &&
                     are_near(ours->specular, glms_vec3_fill(early_relic)));
    st_blender_material old = {
        .diffuse = glms_vec4(glms_vec3_divs(glms_vec3(theirs->diffuse), OLD_REFLECTION), 1),
        .specular = is_usual ? ours->specular : theirs->specular,
        .emissive = theirs->emissive,
        .roughness = USUAL_ROUGHNESS,
        .is_two_sided = true,
        .image = ST_NONE,
        .glow_image = ST_NONE};
    return !self->ours->is_imported && are_written_alike(self, ours, &old, true);
}

static bool is_as_imported(const comparison *self, const st_blender_material *ours,
                           const st_look *theirs, bool is_classic) {
    st_blender_material imported = st_material_of(self->scratch, theirs, is_classic);
    imported.glow_image = theirs->glow_texture ? 0 : ST_NONE;
    if (self->plan->target->has_maps)
        imported.maps = st_maps_of(self->scratch, theirs, theirs->normal_texture ? 0 : ST_NONE,
                                   theirs->gloss_texture ? 0 : ST_NONE);
    if (self->ours->may_lack_specular && self->plan->options->blend.past != ST_NO_PAST &&
        is_near(ours->specular.x, USUAL_SPECULAR))
        imported.specular = ours->specular;
    return are_written_alike(self, ours, &imported, is_classic);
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
           ((is_as_imported(self, ours, &theirs, false) ||
             is_as_imported(self, ours, &theirs, true)) &&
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

static bool is_same_uv(const comparison *self, vec2s ours, vec2s theirs) {
    float margin = self->ours->is_imported
                       ? SAME_IMPORTED * glm_max(1, glm_max(fabsf(theirs.x), fabsf(theirs.y)))
                       : SAME_VALUE;
    return fabsf(ours.x - theirs.x) <= margin && fabsf(1 - ours.y - theirs.y) <= margin;
}

static const st_blender_material *material_of(const comparison *self) {
    return st_numbered_material(self->plan->snapshot, self->material);
}

// A graph may read any set, and its bake gives the mesh other UVs to export.
static bool suits_uvs(const comparison *self, uint32_t corner, uint32_t vertex) {
    if (!material_of(self)->graph_key)
        return !self->uvs || !self->theirs.uv_sets.count ||
               is_same_uv(self, self->uvs[corner], st_uv_set(&self->theirs, 0)[vertex]);
    for (size_t set = 0; set < self->theirs.uv_sets.count; set++)
        if (!self->uv_sets[set] ||
            !is_same_uv(self, self->uv_sets[set][corner], st_uv_set(&self->theirs, set)[vertex]))
            return false;
    return true;
}

// An export puts a material's tint into the colours. A graph reads them as they are.
static bool suits_colour(const comparison *self, uint32_t corner, uint32_t vertex) {
    const st_blender_material *material = material_of(self);
    const vec4s *colours = material->graph_key ? self->ours->corner_colours
                           : material->uses_vertex_colours || material->emits_vertex_colours
                               ? self->colours
                               : NULL;
    if (!colours)
        return true;
    vec4s theirs = self->theirs.colours ? self->theirs.colours[vertex] : glms_vec4_one();
    return is_same_colour(glms_vec3(colours[corner]), glms_vec3(theirs)) &&
           (!material->alpha || is_near(colours[corner].w, theirs.w));
}

static bool is_flat(const vec3s normals[3]) {
    return glms_vec3_eqv(normals[0], normals[1]) && glms_vec3_eqv(normals[0], normals[2]);
}

// Blender cannot keep a normal that lies along its face, nor any of a face without area.
static bool suits_normals(const comparison *self, uint32_t triangle, const uint32_t vertices[3]) {
    const float along = 0.02F;
    vec3s face = glms_vec3_normalize(st_triangle_normal(&self->theirs.triangles, triangle)),
          ours[3], theirs[3];
    for (size_t i = 0; i < 3; i++) {
        ours[i] = st_from_blender(self->ours->corner_normals[self->corners[i]]);
        theirs[i] =
            self->theirs.normals ? glms_vec3_normalize(self->theirs.normals[vertices[i]]) : face;
    }
    if (self->is_just_smooth && !is_flat(theirs))
        return true;
    float least = self->ours->is_imported || is_flat(ours) != is_flat(theirs) ? SAME_DIRECTION
                                                                              : SAME_OLD_SMOOTHING;
    for (size_t i = 0; i < 3; i++)
        if (glms_vec3_dot(ours[i], theirs[i]) < least &&
            fabsf(glms_vec3_dot(face, theirs[i])) > along)
            return false;
    return true;
}

static vec3s place_of(const comparison *self, uint32_t corner) {
    return self->places[self->ours->corner_vertices[corner]];
}

// Our first corner is their corner `first`, and the others follow in the same direction.
static bool suits_corners(const comparison *self, uint32_t triangle, size_t first) {
    uint32_t vertices[3];
    for (size_t i = 0; i < 3; i++) {
        uint32_t corner = self->corners[i];
        vertices[i] = self->theirs.triangles.indices[3 * (size_t)triangle + (first + i) % 3];
        vec3s apart =
            glms_vec3_sub(place_of(self, corner), self->theirs.triangles.vertices[vertices[i]]);
        if ((glms_vec3_max(glms_vec3_abs(apart)) > self->margin &&
             !self->is_misplaced[vertices[i]]) ||
            !suits_uvs(self, corner, vertices[i]) || !suits_colour(self, corner, vertices[i]))
            return false;
    }
    return suits_normals(self, triangle, vertices);
}

static bool suits_triangle(void *context, uint32_t triangle) {
    comparison *self = context;
    for (size_t first = 0; first < 3 && !self->is_taken[triangle]; first++)
        if (suits_corners(self, triangle, first))
            return suits_submesh(self, self->theirs.submesh_of[triangle]);
    return false;
}

static vec3s centre_of(vec3s a, vec3s b, vec3s c) {
    return glms_vec3_divs(glms_vec3_add(a, glms_vec3_add(b, c)), 3);
}

// The game's round chair has a vertex on top of its neighbour, which its .blend file has not.
static const bool *find_misplaced(const comparison *self) {
    const st_triangles *mesh = &self->theirs.triangles;
    bool *is_misplaced = ST_ARRAY(self->scratch, bool, mesh->vertex_count);
    for (size_t i = 0; i < 3 * mesh->triangle_count && !self->ours->is_imported; i++) {
        uint32_t vertex = mesh->indices[i], before = mesh->indices[i - i % 3 + (i + 2) % 3];
        is_misplaced[vertex] |= glms_vec3_eqv(mesh->vertices[vertex], mesh->vertices[before]);
    }
    return is_misplaced;
}

static const st_spatial *index_triangles(const comparison *self) {
    const st_triangles *mesh = &self->theirs.triangles;
    st_bounds *spots = ST_ARRAY(self->scratch, st_bounds, mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *at = &mesh->indices[3 * i];
        vec3s centre =
            centre_of(mesh->vertices[at[0]], mesh->vertices[at[1]], mesh->vertices[at[2]]);
        bool is_anywhere =
            self->is_misplaced[at[0]] || self->is_misplaced[at[1]] || self->is_misplaced[at[2]];
        spots[i] = st_bounds_grow(is_anywhere ? self->file->bounds : st_bounds_of(&centre, 1),
                                  2 * self->margin);
    }
    return st_spatial_build(self->scratch, spots, mesh->triangle_count);
}

// Each of their triangles stands for one of ours. Takes one for each of these, or none at all.
static bool take_triangles(comparison *self, const uint32_t *corners, size_t count) {
    if (!count)
        return true;
    self->corners = corners;
    vec3s centre = centre_of(place_of(self, corners[0]), place_of(self, corners[1]),
                             place_of(self, corners[2]));
    uint32_t found = st_spatial_find(self->index, st_bounds_of(&centre, 1), suits_triangle, self);
    if (found == ST_NONE)
        return false;
    self->is_taken[found] = true;
    return self->is_taken[found] = take_triangles(self, corners + 3, count - 1);
}

// Blender 2.49 may have cut a quad along either diagonal. A face's corners are a run.
static bool take_quad(comparison *self, const uint32_t *corners) {
    uint32_t a = corners[0];
    for (size_t i = 1; i < 6; i++)
        a = corners[i] < a ? corners[i] : a;
    return take_triangles(self, (uint32_t[]){a, a + 1, a + 2, a, a + 2, a + 3}, 2) ||
           take_triangles(self, (uint32_t[]){a, a + 1, a + 3, a + 1, a + 2, a + 3}, 2);
}

static bool has_all_our_triangles(comparison *self) {
    const st_blender_mesh *ours = self->ours;
    const bool *starts = st_face_starts(self->scratch, ours);
    for (size_t i = 0, face = 0, count = ours->triangle_count; i < count; i++) {
        const uint32_t *corners = &ours->triangle_corners[3 * i];
        bool is_old_quad = !ours->is_imported && starts[i] && i + 1 < count && !starts[i + 1] &&
                           (i + 2 == count || starts[i + 2]);
        self->material = st_material_number(ours, st_triangle_slot(ours, i));
        face += i && starts[i];
        self->is_just_smooth =
            !ours->is_imported && face < ours->flat_faces.size && !ours->flat_faces.data[face];
        if (is_old_quad ? !take_quad(self, corners) : !take_triangles(self, corners, 1))
            return false;
        i += is_old_quad;
    }
    return true;
}

bool st_is_unchanged(st_arena *scratch, const st_plan *plan, st_project *project,
                     const st_drawn_mesh *ours, const st_mesh *theirs) {
    if (theirs->triangle_count != ours->source->triangle_count)
        return false;
    comparison self = {
        .scratch = scratch,
        .plan = plan,
        .project = project,
        .ours = ours->source,
        .uvs = st_exported_uvs(scratch, plan->snapshot, ours->source),
        .colours = st_shown_colours(scratch, plan->snapshot, ours->source),
        .places =
            st_mapped_triangles(scratch, ours->source, ours->to_game, glms_vec3_zero()).vertices,
        .margin = ours->source->is_imported ? SAME_IMPORTED : SAME_PLACE,
        .is_taken = ST_ARRAY(scratch, bool, theirs->triangle_count),
        .file = theirs,
        .theirs = st_mesh_unpack(scratch, theirs)};
    if (self.ours->is_imported && !self.uvs != !self.theirs.uv_sets.count)
        return false;
    self.uv_sets = ST_ARRAY(scratch, const vec2s *, self.theirs.uv_sets.count);
    for (size_t set = 0; set < self.theirs.uv_sets.count; set++)
        ST_EACH (map, self.ours->uv_maps)
            if (!self.uv_sets[set] && st_equal(map->name, st_uv_map_name(scratch, set)))
                self.uv_sets[set] = map->uvs;
    self.is_misplaced = find_misplaced(&self);
    self.index = index_triangles(&self);
    return has_all_our_triangles(&self);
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
        ours->has_edge_list != theirs->has_edge_list || theirs->has_detail_levels ||
        theirs->skeleton || theirs->poses.count || theirs->animations.count ||
        st_shadow_always_fits(ours->edges) != st_shadow_always_fits(theirs->edges))
        return false;
    for (size_t i = 0; i < ours->submeshes.count; i++)
        if (!st_equal(ours->submeshes.items[i].material, theirs->submeshes.items[i].material))
            return false;
    st_unpacked_mesh a = st_mesh_unpack(scratch, ours), b = st_mesh_unpack(scratch, theirs);
    if (!a.normals != !b.normals || a.uv_sets.count != b.uv_sets.count || !a.colours != !b.colours)
        return false;
    for (size_t i = 0; i < 3 * a.triangles.triangle_count; i++)
        if (!is_same_corner(&a, &b, i))
            return false;
    return true;
}
