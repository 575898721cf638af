// Whether the game's SDL_mixer 1.2 can play a file.
#pragma once

#include "files/document.h"

// Only the document: it has a flaw if the file is not audio that the game plays.
const st_document *st_song_read(st_arena *arena, st_files *files, const char *path);
