// Which of a level's textures came from which image.
#pragma once

#include "native/records/records.h"

// Its texture's name is made of these.
const char *st_texture_ending(st_arena *arena, const st_blender_image *image);
const char *st_texture_stem(st_arena *arena, const st_blender_image *image);
const char *st_texture_name(st_arena *arena, const char *prefix, const st_blender_image *image);

// A .blend file's images, by st_texture_name.
typedef struct {
    st_map by_texture;
} st_image_index;

st_image_index st_index_images(st_arena *arena, const st_blend *blend, const char *prefix);

typedef enum {
    ST_IMAGE_AT_HAND, // so the texture can be made again
    ST_IMAGE_UNREAD,  // its source is missing, or no longer the same
    ST_IMAGE_GONE,
} st_image_origin;

st_image_origin st_origin_of_texture(st_arena *arena, const st_image_index *images,
                                     const char *name, st_span bytes);
