// A Blender scene as Python gathers it: Blender's axes and units, linear colours, nothing decided.
// sion_tower/model.py has the same records. Every index has been checked.
#pragma once

#include "edit/listing.h"
#include "formats/scene.h"
#include "geometry/fit.h"

typedef struct {
    const char *name;
    const vec3s *positions;
    const uint32_t *corner_vertices;
    const vec3s *corner_normals; // NULL for a mesh that is never drawn
    const vec2s *corner_uvs;     // may be NULL
    const vec4s *corner_colours; // may be NULL
    const uint32_t *triangle_corners;
    const uint32_t *triangle_slots; // NULL if all are 0
    const uint32_t *slot_materials; // ST_NONE for an empty slot
    size_t vertex_count, corner_count, triangle_count, slot_count;
    bool is_imported; // so it started with all of its file's looks
    const char *file; // if it is only a file's shape, read for an object that keeps that file
} st_model_mesh;

// A file to copy, a packed file, or pixels. A check that writes nothing gets neither of the last.
typedef struct {
    const char *name;
    const char *source; // the path that Blender has for it; may be empty
    bool is_held;       // the .blend file has it, so it needs no source
    bool is_copied;     // the source is used as it is
    const char *ending; // of the file that it becomes: "png"
    st_span packed;
    const vec4s *pixels; // bottom row first
    size_t width, height;
    bool is_linear;
} st_model_image;

typedef struct {
    const char *name;
    st_look look;
    float roughness;
    uint32_t image;        // ST_NONE if it has none
    float uv_transform[6]; // two rows of an affine map
    const char *problem;   // what could not be kept, or NULL
} st_model_material;

typedef struct {
    st_light_type type;
    vec3s colour;
    float power; // watts, or a sun's strength
    float specular;
    float reach;       // where classic lighting has fallen to half, in metres
    float cone, blend; // radians; 0 to 1
} st_model_light;

typedef struct {
    bool is_orthographic;
    float half_height; // of the picture, one unit in front of the camera
    float aspect, near, far;
} st_model_camera;

typedef enum {
    ST_OBJECT_EMPTY,
    ST_OBJECT_MESH,
    ST_OBJECT_LIGHT,
    ST_OBJECT_CAMERA,
    ST_OBJECT_INSTANCER, // its instances are objects of their own
    ST_OBJECT_KINDS
} st_object_kind;

// An object's own say in its body. If the catalog lacks its type, the export adds it.
typedef struct {
    st_fit_method method;
    ST_LIST(mat4s) boxes; // placed by hand: each takes a cube of side 2 into the mesh's space
    bool is_chunk;        // of blocks: its type stays out of the catalog
} st_model_body;

typedef struct {
    const char *name;
    const char *owner; // the object that instances it, or NULL
    mat4s world;
    uint32_t parent; // ST_NONE at the top
    st_object_kind kind;
    uint32_t data; // its mesh, light or camera
    ST_LIST(st_property) properties;
    const st_model_body *body; // may be NULL
    const char *mesh_file;     // that an import could not read, or NULL
} st_model_object;

typedef struct {
    ST_LIST(st_model_object) objects;
    ST_LIST(st_model_mesh) meshes;
    ST_LIST(st_model_material) materials;
    ST_LIST(st_model_image) images;
    ST_LIST(st_model_light) lights;
    ST_LIST(st_model_camera) cameras;
    vec3s world_colour;
    bool has_ambient; // else it follows from the world's colour
    vec3s ambient;    // as the game takes it
    float metres_per_unit;
} st_model;

// How the navmesh was baked. In metres.
typedef struct {
    float agent_radius, agent_height;
    float cell_size;     // 0 to choose one
    const char *sources; // a fingerprint of what it was baked from; empty once it has been edited
} st_bake_recipe;

// What a .blend file that is older than the ledger's record of it says of a level.
typedef enum {
    ST_NO_PAST,
    ST_ANY_PAST,      // it names no level, as after an export by a script
    ST_NAMED_IN_PAST, // it has named this one as its Level File ever since
    ST_PASTS
} st_past;

// The .blend file as a whole, whatever part of it is exported.
typedef struct {
    const char *name;  // empty if it is not saved
    const char *place; // its path from the scene's folder
    st_strings stamps; // of the levels that it has written or imported: see ownership.h
    st_past past;
    st_info_fields imported;        // what an import gave its fields
    st_strings files;               // all that it refers to
    ST_LIST(st_model_image) images; // all that it has, without their bytes
} st_blend;

typedef struct {
    const char *path; // of the scene file; NULL to check a level that has no place yet
    bool is_ogre_dialect;
    bool has_classic_lighting;
    bool allows_errors;
    bool is_dry_run;
    st_info_fields info;
    st_model_image icon;        // without pixels if there is none
    const st_bake_recipe *bake; // NULL unless the navmesh was baked
    st_blend blend;
    bool overwrites; // a level that is not this .blend file's, or that was edited since
} st_export_options;
