// Finds or writes the texture of each image.
#include "base/path.h"
#include "base/portable_name.h"
#include "native/assets/assets.h"
#include "native/ledger/file_names.h"

static bool is_plain(st_arena *arena, const char *name) {
    return st_equal(name, st_fit_for_file_name(arena, name)) && !st_name_fault(name, ST_GAME_FILE);
}

// An imported level's images are the game's own files, or ones that someone has since edited.
static bool is_in_media(st_assets *assets, const char *name, st_span bytes) {
    st_arena *arena = assets->plan->arena;
    const char *path = st_project_find(assets->project, name);
    return path && is_plain(arena, name) && !st_ledger_wrote(assets->ledger, name) &&
           st_span_equals(st_files_read(assets->project->files, arena, path), bytes);
}

// An import makes a plain image of a baked one, which the manifest goes on knowing by its key.
static const char *old_bake_key(const st_assets *assets, const char *name, st_span bytes) {
    const st_manifest *old = st_old_manifest(assets->ledger);
    const char *hash = st_string_map_get(&old->files, name);
    ST_EACH (bake, old->baked)
        if (hash && st_equal(bake->value, name) &&
            st_equal(hash, st_hash_text(assets->plan->arena, bytes)))
            return bake->key;
    return NULL;
}

const char *st_stage_texture(st_assets *assets, const st_blender_image *image, st_span bytes) {
    st_arena *arena = assets->plan->arena;
    const char *name = st_path_name(image->source);
    if (is_in_media(assets, name, bytes)) {
        ST_PUSH(arena, assets->reused, name);
        return name;
    }
    name = st_ledger_add(assets->ledger, "textures", st_texture_stem(arena, image),
                         st_texture_ending(arena, image), bytes);
    const char *key =
        image->bake_key && image->bake_key[0] ? image->bake_key : old_bake_key(assets, name, bytes);
    if (key)
        st_string_map_add(arena, &st_new_manifest(assets->ledger)->baked, key, name);
    return name;
}

// The texture that the material had, the image's own, or the file in this media folder that a
// path from another machine stands for.
static const char *find_old_texture(st_assets *assets, const st_blender_image *image,
                                    const char *had) {
    st_arena *arena = assets->plan->arena;
    if (had)
        return had;
    const char *own = st_texture_name(arena, assets->prefix, image),
               *name = st_path_name(image->source);
    if (st_ledger_lists(assets->ledger, own))
        return own;
    bool is_from_media = st_is_asset_folder(st_path_name(st_path_folder(arena, image->source)));
    return is_from_media && is_plain(arena, name) && st_project_find(assets->project, name) ? name
                                                                                            : NULL;
}

const char *st_keep_texture(st_assets *assets, const st_blender_image *image, const char *material,
                            const char *had) {
    const char *kept = find_old_texture(assets, image, had);
    st_add_note(assets->plan, NULL, "material \"%s\": cannot read its image \"%s\" %s, so %s%s",
                material, image->name, image->source,
                kept ? st_words("it keeps ") : st_words("it has no texture"), kept ? kept : "");
    if (kept)
        st_ledger_pin(assets->ledger, kept);
    return kept;
}
