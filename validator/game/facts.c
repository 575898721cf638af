#include "game/facts.h"

enum { GOBLIN, DEMON, GOLEM };

const st_enemy_kind st_enemy_kinds[3] = {
    [GOBLIN] = {"goblin", 5, 5, 10, 3},
    [DEMON] = {"demon", 4.5F, 7, 15, 3},
    [GOLEM] = {"golem", 2, 10, 20, 5},
};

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
    static const char *ids[] = {"mainmenu", "levelselection", "profileselection", "victory",
                                "credits"};
    return st_strings_have(&(st_strings){.items = ids, .count = ST_COUNT(ids)}, id);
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

st_shape st_player_box(vec3s marker) {
    return (st_shape){ST_OBB, st_vec3(marker.x, marker.y - 0.7F, marker.z),
                      st_vec3(0.35F, 0.7F, 0.3F), glms_mat3_identity()};
}
