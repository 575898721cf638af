// Corrections of a name in a script or a mesh.
#include "base/conflict.h"
#include "changes/fix/source.h"
#include "ogre/script_tokens.h"

static st_span key_of(const st_place *place) {
    return (st_span){(const char *)place, sizeof *place};
}

void st_mend_script(st_source *source) {
    // The places are those of one side alone.
    if (st_conflict_line(source->text))
        return;
    st_map by_place = {0};
    ST_EACH (mend, source->mends) {
        void **slot = st_map_slot(source->arena, &by_place, key_of(&(*mend)->proposal->place));
        if (!*slot)
            *slot = *mend;
    }
    st_tokens tokens = st_tokens_of(source->text);
    st_mend *waiting = NULL;
    for (st_token token; (token = st_next_token(&tokens)).kind != ST_TOKEN_END;) {
        if (waiting && st_span_is(token.text, waiting->proposal->correction.written))
            st_replace(waiting, token.text, waiting->proposal->correction.meant);
        waiting = st_map_get(&by_place, key_of(&token.place));
    }
}

// A submesh's chunk opens with its material's name, which a line end closes. The chunk keeps its
// size, since only the case changes.
void st_mend_mesh(st_source *source) {
    enum { HEADER_BYTES = 6, LONGEST_NAME = 1024 };
    static const char submesh[] = {0x00, 0x40}, swapped[] = {0x40, 0x00};
    st_map by_name = {0};
    ST_EACH (mend, source->mends)
        *st_map_slot(source->arena, &by_name, st_span_of((*mend)->proposal->correction.written)) =
            *mend;
    st_span bytes = source->text;
    for (size_t at = HEADER_BYTES; at < bytes.size; at++) {
        const char *name = bytes.data + at, *header = name - HEADER_BYTES;
        if (memcmp(header, submesh, 2) != 0 && memcmp(header, swapped, 2) != 0)
            continue;
        const char *end =
            memchr(name, '\n', bytes.size - at < LONGEST_NAME ? bytes.size - at : LONGEST_NAME);
        st_span written = {name, end ? (size_t)(end - name) : 0};
        st_mend *mend = written.size ? st_map_get(&by_name, written) : NULL;
        if (mend)
            st_replace(mend, written, mend->proposal->correction.meant);
    }
}
