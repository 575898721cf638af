// A solid object's shape at the heights of play. Copies that differ only in their place on the
// ground plan and their heading share one, so it lies about their origin, without that heading.
#pragma once

#include "formats/catalog.h"
#include "native/colliders/cover.h"
#include "native/plan/plan.h"

// All that the shape depends on. It is rounded, and has no padding, so its bytes make a key.
typedef struct {
    const st_drawn_mesh *mesh;
    const st_body *type;            // NULL for a chunk
    const st_blender_body *by_hand; // NULL unless the object has boxes
    versors tilt;
    vec3s scale;
    float floor;     // over the origin
    uint32_t method; // st_fit_method
    uint32_t surrounds_player;
} st_solid_key;

// `bounds` are the mesh's. Also gives the turn about the vertical that is left, in degrees.
st_solid_key st_solid_key_of(const st_planned_node *node, const st_body *type, st_bounds bounds,
                             const st_planned_node *player, float floor, float *heading);

static inline versors st_heading_turn(float heading) {
    return glms_quatv(glm_rad(heading), GLMS_YUP);
}

typedef struct st_solid st_solid;

// `node` is one of the copies.
st_solid *st_solid_of(st_arena *arena, const st_solid_key *key, const st_planned_node *node,
                      st_bounds bounds, float level_floor);

const st_heights *st_solid_heights(const st_solid *solid);

// Whether the game would put the type's body on a copy with this heading, and no rule would object.
bool st_type_fits(st_solid *solid, float heading);

const st_cover *st_solid_cover(st_solid *solid);
