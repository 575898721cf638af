#include "files/system_files.h"

#include <strings.h>

bool st_is_system_file(const char *name) {
    static const char *const names[] = {"Thumbs.db", "ehthumbs.db",  "desktop.ini", "__MACOSX",
                                        "Icon\r",    "$RECYCLE.BIN", "@eaDir"};
    for (size_t i = 0; i < ST_COUNT(names); i++)
        if (!strcasecmp(name, names[i]))
            return true;
    // A dot starts macOS's ._ files, most locks and swap files, and our drafts and trash. Ogre
    // lists none of those on Linux. The others are Office's locks, and Emacs's unsaved text.
    return name[0] == '.' || st_starts_with(name, "~$") ||
           (name[0] == '#' && st_ends_with(name, "#"));
}

bool st_is_in_system_folder(st_arena *arena, const char *path) {
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1)
        if (st_is_system_file(st_copy(arena, st_span_between(path, slash))))
            return true;
    return false;
}
