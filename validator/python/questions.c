#include "python/questions.h"

#include "game/journey.h"
#include "game/path.h"

static st_field *field_of(st_questions *self) {
    if (!self->field) {
        self->scratch = st_subarena(self->arena);
        self->field = st_field_of(self->arena, self->level, ST_PLAYTEST_EFFORT);
    }
    st_arena_clear(self->scratch);
    return self->field;
}

static void require_effort(const st_field *field) {
    if (!field->effort.left)
        st_fail("the rules are past the limit of what can be simulated for one level");
}

void st_answer_distance(void *question) {
    st_question *asked = question;
    st_field *field = field_of(asked->about);
    st_path path = {.arena = asked->about->scratch};
    bool has_way = field->routes && st_path_lay(&path, field->routes, st_flat(asked->start),
                                                st_flat(asked->goal), &field->effort);
    require_effort(field);
    asked->metres = has_way ? st_path_length(&path) : INFINITY;
}

void st_answer_journey(void *question) {
    st_question *asked = question;
    st_field *field = field_of(asked->about);
    asked->seconds = INFINITY;
    if (!field->routes)
        return;
    st_journey journey = st_travel(asked->about->scratch, field, st_enemy_kind_in_play(asked->kind),
                                   asked->start, st_player_start(asked->goal));
    require_effort(field);
    asked->seconds = journey.seconds;
    asked->metres = journey.trail.metres;
    asked->is_so = journey.end == ST_STALLS;
    asked->goal = journey.trail.latest;
    asked->obstacle = journey.trespass.obstacle ? journey.trespass.obstacle->node : NULL;
}

void st_answer_walkable(void *question) {
    st_question *asked = question;
    st_questions *self = asked->about;
    st_field *field = field_of(self);
    if (!self->is_surveyed && self->level->player)
        self->ground = st_survey_ground(self->arena, field, (st_obstacle_list){0});
    self->is_surveyed = true;
    require_effort(field);
    asked->is_so = self->ground && st_is_walkable(self->ground, asked->goal);
}
