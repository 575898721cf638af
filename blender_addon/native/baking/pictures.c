// Turns what Cycles has baked into textures. A baked texel has an alpha of 1, and the rest 0.
#include "native/convert/images.h"
#include "native/convert/lighting.h"

#include <stb/stb_image.h>

typedef struct {
    vec4s *texels;
    bool *is_known;
    size_t width, count;
} baked_image;

// Cycles gives NaN now and then.
static bool is_baked(st_pixel pixel) {
    return pixel.w > 0.5F && isfinite(glms_vec4_hadd(pixel));
}

static baked_image baked_image_of(st_arena *arena, const st_blender_image *image) {
    if (!image->pixels)
        st_fail("nothing was baked");
    baked_image made = {.texels = ST_ARRAY(arena, vec4s, image->pixel_count),
                        .is_known = ST_ARRAY(arena, bool, image->pixel_count),
                        .width = image->width,
                        .count = image->pixel_count};
    for (size_t i = 0; i < made.count; i++) {
        made.is_known[i] = is_baked(image->pixels[i]);
        made.texels[i] = made.is_known[i] ? image->pixels[i] : glms_vec4_zero();
    }
    return made;
}

// Gives unknown texels the value of the nearest known one, up to `radius` away, so that filtering
// finds no gutter. Only texels that `may_change`, which may be NULL for all, are passed through.
static void dilate(st_arena *arena, baked_image *picture, size_t radius, const bool *may_change) {
    uint32_t *queue = ST_ARRAY(arena, uint32_t, picture->count);
    size_t next = 0, end = 0, width = picture->width;
    for (uint32_t i = 0; i < picture->count; i++)
        if (picture->is_known[i])
            queue[end++] = i;
    for (; radius && next < end; radius--) {
        for (size_t last = end; next < last; next++) {
            size_t from = queue[next],
                   around[] = {from % width ? from - 1 : from, (from + 1) % width ? from + 1 : from,
                               from - width, from + width};
            for (size_t i = 0; i < ST_COUNT(around); i++) {
                size_t to = around[i];
                if (to >= picture->count || picture->is_known[to] ||
                    (may_change && !may_change[to]))
                    continue;
                picture->texels[to] = picture->texels[from];
                picture->is_known[to] = true;
                queue[end++] = (uint32_t)to;
            }
        }
    }
}

// One colour needs one texel.
static st_span encode(st_arena *arena, const baked_image *picture, bool is_linear) {
    const float unseen = 1e-4F;
    bool is_even = true;
    for (size_t i = 1; i < picture->count && is_even; i++)
        is_even = glms_vec4_distance(picture->texels[i], picture->texels[0]) < unseen;
    return st_encode_png(
        arena,
        &(st_blender_image){.width = is_even ? 1 : (uint32_t)picture->width,
                            .height = is_even ? 1 : (uint32_t)(picture->count / picture->width),
                            .pixels = picture->texels,
                            .is_linear = is_linear});
}

st_span st_do_png_of(st_arena *arena, const st_png_of_call *call) {
    return st_image_bytes(arena, &call->image);
}

// A glow pass is screened over the lit colour, which comes out brighter than Blender's sum of the
// two. This darkens the colour so that they agree in full light.
static void make_room_for_glow(baked_image *colours, const baked_image *glow) {
    const float least_room = 0.02F;
    if (glow->count != colours->count)
        st_fail("the baked pictures differ in size");
    for (size_t i = 0; i < colours->count; i++) {
        vec3s emitted = glms_vec3(glow->texels[i]);
        vec3s sum = glms_vec3_clamp(glms_vec3_add(glms_vec3(colours->texels[i]), emitted), 0, 1);
        vec3s shown = st_screen_colour(glms_vec3_clamp(emitted, 0, 1), false);
        vec3s room = glms_vec3_clamp(glms_vec3_sub(glms_vec3_one(), shown), least_room, 1);
        vec3s lit = glms_vec3_div(glms_vec3_sub(st_screen_colour(sum, false), shown), room);
        colours->texels[i] = glms_vec4(st_linear_colour(lit, false), colours->texels[i].w);
    }
}

st_span st_do_finish_texture(st_arena *arena, const st_finish_texture_call *call) {
    const float faintest = 0.02F;
    baked_image colours = baked_image_of(arena, &call->colours);
    baked_image clear =
        call->transparency ? baked_image_of(arena, call->transparency) : (baked_image){0};
    if (call->transparency && clear.count != colours.count)
        st_fail("the baked pictures differ in size");
    if (call->transparency) {
        dilate(arena, &clear, SIZE_MAX, NULL);
    } else if (call->glow) {
        baked_image glow = baked_image_of(arena, call->glow);
        make_room_for_glow(&colours, &glow);
    }
    float *alphas = ST_ARRAY(arena, float, colours.count);
    for (size_t i = 0; i < colours.count; i++) {
        alphas[i] =
            clear.count ? glm_clamp_zo(1 - glms_vec3_hadd(glms_vec3(clear.texels[i])) / 3) : 1;
        colours.is_known[i] &= alphas[i] > faintest;
        colours.texels[i] = glms_vec4_divs(colours.texels[i], glm_max(alphas[i], faintest));
    }
    dilate(arena, &colours, SIZE_MAX, NULL);
    for (size_t i = 0; i < colours.count; i++)
        colours.texels[i].w = alphas[i];
    return encode(arena, &colours, true);
}

st_span st_do_finish_map(st_arena *arena, const st_finish_map_call *call) {
    baked_image map = baked_image_of(arena, &call->numbers);
    dilate(arena, &map, SIZE_MAX, NULL);
    return encode(arena, &map, false);
}

// A binomial blur along one axis. It takes neighbours in pairs alone, so that a slope is kept and
// nothing crosses a gutter.
static void smooth(st_arena *arena, baked_image *picture, size_t step) {
    vec4s *smoothed = ST_ARRAY(arena, vec4s, picture->count);
    for (size_t i = 0; i < picture->count; i++) {
        bool has_both = i >= step && i + step < picture->count && picture->is_known[i - step] &&
                        picture->is_known[i + step];
        smoothed[i] = has_both ? glms_vec4_lerp(picture->texels[i],
                                                glms_vec4_lerp(picture->texels[i - step],
                                                               picture->texels[i + step], 0.5F),
                                                0.5F)
                               : picture->texels[i];
    }
    picture->texels = smoothed;
}

// The game multiplies screen values, and doubles them. This is exact for a surface of middling
// colour, and close for the rest.
static vec4s as_factor(vec4s light) {
    const float middling = ST_MIDDLING_COLOUR;
    vec3s lit = st_screen_colour(glms_vec3_scale(glms_vec3(light), middling), false);
    return glms_vec4(glms_vec3_divs(lit, 2 * st_screen_colour(glms_vec3_fill(middling), false).x),
                     1);
}

static baked_image mean_of(st_arena *arena, const st_blender_image *rounds, size_t count) {
    baked_image mean = baked_image_of(arena, count ? rounds : &(st_blender_image){0});
    for (size_t round = 1; round < count; round++) {
        if (rounds[round].pixel_count != mean.count)
            st_fail("the baked pictures differ in size");
        for (size_t i = 0; i < mean.count; i++) {
            if (!is_baked(rounds[round].pixels[i]))
                continue;
            mean.texels[i] = glms_vec4_lerp(mean.texels[i], rounds[round].pixels[i],
                                            mean.is_known[i] ? 1 / (float)(round + 1) : 1);
            mean.is_known[i] = true;
        }
    }
    return mean;
}

st_span st_do_finish_lightmap(st_arena *arena, const st_finish_lightmap_call *call) {
    enum { UNDER_AN_EDGE = 2 };
    baked_image light = mean_of(arena, call->rounds.items, call->rounds.count);
    // A texel under a wall is quite black, and would show round its foot.
    bool *is_covered = ST_ARRAY(arena, bool, light.count);
    for (size_t i = 0; i < light.count; i++) {
        is_covered[i] = light.is_known[i] && glms_vec3_max(glms_vec3(light.texels[i])) <= 0;
        light.is_known[i] &= !is_covered[i];
    }
    dilate(arena, &light, UNDER_AN_EDGE, is_covered);
    for (size_t i = 0; i < light.count; i++)
        light.is_known[i] |= is_covered[i];
    smooth(arena, &light, 1);
    smooth(arena, &light, light.width);
    dilate(arena, &light, SIZE_MAX, NULL);
    for (size_t i = 0; i < light.count; i++)
        light.texels[i] = as_factor(light.texels[i]);
    return encode(arena, &light, false);
}

// A cut-out is drawn in the right order and takes shadows, so it is better wherever it will do.
st_alpha_use st_do_alpha_use(st_arena *arena, const st_alpha_use_call *call) {
    enum { NEARLY = 8, SHOWN_FOR_EACH_BETWEEN = 10 };
    int width, height, channels;
    stbi_uc *texels = stbi_load_from_memory((const stbi_uc *)call->png.data, (int)call->png.size,
                                            &width, &height, &channels, 4);
    if (!texels)
        st_fail("a baked texture cannot be read");
    st_defer(arena, stbi_image_free, texels);
    size_t clear = 0, between = 0, count = (size_t)width * (size_t)height;
    for (size_t i = 0; i < count; i++) {
        clear += texels[4 * i + 3] < NEARLY;
        between += texels[4 * i + 3] >= NEARLY && texels[4 * i + 3] <= UINT8_MAX - NEARLY;
    }
    return between * SHOWN_FOR_EACH_BETWEEN > count - clear ? ST_BLENDED
           : clear                                          ? ST_CLIPPED
                                                            : ST_OPAQUE;
}
