#include "game/loading.h"

#include "game/facts.h"

#define STRINGS(array)                                                                             \
    { .items = (array), .count = ST_COUNT(array) }

st_strings st_particle_part_types(const char *keyword) {
    static const char *emitters[] = {"Point",           "Box", "Cylinder", "Ellipsoid",
                                     "HollowEllipsoid", "Ring"};
    static const char *affectors[] = {"LinearForce", "ColourFader",         "ColourFader2",
                                      "ColourImage", "ColourInterpolator",  "Scaler",
                                      "Rotator",     "DirectionRandomiser", "DeflectorPlane"};
    static const char *renderers[] = {"billboard"};
    return st_equal(keyword, "emitter")    ? (st_strings)STRINGS(emitters)
           : st_equal(keyword, "affector") ? (st_strings)STRINGS(affectors)
                                           : (st_strings)STRINGS(renderers);
}

static const char *backdrops[] = {"mainmenu", "levelselection", "profileselection", "victory",
                                  "credits"};
const st_strings st_backdrops = STRINGS(backdrops);

static const char *files_in_code[] = {ST_PLAYER_MESH,
                                      "goblin.mesh",
                                      "demonio.mesh",
                                      "golem.mesh",
                                      "Sion tower - 07 Derrota.ogg",
                                      "blizzardCast.wav",
                                      "blizzardExplosion.wav",
                                      "fireCast.wav",
                                      "fireExplosion.wav",
                                      "geaCast.wav",
                                      "geaExplosion.wav",
                                      "demonAttack.wav",
                                      "demonDamaged.wav",
                                      "demonEnter.wav",
                                      "goblinAttack.wav",
                                      "goblinDamaged.wav",
                                      "goblinEnter.wav",
                                      "golemAttack.wav",
                                      "golemDamaged.wav",
                                      "golemEnter.wav",
                                      "optionerror.wav",
                                      "optionover.wav",
                                      "optionselected.wav",
                                      "playerDamaged.wav"};
const st_strings st_files_in_code = STRINGS(files_in_code);

// In the order of st_enemy_kinds, and then the player's.
static const char *character_meshes[] = {"goblin.mesh", "demonio.mesh", "golem.mesh",
                                         ST_PLAYER_MESH};
const st_strings st_character_meshes = STRINGS(character_meshes);

static const char *character_animations[] = {"idle", "run", "attack", "damaged", "win", "die"};
const st_strings st_character_animations = STRINGS(character_animations);

st_strings st_characters_of(st_arena *arena, const st_scene *scene) {
    enum { PLAYER = ST_COUNT(st_enemy_kinds) };
    bool is_loaded[PLAYER + 1] = {false};
    ST_EACH (node, scene->nodes) {
        if (node->role == ST_ROLE_ENEMY)
            is_loaded[st_enemy_kind_in_play(node->subject->text) - st_enemy_kinds] = true;
        // The menus show the player's mesh for an enemy of that kind.
        is_loaded[PLAYER] |=
            node->role == ST_ROLE_PLAYER ||
            (node->role == ST_ROLE_ENEMY && st_equal(node->subject->text, "player"));
    }
    st_strings meshes = {0};
    for (size_t i = 0; i < ST_COUNT(is_loaded); i++)
        if (is_loaded[i])
            ST_PUSH(arena, meshes, character_meshes[i]);
    return meshes;
}
