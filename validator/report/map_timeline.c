// The waves over time, beneath a map: a lane for each of the five enemies that can be alive.
#include "report/map_canvas.h"

enum { LANE = 13, WIDTH = ST_MAP_WIDTH - 2 * ST_MAP_MARGIN };

double st_round_step(double near) {
    double power = pow(10, floor(log10(near))), digit = near / power;
    return power * (digit < 1.5 ? 1 : digit < 3.5 ? 2 : digit < 7.5 ? 5 : 10);
}

static float x_at(const st_map_canvas *canvas, double seconds) {
    return ST_MAP_MARGIN + (float)(WIDTH * fmin(seconds / canvas->duration, 1));
}

static void draw_bar(st_map_canvas *canvas, const char *phase, const st_enemy_record *enemy,
                     st_stretch when, float y) {
    if (when.to <= when.from)
        return;
    st_text_format(canvas->out,
                   "<rect class=\"%s %s\" x=\"%.1f\" y=\"%.0f\" width=\"%.1f\" height=\"%d\"",
                   phase, enemy->kind->name, x_at(canvas, when.from), y,
                   glm_max(x_at(canvas, when.to) - x_at(canvas, when.from) - 0.5F, 1), LANE - 3);
    st_close_titled(canvas, "rect", enemy->node->content_name);
}

static void draw_lanes(st_map_canvas *canvas, const st_playtest *playtest, float bottom) {
    double free_from[ST_MOST_ENEMIES_ALIVE] = {0};
    ST_EACH (enemy, playtest->enemies) {
        size_t lane = 0;
        while (lane + 1 < ST_COUNT(free_from) && free_from[lane] > enemy->spawns)
            lane++;
        free_from[lane] = enemy->dies;
        float y = bottom - (float)(lane + 1) * LANE;
        double last = fmin(enemy->dies, playtest->end),
               reached = enemy->has_reached ? fmin(enemy->arrives, last) : last;
        draw_bar(canvas, "walking", enemy, (st_stretch){enemy->spawns, reached}, y);
        draw_bar(canvas, "fighting", enemy, (st_stretch){reached, last}, y);
    }
}

static void draw_dues(st_map_canvas *canvas, const st_playtest *playtest, float top) {
    float free_x = 0;
    ST_EACH (wave, playtest->waves) {
        float x = x_at(canvas, wave->first->due);
        if (x < free_x || wave->first->due > canvas->duration)
            continue;
        st_text_format(canvas->out, "<path class=\"bar\" d=\"M%.1f %.0fv5\"/>\n", x, top - 5);
        st_draw_text(canvas, "label", x, top - 9,
                     st_format(canvas->out->arena, "+%zu", wave->count));
        free_x = x + 15;
    }
}

void st_draw_timeline(st_map_canvas *canvas) {
    const st_playtest *playtest = canvas->subject->playtest;
    float top = canvas->y + 34, height = ST_MOST_ENEMIES_ALIVE * LANE + 4;
    st_draw_text(canvas, "heading", ST_MAP_MARGIN, canvas->y, "Waves");
    st_draw_text(canvas, "quiet", ST_MAP_MARGIN + 54, canvas->y,
                 "+n are due; a bar is one enemy's life, pale while it walks and solid once it has "
                 "reached the player");
    st_text_format(canvas->out,
                   "<rect class=\"ground\" x=\"%d\" y=\"%.0f\" width=\"%d\" height=\"%.0f\"/>\n",
                   ST_MAP_MARGIN, top, WIDTH, height);
    double step = st_round_step(canvas->duration / 10);
    for (int i = 0; i * step <= canvas->duration; i++) {
        float x = x_at(canvas, i * step);
        st_text_format(canvas->out, "<path class=\"rule\" d=\"M%.1f %.0fv%.0f\"/>\n", x, top,
                       height + 4);
        st_draw_text(canvas, "tick", x, top + height + 17,
                     st_format(canvas->out->arena, "%g s", i * step));
    }
    draw_dues(canvas, playtest, top);
    draw_lanes(canvas, playtest, top + height);
    if (canvas->subject->is_animated)
        st_text_format(canvas->out,
                       "<path class=\"bar\" d=\"M%d %.0fv%.0f\"><animateMotion path=\"M0 0H%d\" "
                       "dur=\"%ds\" repeatCount=\"indefinite\"/></path>\n",
                       ST_MAP_MARGIN, top, height, WIDTH, ST_REPLAY_SECONDS);
    canvas->y = top + height + 48;
}
