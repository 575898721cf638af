#include "base/portable_name.h"

#include "base/glob.h"
#include "base/words.h"

#include <ctype.h>

// Windows looks only at what comes before the first dot, less any spaces at its end.
static bool names_a_device(const char *name) {
    static const char *const devices[] = {"con",      "prn",      "aux",    "nul",
                                          "com[0-9]", "lpt[0-9]", "conin$", "conout$"};
    char stem[8] = "";
    size_t size = strcspn(name, ".");
    while (size && name[size - 1] == ' ')
        size--;
    if (size >= sizeof stem)
        return false;
    for (size_t i = 0; i < size; i++)
        stem[i] = (char)tolower((unsigned char)name[i]);
    for (size_t i = 0; i < ST_COUNT(devices); i++)
        if (st_glob_matches(devices[i], stem))
            return true;
    return false;
}

static bool has_byte_between(const char *name, int least, int most) {
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (*at >= least && *at <= most)
            return true;
    return false;
}

const char *st_name_fault(const char *name, st_file_use use) {
    enum { LONGEST = 160 }; // which leaves 100 for the game's folder
    if (names_a_device(name))
        return st_words("Windows keeps that name for a device");
    if (strpbrk(name, "<>:\"|?*\\/") || has_byte_between(name, 1, 0x1F))
        return st_words(
            "on Windows, a name cannot hold < > : \" | ? * \\ / or a control character");
    if (st_ends_with(name, ".") || st_ends_with(name, " "))
        return st_words("on Windows, a name cannot end with a dot or a space");
    if (use == ST_ANY_FILE)
        return NULL;
    // It hands the UTF-8 of its files to calls that take the ANSI code page.
    if (has_byte_between(name, 0x80, 0xFF))
        return st_words("on Windows, the game opens only names in ASCII, without accents");
    if (strlen(name) > LONGEST)
        return st_words(
            "on Windows, a name of over 160 characters makes too long a path for the game");
    // It looks for a song with findResourceFileInfo, which ends in fnmatch.
    const char *bracket = strchr(name, '[');
    if (use == ST_GAME_SONG && bracket && strchr(bracket, ']'))
        return st_words("on Linux, the game takes [ ] in a song's name for a pattern");
    return NULL;
}
