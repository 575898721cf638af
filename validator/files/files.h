// Where readers get bytes: the disk, git's index, or files held in memory over either.
#pragma once

#include "base/map.h"

#include <stdio.h>

// An open file: a stream, or bytes that are already in memory.
typedef struct {
    FILE *stream;
    const char *data;
    size_t size, read;
} st_input;

typedef struct st_files st_files;
struct st_files {
    bool (*exists)(st_files *self, const char *path);
    // Returns false with errno set. The input lasts until `arena` is cleared.
    bool (*open)(st_files *self, st_arena *arena, const char *path, st_input *input);
    // Appends the names of a folder's files, in no order.
    void (*list)(st_files *self, st_arena *arena, const char *folder, st_strings *names);
};

// A name in the wrong case is missing here, even on a disk that would forgive it.
extern st_files st_disk;

size_t st_input_read(st_input *input, char *buffer, size_t size);
// To the bytes from `from` up to `to`. Copies of an input share its stream.
void st_input_narrow(st_input *input, size_t from, size_t to);
st_span st_input_rest(st_arena *arena, st_input *input);

// A whole file. `data` is NULL if it cannot be read or is past the size limit.
st_span st_files_read(st_files *files, st_arena *arena, const char *path);

// The names of a folder's files, sorted, without the system's.
st_strings st_files_in(st_files *files, st_arena *arena, const char *folder);
// The same of the folders in one on the disk.
st_strings st_folders_in(st_arena *arena, const char *folder);

// Whether the file has just these bytes. It takes little memory, however large the file is.
bool st_files_hold(st_files *files, st_arena *scratch, const char *path, st_span bytes);

// fclose, for st_defer.
void st_close_stream(void *stream);

// All of a pipe. Fails past `limit` bytes.
st_span st_read_stream(st_arena *arena, FILE *stream, size_t limit);

bool st_is_lfs_pointer(st_span start_of_file);

typedef struct {
    const char *path;
    st_span bytes;
    bool is_on_disk; // already, so there is no need to write it
} st_held_file;

// Files in memory that hide those of the same path beneath.
typedef struct {
    st_files files;
    st_files *beneath;
    st_arena *arena;
    st_map by_path;
    ST_LIST(st_held_file *) held; // in the order that they were put
    st_map hidden;                // the paths of files beneath that count as gone
} st_overlay;

st_overlay *st_overlay_new(st_arena *arena, st_files *beneath);
// `path` and `bytes` must last as long as the overlay.
st_held_file *st_overlay_put(st_overlay *overlay, const char *path, st_span bytes);
