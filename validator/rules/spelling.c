#include "rules/spelling.h"

#include "base/suggest.h"

#include <ctype.h>

// Many different slips times many candidates would take minutes.
enum { MOST_COMPARISONS = 5000000 };

typedef struct {
    const st_strings *candidates;
    st_map in_lower_case; // to an st_case_match
    st_map answers;       // by what was typed
} speller;

static st_span in_lower_case(st_arena *arena, const char *word) {
    char *lower = st_copy_string(arena, word);
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return st_span_of(lower);
}

static speller *speller_for(st_check *check, const st_strings *candidates) {
    st_arena *arena = check->scratch;
    st_span key = {(const char *)&candidates, sizeof(void *)};
    speller *self = st_map_get(&check->spellings, key);
    if (self)
        return self;
    self = ST_NEW(arena, speller);
    self->candidates = candidates;
    key.data = (const char *)&self->candidates;
    *st_map_slot(arena, &check->spellings, key) = self;
    ST_EACH (word, *candidates) {
        st_case_match *match =
            st_map_record(arena, &self->in_lower_case, in_lower_case(arena, *word), sizeof *match);
        *match = match->any ? (st_case_match){match->any, NULL} : (st_case_match){*word, *word};
    }
    return self;
}

st_case_match st_match_case(st_check *check, const char *typed, const st_strings *candidates) {
    const st_case_match *match = st_map_get(&speller_for(check, candidates)->in_lower_case,
                                            in_lower_case(check->scratch, typed));
    return match ? *match : (st_case_match){0};
}

const char *st_match_spelling(st_check *check, const char *typed, const st_strings *candidates) {
    st_map *answers = &speller_for(check, candidates)->answers;
    const char **answer = st_map_get(answers, st_span_of(typed));
    if (answer)
        return *answer;
    st_case_match match = st_match_case(check, typed, candidates);
    if (match.any || check->comparisons > MOST_COMPARISONS)
        return match.only;
    check->comparisons += candidates->count;
    answer = st_map_record(check->scratch, answers,
                           st_span_of(st_copy_string(check->scratch, typed)), sizeof *answer);
    return *answer = st_sure_match(typed, candidates);
}
