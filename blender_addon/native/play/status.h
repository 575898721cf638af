// What the heads-up display tells, and where the view is.
#pragma once

#include "native/play/stage.h"

st_play_status st_status_of(st_arena *arena, const st_stage *stage);
