// Copies an image's file, or encodes its pixels.
#include "base/path.h"
#include "native/export/assets.h"
#include "native/export/lighting.h"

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

// An imported level's images are the game's own files.
static bool is_in_media(st_assets *assets, const char *name, st_span bytes) {
    st_arena *arena = assets->plan->arena;
    const char *path = st_project_find(assets->project, name);
    return path && st_equal(name, st_clean_file_name(arena, name)) &&
           !st_ledger_lists(assets->ledger, name) &&
           st_span_equals(st_files_read(assets->project->files, arena, path), bytes);
}

const char *st_stage_texture(st_assets *assets, const st_model_image *image, const char *material) {
    st_arena *arena = assets->plan->arena;
    st_span bytes = image->pixels        ? st_encode_png(arena, image)
                    : image->packed.size ? image->packed
                                         : st_files_read(&st_disk, arena, image->path);
    if (!bytes.size) {
        st_add_note(assets->plan, NULL, "material \"%s\": cannot read its image \"%s\" %s",
                    material, image->name, image->path);
        return NULL;
    }
    const char *name = st_path_name(image->path);
    if (is_in_media(assets, name, bytes)) {
        ST_PUSH(arena, assets->reused, name);
        return name;
    }
    const char *ending = st_format(arena, ".%s", st_clean_file_name(arena, image->ending));
    return st_ledger_add(assets->ledger, "textures", st_without_suffix(arena, image->name, ending),
                         ending, bytes);
}
