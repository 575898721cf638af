// What a scene's loader cannot be told about its lights and cameras.
#pragma once

#include "native/plan/plan.h"

void st_note_losses(st_plan *plan);
