#include "game/menu.h"

#include "base/arena.h"

#include <stdint.h>

static const uint8_t tab[] = {12}, numero[] = {24};
static const uint8_t ascii[] = {
    6,  6,  9,  12, 12, 18, 18, 5,  8,  8,  11, 14, 6,  9,  6,  8,  12, 12, 12, 12, 12, 12, 12, 12,
    12, 12, 6,  6,  13, 14, 13, 11, 23, 17, 16, 18, 18, 14, 13, 19, 19, 8,  9,  17, 13, 24, 19, 19,
    15, 19, 16, 13, 14, 18, 16, 25, 15, 15, 16, 9,  8,  9,  13, 13, 10, 13, 13, 11, 14, 12, 8,  13,
    14, 7,  7,  13, 7,  20, 14, 13, 14, 14, 9,  10, 9,  14, 12, 19, 12, 13, 11, 7,  5,  7,  12};
static const uint8_t latin[] = {
    6,  13, 13, 13, 13, 5,  13, 10, 16, 8,  14, 15, 9,  16, 10, 7,  14, 8,  8,  9,  13, 16, 7,  14,
    8,  9,  14, 17, 17, 17, 11, 17, 17, 17, 17, 17, 17, 21, 18, 14, 14, 14, 14, 8,  8,  8,  8,  18,
    19, 19, 19, 19, 19, 19, 14, 19, 18, 18, 18, 18, 15, 14, 14, 13, 13, 13, 13, 13, 13, 18, 11, 12,
    12, 12, 12, 7,  7,  7,  7,  13, 14, 13, 13, 13, 13, 13, 14, 13, 14, 14, 14, 14, 13, 13, 13};
static const uint8_t cyrillic[] = {
    14, 18, 13, 16, 13, 8,  8,  10, 24, 25, 18, 16, 18, 15, 18, 17, 15, 16, 13, 18, 14,
    24, 14, 18, 18, 16, 16, 24, 19, 19, 18, 15, 18, 14, 15, 17, 15, 17, 16, 25, 25, 19,
    20, 15, 16, 24, 15, 13, 13, 12, 10, 13, 12, 17, 12, 15, 15, 13, 13, 18, 15, 13, 15,
    13, 11, 12, 13, 16, 12, 15, 13, 21, 21, 14, 18, 12, 11, 18, 11, 12, 12};

static const struct {
    int first, count;
    const uint8_t *widths;
} ranges[] = {
    {' ', ST_COUNT(ascii), ascii},
    {0xA1, ST_COUNT(latin), latin},
    {0x401, ST_COUNT(cyrillic), cyrillic},
    {0x2116, ST_COUNT(numero), numero},
    {'\t', ST_COUNT(tab), tab},
};

int st_glyph_width(int character) {
    for (size_t i = 0; i < ST_COUNT(ranges); i++)
        if (character >= ranges[i].first && character < ranges[i].first + ranges[i].count)
            return ranges[i].widths[character - ranges[i].first];
    return 0;
}
