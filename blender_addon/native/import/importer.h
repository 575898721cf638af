// What every import keeps while it reads, and its warnings.
#pragma once

#include "level/own_files.h"
#include "native/import/armature.h"

typedef struct {
    st_arena *arena;
    st_project *project;
    st_manifest manifest; // of the level's last export, if it had one
    st_import_reply reply;
    st_map meshes, materials, images; // their numbers, by name
    st_map scripts;                   // the paths of those that define the materials
    st_strings undefined_materials;
    const st_scene_units *rig_units; // set it to get each mesh's rig too
    st_map skeletons;                // as they were read, by path
    st_map armature_numbers;         // by the skeleton's path
    ST_LIST(st_armature) armatures;  // which go into the reply once all meshes are read
    bool has_own_scene;              // which takes the file's lighting
} st_importer;

void st_import_warn(st_importer *self, const char *format, ...) ST_PRINTF(2, 3);

// "imp.mesh.xml, line 12: ...", for a document that has a flaw or is missing.
const char *st_first_flaw(st_arena *arena, const st_document *document);
void st_import_warn_of_flaws(st_importer *self, const st_document *document);

// The number that `add` gave the name, which it is asked for only the first time.
uint32_t st_import_once(st_importer *self, st_map *numbers, const char *name,
                        uint32_t (*add)(st_importer *self, const char *name));
