#include "native/ledger/texture_names.h"

#include "native/ledger/file_names.h"

const char *st_texture_ending(st_arena *arena, const st_blender_image *image) {
    return st_format(arena, ".%s", st_fit_for_file_name(arena, image->ending));
}

const char *st_texture_stem(st_arena *arena, const st_blender_image *image) {
    return st_without_suffix(arena, image->name, st_texture_ending(arena, image));
}

const char *st_texture_name(st_arena *arena, const char *prefix, const st_blender_image *image) {
    return st_own_file_name(arena, prefix, st_texture_stem(arena, image),
                            st_texture_ending(arena, image), 1);
}

st_image_index st_index_images(st_arena *arena, const st_blend *blend, const char *prefix) {
    st_image_index index = {0};
    ST_EACH (image, blend->images)
        *st_map_slot(arena, &index.by_texture, st_span_of(st_texture_name(arena, prefix, image))) =
            (void *)image;
    return index;
}

static bool is_at_hand(st_arena *scratch, const st_blender_image *image, st_span texture) {
    if (image->is_held)
        return true;
    st_span source = st_files_read(&st_disk, scratch, image->source);
    return image->is_copied ? st_span_equals(source, texture)
                            : source.size && !st_is_lfs_pointer(source);
}

st_image_origin st_origin_of_texture(st_arena *arena, const st_image_index *images,
                                     const char *name, st_span bytes) {
    const st_blender_image *image = st_map_get(&images->by_texture, st_span_of(name));
    if (!image)
        image = st_map_get(&images->by_texture, st_span_of(st_first_attempt(arena, name)));
    if (!image)
        return ST_IMAGE_GONE;
    st_arena *scratch = st_subarena(arena);
    bool can_be_made = is_at_hand(scratch, image, bytes);
    st_arena_clear(scratch);
    return can_be_made ? ST_IMAGE_AT_HAND : ST_IMAGE_UNREAD;
}
