// Which names a file can have on every system, and in the game.
#pragma once

#include "base/text.h"

// Each asks more of a name than the one before. Today's Ogre asks no more than the disks do.
typedef enum { ST_ANY_FILE, ST_GAME_FILE, ST_GAME_SONG } st_file_use;

// Why a file cannot have this bare name, in the user's words, or NULL if it can.
const char *st_name_fault(const char *name, st_file_use use);
