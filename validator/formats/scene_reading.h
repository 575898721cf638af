// Private to scene.c and scene_joining.c.
#pragma once

#include "formats/scene.h"

#include <stdatomic.h>

// A scene, or a stretch of one, with what it takes to join that to others.
typedef struct {
    st_scene *scene;
    ST_LIST(st_symbol *) symbols;
    size_t nodes_elements;
    uint32_t last_line;     // of </nodes>
    bool is_flawless;       // up to there
    atomic_bool *is_spoilt; // shared by the stretches, which all stop at the first flaw
} st_scene_reading;

// The reading's scene has its document, and is filled in that document's arena.
void st_scene_read_source(st_xml *xml, st_scene_reading *reading, st_xml_source source);

// A large scene, read on every core. NULL if it is small or has a flaw.
const st_scene *st_scene_join_stretches(st_xml *xml, st_arena *arena, st_files *files,
                                        const char *path, st_input whole);
