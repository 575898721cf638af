// Stand-ins for the game's characters, which show by their pose what each is doing.
#pragma once

#include "native/play/brush.h"
#include "native/play/stage.h"

// In metres.
float st_figure_height(const st_actor *actor);

// The player's staff shines in the colour of `spell`.
void st_draw_figure(st_brush *brush, const st_stage *stage, const st_actor *actor,
                    st_spell_id spell);
