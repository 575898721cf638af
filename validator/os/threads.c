// POSIX threads, which MinGW brings to Windows.
#include "os/os.h"

#include <pthread.h>
#include <stdatomic.h>

struct st_lock {
    pthread_mutex_t mutex;
};

static void destroy_lock(void *lock) {
    pthread_mutex_destroy(&((st_lock *)lock)->mutex);
}

st_lock *st_os_new_lock(st_arena *arena) {
    st_lock *lock = ST_MAKE(arena, st_lock, PTHREAD_MUTEX_INITIALIZER);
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

typedef struct {
    void (*job)(void *, size_t);
    void *context;
    size_t count;
    atomic_size_t next;
    pthread_mutex_t mutex; // of the last two
    size_t lowest_failed;
    st_error error;
} job_queue;

typedef struct {
    job_queue *queue;
    size_t number;
} turn;

static void take_turns(void *context) {
    turn *self = context;
    while ((self->number = self->queue->next++) < self->queue->count)
        self->queue->job(self->queue->context, self->number);
}

// Numbers are taken in order, so all below one that fails have begun, and will end.
static void serve(void *context) {
    job_queue *queue = context;
    turn own = {.queue = queue};
    st_error error;
    if (st_try(take_turns, &own, &error))
        return;
    queue->next = queue->count;
    pthread_mutex_lock(&queue->mutex);
    if (own.number < queue->lowest_failed) {
        queue->lowest_failed = own.number;
        queue->error = error;
    }
    pthread_mutex_unlock(&queue->mutex);
}

void st_os_for_each(size_t count, size_t threads, void (*job)(void *context, size_t number),
                    void *context) {
    job_queue queue = {.job = job,
                       .context = context,
                       .count = count,
                       .mutex = PTHREAD_MUTEX_INITIALIZER,
                       .lowest_failed = count};
    st_os_parallel(threads < count ? threads : count, serve, &queue);
    pthread_mutex_destroy(&queue.mutex);
    ST_ASSERT(queue.next >= count); // every job was taken, or one failed
    if (queue.lowest_failed < count)
        st_fail("%s", queue.error.message);
}

typedef struct {
    void (*first)(void *), (*second)(void *);
    void *context;
    atomic_bool is_second_taken;
} job_pair;

static void do_second(void *context) {
    job_pair *pair = context;
    if (!atomic_exchange(&pair->is_second_taken, true))
        pair->second(pair->context);
}

static void do_first(void *context) {
    job_pair *pair = context;
    pair->first(pair->context);
    do_second(pair);
}

void st_os_both(void (*first)(void *context), void (*second)(void *context), void *context) {
    st_os_with_help(do_first, st_os_core_count() > 1, do_second,
                    &(job_pair){.first = first, .second = second, .context = context});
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
