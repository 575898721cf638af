#include "base/glob.h"

#include "base/text.h"

#include <ctype.h>

static const struct {
    const char *name;
    int (*holds)(int);
} classes[] = {{"[:alnum:]", isalnum}, {"[:alpha:]", isalpha}, {"[:blank:]", isblank},
               {"[:cntrl:]", iscntrl}, {"[:digit:]", isdigit}, {"[:graph:]", isgraph},
               {"[:lower:]", islower}, {"[:print:]", isprint}, {"[:punct:]", ispunct},
               {"[:space:]", isspace}, {"[:upper:]", isupper}, {"[:xdigit:]", isxdigit}};

static unsigned char take_literal(const char **at) {
    *at += (*at)[0] == '\\' && (*at)[1];
    return (unsigned char)*(*at)++;
}

// One byte, range or class of a [set].
static bool take_member(const char **at, unsigned char byte) {
    for (size_t i = 0; i < ST_COUNT(classes); i++)
        if (st_starts_with(*at, classes[i].name)) {
            *at += strlen(classes[i].name);
            return classes[i].holds(byte);
        }
    unsigned char first = take_literal(at), last = first;
    if ((*at)[0] == '-' && (*at)[1] && (*at)[1] != ']') {
        ++*at;
        last = take_literal(at);
    }
    return first <= byte && byte <= last;
}

// Takes what stands for one byte off the pattern, and returns whether `byte` suits it.
static bool take_one(const char **pattern, unsigned char byte) {
    if (**pattern == '[') {
        const char *at = *pattern + 1;
        bool is_negated = *at == '!' || *at == '^', is_member = false;
        at += is_negated;
        for (const char *first = at; *at && (*at != ']' || at == first);)
            is_member |= take_member(&at, byte);
        if (*at) {
            *pattern = at + 1;
            return is_member != is_negated;
        }
    }
    bool takes_any = **pattern == '?';
    return take_literal(pattern) == byte || takes_any;
}

// Only the latest star ever needs to take more, so no pattern takes exponential time.
bool st_glob_matches(const char *pattern, const char *text) {
    const char *after_star = NULL, *star_end = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (*pattern && take_one(&pattern, (unsigned char)*text)) {
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}
