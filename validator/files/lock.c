#include "files/lock.h"

#include "base/path.h"
#include "files/commit.h"
#include "os/os.h"

#include <errno.h>

// A share cannot lock a folder, so the lock is a file. It has a folder of its own, which its name
// and content hide from git: a crash may leave it until the next command.
#define LOCK_FILE ".stvalidate-lock/.gitignore"
#define LOCK_CONTENT "*\n"

enum { PAUSE_MILLISECONDS = 10, PATIENCE_MINUTES = 10, MOST_REFUSALS = 100 };

static void remove_if_empty(void *context) {
    const st_strings *made = context;
    for (size_t i = made->count; i-- > 0;)
        st_os_remove(made->items[i]);
}

void st_lock_media(st_arena *arena, const char *media) {
    st_arena *claim = st_subarena(arena);
    const char *file = st_path_join(arena, media, LOCK_FILE);
    st_strings *made = ST_NEW(arena, st_strings);
    bool may_have_crashed = st_os_kind(st_path_folder(arena, file)) != ST_PATH_MISSING;
    for (unsigned waited = 0, refusals = 0;; waited += PAUSE_MILLISECONDS) {
        st_defer(claim, remove_if_empty, made);
        st_os_make_folders(arena, media, made);
        if (st_os_try_to_claim(claim, file, st_span_of(LOCK_CONTENT))) {
            if (may_have_crashed)
                st_remove_drafts(arena, media);
            return;
        }
        // Access is also denied for a moment while another makes the file, or removes it.
        refusals = errno == EBUSY ? 0 : refusals + 1;
        if (refusals > MOST_REFUSALS)
            st_fail("cannot lock the folder %s: %s", media, strerror(errno));
        st_arena_clear(claim);
        if (waited > PATIENCE_MINUTES * 60 * 1000)
            st_fail("another export has been busy in %s for %d minutes: let it finish, or end it",
                    media, PATIENCE_MINUTES);
        st_os_sleep(PAUSE_MILLISECONDS);
    }
}
