#include "game/loading.h"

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
