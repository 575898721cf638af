// The calls of os.h that run things: threads, programs and shared libraries.
#include "os/os.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

struct st_lock {
    pthread_mutex_t mutex;
};

st_lock *st_os_new_lock(st_arena *arena) {
    st_lock *lock = ST_NEW(arena, st_lock);
    *lock = (st_lock){PTHREAD_MUTEX_INITIALIZER};
    return lock;
}

void st_os_locked(st_lock *lock, void (*work)(void *context), void *context) {
    st_error error;
    pthread_mutex_lock(&lock->mutex);
    bool succeeded = st_try(work, context, &error);
    pthread_mutex_unlock(&lock->mutex);
    if (!succeeded)
        st_fail("%s", error.message);
}

size_t st_os_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

typedef struct {
    pthread_t thread;
    void (*work)(void *);
    void *context;
    bool succeeded;
    st_error error;
} worker;

static void *run_worker(void *context) {
    worker *self = context;
    self->succeeded = st_try(self->work, self->context, &self->error);
    return NULL;
}

void st_os_parallel(size_t threads, void (*work)(void *context), void *context) {
    worker workers[8];
    for (size_t i = 0; i < ST_COUNT(workers); i++)
        workers[i] = (worker){.work = work, .context = context};
    size_t running = 1;
    while (running < threads && running < ST_COUNT(workers) &&
           pthread_create(&workers[running].thread, NULL, run_worker, &workers[running]) == 0)
        running++;
    run_worker(&workers[0]);
    for (size_t i = 1; i < running; i++)
        pthread_join(workers[i].thread, NULL);
    for (size_t i = 0; i < running; i++)
        if (!workers[i].succeeded)
            st_fail("%s", workers[i].error.message);
}

struct st_thread {
    worker worker;
};

st_thread *st_os_start_thread(st_arena *arena, void (*work)(void *context), void *context) {
    st_thread *thread = ST_NEW(arena, st_thread);
    thread->worker = (worker){.work = work, .context = context};
    int failure = pthread_create(&thread->worker.thread, NULL, run_worker, &thread->worker);
    if (failure)
        st_fail("cannot start a thread: %s", strerror(failure));
    return thread;
}

void st_os_wait_for(st_thread *thread) {
    pthread_join(thread->worker.thread, NULL);
}

const char *st_os_program_path(st_arena *arena) {
    return st_os_link_target(arena, "/proc/self/exe");
}

bool st_os_finish(st_process *process) {
    int status = -1;
    if (process->input)
        fclose(process->input);
    if (process->output)
        fclose(process->output);
    if (process->id)
        waitpid(process->id, &status, 0);
    *process = (st_process){0};
    return status == 0;
}

static void finish_process(void *process) {
    st_os_finish(process);
}

st_process *st_os_start(st_arena *arena, const char *const *arguments) {
    st_process *process = ST_NEW(arena, st_process);
    st_defer(arena, finish_process, process);
    int to[2], from[2];
    if (pipe2(to, O_CLOEXEC) != 0 || pipe2(from, O_CLOEXEC) != 0)
        st_fail("cannot run %s: %s", arguments[0], strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
    int failure =
        posix_spawnp(&process->id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(to[0]);
    close(from[1]);
    process->input = st_allocated(fdopen(to[1], "wb"));
    process->output = st_allocated(fdopen(from[0], "rb"));
    if (failure)
        st_fail("cannot run %s: %s", arguments[0], strerror(failure));
    return process;
}

void *st_os_load_library(const char *name) {
    void *library = dlopen(name, RTLD_NOW | RTLD_GLOBAL);
    if (!library)
        st_fail("%s", dlerror());
    return library;
}

void *st_os_symbol(void *library, const char *name) {
    void *symbol = dlsym(library, name);
    if (!symbol)
        st_fail("%s", dlerror());
    return symbol;
}
