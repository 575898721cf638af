// A media folder. Each file that levels share is read once, by whichever thread asks first.
#pragma once

#include "formats/catalog.h"
#include "formats/info.h"
#include "formats/navmesh.h"
#include "level/layout.h"
#include "ogre/mesh.h"
#include "ogre/script.h"
#include "ogre/skeleton.h"
#include "os/os.h"

typedef struct st_project {
    st_files *files;
    st_layout layout;
    st_arena *arena;
    st_lock *lock;
    st_map cache;
} st_project;

// The files that the game can find by bare name.
typedef struct {
    st_map paths;     // by name
    st_strings names; // sorted
    // The rest are for a project of Ogre's.
    st_strings namesakes; // the paths of scripts whose name another has
    st_map nearby;        // the paths of scripts that the project may not load at all
    st_map zipped;        // names, of which no more is known
    bool has_zipped_scripts, is_listed;
} st_media;

typedef struct {
    st_map by_name; // the first definition of each
    st_strings names;
    st_map lost; // by name: those that are written, but that Ogre does not read
} st_definitions;

// Every script in the media folder, as the game reads them all at start-up.
typedef struct {
    ST_LIST(const st_script *) scripts;
    st_definitions materials, particles;
    ST_LIST(const st_definition *) repeats; // of a name that was already defined
} st_library;

st_project *st_project_new(st_arena *arena, st_files *files, st_layout layout);

// The media folder on the disk that a file is in. See st_layout_around.
st_project *st_project_around(st_arena *arena, const char *path, const char *media);
// The same for importing a file of another Ogre project's, which is often made on Windows.
st_project *st_ogre_project_around(st_arena *arena, const char *path);

// Whether there is more of a game here than scenes and their info files.
bool st_project_has_media(st_project *project);

const st_media *st_project_media(st_project *project);
// The path of a file with this bare name, or NULL.
const char *st_project_find(st_project *project, const char *name);
// A name in the media folder that differs from this one at most in case, or NULL. Reads them all.
const char *st_project_in_any_case(st_project *project, const char *name);
// The names in the media folder with one of these endings, which end with NULL.
st_strings st_project_names(st_project *project, st_arena *arena, const char *const *endings);
st_strings st_project_songs(st_project *project, st_arena *arena);
// The paths of the scenes in the levels folder, sorted.
st_strings st_project_scenes(st_project *project, st_arena *arena);

// Read anew, as the project's Ogre does.
const st_script *st_project_script(st_project *project, st_arena *arena, const char *path);
const st_library *st_project_library(st_project *project);
const st_catalog *st_project_catalog(st_project *project, st_xml *xml);
const st_index *st_project_index(st_project *project, st_xml *xml);
const st_info *st_project_info(st_project *project, st_xml *xml, const char *path);
const st_navmesh *st_project_navmesh(st_project *project, st_xml *xml, const char *path);
// Only the summary: its geometry is gone.
const st_mesh *st_project_mesh(st_project *project, const char *path);
const st_skeleton *st_project_skeleton(st_project *project, const char *path);
bool st_has_baked_light(st_project *project, const st_mesh *mesh);
// Only the document, with a flaw if the file is empty or a Git LFS pointer.
const st_document *st_project_opaque(st_project *project, const char *path);
// Only the document, with a flaw if the game cannot play the file.
const st_document *st_project_song(st_project *project, const char *path);

// The path of a level's file, by its suffix.
const char *st_project_level_path(const st_project *project, st_arena *arena, const char *id,
                                  const char *suffix);

// Returns what `load` made for this key, calling it if nobody has yet.
typedef const void *st_loader(st_project *project, st_xml *xml, st_arena *arena, const char *key);
const void *st_project_once(st_project *project, st_xml *xml, st_loader *load, const char *key);

static inline const st_definition *st_definition_of(const st_definitions *all, const char *name) {
    return st_map_get(&all->by_name, st_span_of(name));
}

static inline const st_definition *st_project_material(st_project *project, const char *name) {
    return st_definition_of(&st_project_library(project)->materials, name);
}
