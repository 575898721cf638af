// Who needs which file of a media folder.
#pragma once

#include "level/project.h"

// Adds to a set the bare names of the meshes, skeletons, navmesh, scripts, textures and song that a
// scene needs, as far as the files that are there can tell, and the st_body_use of its body types.
void st_add_used_files(st_arena *arena, st_project *project, st_xml *xml, const char *scene_path,
                       st_map *used);

// The same for one mesh, by its bare name.
void st_add_mesh_files(st_arena *arena, st_project *project, const char *mesh, st_map *used);

// Whether some level of the game's walks on this .mesh.xml.
bool st_is_used_as_navmesh(st_project *project, st_xml *xml, const char *path);

const char *st_body_use(st_arena *arena, const char *type);

// All that is needed by something other than one level.
typedef struct {
    st_map names;
    // The path of a file that cannot be read, or NULL. Such a scene may use anything, and such a
    // mesh or script any script or texture.
    const char *unread_scene, *unread_look;
} st_uses;

// Every other scene counts, and every script and layout but those whose bare names are in the set.
st_uses st_uses_of_others(st_arena *arena, st_project *project, st_xml *xml, const char *scene_path,
                          const st_map *own_scripts);

// The same, before files are taken away for good. It also counts the menus' resources, what meshes
// link to, and the `needed` files with all that they use. `scene_path` may be empty.
st_uses st_uses_of_all_but(st_arena *arena, st_project *project, st_xml *xml,
                           const char *scene_path, const st_map *own_scripts,
                           const st_strings *needed);

// Whether a name is a script's or a texture's.
bool st_is_a_look(const char *name);

// The file that cannot be read and may use this name, or NULL.
const char *st_possible_user(const st_uses *uses, const char *name);

// The ids of the levels that have a body of this type, as "keep and yard". NULL if there are none.
const char *st_users_of_body(st_arena *arena, st_project *project, st_xml *xml, const char *type);
// The same for many, by type, from one reading of the scenes.
st_map st_users_of_bodies(st_arena *arena, st_project *project, st_xml *xml,
                          const st_strings *types);
