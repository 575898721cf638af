// What each target can do. C and Python ask this table, and never for a target's name.
#include "native/records/records.h"

const st_target st_targets[] = {
    [ST_LEVEL_TARGET] = {.ending = ST_SCENE_SUFFIX,
                         .is_level = true,
                         .has_shadow_limits = true,
                         .has_reversed_beams = true},
    // Today's Ogre makes its shadow buffer larger when it needs to.
    [ST_OGRE_SCENE_TARGET] = {.ending = ".scene",
                              .dialect = ST_OGRE_DIALECT,
                              .has_hierarchy = true,
                              .has_animation = true,
                              .has_maps = true,
                              .has_shadowless_lights = true},
    [ST_MODEL_TARGET] = {.ending = ".mesh",
                         .is_one_mesh = true,
                         .has_animation = true,
                         .has_shadow_limits = true},
    [ST_OGRE_MODEL_TARGET] = {.ending = ".mesh",
                              .is_one_mesh = true,
                              .dialect = ST_OGRE_DIALECT,
                              .has_animation = true,
                              .has_maps = true},
};

st_target st_do_target(st_arena *arena, const st_target_call *call) {
    return st_targets[call->name];
}
