// The layers of a map that show how a level plays.
#include "game/ground.h"
#include "geometry/spot.h"
#include "report/map_canvas.h"

void st_draw_walkable(const st_map_plan *self) {
    st_arena *arena = self->out->arena;
    const st_ground *ground = st_survey_ground(arena, self->field, (st_obstacle_list){0});
    if (!ground)
        return;
    st_patches patches = st_ground_patches(arena, ground);
    st_text_add(self->out, "<path class=\"walkable\" d=\"");
    ST_EACH (patch, patches) {
        vec3s corners[] = {patch->min, st_vec3(patch->max.x, 0, patch->min.z), patch->max,
                           st_vec3(patch->min.x, 0, patch->max.z)};
        st_add_path(self, corners, ST_COUNT(corners), "z");
    }
    st_text_add(self->out, "\"/>\n");
}

static void add_trail(const st_map_plan *self, const st_trail *trail) {
    st_points points = {0};
    ST_EACH (step, trail->steps)
        ST_PUSH(self->out->arena, points, step->position);
    st_add_path(self, points.items, points.count, "\"/>\n");
}

static void draw_stall(const st_map_plan *self, const st_node *enemy, vec3s spot) {
    st_arena *arena = self->out->arena;
    vec3s at = st_map_point(self, spot);
    st_text_format(self->out, "<path class=\"stall\" d=\"M%.1f %.1f" ST_STALL_MARK "\"", at.x,
                   at.z);
    st_close_titled(
        self->canvas, "path",
        st_format(arena, "%s stalls at %s", enemy->content_name, st_spot_text(arena, spot)));
}

// Each enemy's run to the player's start, with nobody in its way.
void st_draw_routes(const st_map_plan *self) {
    enum { MOST_ROUTES = 500 };
    st_arena *arena = self->out->arena;
    st_open_circle(self, "reach", st_map_point(self, self->field->start),
                   self->playtest->options.range * self->scale);
    st_text_add(self->out, "/>\n");
    st_map drawn = {0};
    size_t count = 0;
    ST_EACH (enemy, self->playtest->enemies) {
        const st_journey *journey = st_journey_of(self->field, enemy->node);
        if (!st_set_add(arena, &drawn, st_format(arena, "%p", (const void *)journey)))
            continue;
        st_text_format(self->out, "<path class=\"route %s%s\" d=\"", enemy->kind->name,
                       journey->trespass.obstacle ? " blocked" : "");
        add_trail(self, &journey->trail);
        if (journey->end == ST_STALLS)
            draw_stall(self, enemy->node, journey->trail.latest);
        if (++count == MOST_ROUTES)
            break;
    }
}

// Moves a circle along a trail, from `from` to `to` on the playtest's clock.
static void replay(const st_map_plan *self, const char *class, const st_trail *trail, double from,
                   double to) {
    enum { KEYS_A_SECOND = 10 }; // of the replay
    st_text times = {.arena = self->out->arena}, places = {.arena = self->out->arena};
    double whole = self->canvas->duration, due = 0;
    vec3s at = st_map_point(self, trail->steps.items->position);
    st_text_format(&places, "%.0f %.0f;", at.x, at.z);
    ST_EACH (step, trail->steps) {
        if (step->seconds < due && step != ST_LAST(trail->steps))
            continue;
        due = step->seconds + whole / (ST_REPLAY_SECONDS * KEYS_A_SECOND);
        at = st_map_point(self, step->position);
        st_text_format(&times, "%.4f;", fmin(step->seconds / whole, 1));
        st_text_format(&places, "%.0f %.0f;", at.x, at.z);
    }
    st_text_format(self->out,
                   "<circle class=\"%s\" r=\"8\" opacity=\"0\">"
                   "<animate attributeName=\"opacity\" calcMode=\"discrete\" values=\"0;1;0\" "
                   "keyTimes=\"0;%.4f;%.4f\" dur=\"%ds\" repeatCount=\"indefinite\"/>"
                   "<animateMotion calcMode=\"linear\" keyTimes=\"0;%s1\" values=\"%s%.0f %.0f\" "
                   "dur=\"%ds\" repeatCount=\"indefinite\"/></circle>\n",
                   class, from / whole, fmin(to / whole, 1), ST_REPLAY_SECONDS, times.data,
                   places.data, at.x, at.z, ST_REPLAY_SECONDS);
}

void st_draw_replay(const st_map_plan *self) {
    const st_playtest *playtest = self->playtest;
    ST_EACH (enemy, playtest->enemies)
        if (enemy->alone)
            replay(self, st_format(self->out->arena, "enemy %s", enemy->kind->name), &enemy->trail,
                   enemy->spawns, fmin(enemy->dies, playtest->end));
    if (playtest->trail.steps.count > 1)
        replay(self, "player", &playtest->trail, 0, playtest->end);
}
