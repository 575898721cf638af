// An image's bytes.
#pragma once

#include "native/records/records.h"

st_span st_encode_png(st_arena *arena, const st_blender_image *image);

// Whether any of a picture is see-through. False for one that cannot be read here.
bool st_has_transparency(st_span bytes);

// How many pixels of two pictures differ by more than rounding. SIZE_MAX if they cannot be
// compared.
size_t st_unlike_pixels(st_span first, st_span second);

// As its texture's file would have them. Empty if it cannot be read, or is no picture.
st_span st_image_bytes(st_arena *arena, const st_blender_image *image);
