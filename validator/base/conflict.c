#include "base/conflict.h"

uint32_t st_conflict_line(st_span text) {
    for (uint32_t line = 1; text.size; line++)
        if (st_span_starts_with(st_take_line(&text), ST_CONFLICT_MARKER))
            return line;
    return 0;
}

st_span st_first_side(st_arena *arena, st_span text) {
    st_text side = {.arena = arena};
    enum { OUTSIDE, FIRST_SIDE, OTHER_SIDES } part = OUTSIDE;
    while (text.size) {
        st_span line = st_take_line(&text);
        bool is_kept = false;
        if (st_span_starts_with(line, ST_CONFLICT_MARKER))
            part = FIRST_SIDE;
        else if (part != OUTSIDE && st_span_starts_with(line, ">>>>>>>"))
            part = OUTSIDE;
        else if (part != OUTSIDE &&
                 (st_span_starts_with(line, "|||||||") || st_span_starts_with(line, "=======")))
            part = OTHER_SIDES;
        else
            is_kept = part != OTHER_SIDES;
        line = is_kept ? line : st_span_of("\n");
        st_text_bytes(&side, line.data, line.size);
    }
    return st_text_span(&side);
}
