#pragma once

// Declares the text of a file that the Makefile passes to `embedded`: help.txt is
// st_embedded_help_txt.
#define ST_EMBED(file) extern const char st_embedded_##file[]
