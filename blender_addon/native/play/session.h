// A level that is being played in the viewport. It lasts from one command to the next.
#pragma once

#include "native/play/brush.h"
#include "playtest/by_hand.h"

typedef struct {
    const st_spell *spell; // NULL until there has been one
    vec3s position;
    size_t frame;
} st_burst;

// A cast takes longer than a burst lasts, so few are seen at once.
enum { ST_BURSTS_KEPT = 8 };

typedef struct st_play_session {
    st_field *field;
    vec3s start;
    float first_second;
    size_t errors;
    st_arena *round; // of all below, which a restart clears
    st_hand_game game;
    struct st_burst_log {
        st_component component;
        st_burst latest[ST_BURSTS_KEPT];
        size_t count;
    } bursts;
    size_t frames_fallen; // since the player lost
} st_play_session;

extern const vec3s st_spell_colours[ST_SPELLS];

// Characters are drawn as plain stand-ins, whose pose shows what each is doing. In metres.
float st_character_height(const st_actor *actor);

// The player's staff shines in the colour of `spell`.
void st_draw_character(st_brush *brush, const st_play_session *session, const st_actor *actor,
                       st_spell_id spell);
