#include "os/system.h"

bool st_os_finish(st_process *process) {
    if (process->input)
        fclose(process->input);
    if (process->output)
        fclose(process->output);
    bool succeeded = process->id && st_system_wait(process->id);
    *process = (st_process){0};
    return succeeded;
}

static void finish_process(void *process) {
    st_os_finish(process);
}

st_process *st_os_start(st_arena *arena, const char *const *arguments) {
    st_process *process = ST_NEW(arena, st_process);
    st_defer(arena, finish_process, process);
    st_system_spawn(arena, arguments, process);
    return process;
}
