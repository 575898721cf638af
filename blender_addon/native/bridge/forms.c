#include "native/bridge/forms.h"

#include <assert.h>

#define PLAIN(type, ...)                                                                           \
    static const st_form *form_of_##type(void) {                                                   \
        static const st_form form = {.size = sizeof(type), __VA_ARGS__};                           \
        return &form;                                                                              \
    }

PLAIN(bool, .kind = ST_FORM_FLAG)
PLAIN(float, .kind = ST_FORM_NUMBER)
PLAIN(st_maybe_float, .kind = ST_FORM_NUMBER, .may_be_none = true)
PLAIN(uint32_t, .kind = ST_FORM_WHOLE)
PLAIN(st_maybe_index, .kind = ST_FORM_WHOLE, .may_be_none = true)
PLAIN(st_string, .kind = ST_FORM_TEXT)
PLAIN(st_maybe_string, .kind = ST_FORM_TEXT, .may_be_none = true)
PLAIN(st_span, .kind = ST_FORM_BYTES)
PLAIN(vec2s, .kind = ST_FORM_NUMBERS)
PLAIN(vec3s, .kind = ST_FORM_NUMBERS)
PLAIN(vec4s, .kind = ST_FORM_NUMBERS)
PLAIN(st_pixel, .kind = ST_FORM_NUMBERS, .may_be_none = true)
PLAIN(st_uv_transform, .kind = ST_FORM_NUMBERS)
PLAIN(st_cell, .kind = ST_FORM_CELL)
PLAIN(mat4s, .kind = ST_FORM_MATRIX)
PLAIN(st_strings, .kind = ST_FORM_TEXTS)
PLAIN(st_points, .kind = ST_FORM_POINTS)
PLAIN(st_kept_session, .kind = ST_FORM_KEPT)
PLAIN(st_python_only, .kind = ST_FORM_PYTHON)

// A function for each form, inside which `self` is the record's type.
#define GIVE(...)                                                                                  \
    static const st_form form = {__VA_ARGS__};                                                     \
    return &form;                                                                                  \
    }
#define GIVE_CHOICE(type, Name, list, length)                                                      \
    static_assert(sizeof(type) == sizeof(int), "the bridge stores a choice as an int");            \
    GIVE(ST_FORM_CHOICE, sizeof(type), #Name, .words = list, .count = length)
#define OPEN(function, type)                                                                       \
    static const st_form *function(void) {                                                         \
        typedef type self;                                                                         \
        static const st_form_field fields[] = {
#define CLOSE(Name)                                                                                \
    }                                                                                              \
    ;                                                                                              \
    GIVE(ST_FORM_RECORD, sizeof(self), #Name, .fields = fields, .count = ST_COUNT(fields))

#define CHOICE(type, Name)                                                                         \
    static const st_form *form_of_##type(void) {                                                   \
        static const char *const words[] = {
#define WORD(value, word) [value] = word,
#define CHOSEN(type, Name)                                                                         \
    }                                                                                              \
    ;                                                                                              \
    GIVE_CHOICE(type, Name, words, ST_COUNT(words))
#define CHOICE_ELSEWHERE(type, Name, words, count)                                                 \
    static const st_form *form_of_##type(void) {                                                   \
        GIVE_CHOICE(type, Name, words, count)
#define RECORD(type, Name) OPEN(form_of_##type, type)
#define DEFINED_ELSEWHERE RECORD
#define END(type, Name) CLOSE(Name)
#define COMMAND(name, result, about)                                                               \
    static void run_##name(st_arena *arena, const void *call, void *into) {                        \
        *(result *)into = st_do_##name(arena, call);                                               \
    }                                                                                              \
    OPEN(form_of_##name##_call, st_##name##_call)
#define DONE(name) CLOSE(name)
#define FIELD(type, name) {#name, form_of_##type, offsetof(self, name), .number = ST_ONE},
#define MAYBE(type, name) {#name, form_of_##type, offsetof(self, name), .number = ST_MAYBE},
#define LIST(type, name) {#name, form_of_##type, offsetof(self, name), .number = ST_MANY},
#define ARRAY(type, name, count)                                                                   \
    {#name, form_of_##type, offsetof(self, name), ST_PACKED, offsetof(self, count), 1},
#define MAYBE_ARRAY(type, name, count)                                                             \
    {#name, form_of_##type, offsetof(self, name), ST_MAYBE_PACKED, offsetof(self, count), 1},
#define TRIPLES(type, name, count)                                                                 \
    {#name, form_of_##type, offsetof(self, name), ST_PACKED, offsetof(self, count), 3},
#define IN_C(type, name)
#include "native/records/all.def"

#define RECORD(type, Name) form_of_##type,
#define DEFINED_ELSEWHERE RECORD
#define CHOICE RECORD
#define CHOICE_ELSEWHERE(type, ...) form_of_##type,
#define COMMAND(...)
const st_form *(*const st_named_forms[])(void) = {
#include "native/bridge/headings.def"
    NULL};

#define RECORD(...)
#define DEFINED_ELSEWHERE RECORD
#define CHOICE RECORD
#define CHOICE_ELSEWHERE RECORD
#define COMMAND(name, result, about)                                                               \
    {#name, about, form_of_##name##_call, form_of_##result, run_##name},
const st_command st_commands[] = {
#include "native/bridge/headings.def"
    {0}};

const st_command *st_command_called(const char *name) {
    for (const st_command *command = st_commands; command->name; command++)
        if (st_equal(command->name, name))
            return command;
    st_fail("there is no command \"%s\"", name);
}
