#include "game/facts.h"

#include "game/loading.h"

enum { GOBLIN, DEMON, GOLEM };

const st_enemy_kind st_enemy_kinds[3] = {
    [GOBLIN] = {.name = "goblin",
                .speed = 5,
                .health = 5,
                .damage = 10,
                .seconds_between_blows = 3,
                .half_size = {{0.35F, 1, 0.3F}},
                .attack_length = 2.1F,
                .flinch_length = 0.8F,
                .death_length = 38 / 30.0F},
    [DEMON] = {.name = "demon",
               .speed = 4.5F,
               .health = 7,
               .damage = 15,
               .seconds_between_blows = 3,
               .half_size = {{0.45F, 1.5F, 0.4F}},
               .attack_length = 1.9F,
               .flinch_length = 31 / 30.0F,
               .death_length = 65 / 30.0F},
    [GOLEM] = {.name = "golem",
               .speed = 2,
               .health = 10,
               .damage = 20,
               .seconds_between_blows = 5,
               .half_size = {{0.9F, 2, 0.8F}},
               .attack_length = 106 / 30.0F,
               .flinch_length = 31 / 30.0F,
               .death_length = 79 / 30.0F},
};

const st_spell st_spells[ST_SPELLS] = {[ST_FIRE] = {.damage = 2, .mana = 3},
                                       [ST_GEA] = {.damage = 3, .mana = 6},
                                       [ST_BLIZZARD] = {.damage = 4, .mana = 8}};
const char *const st_spell_names[ST_SPELLS + 1] = {"fire", "gea", "blizzard", NULL};

bool st_is_stand_in_kind(const char *name) {
    return st_equal(name, "spider") || st_equal(name, "player");
}

const st_enemy_kind *st_enemy_kind_in_play(const char *name) {
    for (size_t i = 0; i < ST_COUNT(st_enemy_kinds); i++)
        if (st_equal(st_enemy_kinds[i].name, name))
            return &st_enemy_kinds[i];
    return &st_enemy_kinds[st_is_stand_in_kind(name) ? GOLEM : GOBLIN];
}

bool st_is_backdrop(const char *id) {
    return st_strings_have(&st_backdrops, id);
}

static const char *stock_particles[] = {
    "blizzard", "blizzardExplosion", "fire", "fireExplosion", "flame", "flame2",
    "gea",      "geaExplosion",      "rain"};
const st_strings st_stock_particles = {.items = stock_particles,
                                       .count = ST_COUNT(stock_particles)};

bool st_is_builtin_material(const char *name) {
    return st_equal(name, "BaseWhite") || st_equal(name, "BaseWhiteNoLighting") ||
           st_equal(name, "DefaultSettings");
}

st_shape st_character_box(vec3s position, vec3s half_size, vec3s facing) {
    vec3s ahead = facing.x || facing.z ? glms_vec3_normalize(st_flat(facing)) : st_vec3(0, 0, 1);
    mat3s axes = {.col = {st_vec3(ahead.z, 0, ahead.x), GLMS_YUP, st_vec3(-ahead.x, 0, ahead.z)}};
    return (st_shape){.kind = ST_OBB, .centre = position, .extent = half_size, .axes = axes};
}

float st_highest_marker(const st_enemy_kind *kind) {
    return ST_ENEMY_HEIGHT + kind->half_size.y + ST_SPELL_RADIUS + ST_PLAYER_DROP - ST_SPELL_LIFT;
}

float st_lowest_marker(const st_enemy_kind *kind) {
    return ST_ENEMY_HEIGHT - kind->half_size.y - ST_SPELL_RADIUS + ST_PLAYER_DROP - ST_SPELL_LIFT;
}
