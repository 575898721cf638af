// Turns where objects are at each moment into the animations of their nodes.
#pragma once

#include "formats/draft.h"
#include "native/plan/plan.h"

// `roots` are the drafts of the plan's roots, with their children.
void st_add_node_motions(st_plan *plan, st_draft_node *roots);
