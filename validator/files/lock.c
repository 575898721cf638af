#include "files/lock.h"

#include "os/os.h"

enum { PAUSE_MILLISECONDS = 10, PATIENCE_MINUTES = 10 };

static void remove_if_empty(void *context) {
    const st_strings *made = context;
    for (size_t i = made->count; i-- > 0;)
        st_os_remove(made->items[i]);
}

void st_lock_media(st_arena *arena, const char *media) {
    st_arena *claim = st_subarena(arena);
    st_strings *made = ST_NEW(arena, st_strings);
    for (unsigned waited = 0;; waited += PAUSE_MILLISECONDS) {
        st_os_make_folders(arena, media, made);
        if (st_os_try_to_claim(claim, media))
            break;
        st_arena_clear(claim);
        if (waited > PATIENCE_MINUTES * 60 * 1000)
            st_fail("another export has been busy in %s for %d minutes: let it finish, or end it",
                    media, PATIENCE_MINUTES);
        st_os_sleep(PAUSE_MILLISECONDS);
    }
    st_defer(claim, remove_if_empty, made);
}
