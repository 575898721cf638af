// What a prop's name was meant to be, if it only just misses a role.
#pragma once

#include "formats/names.h"

// The words that names are made of. A list is NULL where it is not known.
typedef struct {
    const st_strings *enemy_kinds, *templates, *body_types;
} st_vocabulary;

typedef struct {
    st_role role;     // a prop if the name misses nothing
    const char *name; // NULL if the right spelling is not known
    bool is_sure;     // no word of the name was dropped, or could be read in another way
} st_near_miss;

st_near_miss st_near_miss_of(st_arena *arena, const st_vocabulary *known, const char *name);
