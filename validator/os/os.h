// Every call to the operating system.
#pragma once

#include "base/text.h"

#include <stdio.h>

typedef enum { ST_PATH_MISSING, ST_PATH_FILE, ST_PATH_FOLDER, ST_PATH_STREAM } st_path_kind;

st_path_kind st_os_kind(const char *path);
const char *st_os_absolute(st_arena *arena, const char *path);

// Opens a regular file. Returns NULL with errno set otherwise.
FILE *st_os_open(const char *path, size_t *size);

// Appends a folder's entries of one kind, in no order. Links to folders are left out.
void st_os_list(st_arena *arena, const char *folder, st_path_kind kind, st_strings *names);

// Makes a folder and its parents, and appends the new ones to `made`.
void st_os_make_folders(st_arena *arena, const char *folder, st_strings *made);

// Writes `draft`, ready to be renamed to `path`: with its permissions, and safely on the disk if it
// is to replace a file.
void st_os_write_draft(const char *draft, const char *path, st_span bytes);

// The file that `path` names once links are followed, or `path` if there is none.
const char *st_os_link_target(st_arena *arena, const char *path);

bool st_os_glob_matches(const char *pattern, const char *text);
bool st_os_is_terminal(FILE *stream);

typedef struct st_lock st_lock;
st_lock *st_os_new_lock(st_arena *arena);
// Runs `work` while holding the lock, and lets go of it even if the work fails.
void st_os_locked(st_lock *lock, void (*work)(void *context), void *context);

// Takes a folder for this process alone, until the arena is cleared or the process ends. Returns
// false if another has it, or if it is gone.
bool st_os_try_to_claim(st_arena *arena, const char *folder);
void st_os_sleep(unsigned milliseconds);

// Work that goes on beside the caller's. It must not fail.
typedef struct st_thread st_thread;
st_thread *st_os_start_thread(st_arena *arena, void (*work)(void *context), void *context);
void st_os_wait_for(st_thread *thread);

size_t st_os_core_count(void);
// Runs `work` on up to `threads` threads at once, this one among them, and fails if any did.
void st_os_parallel(size_t threads, void (*work)(void *context), void *context);

void st_os_enter_folder(const char *folder);
const char *st_os_program_path(st_arena *arena);
bool st_os_is_link(const char *path);
void st_os_make_executable(const char *path);

// Another program, found on PATH, with pipes to and from it. Its errors go to ours.
typedef struct st_process {
    FILE *input, *output;
    int id;
} st_process;

// `arguments` end with NULL. The program is waited for when the arena is cleared.
st_process *st_os_start(st_arena *arena, const char *const *arguments);
// Closes the pipes, and returns whether the program succeeded.
bool st_os_finish(st_process *process);

// A shared library's symbols, which others that it loads can see too. Each fails if it cannot.
void *st_os_load_library(const char *name);
void *st_os_symbol(void *library, const char *name);
