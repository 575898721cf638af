#include "native/baking/lightmapped.h"

#include "native/assets/mesh_build.h"
#include "native/baking/imported_light.h"
#include "native/convert/lighting.h"
#include "native/convert/looks.h"
#include "native/convert/meshes.h"
#include "native/convert/uv_maps.h"
#include "native/ledger/file_names.h"

// By a Principled BSDF, evenly in all directions.
static const float REFLECTED_AT_FULL_SPECULAR = 0.07F;

typedef struct {
    const char *source, *name;
    st_look look;
} lit_material;

typedef struct {
    st_assets *assets;
    st_arena *arena;
    st_project *staged;
    st_light_layout layout;
    const vec2s *const *imported_uvs; // in place of the layout's
    const char *lightmap;
    float shadow_strength;
    ST_LIST(lit_material *) materials;
    st_map by_source;
    const char *shades[2]; // for one side, and for two
} lighter;

// A character's shadow takes away this share of the lamps' light, or of white if they are brighter.
static float shadow_strength_of(const st_plan *plan) {
    const float depth = 0.75F;
    const st_planned_node *player = st_node_with_role(plan, ST_ROLE_PLAYER);
    if (!player || !plan->target->is_level)
        return 0;
    vec3s spot = st_flat(player->placement.node.position);
    float total = 0;
    ST_EACH (node, plan->lights) {
        st_light light =
            st_convert_light(&plan->snapshot->lights.items[(*node)->object->data],
                             plan->options->has_classic_lighting, plan->snapshot->metres_per_unit);
        const st_transform *place = &(*node)->placement.node;
        float distance = glms_vec3_distance(place->position, spot);
        float share = light.type == ST_SUN_LIGHT ? -glms_quat_rotatev(place->rotation, GLMS_ZUP).y
                                                 : st_direction(spot, place->position).y /
                                                       (light.constant + light.linear * distance);
        total += glms_vec3_max(light.diffuse) * glm_max(share, 0);
    }
    return st_rounded(depth / glm_max(total, depth), 100);
}

// Blender's light falls on Blender's colours, however the lamps are converted.
static st_look lit_look(const lighter *self, const char *name) {
    const st_definition *found = st_project_material(self->staged, name);
    st_look source = found ? found->look : st_plain_look();
    st_blender_material material =
        st_material_of(self->arena, &source, self->assets->plan->options->has_classic_lighting);
    material.has_own_glow = glms_vec3_max(material.emissive) > 0;
    float reflected = REFLECTED_AT_FULL_SPECULAR * material.specular.x;
    if (!source.texture)
        material.diffuse =
            glms_vec4(glms_vec3_adds(glms_vec3(material.diffuse), reflected), material.diffuse.w);
    st_look look = st_look_of(&material, false);
    vec3s screen =
        st_screen_colour(st_vec3(ST_MIDDLING_COLOUR + reflected, ST_MIDDLING_COLOUR, 0), false);
    look.sheen = st_rounded(screen.x - screen.y, 1000);
    look.texture = source.texture;
    look.glow_texture = source.has_glow_pass ? source.glow_texture : source.texture;
    look.dialect = self->assets->plan->target->dialect;
    look.lightmap = self->lightmap;
    look.shadow_strength = look.alpha == ST_OPAQUE ? self->shadow_strength : 0;
    return look;
}

static const lit_material *lit_version(lighter *self, const char *name) {
    lit_material *material =
        st_map_ensure(self->arena, &self->by_source, st_span_of(name), sizeof *material);
    if (!material->source) {
        *material = (lit_material){.source = name, .look = lit_look(self, name)};
        ST_PUSH(self->arena, self->materials, material);
    }
    return material;
}

static st_span write_script(lighter *self, const char *file) {
    st_text out = {.arena = self->arena};
    st_map taken = {0};
    st_text_add(&out, ST_SCRIPT_HEADING);
    ST_EACH (each, self->materials) {
        lit_material *material = *each;
        material->name = st_free_material_name(
            self->assets, &taken, file, st_format(self->arena, "%s (lit)", material->source));
        st_write_material(&out, material->name, &material->look);
    }
    for (int sides = 1; sides <= 2 && self->shadow_strength > 0; sides++) {
        self->shades[sides - 1] = st_free_material_name(
            self->assets, &taken, file, st_format(self->arena, "(shade %d)", sides));
        st_write_shade(&out, self->shades[sides - 1], self->shadow_strength, sides == 2);
    }
    return st_text_span(&out);
}

static void stage_script(lighter *self) {
    ST_EACH (lit, self->layout.nodes)
        ST_EACH (submesh, lit->shape->file->submeshes)
            lit_version(self, submesh->material);
    for (size_t attempt = 1;; attempt++) {
        const char *file =
            st_own_file_name(self->arena, self->assets->prefix, "lit", ".material", attempt);
        if (st_ledger_put(self->assets->ledger, "materials", file, write_script(self, file)))
            return;
    }
}

// In the game's axes and colours, with a slot for each submesh.
static st_blender_mesh as_blender_mesh(st_arena *arena, const lighter *self,
                                       const st_lit_node *lit) {
    const st_unpacked_mesh *file = &lit->shape->unpacked;
    st_blender_mesh mesh = st_mesh_of(arena, "", &file->triangles);
    vec3s *normals = ST_ARRAY(arena, vec3s, mesh.corner_count);
    const vec2s *own = st_uv_set(file, 0);
    vec2s *uvs = ST_ARRAY(arena, vec2s, mesh.corner_count);
    vec4s *colours = file->colours ? ST_ARRAY(arena, vec4s, mesh.corner_count) : NULL;
    for (size_t i = 0; i < mesh.corner_count; i++) {
        uint32_t vertex = mesh.corner_vertices[i];
        normals[i] =
            file->normals ? file->normals[vertex] : st_triangle_normal(&file->triangles, i / 3);
        if (own)
            uvs[i] = (vec2s){{own[vertex].x, 1 - own[vertex].y}};
        if (colours)
            colours[i] = file->colours[vertex];
    }
    mesh.corner_normals = normals;
    mesh.corner_colours = colours;
    st_add_uv_map(arena, &mesh, "", uvs);
    st_add_uv_map(arena, &mesh, "",
                  self->imported_uvs ? self->imported_uvs[lit - self->layout.nodes.items]
                                     : st_light_uvs(arena, &self->layout, lit));
    mesh.triangle_slots = file->submesh_of;
    for (uint32_t slot = 0; slot < lit->shape->file->submeshes.count; slot++)
        ST_PUSH(arena, mesh.slot_materials, slot);
    return mesh;
}

// It has no edge list, since its shadow is in the lightmap.
static st_span write_mesh(lighter *self, st_arena *scratch, const st_lit_node *lit) {
    st_blender_mesh mesh = as_blender_mesh(scratch, self, lit);
    const char **sources = ST_ARRAY(scratch, const char *, mesh.slot_materials.count + 1);
    for (size_t slot = 0; slot < mesh.slot_materials.count; slot++)
        sources[st_material_number(&mesh, slot)] = lit->shape->file->submeshes.items[slot].material;
    st_built_mesh built = st_build_mesh(
        scratch, &(st_drawn_mesh){.source = &mesh, .to_game = glms_mat3_identity()}, sources, true);
    for (size_t i = 0, count = built.submeshes.count; i < count; i++) {
        st_built_submesh shade = built.submeshes.items[i];
        const lit_material *material = lit_version(self, shade.material);
        built.submeshes.items[i].material = material->name;
        shade.material = self->shades[material->look.is_two_sided];
        if (material->look.shadow_strength > 0)
            ST_PUSH(scratch, built.submeshes, shade);
    }
    return st_write_mesh(self->arena, &built, (st_shadow){0});
}

void st_stage_baked_light(st_assets *assets, st_overlay *staged) {
    st_plan *plan = assets->plan;
    const st_baked_light *light = plan->options->light;
    if (!light || !light->lightmap.packed.size)
        return;
    st_arena *arena = plan->arena, *scratch = st_subarena(arena);
    lighter self = {.assets = assets,
                    .arena = arena,
                    .staged = st_project_new(arena, &staged->files, assets->project->layout),
                    .shadow_strength = shadow_strength_of(plan)};
    self.layout = st_lay_out_light(plan, self.staged, light->density);
    if (light->is_imported && !(self.imported_uvs = st_imported_light_uvs(
                                    arena, assets->project, assets->previous, &self.layout)))
        st_fail("the level's files changed during the export: export again");
    self.lightmap = st_stage_texture(assets, &light->lightmap, light->lightmap.packed);
    stage_script(&self);
    st_manifest *manifest = st_new_manifest(assets->ledger);
    manifest->light_quality = light->quality;
    manifest->light_sources = light->sources;
    manifest->light_key = light->lightmap.bake_key;
    ST_EACH (lit, self.layout.nodes) {
        st_planned_node *node = lit->node;
        node->lit_file =
            st_ledger_add(assets->ledger, "meshes", st_format(arena, "lit_%s", node->name), ".mesh",
                          write_mesh(&self, scratch, lit));
        st_string_map_add(arena, &manifest->unlit, node->lit_file, node->mesh->file);
        st_arena_clear(scratch);
    }
}
