// A level's own bodies in the catalog: their names, and when they go.
#pragma once

#include "changes/bodies.h"
#include "native/assets/assets.h"

typedef struct st_own_bodies st_own_bodies;

// The catalog is readable, or missing. A new one gets the types that were typed into names.
st_own_bodies *st_open_own_bodies(const st_assets *assets, st_overlay *staged, st_xml *xml,
                                  const char *scene_path);

// The catalog's body of a type, with those that were added. NULL if there is none.
const st_body *st_body_of_type(const st_own_bodies *own, st_span type);

// Whether a solid that is no chunk is fitted for this level alone. Its mesh has its file.
bool st_needs_own_type(const st_own_bodies *own, const st_planned_node *node);

typedef struct {
    const char *name;
    size_t uses;
} st_own_body;

// The last export's body that is the same as the one that a node needs, or NULL. No new body takes
// its name afterwards.
st_own_body *st_keep_body(st_own_bodies *own, const char *node, st_span type, st_body body);

// Renumbers the plan's entities, so that each whose body is as before has the name that it had.
void st_keep_entity_names(const st_assets *assets);

// Stages a body that stands in for a type, under a name of the level's. Equal ones are shared.
st_own_body *st_add_own_body(st_own_bodies *own, st_span type, st_body body);

// A name for one more entity with that body.
const char *st_next_entity(st_arena *arena, st_own_body *body);

// Stages the catalog. Returns the level's own bodies that it no longer needs, which are still in
// it.
st_strings st_close_own_bodies(st_own_bodies *own);

void st_stage_body_removals(st_overlay *staged, st_project *project, st_xml *xml,
                            const st_strings *names);
