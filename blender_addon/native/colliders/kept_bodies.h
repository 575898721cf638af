// Lets the level's own bodies, and the entities that have them, keep their names and bytes.
#pragma once

#include "native/colliders/own_bodies.h"

typedef struct {
    const st_assets *assets;
    st_map by_name, by_markup; // the bodies that the last export wrote
} st_kept_bodies;

st_kept_bodies st_open_kept_bodies(const st_assets *assets);

// The last export's body that is the same as the one that a node needs, or NULL. No new body takes
// its name afterwards.
st_own_body *st_keep_body(st_kept_bodies *kept, const char *node, st_span type, st_body body);

// Renumbers the plan's entities, so that each whose body is as before has the name that it had.
void st_keep_entity_names(const st_assets *assets);
