// <id>_scene.xml, as a compact model.
#pragma once

#include "formats/names.h"
#include "siontower.h"
#include "xml/xml.h"

// A string that many nodes share. Its index lets a rule work once for each.
typedef struct {
    const char *text;
    uint32_t index;
} st_symbol;

typedef enum { ST_POINT_LIGHT, ST_SUN_LIGHT, ST_SPOT_LIGHT } st_light_type;

// As the game spells them.
extern const char *const st_light_type_names[3];

typedef struct {
    st_light_type type;
    vec3s diffuse, specular;
    bool has_attenuation, has_cone;
    bool is_shadowless; // which only Ogre's own dialect can say
    float range, constant, linear, quadratic;
    float inner, outer, falloff; // whole angles, in radians
} st_light;

typedef struct {
    bool is_orthographic;
    float fov; // vertical, in degrees
    float near, far;
} st_camera;

// In the order that the game prefers them.
typedef enum { ST_ENTITY, ST_LIGHT, ST_CAMERA, ST_NO_CONTENT } st_content;

typedef struct {
    const char *name;         // "" if it has none
    const char *content_name; // the same pointer as `name` when they are equal
    union {
        struct {
            const st_symbol *mesh;    // NULL if it names none
            const st_symbol *subject; // see st_name; NULL if the role has none
        };
        st_light *light;
        st_camera *camera;
    };
    st_transform transform;
    st_place place, content_place;
    uint8_t content; // st_content
    uint8_t role;    // st_role; a prop unless the content is an entity
    bool is_flawed;  // its numbers are not to be trusted
} st_node;

typedef struct {
    st_document document;
    ST_LIST(st_node) nodes;
    size_t symbol_count;
    vec3s ambient, background;
    st_place nodes_place, ambient_place, background_place; // line 0 if absent
} st_scene;

const st_scene *st_scene_read(st_xml *xml, st_arena *arena, st_files *files, const char *path);

// The first with a role, or NULL.
const st_node *st_scene_find(const st_scene *scene, st_role role);
const st_node *st_scene_relic(const st_scene *scene);

// `relic`, or the solid body that the game's fourth level uses as one.
bool st_node_is_relic(const st_node *node);

// Whether an export gave the entity a body of the level's own, in place of the type that the node
// is named after.
bool st_node_has_own_body(const st_node *node);

// What the designer calls an entity: its own name, unless an export made that up.
const char *st_node_label(const st_node *node);

// An enemy's time. False if its name holds no number there.
bool st_node_seconds(const st_node *node, float *seconds);

// A node as programs outside see it.
siontower_node st_node_view(const st_node *node);
