// Makes catalog bodies for the nodes of a plan.
#pragma once

#include "changes/bodies.h"
#include "native/plan/plan.h"

typedef ST_LIST(st_body) st_bodies;

// An object's hand-placed box in the space of the mesh that it draws. Its axes may be askew.
st_shape st_hand_placed_box(const st_planned_node *node, mat4s box);

// The shared types to put in the catalog, each fitted to suit all its nodes: that of `refitted`, an
// object's name or NULL, and where there is no catalog, those that were typed into names.
st_bodies st_planned_bodies(const st_plan *plan, const st_catalog *catalog, const char *refitted);
