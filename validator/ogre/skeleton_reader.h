// Private to the readers of skeletons: what a skeleton must keep to, however it is written. Each
// function refuses the document where Ogre would fail.
#pragma once

#include "ogre/mesh.h"
#include "ogre/skeleton.h"
#include "ogre/skeleton_format.h"

typedef struct {
    st_place place;
    st_base_key base;
} st_animation_header;

typedef struct {
    st_skeleton *skeleton;
    st_arena *scratch;
    st_map bones, animations;             // their numbers, by name
    ST_LIST(st_animation_header) headers; // for each animation
    bool keeps_keys;
} st_skeleton_reader;

static inline bool st_is_transform_finite(const st_transform *it) {
    return isfinite(glms_vec3_norm_one(it->position) + glms_vec3_norm_one(it->scale) +
                    glms_quat_dot(it->rotation, it->rotation));
}

static inline bool st_is_key_finite(const st_bone_key *key) {
    return isfinite(key->seconds) && st_is_transform_finite(&key->change);
}

void st_skeleton_refuse(st_skeleton_reader *reader, st_place place, const char *format, ...)
    ST_PRINTF(3, 4);

// The bone is at rest, and lasts until the next is added. NULL if the file is refused.
st_bone *st_skeleton_add_bone(st_skeleton_reader *reader, st_place place, const char *name,
                              uint32_t handle);
void st_skeleton_set_parent(st_skeleton_reader *reader, st_place place, uint32_t child,
                            uint32_t parent);
void st_skeleton_add_animation(st_skeleton_reader *reader, st_place place, const char *name,
                               float seconds);
void st_skeleton_add_link(st_skeleton_reader *reader, const char *name, float scale);
void st_skeleton_finish(st_skeleton_reader *reader);

void st_skeleton_read_xml(st_skeleton_reader *reader, st_arena *arena, st_files *files,
                          const char *path);
