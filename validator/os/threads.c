// POSIX threads, which MinGW brings to Windows.
#include "os/os.h"

#include <pthread.h>

struct st_lock {
    pthread_mutex_t mutex;
};

static void destroy_lock(void *lock) {
    pthread_mutex_destroy(&((st_lock *)lock)->mutex);
}

st_lock *st_os_new_lock(st_arena *arena) {
    st_lock *lock = ST_NEW(arena, st_lock);
    *lock = (st_lock){PTHREAD_MUTEX_INITIALIZER};
    st_defer(arena, destroy_lock, lock);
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

// Returns 0 or an errno.
static int start_worker(worker *self) {
    enum { STACK_BYTES = 8 << 20 }; // as on Linux: macOS would give half a megabyte
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int failure = pthread_create(&self->thread, &attributes, run_worker, self);
    pthread_attr_destroy(&attributes);
    return failure;
}

void st_os_with_help(void (*own)(void *context), size_t helpers, void (*help)(void *context),
                     void *context) {
    worker workers[8];
    for (size_t i = 0; i < ST_COUNT(workers); i++)
        workers[i] = (worker){.work = i ? help : own, .context = context};
    size_t running = 1;
    while (running <= helpers && running < ST_COUNT(workers) &&
           start_worker(&workers[running]) == 0)
        running++;
    run_worker(&workers[0]);
    for (size_t i = 1; i < running; i++)
        pthread_join(workers[i].thread, NULL);
    for (size_t i = 0; i < running; i++)
        if (!workers[i].succeeded)
            st_fail("%s", workers[i].error.message);
}

void st_os_parallel(size_t threads, void (*work)(void *context), void *context) {
    st_os_with_help(work, threads ? threads - 1 : 0, work, context);
}

struct st_thread {
    worker worker;
};

st_thread *st_os_start_thread(st_arena *arena, void (*work)(void *context), void *context) {
    st_thread *thread = ST_NEW(arena, st_thread);
    thread->worker = (worker){.work = work, .context = context};
    int failure = start_worker(&thread->worker);
    if (failure)
        st_fail("cannot start a thread: %s", strerror(failure));
    return thread;
}

void st_os_wait_for(st_thread *thread) {
    pthread_join(thread->worker.thread, NULL);
}
