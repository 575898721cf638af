// A DotScene's node animation, as keys that Blender can join with straight lines.
#pragma once

#include "native/import/curves.h"
#include "ogre/dotscene.h"

// The same animation, with keys from its start to its end, and more of them wherever Ogre curves.
st_dotscene_animation st_straightened(st_rig_maker *maker, const st_dotscene_animation *animation);
