// Every call to the operating system. Paths are UTF-8. The files beside this one serve every
// system, and each folder below serves the systems that it is named after.
#pragma once

#include "base/text.h"

#include <stdint.h>
#include <stdio.h>

typedef enum { ST_PATH_MISSING, ST_PATH_FILE, ST_PATH_FOLDER, ST_PATH_STREAM } st_path_kind;

st_path_kind st_os_kind(const char *path);
const char *st_os_absolute(st_arena *arena, const char *path);

// A path that a person or another program gave, with slashes, and in the case that the disk has.
const char *st_os_path(st_arena *arena, const char *given);

// Whether the disk finds `path` only by forgiving the case of its name, or of its folder's.
bool st_os_is_miscased(const char *path);

// An absolute path below which there can be nothing.
extern const char st_os_nowhere[];

// Opens a regular file. Returns NULL with errno set otherwise.
FILE *st_os_open(const char *path, size_t *size);
// The same for a pipe or a device, which may have to be waited for.
FILE *st_os_open_stream(const char *path);

// Appends a folder's entries of one kind, in no order. Links to folders are left out.
void st_os_list(st_arena *arena, const char *folder, st_path_kind kind, st_strings *names);

// Makes a folder and its parents, and appends the new ones to `made`.
void st_os_make_folders(st_arena *arena, const char *folder, st_strings *made);

// Writes `draft`, ready to be renamed to `path`: with its permissions, and safely on the disk if it
// is to replace a file. Fails if the rename is bound to.
void st_os_write_draft(const char *draft, const char *path, st_span bytes);

// Each returns false with errno set. The first replaces any file at `to`, and the second takes a
// file or an empty folder.
bool st_os_rename(const char *from, const char *to);
bool st_os_remove(const char *path);
// Makes a new file `to` like `from`, or returns false with errno set. The two may share their bytes
// on the disk, so one of them must be on its way out.
bool st_os_duplicate(const char *from, const char *to);

// The file that `path` names once links are followed, or `path` if there is none.
const char *st_os_link_target(st_arena *arena, const char *path);
bool st_os_is_link(const char *path);
void st_os_make_executable(const char *path);

// Makes a file and its folder if need be, and holds it against every computer until the process
// ends, or until the arena is cleared, which removes both. Returns false with errno set: to EBUSY
// if another has it.
bool st_os_try_to_claim(st_arena *arena, const char *file, st_span content);
void st_os_sleep(unsigned milliseconds);

typedef struct st_lock st_lock;
st_lock *st_os_new_lock(st_arena *arena);
// Runs `work` while holding the lock, and lets go of it even if the work fails.
void st_os_locked(st_lock *lock, void (*work)(void *context), void *context);

// Work that goes on beside the caller's. It must not fail.
typedef struct st_thread st_thread;
st_thread *st_os_start_thread(st_arena *arena, void (*work)(void *context), void *context);
void st_os_wait_for(st_thread *thread);

size_t st_os_core_count(void);
// Runs `work` on up to `threads` threads at once, this one among them, and fails if any did.
void st_os_parallel(size_t threads, void (*work)(void *context), void *context);
// The same, with this thread doing `own`. No more may come of `help` than that `own` ends sooner.
void st_os_with_help(void (*own)(void *context), size_t helpers, void (*help)(void *context),
                     void *context);
// Does `job` for each number below `count`, on up to `threads` threads. If some fail, it fails as
// the lowest of them did, so the message does not depend on the threads.
void st_os_for_each(size_t count, size_t threads, void (*job)(void *context, size_t number),
                    void *context);
// Does both, at once if there is a core to spare. This thread does the first.
void st_os_both(void (*first)(void *context), void (*second)(void *context), void *context);

// Makes the standard streams carry UTF-8 unchanged. Returns main's arguments in UTF-8, with
// wildcards expanded where the shell leaves that to the program.
char **st_os_start_program(st_arena *arena, int *count, char **arguments);
const char *st_os_program_path(st_arena *arena);
void st_os_enter_folder(const char *folder);
// An environment variable, which is "" if it is not set.
const char *st_os_variable(st_arena *arena, const char *name);
// Whether the stream is a terminal that obeys the escapes for colour.
bool st_os_shows_colour(FILE *stream);

// Another program, found on PATH, with pipes to and from it. Its errors go to ours.
typedef struct st_process {
    FILE *input, *output;
    intptr_t id;
} st_process;

// `arguments` end with NULL. The program is waited for when the arena is cleared.
st_process *st_os_start(st_arena *arena, const char *const *arguments);
// Closes the pipes, and returns whether the program succeeded.
bool st_os_finish(st_process *process);

// The names that Python goes by, the likeliest first. They end with NULL.
extern const char *const st_os_python_names[];
