#include "game/floors.h"

#include "base/text.h"

#include <ctype.h>
#include <strings.h>

typedef enum { NO_MENTION, MENTIONS_A_FLOOR, NAMES_A_FLOOR } mention;

// A name says what the thing is in its last word in English, and in its first in Spanish:
// "stone_floor" and "suelo_piedra" are floors, but "floor_lamp" is not.
static const struct {
    const char *word;
    bool comes_first;
} floor_words[] = {{"floor", false},  {"floors", false}, {"flooring", false},
                   {"ground", false}, {"suelo", true},   {"suelos", true}};

static bool is_letter(char character) {
    return isalpha((unsigned char)character) || (unsigned char)character >= 0x80;
}

// Words end at anything but a letter, and before a capital that follows a small letter.
static st_span take_word(const char **rest) {
    const char *start = *rest;
    while (*start && !is_letter(*start))
        start++;
    const char *end = start + (*start != '\0');
    while (is_letter(*end) && !(isupper((unsigned char)*end) && islower((unsigned char)end[-1])))
        end++;
    *rest = end;
    return (st_span){start, (size_t)(end - start)};
}

static mention mention_in(const char *name) {
    mention found = NO_MENTION;
    st_span word = take_word(&name);
    for (bool is_first = true; word.size; is_first = false) {
        st_span next = take_word(&name);
        for (size_t i = 0; i < ST_COUNT(floor_words); i++) {
            if (word.size != strlen(floor_words[i].word) ||
                strncasecmp(word.data, floor_words[i].word, word.size) != 0)
                continue;
            if (floor_words[i].comes_first ? is_first : !next.size)
                return NAMES_A_FLOOR;
            found = MENTIONS_A_FLOOR;
        }
        word = next;
    }
    return found;
}

bool st_looks_like_floor(const char *name, vec3s size) {
    // The less that the name says, the flatter the mesh must be: a sheet, a slab, or even a block.
    static const float most_height_to_width[] = {
        [NO_MENTION] = 1.0F / 8, [MENTIONS_A_FLOOR] = 0.51F, [NAMES_A_FLOOR] = 1.01F};
    const float thickest_sheet = 0.3F;
    mention said = mention_in(name);
    return size.y < glm_min(size.x, size.z) * most_height_to_width[said] &&
           (said != NO_MENTION || size.y <= thickest_sheet);
}
