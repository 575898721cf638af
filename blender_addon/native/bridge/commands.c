#include "native/bridge/commands.h"

static const struct {
    const char *name;
    void (*run)(st_fields *arguments, st_reply *reply);
} commands[] = {
    {"export", st_serve_export},
    {"check", st_serve_check},
    {"fit_body", st_serve_fit_body},
    {"swap_bodies", st_serve_swap_bodies},
    {"body_users", st_serve_body_users},
    {"own_stamp", st_serve_own_stamp},
    {"playtest", st_serve_playtest},
    {"terrain", st_serve_terrain},
    {"paint", st_serve_paint},
    {"mesh_blocks", st_serve_mesh_blocks},
    {"bake", st_serve_bake},
    {"floor_height", st_serve_floor_height},
    {"import_scene", st_serve_import_scene},
    {"import_body", st_serve_import_body},
    {"parse_name", st_serve_parse_name},
    {"free_name", st_serve_free_name},
    {"vocabulary", st_serve_vocabulary},
};

void st_run_command(const char *name, st_fields arguments, st_reply *reply) {
    for (size_t i = 0; i < ST_COUNT(commands); i++) {
        if (st_equal(commands[i].name, name)) {
            commands[i].run(&arguments, reply);
            return;
        }
    }
    st_fail("there is no command \"%s\"", name);
}
