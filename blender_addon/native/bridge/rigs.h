// Checks the numbers of rigs and skins.
#pragma once

#include "native/records/records.h"

bool st_is_sound_rig(const st_blender_rig *rig);
bool st_skins_fit_rigs(const st_snapshot *snapshot);
