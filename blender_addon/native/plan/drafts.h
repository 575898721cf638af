// A plan as the text of a scene. `navmesh` is the navMesh's meshFile, or NULL.
#pragma once

#include "formats/draft.h"
#include "native/plan/plan.h"

st_draft st_game_draft(const st_plan *plan, const char *navmesh);
st_span st_game_scene(const st_plan *plan, const char *navmesh);

// `roots` gets the draft's nodes, for the caller to add to.
st_draft st_ogre_draft(const st_plan *plan, const char *navmesh, st_draft_node **roots);
