// Ogre's skeletons: bones, and the animations that move them.
#pragma once

#include "files/document.h"
#include "geometry/track.h"

// A bone's place in the list is its handle.
typedef struct {
    const char *name;
    uint32_t parent;   // ST_NONE for a root
    st_transform rest; // from its parent
} st_bone;

typedef struct {
    const char *name;
    float seconds;
    ST_LIST(st_bone_track) tracks;
} st_bone_animation;

typedef struct {
    st_document document;
    ST_LIST(st_bone) bones;
    ST_LIST(st_bone_animation) animations;
    st_strings links;           // other skeletons, whose animations this one has too
    ST_LIST(float) link_scales; // for each link: what its movements are multiplied by
    const char *version;        // "1.10", "1.80" or "XML"
    bool is_xml, is_too_new;    // the game reads only 1.10
} st_skeleton;

// A .skeleton or a .skeleton.xml. Keys come in order of time, and no bone is its own ancestor.
const st_skeleton *st_skeleton_read(st_arena *arena, st_files *files, const char *path);
// The same, for one who has no use for the keys. They are checked, and may be left out.
const st_skeleton *st_skeleton_survey(st_arena *arena, st_files *files, const char *path);

// What a track does to its bone at a time. It stays at its first and its last key.
st_transform st_bone_change_at(const st_bone_track *track, float seconds);

// Between two keys, as Ogre goes by default: straight, and turning the shorter way.
st_transform st_change_between(const st_transform *from, const st_transform *to, float part);
