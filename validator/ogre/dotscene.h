// DotScene as Ogre and other tools write it. The flaws and uses are those of Ogre 14's loader; the
// nodes also hold what only those tools' own loaders read.
#pragma once

#include "formats/scene.h"

typedef struct {
    enum { ST_USES_MESH, ST_USES_MATERIAL, ST_USES_SKY, ST_USES_PARTICLE } kind;
    const char *name, *attribute, *node;
    st_place place;
} st_dotscene_use;

typedef struct {
    const char *key, *type, *value; // the type is str, int, float or bool
} st_user_value;

typedef ST_LIST(st_user_value) st_user_data;

typedef struct {
    uint32_t submesh;
    const char *material;
} st_subentity;

typedef struct {
    vec3s normal, up;
    float distance, width, height;
    vec2s tiles;
} st_dotscene_plane;

// What a node carries.
typedef struct {
    enum { ST_ITEM_ENTITY, ST_ITEM_PLANE, ST_ITEM_LIGHT, ST_ITEM_CAMERA, ST_ITEM_PARTICLES } kind;
    const char *name;     // "" if it has none
    const char *source;   // an entity's mesh, or a particle system's template; may be NULL
    const char *material; // for all of it, or NULL
    ST_LIST(st_subentity) subentities;
    st_user_data user_data;
    st_transform own; // from its node, after which it points along -z
    bool is_hidden;
    union {
        st_dotscene_plane plane;
        struct {
            st_light light;
            float power_scale; // 0 if not given
        };
        struct {
            st_camera camera;
            float aspect, ortho_size; // 0 if not given
        };
    };
} st_dotscene_item;

typedef struct {
    float seconds;
    st_transform transform;
} st_dotscene_key;

typedef struct {
    const char *name;
    float seconds;
    bool is_enabled, is_spline, is_spherical;
    bool is_absolute; // as OgreMax's keys are. Ogre's are changes to the node's own transform
    ST_LIST(st_dotscene_key) keys;
} st_dotscene_animation;

typedef struct st_dotscene_node {
    const char *name;                      // "" if it has none
    const struct st_dotscene_node *parent; // NULL for the root alone
    uint32_t index;
    st_transform local, world;
    ST_LIST(st_dotscene_item *) items;
    ST_LIST(st_dotscene_animation) animations;
    st_user_data user_data;
} st_dotscene_node;

typedef struct {
    st_document document;
    ST_LIST(st_dotscene_use) uses;
    // Parents come first. The first of all is the root, which stands for the scene itself.
    ST_LIST(st_dotscene_node *) nodes;
    vec3s ambient, background;
    const char *tool; // its generator or author, or NULL
    bool is_z_up;
    float units_per_metre; // 0 if not given
    st_strings left_out;   // the names of the elements that all this says nothing of
} st_dotscene;

const st_dotscene *st_dotscene_read(st_xml *xml, st_arena *arena, st_files *files,
                                    const char *path);

// Where a key puts its node in the world, while all others are at rest.
st_transform st_dotscene_posed(const st_dotscene_node *node, const st_dotscene_animation *animation,
                               const st_dotscene_key *key);
