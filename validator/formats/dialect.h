// Which program reads the files: the game, on Ogre 1.7, or today's Ogre with its own loader.
#pragma once

typedef enum { ST_GAME_DIALECT, ST_OGRE_DIALECT, ST_DIALECTS } st_dialect;

// As --dialect takes them, NULL last.
extern const char *const st_dialect_names[];
