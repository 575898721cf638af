// Where the game keeps each file of a level.
#pragma once

#include "files/files.h"
#include "formats/dialect.h"

#define ST_SCENE_SUFFIX "_scene.xml"
#define ST_INFO_SUFFIX "_info.xml"
#define ST_CATALOG_FILE "bodyCatalog.xml"
#define ST_INDEX_FILE "levels.xml"

typedef enum {
    ST_OTHER_FILE,
    ST_SCENE_FILE,
    ST_INFO_FILE,
    ST_CATALOG,
    ST_INDEX,
    ST_NAVMESH_FILE, // or any other .mesh.xml
    ST_MESH_FILE,
    ST_SCRIPT_FILE,
    ST_SKELETON_FILE, // binary or XML
} st_file_kind;

static inline bool st_is_asset_kind(st_file_kind kind) {
    return kind >= ST_NAVMESH_FILE;
}

// By its name alone.
st_file_kind st_file_kind_of(const char *path);

// The id in <id>_scene.xml or <id>_info.xml, or NULL.
const char *st_level_id(st_arena *arena, const char *path);

// The info file beside a scene.
const char *st_info_path(st_arena *arena, const char *scene_path);

// Why a level cannot have this id on every system, or NULL if it can.
const char *st_id_fault(st_arena *arena, const char *id);

// The bare name of a level's button in the menu.
const char *st_icon_name(st_arena *arena, const char *id);

// Of the files that Ogre compiles at start-up, NULL last.
extern const char *const st_script_endings[];

// The folders that the game searches for a bare name, "." first, NULL last.
extern const char *const st_media_folders[];
bool st_is_asset_folder(const char *name);

typedef struct {
    const char *media;  // the root; NULL for a scene that comes from nowhere
    const char *levels; // holds the catalog and the index
    st_dialect dialect; // how files are found and read: see locations.h
    bool is_lenient; // as an import is, which takes a file in any case and from any nearby folder
    const char *own_folder; // of the Ogre scene in hand, or NULL; see st_own_folder
} st_layout;

// The media root is the parent of a file's folder if the game knows that folder by name, else the
// folder itself. `media` overrides it unless NULL.
st_layout st_layout_around(st_arena *arena, st_files *files, const char *path, const char *media);

// st_lock_media for the media folders of several files, each once. Returns those folders.
st_strings st_lock_media_around(st_arena *arena, const st_strings *paths, const char *media);
