// Writes a level's materials as one fixed-function script.
#include "base/path.h"
#include "base/unicode.h"
#include "native/assets/assets.h"
#include "native/convert/images.h"
#include "native/convert/looks.h"
#include "native/convert/slots.h"
#include "native/ledger/file_names.h"

typedef enum { OWN, GLOW, NORMAL, GLOSS, TEXTURE_USES } texture_use;

static st_maybe_index image_for(const st_blender_material *material, texture_use use) {
    const st_blender_maps *maps = material->maps;
    return (st_maybe_index[]){material->image, material->glow_image,
                              maps ? maps->normal_image : ST_NONE,
                              maps ? maps->gloss_image : ST_NONE}[use];
}

static const char **texture_for(st_look *look, texture_use use) {
    return (const char **[]){&look->texture, &look->glow_texture, &look->normal_texture,
                             &look->gloss_texture}[use];
}

typedef struct {
    const st_blender_material *source;
    size_t number;
    const char *textures[TEXTURE_USES];
} used_material;

typedef ST_LIST(used_material) used_materials;

// <level>/<name>, less what would end a quoted name in a script or a name in a mesh.
static const char *material_name(const st_assets *assets, const char *name) {
    st_arena *arena = assets->plan->arena;
    const char *opening = st_format(arena, "%s/", assets->prefix);
    char *safe = st_copy_string(
        arena, st_valid_utf8(arena, st_format(arena, "%s%s",
                                              st_starts_with(name, opening) ? "" : opening, name)));
    for (char *at = safe; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\' || *at == '$')
            *at = '_';
    return safe;
}

const char *st_free_material_name(const st_assets *assets, st_map *taken, const char *file,
                                  const char *name) {
    st_arena *arena = assets->plan->arena;
    const char *wanted = name = material_name(assets, name);
    for (size_t attempt = 2;; name = st_format(arena, "%s_%zu", wanted, attempt++)) {
        const st_definition *other = st_project_material(assets->project, name);
        if ((!other || st_equal(st_path_name(other->path), file)) && st_set_add(arena, taken, name))
            return name;
    }
}

typedef ST_LIST(const st_definition *) definitions;

// What the level's own scripts define for meshes that it keeps. Other scripts stay in any case.
static definitions find_kept(st_assets *assets, const st_strings *names) {
    st_arena *arena = assets->plan->arena;
    definitions kept = {0};
    st_map seen = {0};
    ST_EACH (name, *names) {
        const st_definition *old = st_project_material(assets->project, *name);
        if (!old || !st_set_add(arena, &seen, *name) ||
            !st_ledger_wrote(assets->ledger, st_path_name(old->path)))
            continue;
        ST_PUSH(arena, kept, old);
        ST_EACH (texture, old->references)
            st_ledger_pin(assets->ledger, texture->name);
        st_look look = old->look;
        for (texture_use use = NORMAL; use < TEXTURE_USES; use++)
            if (*texture_for(&look, use))
                st_ledger_pin(assets->ledger, *texture_for(&look, use));
    }
    return kept;
}

static st_span write_script(const st_assets *assets, const used_materials *used,
                            const definitions *kept, const char *file, const char **names) {
    st_arena *arena = assets->plan->arena;
    st_text out = {.arena = arena};
    st_map taken = {0};
    st_text_add(&out, ST_SCRIPT_HEADING);
    ST_EACH (material, *used) {
        const char *name = st_free_material_name(assets, &taken, file, material->source->name);
        names[material->number] = name;
        st_look look = st_look_of(material->source, assets->plan->options->has_classic_lighting);
        for (texture_use use = 0; use < TEXTURE_USES; use++)
            *texture_for(&look, use) = material->textures[use];
        look.dialect = assets->plan->target->dialect;
        st_write_material(&out, name, &look);
    }
    ST_EACH (old, *kept)
        if (st_equal(st_path_name((*old)->path), file) && st_set_add(arena, &taken, (*old)->name))
            st_write_material(&out, (*old)->name, &(*old)->look);
    return st_text_span(&out);
}

static int compare_materials(const void *first, const void *second) {
    const used_material *a = first, *b = second;
    return strcmp(a->source->name, b->source->name);
}

typedef struct {
    bool is_read, is_lost;
    st_span bytes;
    const char *texture;
} used_image;

// A dry run makes no textures, but still tells of a source that is missing.
static void read_image(const st_plan *plan, const st_blender_image *image, used_image *into) {
    into->is_read = true;
    if (!plan->options->is_dry_run)
        into->bytes = st_image_bytes(plan->arena, image);
    into->is_lost = plan->options->is_dry_run
                        ? !image->is_held && st_os_kind(image->source) != ST_PATH_FILE
                        : !into->bytes.size;
}

static void keep_lost_textures(st_assets *assets, used_material *material, used_image *images) {
    const st_blender_material *source = material->source;
    const st_definition *old =
        st_project_material(assets->project, material_name(assets, source->name));
    st_look had = old ? old->look : st_plain_look();
    for (texture_use use = 0; use < TEXTURE_USES; use++) {
        st_maybe_index number = image_for(source, use);
        if (number == ST_NONE)
            continue;
        const st_blender_image *image = &assets->plan->snapshot->images.items[number];
        if (!images[number].is_read)
            read_image(assets->plan, image, &images[number]);
        if (images[number].is_lost)
            material->textures[use] =
                st_keep_texture(assets, image, source->name, *texture_for(&had, use));
    }
}

// What must be kept comes first, so that no new texture takes its place.
static void stage_textures(st_assets *assets, const used_materials *used) {
    const st_snapshot *snapshot = assets->plan->snapshot;
    used_image *images = ST_ARRAY(assets->plan->arena, used_image, snapshot->images.count);
    ST_EACH (material, *used)
        keep_lost_textures(assets, material, images);
    ST_EACH (material, *used) {
        for (texture_use use = 0; use < TEXTURE_USES; use++) {
            st_maybe_index number = image_for(material->source, use);
            used_image *image = number == ST_NONE ? NULL : &images[number];
            if (image && image->bytes.size && !image->texture)
                image->texture =
                    st_stage_texture(assets, &snapshot->images.items[number], image->bytes);
            if (image && image->texture)
                material->textures[use] = image->texture;
        }
    }
}

const char *const *st_stage_materials(st_assets *assets, const bool *is_used,
                                      const st_strings *kept_names) {
    st_plan *plan = assets->plan;
    const st_snapshot *snapshot = plan->snapshot;
    used_materials used = {0};
    for (size_t number = 0; number <= snapshot->materials.count; number++)
        if (is_used[number])
            ST_PUSH(plan->arena, used,
                    (used_material){.source = st_numbered_material(snapshot, number),
                                    .number = number});
    ST_SORT(used, compare_materials);
    ST_EACH (material, used)
        if (material->source->problem)
            st_add_note(plan, NULL, "material \"%s\": %s", material->source->name,
                        material->source->problem);
    definitions kept = find_kept(assets, kept_names);
    stage_textures(assets, &used);
    const char **names = ST_ARRAY(plan->arena, const char *, snapshot->materials.count + 1);
    const char *file = NULL;
    for (size_t attempt = 1; used.count; attempt++) {
        file = st_own_file_name(plan->arena, assets->prefix, NULL, ".material", attempt);
        if (st_ledger_put(assets->ledger, "materials", file,
                          write_script(assets, &used, &kept, file, names)))
            break;
    }
    ST_EACH (old, kept)
        if (!file || !st_equal(st_path_name((*old)->path), file))
            st_ledger_pin(assets->ledger, st_path_name((*old)->path));
    return names;
}
