#include "native/import/materials.h"

#include "native/convert/aliases.h"
#include "native/convert/colour_graph.h"
#include "native/convert/looks.h"

// One that is missing keeps its place, and shows once it is back.
static uint32_t add_image(st_importer *self, const char *name) {
    const char *path = st_project_find(self->project, name);
    if (!path) {
        st_import_warn(self, "the texture %s is not in the media folder", name);
        path = st_format(self->arena, "%s/textures/%s", self->project->layout.media, name);
    }
    ST_PUSH(self->arena, self->reply.snapshot.images,
            (st_blender_image){.name = name, .source = path});
    return (uint32_t)self->reply.snapshot.images.count - 1;
}

static st_maybe_index image_for(st_importer *self, const char *texture) {
    return texture ? st_import_once(self, &self->images, texture, add_image) : ST_NONE;
}

static void warn_of_unshown(st_importer *self, const st_definition *material, st_unshown unshown) {
    const char *name = material->name;
    if (material->missing_base)
        st_import_warn(self,
                       "the material \"%s\" inherits from \"%s\", which its script neither "
                       "defines nor imports",
                       name, material->missing_base);
    if (unshown.shaders)
        st_import_warn(self, "the material \"%s\" comes in without its shaders", name);
    if (unshown.animation)
        st_import_warn(self, "the material \"%s\" has a moving texture, which comes in still",
                       name);
    if (unshown.environment_map)
        st_import_warn(self, "the material \"%s\" comes in without its environment map", name);
    if (unshown.ambient)
        st_import_warn(self,
                       "the material \"%s\" has another colour in ambient light, and comes in with "
                       "its diffuse colour only",
                       name);
    if (unshown.blending)
        st_import_warn(self,
                       "the material \"%s\" adds to or tints what is behind it, and comes in "
                       "see-through instead",
                       name);
    if (unshown.other)
        st_import_warn(self,
                       "the material \"%s\" has a pass or a texture unit that Blender cannot show "
                       "as Ogre does",
                       name);
}

static void use_graph(st_importer *self, const st_definition *found, st_colour_graph *graph,
                      st_blender_material *material) {
    ST_EACH (node, graph->nodes)
        node->image = image_for(self, node->unit ? node->unit->files.items->name : NULL);
    const st_colour_node *alpha = &graph->nodes.items[graph->alpha];
    material->alpha = alpha->operation == ST_NODE_ABOVE                                ? ST_CLIPPED
                      : alpha->operation == ST_NODE_CONSTANT && alpha->constant.x >= 1 ? ST_OPAQUE
                                                                                       : ST_BLENDED;
    material->graph = graph;
    material->graph_key = st_graph_key(self->arena, self->project, found);
}

static uint32_t add_material(st_importer *self, const char *name, const st_definition *found,
                             bool has_vertex_colours) {
    bool is_classic = self->reply.has_classic_lighting;
    st_look look = found ? found->look : st_plain_look();
    st_blender_material material = st_material_of(self->arena, &look, is_classic);
    material.name = name;
    material.image = image_for(self, look.texture);
    material.glow_image = image_for(self, look.glow_texture);
    st_maybe_index normals = image_for(self, look.normal_texture);
    material.maps = st_maps_of(self->arena, &look, normals, image_for(self, look.gloss_texture));
    if (found) {
        st_shown_material shown = st_show_material(
            self->arena, self->project, found,
            (st_graph_options){.is_classic = is_classic, .has_vertex_colours = has_vertex_colours});
        warn_of_unshown(self, found, shown.unshown);
        if (shown.graph)
            use_graph(self, found, shown.graph, &material);
        st_set_add(self->arena, &self->scripts, found->path);
    } else if (name[0] && !st_is_builtin_material(name)) {
        ST_PUSH(self->arena, self->undefined_materials, name);
    }
    ST_PUSH(self->arena, self->reply.snapshot.materials, material);
    return (uint32_t)self->reply.snapshot.materials.count - 1;
}

// Blender takes a missing colour attribute for black, and Ogre takes it for white.
static bool depends_on_vertex_colours(const st_definition *material) {
    bool does = false;
    ST_EACH (pass, material->technique.passes)
        does |= pass->is_unlit || pass->uses_vertex_colours || pass->emits_vertex_colours;
    return does && !material->look.has_exported_passes;
}

static void paint_white(st_arena *arena, st_blender_mesh *mesh) {
    vec4s *colours = ST_ARRAY(arena, vec4s, mesh->corner_count);
    for (size_t i = 0; i < mesh->corner_count; i++)
        colours[i] = glms_vec4_one();
    mesh->corner_colours = colours;
}

uint32_t st_import_material(st_importer *self, const st_submesh *submesh, st_blender_mesh *mesh) {
    const st_definition *found = st_submesh_material(self->arena, self->project, submesh);
    const char *name = found ? found->name : submesh->material;
    if (found && !mesh->corner_colours &&
        (found->look.uses_vertex_colours || found->look.emits_vertex_colours))
        paint_white(self->arena, mesh);
    bool is_painted = mesh->corner_colours && found && depends_on_vertex_colours(found);
    // Each is one more than a material's number: for a mesh without vertex colours, and with.
    uint32_t *numbers =
        st_map_ensure(self->arena, &self->materials, st_span_of(name), 2 * sizeof *numbers);
    if (!numbers[is_painted])
        numbers[is_painted] = add_material(self, name, found, is_painted) + 1;
    return numbers[is_painted] - 1;
}

void st_import_warn_of_materials(st_importer *self) {
    const st_library *library = st_project_library(self->project);
    bool is_any_missing = false;
    ST_EACH (name, self->undefined_materials) {
        const st_definition *lost = st_map_get(&library->materials.lost, st_span_of(*name));
        if (lost)
            st_set_add(self->arena, &self->scripts, lost->path);
        is_any_missing |= !lost;
        st_import_warn(self, "no script near the mesh defines \"%s\", so it is plain white", *name);
    }
    ST_EACH (script, library->scripts)
        if (st_map_get(&self->scripts, st_span_of((*script)->document.path)) ||
            (is_any_missing && !(*script)->definitions.count))
            st_import_warn_of_flaws(self, &(*script)->document);
}
