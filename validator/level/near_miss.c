#include "level/near_miss.h"

#include "base/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

// A name cut at everything but ASCII letters and digits. Absent words are "".
typedef struct {
    char words[6][40];
    size_t count;
} loose_name;

static loose_name split_loosely(const char *name) {
    loose_name loose = {0};
    for (const char *at = name; *at && loose.count < ST_COUNT(loose.words);) {
        size_t size = 0;
        for (; isalnum((unsigned char)*at); at++)
            if (size + 1 < sizeof *loose.words)
                loose.words[loose.count][size++] = *at;
        loose.count += size > 0;
        at += size == 0;
    }
    return loose;
}

static bool is_number(const char *word) {
    return st_all_digits(st_span_of(word));
}

// `Player`, `player.001`, `nav_mesh`, `navMesh2`: the word, with nothing but numbers after it.
static st_role single_role(const loose_name *loose) {
    char joined[sizeof loose->words] = "";
    char *end = joined;
    for (size_t i = 0; i < loose->count; i++)
        end += snprintf(end, (size_t)(joined + sizeof joined - end), "%s", loose->words[i]);
    while (end > joined && isdigit((unsigned char)end[-1]))
        *--end = '\0';
    static const st_role singles[] = {ST_ROLE_PLAYER, ST_ROLE_NAVMESH, ST_ROLE_RELIC};
    for (size_t i = 0; i < ST_COUNT(singles); i++)
        if (strcasecmp(joined, st_role_names[singles[i]]) == 0)
            return singles[i];
    return ST_ROLE_PROP;
}

static const char *in_any_case(const st_strings *known, const char *word) {
    const char *found = NULL;
    for (size_t i = 0; known && i < known->count; i++)
        if (strcasecmp(known->items[i], word) == 0 && (!found || st_equal(known->items[i], word)))
            found = known->items[i];
    return found;
}

// Whether the second word is one known word and no other, with at most a number after it. In
// scene_wall_2 it is not, if there is also a type wall_2.
static bool has_sure_subject(const st_strings *known, const loose_name *loose) {
    if (!known || loose->count > 3 || (loose->count == 3 && !is_number(loose->words[2])))
        return false;
    char longer[2 * sizeof *loose->words];
    snprintf(longer, sizeof longer, "%s_%s", loose->words[1], loose->words[2]);
    size_t alike = 0;
    ST_EACH (word, *known)
        alike += strcasecmp(*word, loose->words[1]) == 0;
    return (alike == 1 || st_strings_have(known, loose->words[1])) && !in_any_case(known, longer);
}

static bool opens_with_part(const char *name, const char *word) {
    size_t size = strlen(word);
    return st_starts_with(name, word) && (name[size] == '.' || name[size] == '-');
}

static st_near_miss missed_enemy(st_arena *arena, const st_vocabulary *known,
                                 const loose_name *loose, const char *name) {
    const char *kind = in_any_case(known->enemy_kinds, loose->words[1]);
    if (!kind && !opens_with_part(name, "enemy"))
        return (st_near_miss){0};
    st_name meant = {.role = ST_ROLE_ENEMY,
                     .subject = st_span_of(kind ? kind : ""),
                     .seconds = st_span_of(loose->words[2]),
                     .number = st_span_of(loose->words[3])};
    bool is_certain = kind && loose->count <= 4 && is_number(loose->words[2]);
    bool has_sure_time =
        loose->count == 4 ? is_number(loose->words[3]) : !st_is_blender_suffix(meant.seconds);
    return (st_near_miss){ST_ROLE_ENEMY, is_certain ? st_name_write(arena, meant) : NULL,
                          is_certain && has_sure_time};
}

static st_near_miss missed_particle(st_arena *arena, const st_vocabulary *known,
                                    const loose_name *loose, const char *name) {
    const char *template = in_any_case(known->templates, loose->words[1]);
    if (!template && !opens_with_part(name, "particle"))
        return (st_near_miss){0};
    st_name meant = {.role = ST_ROLE_PARTICLE,
                     .subject = st_span_of(template ? template : loose->words[1]),
                     .number =
                         st_span_of(loose->count > 2 ? loose->words[loose->count - 1] : "001")};
    bool is_certain = loose->count > 1 && !is_number(loose->words[1]);
    return (st_near_miss){ST_ROLE_PARTICLE, is_certain ? st_name_write(arena, meant) : NULL,
                          is_certain && has_sure_subject(known->templates, loose)};
}

static st_near_miss missed_body(st_arena *arena, const st_vocabulary *known,
                                const loose_name *loose) {
    const char *type = in_any_case(known->body_types, loose->words[1]);
    if (!type && (strcasecmp(loose->words[0], "scene") != 0 || is_number(loose->words[1])))
        return (st_near_miss){0};
    st_name meant = {.role = ST_ROLE_BODY,
                     .subject = st_span_of(type ? type : loose->words[1]),
                     .number = st_span_of(loose->words[2])};
    bool is_certain = (type || !known->body_types) && loose->count <= 3;
    return (st_near_miss){ST_ROLE_BODY, is_certain ? st_name_write(arena, meant) : NULL,
                          has_sure_subject(known->body_types, loose)};
}

// A slip of the keys rarely changes the first letter, and most props are ruled out by it.
static bool is_like(const char *word, const char *keyword) {
    return tolower((unsigned char)word[0]) == keyword[0] && st_resembles(word, keyword);
}

st_near_miss st_near_miss_of(st_arena *arena, const st_vocabulary *known, const char *name) {
    if (isalpha((unsigned char)name[0]) && !strchr("pnres", tolower((unsigned char)name[0])))
        return (st_near_miss){0};
    loose_name loose = split_loosely(name);
    st_role single = single_role(&loose);
    if (single != ST_ROLE_PROP)
        return (st_near_miss){single, st_role_names[single], true};
    if (loose.count < 2)
        return (st_near_miss){0};
    st_near_miss miss = {0};
    const char *first = loose.words[0], *keyword = "";
    if (is_like(first, keyword = "enemy"))
        miss = missed_enemy(arena, known, &loose, name);
    else if (is_like(first, keyword = "particle"))
        miss = missed_particle(arena, known, &loose, name);
    else if (is_like(first, keyword = "scene"))
        miss = missed_body(arena, known, &loose);
    // A scone_table may be just that.
    miss.is_sure &= st_is_mistyping(first, keyword);
    return miss;
}
