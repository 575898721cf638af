// Ogre's .material and .particle scripts: what they define, and what they refer to.
#pragma once

#include "ogre/material.h"
#include "ogre/script_resolve.h"

// A texture that its script has already used with another type or gamma. Only Ogre 14 minds.
typedef struct {
    st_reference texture;
    uint32_t first_line;
} st_texture_clash;

// An emitter, affector or renderer of a particle system.
typedef struct {
    const char *keyword;
    st_reference type;
} st_particle_part;

// With all that it inherits.
typedef struct {
    const char *name;
    const char *path; // of its script
    st_place place;
    bool is_material;         // else a particle system
    st_references references; // a material's textures, or a particle system's material
    st_strings imports;       // the paths of the scripts that its own cannot do without
    ST_LIST(st_texture_clash) clashes;
    ST_LIST(st_particle_part) parts;
    st_technique technique; // the one that is shown
    st_look look;
    const char *missing_base; // what it inherits from in vain, or NULL
    const st_flaw *loss;      // why Ogre never comes to define it, or NULL
} st_definition;

typedef struct {
    st_document document;
    ST_LIST(st_definition) definitions;
} st_script;

// In the game's dialect as Ogre 1.7 reads it. In Ogre's as Ogre 14 does, which takes CR for a
// line's end, and logs an error for what 1.7 passes over.
const st_script *st_script_read(st_arena *arena, st_script_compiler *compiler, const char *path);
