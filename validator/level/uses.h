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

// The files whose uses do not count.
typedef struct {
    const char *main_path; // a scene or a model, or ""
    const st_map *scripts; // bare names
    // An export outdates the copies of those, such as keep_scene.xml.old, anyway. And a program
    // that names one of its files wants the new one, so only Ogre's and MyGUI's kinds of file
    // count.
    bool is_exporting;
} st_exemptions;

// Every other scene, script, layout and backup copy in or below the media folder counts, and so do
// the `needed` files with all that they use. In a file of an unknown kind, any word may be a name.
st_uses st_uses_of_all_but(st_arena *arena, st_project *project, st_xml *xml, st_exemptions own,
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
