// A material's techniques, with their passes and texture units, as Ogre has them after a script.
#pragma once

#include "geometry/vector.h"
#include "ogre/script_tree.h"

// A name that a script uses, and where it is written: perhaps in a base, a `set` or an alias.
typedef struct {
    const char *name;
    const char *path;
    st_place place;
} st_reference;

typedef ST_LIST(st_reference) st_references;

st_reference st_reference_to(st_arena *arena, const st_word *word);

typedef enum { ST_WRAP, ST_CLAMP, ST_BORDER, ST_MIRROR, ST_ADDRESS_MODES } st_address_mode;
// As a script spells them.
extern const char *const st_address_mode_names[ST_ADDRESS_MODES];

// Two rows of an affine map.
typedef struct {
    float raw[6];
} st_uv_transform;

// Where a 4 x 4 matrix has each number of a map.
enum { ST_MATRIX_NUMBERS = 16 };
extern const size_t st_places_in_matrix[6];

typedef enum {
    ST_COMBINE_SOURCE1,
    ST_COMBINE_SOURCE2,
    ST_COMBINE_MODULATE,
    ST_COMBINE_MODULATE_X2,
    ST_COMBINE_MODULATE_X4,
    ST_COMBINE_ADD,
    ST_COMBINE_ADD_SIGNED,
    ST_COMBINE_ADD_SMOOTH,
    ST_COMBINE_SUBTRACT,
    ST_COMBINE_BY_DIFFUSE_ALPHA,
    ST_COMBINE_BY_TEXTURE_ALPHA,
    ST_COMBINE_BY_CURRENT_ALPHA,
    ST_COMBINE_BY_MANUAL,
    ST_COMBINE_DOT_PRODUCT,
    ST_COMBINE_BY_DIFFUSE_COLOUR,
    ST_COMBINE_OPERATIONS
} st_combine_operation;

typedef enum {
    ST_FROM_CURRENT,
    ST_FROM_TEXTURE,
    ST_FROM_DIFFUSE,
    ST_FROM_SPECULAR,
    ST_FROM_MANUAL,
    ST_COMBINE_SOURCES
} st_combine_source;

// A colour_op_ex or an alpha_op_ex. The second's manual values are grey.
typedef struct {
    st_combine_operation operation;
    st_combine_source sources[2];
    vec3s manual[2];
    float factor; // of ST_COMBINE_BY_MANUAL
} st_combiner;

typedef enum {
    ST_TEXTURE_2D,
    ST_TEXTURE_1D,
    ST_TEXTURE_3D,
    ST_TEXTURE_CUBE,
    ST_TEXTURE_ARRAY,
    ST_TEXTURE_TYPES
} st_texture_type;

// v runs down the texture.
typedef struct {
    const char *name, *alias;
    st_references files; // one, or an animation's frames, or a cube's faces
    size_t frame_count;  // of an animation
    st_texture_type type;
    bool has_gamma;
    uint32_t uv_set;
    st_uv_transform uv_transform;
    st_address_mode address_mode, v_address_mode; // the first is u's
    vec4s border_colour;
    bool is_pixelated;
    bool is_animated;        // by frames, or by a transform that changes
    bool is_environment_map; // the view places it
    bool is_rendered;        // its texture is a shadow map, or a compositor's
    bool is_normal_map;      // for the shader generator
    st_combiner colour, alpha;
} st_texture_unit;

// The file that the unit shows first, once an alias has given it this texture.
const char *st_aliased_file(st_arena *arena, const st_texture_unit *unit, const char *texture);

typedef enum {
    ST_BLEND_ONE,
    ST_BLEND_ZERO,
    ST_BLEND_DEST_COLOUR,
    ST_BLEND_SOURCE_COLOUR,
    ST_BLEND_DEST_ALPHA,
    ST_BLEND_SOURCE_ALPHA,
    ST_BLEND_ONE_MINUS_DEST_COLOUR,
    ST_BLEND_ONE_MINUS_SOURCE_COLOUR,
    ST_BLEND_ONE_MINUS_DEST_ALPHA,
    ST_BLEND_ONE_MINUS_SOURCE_ALPHA,
    ST_BLEND_FACTORS
} st_blend_factor;

// What a pass's colour, and the colour already drawn, are multiplied by before they are added.
typedef struct {
    st_blend_factor source, dest;
} st_scene_blend;

static inline bool st_blend_is(st_scene_blend blend, st_blend_factor source, st_blend_factor dest) {
    return blend.source == source && blend.dest == dest;
}

// Colours are as the screen shows them.
typedef struct {
    const char *name;
    vec4s diffuse;
    vec3s ambient, specular, emissive;
    float shininess;
    bool uses_vertex_colours, emits_vertex_colours; // in place of `diffuse`, and of `emissive`
    bool has_vertex_ambient;                        // and of `ambient`
    bool is_unlit, is_two_sided, is_per_light, is_invisible, has_shaders;
    bool culls_fronts; // which Blender cannot, so it counts as two-sided too
    bool is_wireframe; // or points
    st_scene_blend blend;
    bool has_blend_operation; // other than adding
    bool rejects_alpha;
    bool keeps_low_alpha;     // it rejects what is above the threshold, and not the rest
    unsigned alpha_threshold; // of 255
    ST_LIST(st_texture_unit) units;
    const char *normal_texture, *gloss_texture; // for the shader generator, or NULL
} st_pass;

typedef struct {
    ST_LIST(st_pass) passes;
    bool receives_shadows;
    bool is_special;         // for another scheme or level of detail, or one make of graphics card
    bool stands_for_shaders; // Ogre prefers an earlier one, which has shaders
} st_technique;

typedef ST_LIST(st_technique) st_techniques;

// Of a material's resolved block, with its texture aliases applied. Nothing points into the tree.
st_techniques st_read_techniques(st_arena *arena, st_script_tree *tree,
                                 const st_script_block *material);

// The one that Ogre draws from close by, or its fallback without shaders. Empty if there is none.
st_technique st_shown_technique(const st_techniques *techniques);
