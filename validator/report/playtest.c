#include "report/playtest.h"

#include "base/unicode.h"
#include "geometry/spot.h"

static const char *seconds(st_arena *arena, double time) {
    return isinf(time) ? "never" : st_format(arena, "%.1f", time);
}

static const char *kinds_of(st_arena *arena, const st_wave_record *wave) {
    st_text text = {.arena = arena};
    for (const st_enemy_kind *kind = st_enemy_kinds;
         kind < st_enemy_kinds + ST_COUNT(st_enemy_kinds); kind++) {
        size_t count = 0;
        for (size_t i = 0; i < wave->count; i++)
            count += wave->first[i].kind == kind;
        if (count)
            st_text_format(&text, "%s%zu %s%s", text.size ? ", " : "", count, kind->name,
                           st_plural(count));
    }
    return st_text_string(&text);
}

#define ROW "%6s  %7s  %13s  %10s  %6s  %7s  %s\n"

static void write_row(st_text *out, const char *label, const st_wave_record *wave) {
    st_arena *arena = out->arena;
    const char *shortest = seconds(arena, wave->shortest_travel),
               *longest = seconds(arena, wave->longest_travel);
    st_text_format(out, ROW, label, seconds(arena, wave->longest_delay),
                   st_equal(shortest, longest) ? longest
                                               : st_format(arena, "%s to %s", shortest, longest),
                   st_format(arena, "%zu", wave->most_alive), st_format(arena, "%d", wave->damage),
                   seconds(arena, wave->cleared), kinds_of(arena, wave));
}

static const char *idle_sentence(st_arena *arena, const st_playtest *results) {
    const st_stretch *longest = results->idle.items;
    double total = 0;
    ST_EACH (stretch, results->idle) {
        total += stretch->to - stretch->from;
        longest = stretch->to - stretch->from > longest->to - longest->from ? stretch : longest;
    }
    return !results->idle.count
               ? st_words("There is always an enemy about.")
               : st_format(
                     arena,
                     st_words(
                         "No enemy is about for %.0f s; the longest lull is from %.0f to %.0f s."),
                     total, longest->from, longest->to);
}

static const char *outcome_sentence(st_arena *arena, const st_playtest *results) {
    const st_wave_record *total = &results->total;
    const char *killed =
        st_format(arena, st_words("%zu of %zu enemies killed"), total->killed, total->count);
    if (results->outcome == ST_WON)
        return st_format(arena, st_words("The level is won after %.1f s, with %d health left."),
                         results->end, results->health);
    if (results->outcome == ST_LOST)
        return st_format(arena, st_words("The level is lost after %.1f s, with %s."), results->end,
                         killed);
    if (results->is_cut_short)
        return st_format(arena, st_words("The playtest reached its limit after %.0f s, with %s."),
                         results->end, killed);
    if (results->options.pilot == ST_IDLE)
        return st_format(arena, st_words("%zu of %zu enemies appear, and %zu reach the player."),
                         total->spawned, total->count, total->spawned - total->never_arrive);
    return st_format(arena, st_words("The fight comes to a standstill, with %s."), killed);
}

st_strings st_playtest_summary(st_arena *arena, const st_playtest *results) {
    const st_wave_record *total = &results->total;
    st_strings lines = {0};
    ST_PUSH(arena, lines, outcome_sentence(arena, results));
    if (!total->spawned)
        return lines;
    ST_PUSH(arena, lines,
            st_format(arena, st_words("The pressure peaks at %.1f s, with %zu alive."),
                      results->peak, total->most_alive));
    ST_PUSH(arena, lines, idle_sentence(arena, results));
    if (results->casts)
        ST_PUSH(arena, lines,
                st_format(arena, st_words("The player casts %zu spell%s, of which %zu hurt."),
                          results->casts, st_plural(results->casts), results->hits));
    if (total->never_arrive)
        ST_PUSH(arena, lines,
                st_format(arena, st_words("Enemies that never arrive: %zu."), total->never_arrive));
    if (total->through_obstacles)
        ST_PUSH(arena, lines,
                st_format(arena, st_words("Enemies that walk through an obstacle: %zu."),
                          total->through_obstacles));
    return lines;
}

const char *st_trouble_of(st_arena *arena, const st_enemy_record *enemy) {
    if (!enemy->alone)
        return NULL;
    if (isinf(enemy->arrives))
        return enemy->has_no_way
                   ? st_words("has no way to get there")
                   : st_format(arena, st_words("stalls at %s"), st_spot_text(arena, enemy->stall));
    return enemy->trespass.obstacle ? st_format(arena, st_words("passes through %s"),
                                                st_node_label(enemy->trespass.obstacle->node))
                                    : NULL;
}

static void write_troubles(st_text *out, const st_playtest *results) {
    enum { MOST_LISTED = 20 };
    size_t count = 0;
    ST_EACH (enemy, results->enemies) {
        const char *trouble = st_trouble_of(out->arena, enemy);
        if (trouble && count++ < MOST_LISTED)
            st_text_format(out, "  %s\n",
                           st_printable(out->arena,
                                        st_span_of(st_format(out->arena, "%s %s",
                                                             enemy->node->content_name, trouble))));
    }
    if (count > MOST_LISTED)
        st_text_format(out, "  and %zu more\n", count - MOST_LISTED);
}

void st_describe_pilot(st_text *out, st_playtest_options options) {
    if (options.pilot == ST_IDLE)
        st_text_add(out, "The player does nothing, and cannot die.");
    else if (options.pilot == ST_STAND)
        st_text_format(out,
                       "The player stands still, and casts %s at the nearest enemy within %g m.",
                       st_spell_names[options.spell], options.range);
    else
        st_text_format(out, "The player keeps its distance, and casts at enemies within %g m.",
                       options.range);
    st_text_add(out, " Times are in seconds.\n\n");
}

void st_playtest_table(st_text *out, const st_playtest *results) {
    size_t unseen = 0;
    st_describe_pilot(out, results->options);
    st_text_format(out, ROW, "Due", "Queued", "Travel", "Most alive", "Damage", "Cleared",
                   "Enemies");
    ST_EACH (wave, results->waves) {
        unseen += !wave->spawned;
        if (wave->spawned)
            write_row(out, st_format(out->arena, "%g", wave->first->due), wave);
    }
    write_row(out, "All", &results->total);
    st_text_add(out, "\n");
    st_strings lines = st_playtest_summary(out->arena, results);
    ST_EACH (line, lines)
        st_text_format(out, "%s\n", *line);
    write_troubles(out, results);
    if (unseen)
        st_text_format(out, "Waves that had not come by the end: %zu.\n", unseen);
}

static void add_wave(cJSON *item, const st_wave_record *wave) {
    st_json_number(item, "enemies", (double)wave->count);
    st_json_number(item, "queueDelay", wave->longest_delay);
    st_json_number(item, "shortestTravel", wave->shortest_travel);
    st_json_number(item, "longestTravel", wave->longest_travel);
    st_json_number(item, "mostAlive", (double)wave->most_alive);
    st_json_number(item, "damage", wave->damage);
    st_json_number(item, "cleared", wave->cleared);
    st_json_number(item, "killed", (double)wave->killed);
    st_json_number(item, "neverArrive", (double)wave->never_arrive);
    st_json_number(item, "throughObstacles", (double)wave->through_obstacles);
}

static void add_enemy(st_arena *arena, cJSON *item, const st_enemy_record *enemy) {
    const st_obstacle *obstacle = enemy->trespass.obstacle;
    st_json_string(arena, item, "name", enemy->node->content_name);
    st_json_string(arena, item, "kind", enemy->kind->name);
    st_json_number(item, "due", enemy->due);
    st_json_number(item, "spawns", enemy->spawns);
    st_json_number(item, "arrives", enemy->arrives);
    st_json_bool(item, "reached", enemy->has_reached);
    st_json_number(item, "dies", enemy->dies);
    st_json_number(item, "distance", isinf(enemy->arrives) ? NAN : enemy->metres);
    st_json_number(item, "damage", enemy->damage);
    st_json_string(arena, item, "obstacle", obstacle ? st_node_label(obstacle->node) : NULL);
    if (!st_has_stalled(enemy)) {
        st_json_string(arena, item, "stall", NULL);
        return;
    }
    cJSON *stall = st_json_object(item, "stall");
    st_json_number(stall, "x", enemy->stall.x);
    st_json_number(stall, "z", enemy->stall.z);
}

void st_playtest_json(st_arena *arena, cJSON *root, const st_playtest *results) {
    st_json_string(arena, root, "player", st_pilot_names[results->options.pilot]);
    st_json_string(arena, root, "outcome", st_outcome_names[results->outcome]);
    cJSON *enemies = st_json_array(root, "enemies"), *waves = st_json_array(root, "waves");
    cJSON *idle = st_json_array(root, "idle"), *total = st_json_object(root, "total");
    ST_EACH (enemy, results->enemies)
        add_enemy(arena, st_json_object(enemies, NULL), enemy);
    ST_EACH (wave, results->waves) {
        cJSON *item = st_json_object(waves, NULL);
        st_json_number(item, "due", wave->first->due);
        add_wave(item, wave);
    }
    ST_EACH (stretch, results->idle) {
        cJSON *item = st_json_object(idle, NULL);
        st_json_number(item, "from", stretch->from);
        st_json_number(item, "to", stretch->to);
    }
    add_wave(total, &results->total);
    st_json_number(total, "peak", results->peak);
    st_json_number(total, "falls", results->outcome == ST_LOST ? results->end : INFINITY);
    st_json_number(total, "end", results->end);
    st_json_number(total, "health", results->health);
    st_json_number(total, "casts", (double)results->casts);
}
