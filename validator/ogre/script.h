// Ogre's .material and .particle scripts: what they define, and what they refer to.
#pragma once

#include "files/document.h"
#include "ogre/material.h"

// A texture of a material, or the material of a particle system.
typedef struct {
    const char *name;
    st_place place;
} st_reference;

// A texture that its script has already used with another type or gamma. Only Ogre 14 minds.
typedef struct {
    st_reference texture;
    uint32_t first_line;
} st_texture_clash;

// An emitter, affector or renderer of a particle system.
typedef struct {
    const char *keyword, *type;
    st_place place;
} st_particle_part;

typedef struct {
    const char *name;
    const char *path; // of its script
    st_place place;
    bool is_material; // else a particle system
    ST_LIST(st_reference) references;
    ST_LIST(st_texture_clash) clashes;
    ST_LIST(st_particle_part) parts;
    st_look look;
    const st_flaw *loss; // why Ogre never comes to define it, or NULL
} st_definition;

typedef struct {
    st_document document;
    ST_LIST(st_definition) definitions;
} st_script;

// As the game's Ogre 1.7 reads it.
const st_script *st_script_read(st_arena *arena, st_files *files, const char *path);
// As Ogre 14 does, which takes CR for a line's end, and logs an error for what 1.7 passes over.
const st_script *st_ogre_script_read(st_arena *arena, st_files *files, const char *path);
