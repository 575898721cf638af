#include "native/export/images.h"

#include "native/export/file_names.h"
#include "native/export/lighting.h"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

static void append(void *text, void *bytes, int size) {
    st_text_bytes(text, bytes, (size_t)size);
}

st_span st_encode_png(st_arena *arena, const st_model_image *image) {
    uint8_t *bytes = st_alloc(arena, image->width * image->height, 4), *at = bytes;
    for (size_t row = image->height; row-- > 0;) {
        for (size_t column = 0; column < image->width; column++) {
            vec4s pixel = image->pixels[row * image->width + column];
            if (image->is_linear)
                pixel = glms_vec4(st_screen_colour(glms_vec3(pixel), false), pixel.w);
            for (int i = 0; i < 4; i++)
                *at++ = (uint8_t)lroundf(glm_clamp_zo(pixel.raw[i]) * 255);
        }
    }
    st_text png = {.arena = arena};
    if (!stbi_write_png_to_func(append, &png, (int)image->width, (int)image->height, 4, bytes, 0))
        st_allocated(NULL);
    return st_text_span(&png);
}

static bool is_picture(st_span bytes) {
    int width, height, channels;
    return st_span_starts_with(bytes, "DDS ") ||
           (bytes.size && stbi_info_from_memory((const stbi_uc *)bytes.data, (int)bytes.size,
                                                &width, &height, &channels));
}

st_span st_image_bytes(st_arena *arena, const st_model_image *image) {
    if (image->pixels)
        return st_encode_png(arena, image);
    st_span bytes =
        image->is_copied ? st_files_read(&st_disk, arena, image->source) : image->packed;
    return is_picture(bytes) ? bytes : (st_span){0};
}

const char *st_texture_ending(st_arena *arena, const st_model_image *image) {
    return st_format(arena, ".%s", st_clean_file_name(arena, image->ending));
}

const char *st_texture_stem(st_arena *arena, const st_model_image *image) {
    return st_without_suffix(arena, image->name, st_texture_ending(arena, image));
}

const char *st_texture_name(st_arena *arena, const char *prefix, const st_model_image *image) {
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

static bool is_at_hand(st_arena *scratch, const st_model_image *image, st_span texture) {
    if (image->is_held)
        return true;
    st_span source = st_files_read(&st_disk, scratch, image->source);
    return image->is_copied ? st_span_equals(source, texture)
                            : source.size && !st_is_lfs_pointer(source);
}

st_image_origin st_origin_of_texture(st_arena *arena, const st_image_index *images,
                                     const char *name, st_span bytes) {
    const st_model_image *image = st_map_get(&images->by_texture, st_span_of(name));
    if (!image)
        image = st_map_get(&images->by_texture, st_span_of(st_first_attempt(arena, name)));
    if (!image)
        return ST_IMAGE_GONE;
    st_arena *scratch = st_subarena(arena);
    bool can_be_made = is_at_hand(scratch, image, bytes);
    st_arena_clear(scratch);
    return can_be_made ? ST_IMAGE_AT_HAND : ST_IMAGE_UNREAD;
}
