// What a misspelt name stands for. Each of a media folder's lists is sorted once, for all its
// checks.
#pragma once

#include "rules/check.h"

// Those with an ending such as ".mesh", or all for "".
const st_dictionary *st_known_files(st_check *check, const char *ending);
const st_dictionary *st_known_materials(st_check *check);
// The game's own, if no script defines any.
const st_dictionary *st_known_templates(st_check *check);
const st_dictionary *st_known_body_types(st_check *check);
// The ids that have a scene.
const st_dictionary *st_known_levels(st_check *check);
const st_dictionary *st_known_enemy_kinds(st_check *check);

// The one known name that `typed` is an st_is_mistyping of, or NULL. Anyone may add to such a list,
// so any other near name may be missing, and not misspelt.
const char *st_match_spelling(const char *typed, const st_dictionary *known);

// Whether an entity's mesh has this word in its name, in any case: wall4x4.mesh has wall, but
// stable.mesh has no table.
bool st_is_mesh_named_after(st_check *check, const st_node *node, const char *word);
