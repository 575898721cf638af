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
