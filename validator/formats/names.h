// The naming convention: an entity's name decides its role.
#pragma once

#include "base/text.h"

typedef enum {
    ST_ROLE_PROP,
    ST_ROLE_BODY,
    ST_ROLE_ENEMY,
    ST_ROLE_PLAYER,
    ST_ROLE_NAVMESH,
    ST_ROLE_PARTICLE,
    ST_ROLE_RELIC,
    ST_ROLES
} st_role;

// As metadata spells them.
extern const char *const st_role_names[ST_ROLES];

// Parts that the role does not have are empty.
typedef struct {
    st_role role;
    st_span subject; // a body's type, an enemy's kind or a particle's template
    st_span seconds;
    st_span number;
} st_name;

// Splits at every - and . as the game does.
st_name st_name_parse(const char *text);

// The usual spelling: scene-table.001, enemy.goblin.20.001, particle.flame.001. A prop's subject is
// its name.
const char *st_name_write(st_arena *arena, st_name name);

// The same name with another number. Those that a level has one of come back unchanged.
const char *st_name_renumber(st_arena *arena, const char *text, size_t number);

// Whether the game draws the entity's mesh.
static inline bool st_role_is_drawn(st_role role) {
    return role == ST_ROLE_PROP || role == ST_ROLE_BODY || role == ST_ROLE_RELIC;
}

// Blender's .001, .002, ... as opposed to a time such as 200.
bool st_is_blender_suffix(st_span part);

// Whether the game can find a body type or template of this name through an entity's name.
bool st_is_one_part(const char *text);

// The nearest name that is: "big-table.001" becomes "big_table".
const char *st_as_one_part(st_arena *arena, const char *text);

// The `number`th body that a level has of its own in place of a type: keep_2_wall. No two ids give
// the same name.
const char *st_own_type(st_arena *arena, const char *id, size_t number, st_span type);
bool st_is_own_type_of(const char *own, st_span type);

// The name of a node that only carries some of an object's collider.
const char *st_carrier_name(st_arena *arena, const char *object, size_t number);
bool st_is_carrier_name(const char *text);

// Without Blender's .001 at its end.
const char *st_without_number(st_arena *arena, const char *text);

typedef struct {
    const char *key;
    const char *type; // as in DotScene: str, int or float
    st_span value;
} st_property;

enum { ST_MOST_METADATA = 4 };

// What the name says, as userData properties. Returns how many.
size_t st_name_metadata(st_name name, st_property properties[ST_MOST_METADATA]);
bool st_is_metadata_key(st_span key);
