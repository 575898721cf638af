#include "native/bridge/commands.h"

void st_command_parse_name(st_fields *arguments, st_reply *reply) {
    st_arena *arena = reply->arena;
    st_name name = st_name_parse(st_take_text(arguments));
    st_json_string(arena, reply->root, "role", st_role_names[name.role]);
    st_json_string(arena, reply->root, "subject", st_copy(arena, name.subject));
    st_json_string(arena, reply->root, "seconds", st_copy(arena, name.seconds));
    st_json_bool(reply->root, "is_drawn", st_role_is_drawn(name.role));
}
