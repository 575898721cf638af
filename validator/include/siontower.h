// Reads and checks Sion Tower levels. Link with `pkg-config --cflags --libs siontower`.
//
// A function that fails returns NULL and fills `error`. What it returns otherwise is the caller's,
// holds all that it points to, and is released with siontower_free. Any thread may call.
// The library changes no handler, allocator or locale of the program that loads it.
// Text is UTF-8; lengths are in metres, with y up.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define SIONTOWER_VERSION "1.0.0"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct {
    char message[1024];
} siontower_error;

// A level as its info file has it. A field is "" if that file lacks it.
typedef struct {
    const char *id, *name, *description, *song;
} siontower_listing;

typedef struct {
    const char *media;
    const siontower_listing *levels; // the playable ones, in the game's order
    size_t level_count;
} siontower_project;

typedef struct {
    const char *name;
    // prop, body, enemy, player, navMesh, particle, relic, light, camera or empty
    const char *role;
    const char *kind; // a body's type, an enemy's kind or a particle's template; else NULL
    const char *mesh; // may be NULL
    float position[3], rotation[4], scale[3]; // the rotation is x, y, z, w
    float seconds;                            // when an enemy is due; else 0
} siontower_node;

typedef struct {
    const siontower_node *nodes;
    size_t node_count;
} siontower_level;

typedef struct {
    const char *rule, *file, *message, *help;
    const char *node;      // may be NULL
    unsigned line, column; // 0 for a whole file
    bool is_error;
} siontower_finding;

typedef struct {
    const siontower_finding *findings;
    size_t finding_count;
    size_t errors, warnings; // with those that are too many to list
} siontower_report;

// Reads levels.xml and the info files of a media folder, but no scene.
const siontower_project *siontower_open(const char *media, siontower_error *error);

// Fails only if the scene cannot be read at all; siontower_check tells whether it is right.
const siontower_level *siontower_load(const siontower_project *project, const char *id,
                                      siontower_error *error);

// As stvalidate does, under the nearest stvalidate.json.
const siontower_report *siontower_check(const siontower_project *project, const char *id,
                                        siontower_error *error);

// Takes any of the three, or NULL.
void siontower_free(const void *handed_out);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
