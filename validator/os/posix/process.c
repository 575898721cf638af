#include "os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): macOS has it in no header

const char *const st_os_python_names[] = {"python3", "python", NULL};

// macOS has no pipe2.
static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

void st_system_spawn(st_arena *arena, const char *const *arguments, st_process *process) {
    int to[2], from[2];
    if (!open_pipe(to) || !open_pipe(from))
        st_fail("cannot run %s: %s", arguments[0], strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
    pid_t id;
    int failure =
        posix_spawnp(&id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(to[0]);
    close(from[1]);
    process->id = failure ? 0 : id;
    process->input = st_allocated(fdopen(to[1], "wb"));
    process->output = st_allocated(fdopen(from[0], "rb"));
    if (failure)
        st_fail("cannot run %s: %s", arguments[0], strerror(failure));
}

bool st_system_wait(intptr_t id) {
    int status = -1;
    waitpid((pid_t)id, &status, 0);
    return status == 0;
}
