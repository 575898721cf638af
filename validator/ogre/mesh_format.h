// The numbers of Ogre's binary mesh format. A chunk is a 16-bit id, a 32-bit size, and its data.
#pragma once

#define ST_MESH_VERSION "[MeshSerializer_v1.41]"

enum {
    ST_CHUNK_HEADER = 0x1000,
    ST_CHUNK_MESH = 0x3000,
    ST_CHUNK_SUBMESH = 0x4000,
    ST_CHUNK_OPERATION = 0x4010,
    ST_CHUNK_SUBMESH_BONE = 0x4100,
    ST_CHUNK_TEXTURE_ALIAS = 0x4200,
    ST_CHUNK_GEOMETRY = 0x5000,
    ST_CHUNK_DECLARATION = 0x5100,
    ST_CHUNK_ELEMENT = 0x5110,
    ST_CHUNK_BUFFER = 0x5200,
    ST_CHUNK_BUFFER_DATA = 0x5210,
    ST_CHUNK_SKELETON = 0x6000,
    ST_CHUNK_MESH_BONE = 0x7000,
    ST_CHUNK_LODS = 0x8000,
    ST_CHUNK_LOD_USAGE = 0x8100,
    ST_CHUNK_LOD_MANUAL = 0x8110,
    ST_CHUNK_LOD_GENERATED = 0x8120,
    ST_CHUNK_BOUNDS = 0x9000,
    ST_CHUNK_NAME_TABLE = 0xA000,
    ST_CHUNK_NAME = 0xA100,
    ST_CHUNK_EDGE_LISTS = 0xB000,
    ST_CHUNK_EDGE_LIST = 0xB100,
    ST_CHUNK_EDGE_GROUP = 0xB110,
    ST_CHUNK_POSES = 0xC000,
    ST_CHUNK_POSE = 0xC100,
    ST_CHUNK_POSE_VERTEX = 0xC111,
    ST_CHUNK_ANIMATIONS = 0xD000,
    ST_CHUNK_ANIMATION = 0xD100,
    ST_CHUNK_ANIMATION_BASE = 0xD105,
    ST_CHUNK_TRACK = 0xD110,
    ST_CHUNK_MORPH_KEY = 0xD111,
    ST_CHUNK_POSE_KEY = 0xD112,
    ST_CHUNK_POSE_USE = 0xD113,
    ST_CHUNK_HEADER_BYTES = 6,
};

// What follows a geometry chunk's positions, before version 1.30.
enum { ST_CHUNK_OLD_NORMALS = 0x5100, ST_CHUNK_OLD_COLOURS = 0x5200, ST_CHUNK_OLD_UVS = 0x5300 };

// In an edge list, a triangle is eight numbers and its plane. An edge is its two triangles, four
// vertices, and whether it is open.
enum { ST_EDGE_TRIANGLE_BYTES = 48, ST_EDGE_PLANE_OFFSET = 32, ST_EDGE_BYTES = 25 };

enum { ST_TRIANGLE_LIST = 4, ST_TRIANGLE_STRIP = 5, ST_TRIANGLE_FAN = 6 };

// What a vertex element means.
enum { ST_VERTEX_POSITION = 1, ST_VERTEX_NORMAL = 4, ST_VERTEX_COLOUR = 5, ST_VERTEX_UV = 7 };

// How it is stored. Types 0 to 3 are one to four floats.
enum { ST_FLOAT2 = 1, ST_FLOAT3 = 2, ST_FLOAT4 = 3, ST_COLOUR_ARGB = 10, ST_COLOUR_ABGR = 11 };
// Ogre 14 also has one to four 16-bit floats.
enum { ST_HALF1 = 36, ST_HALF2, ST_HALF3, ST_HALF4 };
