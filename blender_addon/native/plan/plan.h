// Decides what each Blender object becomes: its name, its role, its place, and the mesh it draws.
#pragma once

#include "level/near_miss.h"
#include "native/convert/axes.h"
#include "native/convert/meshes.h"
#include "native/records/records.h"
#include "ogre/mesh_write.h"

struct st_planned_node;

// A mesh as it is drawn: with one mirror or shear applied.
typedef struct {
    const st_blender_mesh *source;
    mat3s to_game; // takes Blender's vertices to the file's
    bool has_rest;
    const st_mesh_motion *motion;                  // set as it is staged, if it moves
    const char *file;                              // set once it is written or found
    ST_LIST(const struct st_planned_node *) nodes; // that draw it
} st_drawn_mesh;

typedef struct st_planned_node {
    const st_blender_object *object;
    const char *name;
    st_name parsed;
    st_placement placement;
    st_drawn_mesh *mesh;  // NULL unless it is drawn
    const char *lit_file; // what it draws in place of its mesh's file under baked light, or NULL
    const char *entity;   // its name if it has a body of the level's own, else NULL
    bool is_carrier;      // it only carries some of its object's collider
    ST_LIST(struct st_planned_node *) children;
} st_planned_node;

typedef ST_LIST(st_planned_node *) st_planned_nodes;

typedef struct {
    st_arena *arena;
    const st_snapshot *snapshot;
    const st_export_options *options;
    const st_target *target;
    st_planned_nodes nodes; // by name
    st_planned_nodes roots; // all of them, in the game's dialect
    st_planned_nodes lights;
    ST_LIST(st_drawn_mesh *) meshes;
    const char *carrier_mesh; // the file, once a node needs it
    ST_LIST(st_note) notes;
} st_plan;

st_plan *st_make_plan(st_arena *arena, const st_snapshot *snapshot,
                      const st_export_options *options, const st_vocabulary *known);

// The scenes of a .blend file share their names, so a second level's player is player.001. This
// takes Blender's number off the name of a role that a level has once, and leaves any other.
const char *st_unshared_name(st_arena *arena, const char *name);

// Adds nodes to a plan in the game's dialect.
void st_add_nodes(st_plan *plan, const st_planned_nodes *nodes);

static inline bool st_is_chunk(const st_blender_object *object) {
    return object->body && object->body->is_chunk;
}

// The name that a note or a problem gives: an instance has no object of its name in Blender.
static inline const char *st_name_in_blender(const st_blender_object *object) {
    return object->owner ? object->owner : object->name;
}

st_map st_nodes_by_name(const st_plan *plan);

// The first, or NULL.
const st_planned_node *st_node_with_role(const st_plan *plan, st_role role);

// The height of the floor under the player, or 0 if there is none.
float st_floor_height(const st_plan *plan);

void st_add_note(st_plan *plan, const char *object, const char *format, ...) ST_PRINTF(3, 4);

// Under a mirror, each triangle's last two corners trade places.
static inline size_t st_wound_corner(size_t corner, bool is_mirrored) {
    return !is_mirrored || corner % 3 == 0 ? corner : corner % 3 == 1 ? corner + 1 : corner - 1;
}

// Follows Blender's axes and units, then `after`.
mat3s st_from_blender_then(mat3s after, float metres_per_unit);

// A drawn mesh's vertices and triangles, as its file has them. No number is -0.
vec3s *st_drawn_points(st_arena *arena, const st_drawn_mesh *mesh);
st_triangles st_drawn_triangles(st_arena *arena, const st_drawn_mesh *mesh);

// A mesh's triangles under a linear map and then a move, still facing outward.
st_triangles st_mapped_triangles(st_arena *arena, const st_blender_mesh *mesh, mat3s map,
                                 vec3s move);

// A mesh object's triangles, where the game has them.
st_triangles st_world_triangles(st_arena *arena, const st_snapshot *snapshot,
                                const st_blender_object *object);
