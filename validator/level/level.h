// A scene, with the files that the game loads along with it.
#pragma once

#include "formats/scene.h"
#include "level/project.h"

typedef struct {
    const st_node *node;
    float seconds;
} st_spawn;

typedef ST_LIST(st_spawn) st_spawns;

// A pointer is NULL where the level has no such part, or there is no media to find it in.
typedef struct st_level {
    st_project *project;
    bool has_media;
    const char *id;
    const st_scene *scene;
    const st_info *info;
    const st_catalog *catalog;
    const st_node *player, *relic, *navmesh_node;
    const st_navmesh *navmesh;
    const st_body **body_of; // by symbol
} st_level;

const st_level *st_level_read(st_project *project, st_xml *xml, st_arena *arena, const char *path);

// NULL unless the node is a solid body of a type in the catalog.
const st_body *st_level_body(const st_level *level, const st_node *node);

// The summary of what a node draws, or NULL if that cannot be read or shows nothing.
const st_mesh *st_level_mesh(const st_level *level, const st_node *node);

// The box around a mesh, where a node draws it.
st_shape st_drawn_box(const st_mesh *mesh, const st_node *node);

// A shape of a solid body, where the game puts it.
typedef struct {
    st_shape shape;
    const st_node *node;
    bool is_obstacle;
} st_collider;

typedef ST_LIST(st_collider) st_colliders;

st_colliders st_level_colliders(st_arena *arena, const st_level *level);

// NULL unless the navmesh is sound.
const st_surface *st_level_surface(const st_level *level);

// The island of a sound navmesh that the player starts on; the first if there is no player.
uint32_t st_level_home_island(const st_level *level);

// The enemies that have a time, in the order of the scene.
st_spawns st_level_unsorted_spawns(st_arena *arena, const st_level *level);
// By time. Those of one time keep their order.
void st_sort_spawns(st_spawns *spawns);
// Both in one.
st_spawns st_level_spawns(st_arena *arena, const st_level *level);
