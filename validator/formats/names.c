#include "formats/names.h"

#include "base/number.h"

const char *const st_role_names[ST_ROLES] = {"prop",    "body",     "enemy", "player",
                                             "navMesh", "particle", "relic"};

static const char *const subject_keys[ST_ROLES] = {
    [ST_ROLE_BODY] = "type", [ST_ROLE_ENEMY] = "kind", [ST_ROLE_PARTICLE] = "template"};

static bool is_separator(char character) {
    return character == '-' || character == '.';
}

st_name st_name_parse(const char *text) {
    st_span parts[5] = {{0}};
    size_t count = 0;
    for (const char *at = text; *at && count < ST_COUNT(parts);) {
        const char *start = at;
        while (*at && !is_separator(*at))
            at++;
        if (at > start)
            parts[count++] = (st_span){start, (size_t)(at - start)};
        else
            at++;
    }
    if (count >= 2 && st_span_is(parts[0], "scene"))
        return (st_name){.role = ST_ROLE_BODY, .subject = parts[1], .number = parts[2]};
    if ((count == 3 || count == 4) && st_span_is(parts[0], "enemy"))
        return (st_name){
            .role = ST_ROLE_ENEMY, .subject = parts[1], .seconds = parts[2], .number = parts[3]};
    if (count == 3 && st_span_is(parts[0], "particle"))
        return (st_name){.role = ST_ROLE_PARTICLE, .subject = parts[1], .number = parts[2]};
    for (st_role role = ST_ROLE_PLAYER; count == 1 && role < ST_ROLES; role++)
        if (role != ST_ROLE_PARTICLE && st_span_is(parts[0], st_role_names[role]))
            return (st_name){.role = role};
    return (st_name){.role = ST_ROLE_PROP};
}

const char *st_name_write(st_arena *arena, st_name name) {
    if (name.role != ST_ROLE_PROP && !subject_keys[name.role])
        return st_role_names[name.role];
    st_text text = {.arena = arena};
    if (name.role == ST_ROLE_BODY)
        st_text_add(&text, "scene-");
    else if (name.role != ST_ROLE_PROP)
        st_text_format(&text, "%s.", st_role_names[name.role]);
    st_text_bytes(&text, name.subject.data, name.subject.size);
    if (name.role == ST_ROLE_ENEMY)
        st_text_format(&text, ".%.*s", ST_SPAN_ARGS(name.seconds));
    // After a dot, a prop's number could give it a role.
    if (name.number.size)
        st_text_format(&text, "%c%.*s", name.role == ST_ROLE_PROP ? '_' : '.',
                       ST_SPAN_ARGS(name.number));
    return st_text_string(&text);
}

const char *st_name_renumber(st_arena *arena, const char *text, size_t number) {
    st_name name = st_name_parse(text);
    if (name.role == ST_ROLE_PROP)
        name.subject = st_span_of(text);
    name.number = st_span_of(st_format(arena, "%03zu", number));
    return st_name_write(arena, name);
}

bool st_is_blender_suffix(st_span part) {
    return part.size == 3 && part.data[0] == '0' && st_all_digits(part) && !st_span_is(part, "000");
}

bool st_is_one_part(const char *text) {
    return text[0] && !strpbrk(text, "-.");
}

const char *st_without_number(st_arena *arena, const char *text) {
    const char *dot = strrchr(text, '.');
    bool has_number = dot && strlen(dot) == 4 && st_all_digits(st_span_of(dot + 1));
    return has_number ? st_copy(arena, (st_span){text, (size_t)(dot - text)}) : text;
}

const char *st_as_one_part(st_arena *arena, const char *text) {
    char *part = st_copy_string(arena, st_without_number(arena, text));
    for (char *at = part; *at; at++)
        if (is_separator(*at))
            *at = '_';
    return part[0] ? part : "unnamed";
}

// Within the id a letter or another _ follows each _, so the first _ before a digit ends it.
const char *st_own_type(st_arena *arena, const char *id, size_t number, st_span type) {
    st_text text = {.arena = arena};
    for (const char *at = id; *at; at++)
        if (*at == '_' || is_separator(*at))
            st_text_add(&text, *at == '_' ? "__" : *at == '-' ? "_h" : "_d");
        else
            st_text_bytes(&text, at, 1);
    st_text_format(&text, "_%zu_%.*s", number, ST_SPAN_ARGS(type));
    return st_text_string(&text);
}

bool st_is_own_type_of(const char *own, st_span type) {
    size_t size = strlen(own);
    if (size < type.size + strlen("_1_"))
        return false;
    const char *ending = own + size - type.size;
    return st_span_is(type, ending) && ending[-1] == '_' && st_all_digits((st_span){ending - 2, 1});
}

#define CARRIER_PREFIX "collider "

const char *st_carrier_name(st_arena *arena, const char *object, size_t number) {
    return st_format(arena, CARRIER_PREFIX "%zu of %s", number, object);
}

bool st_is_carrier_name(const char *text) {
    if (!st_starts_with(text, CARRIER_PREFIX))
        return false;
    const char *number = text + strlen(CARRIER_PREFIX);
    size_t digits = strspn(number, "0123456789");
    return digits && st_starts_with(number + digits, " of ");
}

static st_property number_property(const char *key, const char *type, st_span text) {
    float unused;
    if (!st_all_digits(text))
        return (st_property){
            key, st_equal(type, "float") && st_parse_number(text, &unused) ? type : "str", text};
    while (text.size > 1 && text.data[0] == '0')
        text = (st_span){text.data + 1, text.size - 1};
    return (st_property){key, type, text};
}

size_t st_name_metadata(st_name name, st_property properties[ST_MOST_METADATA]) {
    size_t count = 0;
    properties[count++] = (st_property){"role", "str", st_span_of(st_role_names[name.role])};
    if (subject_keys[name.role])
        properties[count++] = (st_property){subject_keys[name.role], "str", name.subject};
    if (name.seconds.size)
        properties[count++] = number_property("time", "float", name.seconds);
    if (name.number.size)
        properties[count++] = number_property("number", "int", name.number);
    return count;
}

bool st_is_metadata_key(st_span key) {
    for (st_role role = 0; role < ST_ROLES; role++)
        if (subject_keys[role] && st_span_is(key, subject_keys[role]))
            return true;
    return st_span_is(key, "role") || st_span_is(key, "time") || st_span_is(key, "number");
}
