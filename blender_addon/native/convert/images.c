#include "native/convert/images.h"

#include "native/convert/lighting.h"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

static void append(void *text, void *bytes, int size) {
    st_text_bytes(text, bytes, (size_t)size);
}

st_span st_encode_png(st_arena *arena, const st_blender_image *image) {
    uint8_t *bytes = st_alloc(arena, (size_t)image->width * image->height, 4), *at = bytes;
    for (size_t row = image->height; row-- > 0;) {
        for (size_t column = 0; column < image->width; column++) {
            vec4s pixel = image->pixels[row * image->width + column];
            if (image->is_linear)
                pixel = glms_vec4(st_screen_colour(glms_vec3(pixel), false), pixel.w);
            for (int i = 0; i < 4; i++) // rounds as lroundf does, without a call
                *at++ = (uint8_t)((double)(glm_clamp_zo(pixel.raw[i]) * 255) + 0.5);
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

bool st_has_transparency(st_span bytes) {
    const stbi_uc *file = (const stbi_uc *)bytes.data;
    int width, height, channels;
    if (!bytes.size || !stbi_info_from_memory(file, (int)bytes.size, &width, &height, &channels) ||
        channels % 2)
        return false;
    stbi_uc *texels = stbi_load_from_memory(file, (int)bytes.size, &width, &height, &channels, 2);
    bool has_any = false;
    for (size_t i = 0; texels && !has_any && i < (size_t)width * (size_t)height; i++)
        has_any = texels[2 * i + 1] < UINT8_MAX;
    stbi_image_free(texels);
    return has_any;
}

st_span st_image_bytes(st_arena *arena, const st_blender_image *image) {
    if (image->pixels)
        return st_encode_png(arena, image);
    st_span bytes =
        image->is_copied ? st_files_read(&st_disk, arena, image->source) : image->packed;
    return is_picture(bytes) ? bytes : (st_span){0};
}
