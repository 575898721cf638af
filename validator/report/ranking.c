
#include "base/unicode.h"
#include "report/playtest.h"

#define ROW "%4s  %-9s  %6s  %6s  %10s  %10s  %7s  %s\n"

void st_ranking_table(st_text *out, const st_ranking *ranking, st_playtest_options options) {
    st_arena *arena = out->arena;
    st_describe_pilot(out, options);
    st_text_format(out, ROW, "Rank", "Outcome", "After", "Damage", "Killed", "Most alive",
                   "Stalled", "Level");
    ST_EACH (level, *ranking) {
        const st_playtest *results = level->results;
        const char *name = st_printable(arena, st_span_of(level->id));
        if (!results) {
            st_text_format(out, ROW, "-", "-", "-", "-", "-", "-", "-",
                           st_format(arena, "%s: %s", name, level->trouble));
            continue;
        }
        const st_wave_record *total = &results->total;
        st_text_format(out, ROW, st_format(arena, "%td", level - ranking->items + 1),
                       st_outcome_names[results->outcome], st_format(arena, "%.1f", results->end),
                       st_format(arena, "%d", total->damage),
                       st_format(arena, "%zu of %zu", total->killed, total->count),
                       st_format(arena, "%zu", total->most_alive),
                       st_format(arena, "%zu", total->never_arrive), name);
    }
    st_text_add(out, "\nThe easiest level is first.\n");
}

void st_ranking_json(st_text *out, const st_ranking *ranking) {
    cJSON *root = st_json_root(out->arena), *levels = st_json_array(root, "levels");
    ST_EACH (level, *ranking) {
        cJSON *item = st_json_object(levels, NULL);
        st_json_string(out->arena, item, "id", level->id);
        st_json_string(out->arena, item, "file", level->path);
        st_json_number(item, "rank", level->results ? (double)(level - ranking->items + 1) : NAN);
        st_json_string(out->arena, item, "unplayable", level->trouble);
        if (level->results)
            st_playtest_json(out->arena, item, level->results);
    }
    st_text_json(out, root);
}
