// Ogre's skeletons: bones, and the animations that move them.
#pragma once

#include "files/document.h"
#include "geometry/vector.h"

// A bone's place in the list is its handle.
typedef struct {
    const char *name;
    uint32_t parent;   // ST_NONE for a root
    st_transform rest; // from its parent
} st_bone;

typedef struct {
    float seconds;
    st_transform change; // from the rest pose, as Ogre applies it
} st_bone_key;

typedef struct {
    uint32_t bone;
    ST_LIST(st_bone_key) keys;
} st_bone_track;

typedef struct {
    const char *name;
    float seconds;
    ST_LIST(st_bone_track) tracks;
} st_bone_animation;

typedef struct {
    st_document document;
    ST_LIST(st_bone) bones;
    ST_LIST(st_bone_animation) animations;
    st_strings links; // other skeletons, whose animations this one has too
} st_skeleton;

// A .skeleton or a .skeleton.xml.
const st_skeleton *st_skeleton_read(st_arena *arena, st_files *files, const char *path);
