// The scene that an export replaces, and which of its nodes each planned one was.
#pragma once

#include "level/level.h"
#include "native/plan/plan.h"
#include "xml/markup.h"

typedef struct {
    const st_level *level; // its scene has no nodes if there is none, or it cannot be read
    st_map by_name;        // of the planned nodes and the model's empties
} st_previous;

// A node goes by its object's name, or else by its place, as one that was renamed.
const st_previous *st_find_previous(const st_plan *plan, st_project *project, st_xml *xml,
                                    const char *scene_path);

// NULL for a new one. `previous` may be NULL.
const st_node *st_previous_node(const st_previous *previous, const char *name);

// What an import calls the node's object.
const char *st_object_name_of(const st_node *node);

// The lighting that an import gives the scene.
bool st_has_classic_lighting(const st_scene *scene);
