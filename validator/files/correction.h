// What a file should say at some place, where there is only one answer. mend/ makes edits of it.
#pragma once

typedef enum {
    ST_NO_CORRECTION,
    ST_CORRECT_TAG,
    ST_CORRECT_SOLE_TAG,  // of an element that its parent may have only once
    ST_CORRECT_ROTATION,  // Ogre's element, into the game's
    ST_CORRECT_ATTRIBUTE, // the name of the attribute `written`
    ST_CORRECT_VALUE,     // of the attribute `written`
    ST_CORRECT_NAME,      // of the entity `written`, also where its node repeats it
    ST_CORRECT_WORD,      // `written`, the second of a script's statement
    ST_CORRECT_MATERIAL,  // `written` in a binary mesh, which differs only in case
    ST_ADD_INFO,          // `meant` is the file's path
    ST_ADD_TO_INDEX,      // `meant` is the level's id
    ST_DROP_FROM_INDEX,   // likewise
    ST_DROP_UNION,        // from a .gitattributes; `meant` is empty
} st_correction_kind;

// It counts only if it has both a kind and `meant`.
typedef struct {
    st_correction_kind kind;
    const char *written, *meant;
} st_correction;
