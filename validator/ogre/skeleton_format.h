// The numbers of Ogre's binary skeleton format, whose chunks are like a mesh's.
#pragma once

#define ST_SKELETON_VERSION "[Serializer_v1.10]"

enum {
    ST_CHUNK_BLEND_MODE = 0x1010,
    ST_CHUNK_BONE = 0x2000,
    ST_CHUNK_BONE_PARENT = 0x3000,
    ST_CHUNK_BONE_ANIMATION = 0x4000,
    ST_CHUNK_BONE_ANIMATION_BASE = 0x4010,
    ST_CHUNK_BONE_TRACK = 0x4100,
    ST_CHUNK_BONE_KEY = 0x4110,
    ST_CHUNK_SKELETON_LINK = 0x5000,
};

enum { ST_MOST_BONES = 256 };
