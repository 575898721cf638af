// The rules, a file to a family.
#pragma once

#include "base/portable_name.h"
#include "rules/check.h"
#include "rules/spelling.h"

// Reports a document's flaws. Returns whether it could be read.
bool st_check_document(st_check *check, const st_document *document);

// Of a scene.
void st_check_nodes(st_check *check, const st_level *level);
// Returns the role that each node was meant to have, so that a misspelt name is one finding.
const uint8_t *st_check_names(st_check *check, const st_level *level);
void st_check_roles(st_check *check, const st_level *level, const uint8_t *meant_roles);
void st_check_waves(st_check *check, const st_level *level);
void st_check_bodies(st_check *check, const st_level *level);
void st_check_routes(st_check *check, const st_level *level);
void st_check_lights(st_check *check, const st_level *level);
void st_check_assets(st_check *check, const st_level *level, const uint8_t *meant_roles);
void st_check_characters(st_check *check, const st_level *level);
void st_check_shadows(st_check *check, const st_level *level);
void st_check_play(st_check *check, const st_level *level);
void st_check_listing(st_check *check, const st_level *level);
void st_check_level_id(st_check *check, const st_level *level);
void st_check_icon(st_check *check, st_at at, const char *id);
void st_check_menu_text(st_check *check, const st_info *info);

// Of the files that levels share. Each takes a task's subject.
void st_check_scene(st_check *check, const char *path);
void st_check_ogre_scene(st_check *check, const char *path);
void st_check_info(st_check *check, const char *path);
void st_check_index(st_check *check, const char *path);
void st_check_catalog(st_check *check, const char *path);
void st_check_navmesh(st_check *check, const char *path);
void st_check_mesh(st_check *check, const char *path);
void st_check_xml_mesh(st_check *check, const char *path);
void st_check_skeleton(st_check *check, const char *path);
void st_check_character(st_check *check, const char *path);
void st_check_script(st_check *check, const char *path);
void st_check_library(st_check *check, const char *unused);
void st_check_system_scripts(st_check *check);
void st_check_material(st_check *check, const char *name);
void st_check_particle(st_check *check, const char *name);

// A readable mesh's version and skeleton, and all that the game asks of it if it is a character's.
void st_check_loading(st_check *check, const st_mesh *mesh);

// Flags a file of the media folder whose name does not work on every system.
void st_check_file_name(st_check *check, st_at at, const char *path, st_file_use use);

// Returns the path of a file that is used by bare name, or flags it, as `rule` or as a wrong case.
// One that is in a zip gives NULL too, and is not flagged.
const char *st_require_file(st_check *check, st_rule_id rule, st_at at, const char *what,
                            const char *name);
// The same for a file that we do not read: it must also have content, or NULL is returned.
const char *st_require_opaque_file(st_check *check, st_rule_id rule, st_at at, const char *what,
                                   const char *name);
// Has a definition checked, or flags one that Ogre does not read. Returns whether a script has it.
bool st_require_definition(st_check *check, st_at at, const st_definitions *all, const char *name);
void st_require_material(st_check *check, st_rule_id rule, st_at at, const char *name);

const char *st_describe_crack(st_arena *arena, const st_crack *crack);
