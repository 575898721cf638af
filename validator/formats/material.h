// A fixed-function material's one pass: what an export writes, and what is read of any first pass.
#pragma once

#include "base/text.h"
#include "geometry/vector.h"

typedef enum { ST_OPAQUE, ST_BLENDED, ST_CLIPPED, ST_ALPHA_USES } st_alpha_use;
extern const char *const st_alpha_use_names[ST_ALPHA_USES];

typedef enum { ST_WRAP, ST_CLAMP, ST_BORDER, ST_MIRROR, ST_ADDRESS_MODES } st_address_mode;
// As a script spells them.
extern const char *const st_address_mode_names[ST_ADDRESS_MODES];

// Two rows of an affine map.
typedef struct {
    float raw[6];
} st_uv_transform;

// Colours are as the screen shows them, and v runs down the texture.
typedef struct {
    vec4s diffuse;
    vec3s specular, emissive;
    float shininess;
    bool is_two_sided, uses_vertex_colours;
    st_alpha_use alpha;
    unsigned alpha_threshold; // of 255: what is not above it is clipped
    const char *texture;      // or NULL
    st_address_mode address_mode;
    bool is_pixelated;
    st_uv_transform uv_transform;
} st_look;

// What Ogre makes of a pass that says nothing.
st_look st_plain_look(void);

// Takes in one line of a pass. The texture's name is left to the caller.
void st_read_look(st_look *look, const st_span *words, size_t count);

// A whole definition, after an empty line.
void st_write_material(st_text *out, const char *name, const st_look *look);

// The same map, for a v that runs the other way.
st_uv_transform st_flip_uv_transform(st_uv_transform map);
