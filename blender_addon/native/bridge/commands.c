#include "native/bridge/commands.h"

static const struct {
    const char *name;
    void (*run)(st_fields *arguments, st_reply *reply);
} commands[] = {
    {"export", st_command_export},
    {"parse_name", st_command_parse_name},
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
