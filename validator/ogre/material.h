// A fixed-function material: what an export writes, and what is read of any other's first pass.
#pragma once

#include "base/text.h"
#include "formats/dialect.h"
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
    bool is_two_sided;
    st_dialect dialect;                             // today's Ogre warns of cull_software
    bool uses_vertex_colours, emits_vertex_colours; // in place of `diffuse`, and of `emissive`
    st_alpha_use alpha;
    unsigned alpha_threshold; // of 255: what is not above it is clipped
    const char *texture;      // or NULL. It multiplies all of the above
    bool ignores_texture_alpha;
    // Emission that `texture` must not multiply is a pass of its own, with its own texture or none.
    bool has_glow_pass;
    const char *glow_texture;
    // Of both textures.
    st_address_mode address_mode;
    bool is_pixelated;
    st_uv_transform uv_transform;
    // Baked light, on the second UV set, in place of the scene's lights. Mid-grey changes nothing.
    const char *lightmap;
    float sheen;           // added to the texture before that, for what gloss reflects
    float shadow_strength; // if above 0, the mesh has its triangles again with st_write_shade's
                           // material
    // For Ogre's shader generator, which gets a technique of its own. Either texture may be NULL.
    const char *normal_texture, *gloss_texture; // the second has roughness in green, metal in blue
    float roughness, metallic;                  // where there is no such texture
} st_look;

// What Ogre makes of a pass that says nothing.
st_look st_plain_look(void);

// Where a line is in a definition.
typedef struct {
    st_arena *arena;
    size_t pass, unit; // from 1; the units of this pass
    st_span pass_name, unit_name;
} st_look_place;

// Takes in one line of a definition. It has at least two words.
void st_read_look(st_look *look, const st_look_place *place, const st_span *words, size_t count);

// A whole definition, after an empty line.
void st_write_material(st_text *out, const char *name, const st_look *look);

// Takes away from a lightmapped surface all that the scene's lights then add, but for where a
// character's shadow falls.
void st_write_shade(st_text *out, const char *name, float shadow_strength, bool is_two_sided);

// The names that an export gives to what a reader must know again.
#define ST_GLOW_PASS "glow"
#define ST_LAMPS_PASS "lamps"
#define ST_DECAL_PASS "decal"
#define ST_MAPS_PASS "maps"
#define ST_MAPS_GLOW_PASS "maps_glow"
#define ST_NORMALS_UNIT "normals"
#define ST_LIGHTMAP_UNIT "lightmap"

// Where a 4 x 4 matrix has each number of a map.
enum { ST_MATRIX_NUMBERS = 16 };
extern const size_t st_places_in_matrix[6];

// The same map, for a v that runs the other way.
st_uv_transform st_flip_uv_transform(st_uv_transform map);
