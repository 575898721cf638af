// Reads the game's meshes, with their materials and images, into a snapshot.
#pragma once

#include "native/import/curves.h"
#include "native/ledger/record.h"

typedef struct {
    st_arena *arena;
    st_project *project;
    const cJSON *record; // of the level's last export, or NULL
    st_import_reply reply;
    st_map meshes, materials, images; // their numbers, by name
    const st_scene_units *rig_units;  // set it to get each mesh's rig too
} st_importer;

void st_import_warn(st_importer *self, const char *format, ...) ST_PRINTF(2, 3);

// Returns the mesh's number, or ST_NONE with a warning. It is named after its file, which is how an
// export finds that file again. For a mesh with baked light, it is the one that that was made from.
uint32_t st_import_mesh(st_importer *self, const char *file);

// The same for a file that has been read, whatever its materials are. Each call adds a mesh.
uint32_t st_import_read_mesh(st_importer *self, const char *name, const st_mesh *file);

// "imp.mesh.xml, line 12: ...", for a document that has a flaw or is missing.
const char *st_first_flaw(st_arena *arena, const st_document *document);
void st_import_warn_of_flaws(st_importer *self, const st_document *document);

// One of the mesh's sets of UVs, as Blender has them.
const vec2s *st_corner_uvs(st_arena *arena, const st_unpacked_mesh *mesh, const vec2s *uvs);
