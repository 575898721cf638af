#include "base/words.h"

#include "base/map.h"

#include <stdatomic.h>

static const st_map *_Atomic language;

const char *st_words(const char *english) {
    const st_map *translations = language;
    const char *translated = translations ? st_map_get(translations, st_span_of(english)) : NULL;
    return translated ? translated : english;
}

void st_use_words(const st_map *translations) {
    language = translations;
}
