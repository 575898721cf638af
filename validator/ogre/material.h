// A fixed-function material: what an export writes, and what is read of any other's first pass.
#pragma once

#include "base/text.h"
#include "formats/dialect.h"
#include "ogre/technique.h"

typedef enum { ST_OPAQUE, ST_BLENDED, ST_CLIPPED, ST_ALPHA_USES } st_alpha_use;
extern const char *const st_alpha_use_names[ST_ALPHA_USES];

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
    bool has_exported_passes; // it was read from several passes, and is all that they say
} st_look;

// What Ogre makes of a pass that says nothing.
st_look st_plain_look(void);

// All of a material that an export wrote. Of any other, its first pass and its first texture.
st_look st_read_look(const st_techniques *techniques);

// Whether the unit has a picture that the mesh's UVs place.
bool st_is_on_uvs(const st_texture_unit *unit);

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

// The same map, for a v that runs the other way.
st_uv_transform st_flip_uv_transform(st_uv_transform map);
