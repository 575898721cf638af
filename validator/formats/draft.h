// A scene that is ready to be written, in either dialect.
#pragma once

#include "formats/scene.h"
#include "geometry/track.h"

// Ogre moves a node as it does a bone. The last key ends it.
typedef struct {
    const char *name; // no other in the scene has it
    st_bone_track track;
} st_node_animation;

typedef struct st_draft_node {
    const char *name;
    st_transform transform; // from its parent
    // It has one of these, or none.
    const char *entity;
    const st_light *light;
    const st_camera *camera;
    const char *mesh_file; // the entity's, or NULL
    float aspect;          // the camera's
    ST_LIST(st_property) properties;
    ST_LIST(st_node_animation) animations;
    struct st_draft_node *children;
    size_t child_count;
} st_draft_node;

typedef struct {
    const st_draft_node *nodes;
    size_t node_count;
    vec3s ambient, background;
} st_draft;

// Makes the node's properties those that repeat a name.
void st_add_metadata(st_arena *arena, st_draft_node *node, st_name name);

// The game's dialect, whose nodes have no children.
st_span st_write_scene(st_arena *arena, const st_draft *draft);

// DotScene 1.1, for Ogre's own loader.
st_span st_write_dotscene(st_arena *arena, const st_draft *draft);

// What one node of the draft was in the file.
typedef struct {
    const st_node *node; // NULL if it is new
    bool is_rewritten;   // whole, in its place
} st_origin;

// Turns a scene's file into a draft's, and leaves every byte that need not change.
// `old` was read from `file`. `origins` go with the draft's nodes, and no two have the same node.
// Returns no data if the file has no nodes and environment to change.
st_span st_revise_scene(st_arena *arena, st_span file, const st_scene *old, const st_draft *draft,
                        const st_origin *origins);
