// Corrections of a name in a script or a mesh.
#include "base/conflict.h"
#include "changes/fix/source.h"
#include "ogre/links.h"
#include "ogre/script_tokens.h"

void st_mend_script(st_source *source) {
    // The places are those of one side alone.
    if (st_conflict_line(source->file->text))
        return;
    st_map by_place = {0};
    ST_EACH (mend, source->mends) {
        void **slot =
            st_map_slot(source->arena, &by_place, st_place_key(&(*mend)->proposal->place));
        if (!*slot)
            *slot = *mend;
    }
    st_tokens tokens = st_tokens_of(source->file->text);
    st_mend *waiting = NULL;
    for (st_token token; (token = st_next_token(&tokens)).kind != ST_TOKEN_END;) {
        source->file->owner = waiting;
        if (waiting && st_span_is(token.text, waiting->proposal->correction.written))
            st_replace(source->file, token.text, st_span_of(waiting->proposal->correction.meant));
        // A mend is for any word of the statement that starts at its place.
        if (!waiting || token.kind != ST_TOKEN_WORD)
            waiting = st_map_get(&by_place, st_place_key(&token.place));
    }
}

// Only the case changes, so each replacement is of a name, and none of a chunk's size.
void st_mend_mesh(st_source *source) {
    st_map names = {0}, mends = {0};
    ST_EACH (mend, source->mends) {
        st_correction correction = (*mend)->proposal->correction;
        ST_ASSERT(strlen(correction.written) == strlen(correction.meant));
        *st_map_slot(source->arena, &names, st_span_of(correction.written)) =
            (void *)correction.meant;
        *st_map_slot(source->arena, &mends, st_span_of(correction.written)) = *mend;
    }
    st_relink(source->file, st_mesh_links_in(source->arena, source->file->text), &names,
              &(st_map){0});
    ST_EACH (each, source->file->replacements)
        each->owner = st_map_get(&mends, each->old);
}
