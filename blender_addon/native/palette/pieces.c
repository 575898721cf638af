// Lists what a media folder has to place, and the role that each piece gets.
#include "base/path.h"
#include "native/convert/lighting.h"
#include "native/convert/scene_path.h"
#include "native/palette/floor_plan.h"
#include "rules/config.h"

// The flames and the torch's height are as in the game's levels. Those light whole rooms from
// above, so the lights are new: dim and short, since each costs the game a pass of shadows.
static const struct {
    const char *name, *mesh, *particle;
    vec3s flame_at, light_at;
    float brightness, range;
} groups[] = {
    {"Lit Torch", "torch", "flame", {{0, -0.18F, 0.89F}}, {{0, -0.6F, 1.1F}}, 0.24F, 10},
    {"Lit Candle", "candle", "flame2", {{0, 0, 1.56F}}, {{0, 0, 1.9F}}, 0.16F, 8},
};
static const float TORCH_HEIGHT = 0.97F, FIRE_FALLOFF = 0.15F;
static const vec3s FIRE_COLOUR = {{1, 0.72F, 0.42F}};

typedef struct {
    st_arena *arena;
    st_project *project;
    st_xml *xml;
    const st_catalog *catalog;
    st_map types; // by mesh file: the first that a level gives it
    st_palette_reply reply;
} lister;

static void learn_types(lister *self) {
    st_arena *arena = self->arena, *scratch = st_subarena(arena);
    st_strings scenes = st_project_scenes(self->project, arena);
    ST_EACH (path, scenes) {
        const st_scene *scene = st_scene_read(self->xml, scratch, &st_disk, *path);
        ST_EACH (node, scene->nodes) {
            if (node->role != ST_ROLE_BODY || !node->mesh ||
                st_map_get(&self->types, st_span_of(node->mesh->text)))
                continue;
            char *type = st_copy(arena, st_name_parse(st_node_label(node)).subject);
            if (st_catalog_find(self->catalog, type))
                *st_map_slot(arena, &self->types,
                             st_span_of(st_copy_string(arena, node->mesh->text))) = type;
        }
        st_arena_clear(scratch);
    }
}

// Short enough for a name, and no role's word: "player_001" would be taken for a slip.
static const char *prop_name(st_arena *arena, const char *stem) {
    enum { LONGEST = 32, TOP_BITS = 0xC0, CONTINUES_CHARACTER = 0x80 };
    st_span name = st_span_of(st_as_one_part(arena, stem));
    while (name.size > LONGEST || (name.data[name.size] & TOP_BITS) == CONTINUES_CHARACTER)
        name.size--;
    const char *word = st_copy(arena, name);
    bool is_taken = st_name_parse(word).role != ST_ROLE_PROP ||
                    st_name_parse(st_format(arena, "%s.1.1", word)).role != ST_ROLE_PROP;
    return is_taken ? st_format(arena, "%s_prop", word) : word;
}

static st_strings files_of(const lister *self, const char *path, const st_mesh *mesh) {
    const st_library *library = st_project_library(self->project);
    st_strings files = {0};
    ST_PUSH(self->arena, files, path);
    ST_EACH (submesh, mesh->submeshes) {
        const st_definition *material = st_definition_of(&library->materials, submesh->material);
        if (!material)
            continue;
        const char *texture = material->look.texture;
        texture = texture ? st_project_find(self->project, texture) : NULL;
        ST_PUSH(self->arena, files, material->path);
        if (texture)
            ST_PUSH(self->arena, files, texture);
    }
    return files;
}

static bool has_file(const lister *self, const char *stem, const char *ending) {
    return st_project_find(self->project, st_format(self->arena, "%s%s", stem, ending));
}

static bool is_navmesh(const lister *self, const char *stem) {
    const char *path = st_format(self->arena, "%s/%s.mesh.xml", self->project->layout.media, stem);
    return st_os_kind(path) == ST_PATH_FILE && st_starts_with(stem, "nav");
}

static void add_mesh(lister *self, const char *file) {
    st_arena *arena = self->arena;
    const char *path = st_project_find(self->project, file),
               *stem = st_without_suffix(arena, file, ".mesh");
    const st_mesh *mesh = st_project_mesh(self->project, path);
    if (!mesh->document.is_readable || !st_mesh_shows(mesh) || is_navmesh(self, stem) ||
        st_has_baked_light(self->project, mesh))
        return;
    const char *type = st_is_one_part(stem) && st_catalog_find(self->catalog, stem)
                           ? stem
                           : st_map_get(&self->types, st_span_of(file));
    vec3s corners[] = {st_to_blender(mesh->bounds.min), st_to_blender(mesh->bounds.max)};
    st_bounds box = st_bounds_of(corners, ST_COUNT(corners));
    st_shelf shelf = has_file(self, stem, ".skeleton") ? ST_SHELF_CHARACTERS : ST_SHELF_PROPS;
    if (type)
        shelf = st_shape_of_piece(box.min, box.max) != ST_FREE_SHAPE ? ST_SHELF_BUILDING
                                                                     : ST_SHELF_SOLIDS;
    ST_PUSH(arena, self->reply.pieces,
            (st_piece){.name = stem,
                       .mesh = stem,
                       .role = type ? ST_ROLE_BODY : ST_ROLE_PROP,
                       .subject = type ? type : prop_name(arena, stem),
                       .shelf = shelf,
                       .low = box.min,
                       .high = box.max,
                       .hangs_at = st_equal(stem, "torch") ? TORCH_HEIGHT : NAN,
                       .files = files_of(self, path, mesh)});
}

// A copy of a mesh's piece among the groups, or NULL if the folder lacks it.
static st_piece *add_variant(lister *self, const char *mesh, const char *name) {
    ST_EACH (piece, self->reply.pieces) {
        if (!st_equal(piece->name, mesh))
            continue;
        st_piece variant = *piece;
        variant.name = name;
        variant.shelf = ST_SHELF_GROUPS;
        ST_PUSH(self->arena, self->reply.pieces, variant);
        return ST_LAST(self->reply.pieces);
    }
    return NULL;
}

static void add_groups(lister *self, bool is_classic) {
    for (size_t i = 0; i < ST_COUNT(groups); i++) {
        if (!st_definition_of(&st_project_library(self->project)->particles, groups[i].particle))
            continue;
        st_piece *group = add_variant(self, groups[i].mesh, groups[i].name);
        if (!group)
            continue;
        st_light light = {.type = ST_POINT_LIGHT,
                          .diffuse = glms_vec3_scale(FIRE_COLOUR, groups[i].brightness),
                          .has_attenuation = true,
                          .range = groups[i].range,
                          .linear = FIRE_FALLOFF};
        st_fire *fire = ST_MAKE(
            self->arena, st_fire, .particle = groups[i].particle, .flame_at = groups[i].flame_at,
            .light = st_restore_light(&light, is_classic), .light_at = groups[i].light_at);
        group->fire = fire;
    }
    // The game's arch is drawn open, but its body is a whole wall. Under another type, an export
    // gives it a collider that follows the mesh.
    st_piece *doorway = add_variant(self, "door2", "Doorway");
    if (doorway) {
        doorway->role = ST_ROLE_BODY;
        doorway->subject = "doorway";
    }
}

static int compare_shelves(const void *a, const void *b) {
    return ST_ORDER(((const st_piece *)a)->shelf, ((const st_piece *)b)->shelf);
}

st_media_sources st_do_media_sources(st_arena *arena, const st_media_sources_call *call) {
    st_layout layout = st_layout_around(arena, &st_disk, st_scene_path(arena, call->path), NULL);
    st_media_sources reply = {.configs = st_config_places(arena, layout.levels)};
    ST_PUSH(arena, reply.folders, layout.levels);
    for (const char *const *folder = st_media_folders; *folder; folder++)
        ST_PUSH(arena, reply.folders, st_path_join(arena, layout.media, *folder));
    return reply;
}

st_palette_reply st_do_palette(st_arena *arena, const st_palette_call *call) {
    lister self = {.arena = arena,
                   .project = st_project_around(arena, st_scene_path(arena, call->path), NULL),
                   .xml = st_xml_new(arena)};
    self.catalog = st_project_catalog(self.project, self.xml);
    self.reply.media = self.project->layout.media;
    learn_types(&self);
    st_strings files = st_project_names(self.project, arena, (const char *const[]){".mesh", NULL});
    ST_EACH (file, files)
        add_mesh(&self, *file);
    add_groups(&self, call->has_classic_lighting);
    ST_SORT(self.reply.pieces, compare_shelves);
    return self.reply;
}
