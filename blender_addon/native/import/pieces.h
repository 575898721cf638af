// Reads the game's meshes, with their materials and images, into a model.
#pragma once

#include "native/ledger/record.h"
#include "native/model/model.h"

typedef struct {
    st_arena *arena;
    st_project *project;
    const cJSON *record; // of the level's last export, or NULL
    st_import_reply reply;
    st_map meshes, materials, images; // their numbers, by name
} st_importer;

void st_import_warn(st_importer *self, const char *format, ...) ST_PRINTF(2, 3);

// Returns the mesh's number, or ST_NONE with a warning. It is named after its file, which is how an
// export finds that file again. For a mesh with baked light, it is the one that that was made from.
uint32_t st_import_mesh(st_importer *self, const char *file);

// For a number from a file, which Blender is about to be given.
static inline float st_finite_or_zero(float value) {
    return fabsf(value) < 1e12F ? value : 0;
}
