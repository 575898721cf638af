#include "native/convert/images.h"

#include "native/convert/lighting.h"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stdlib.h>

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

size_t st_unlike_pixels(st_span first, st_span second) {
    const st_span files[] = {first, second};
    int width[2], height[2], channels;
    stbi_uc *texels[2];
    for (size_t i = 0; i < 2; i++)
        texels[i] = stbi_load_from_memory((const stbi_uc *)files[i].data, (int)files[i].size,
                                          &width[i], &height[i], &channels, 4);
    size_t count = SIZE_MAX;
    if (texels[0] && texels[1] && width[0] == width[1] && height[0] == height[1]) {
        count = 0;
        for (size_t at = 0; at < 4 * (size_t)width[0] * (size_t)height[0]; at += 4) {
            bool differs = false;
            for (size_t i = at; i < at + 4; i++)
                differs |= abs(texels[0][i] - texels[1][i]) > 1;
            count += differs;
        }
    }
    stbi_image_free(texels[0]);
    stbi_image_free(texels[1]);
    return count;
}

st_span st_image_bytes(st_arena *arena, const st_blender_image *image) {
    if (image->pixels)
        return st_encode_png(arena, image);
    st_span bytes =
        image->is_copied ? st_files_read(&st_disk, arena, image->source) : image->packed;
    return is_picture(bytes) ? bytes : (st_span){0};
}
