#include "ogre/zip.h"

#include "files/system_files.h"

// Offsets in the end record, and in an entry of the central directory.
enum { END_DIRECTORY = 16, END_BYTES = 22 };
enum { ENTRY_NAME_SIZE = 28, ENTRY_EXTRA_SIZE = 30, ENTRY_COMMENT_SIZE = 32, ENTRY_BYTES = 46 };

static size_t two_bytes(const char *at) {
    return (unsigned char)at[0] | (size_t)(unsigned char)at[1] << 8;
}

static void add_name(st_arena *arena, st_span path, st_strings *names) {
    const char *slash = st_span_last(path, '/'), *name = slash ? slash + 1 : path.data;
    const char *bare = st_copy(arena, st_span_between(name, st_span_end(path)));
    if (*bare && !st_is_system_file(bare))
        ST_PUSH(arena, *names, bare);
}

static bool read_directory(st_arena *arena, st_span zip, st_strings *names) {
    if (zip.size < END_BYTES)
        return false;
    size_t end = zip.size - END_BYTES;
    while (memcmp(zip.data + end, "PK\5\6", 4) != 0)
        if (end-- == 0)
            return false;
    const char *offset = zip.data + end + END_DIRECTORY;
    size_t at = two_bytes(offset) | two_bytes(offset + 2) << 16;
    while (at < end && end - at >= ENTRY_BYTES && memcmp(zip.data + at, "PK\1\2", 4) == 0) {
        const char *entry = zip.data + at;
        st_span path = {entry + ENTRY_BYTES, two_bytes(entry + ENTRY_NAME_SIZE)};
        at += ENTRY_BYTES + path.size + two_bytes(entry + ENTRY_EXTRA_SIZE) +
              two_bytes(entry + ENTRY_COMMENT_SIZE);
        if (at <= end)
            add_name(arena, path, names);
    }
    return at <= end;
}

bool st_zip_names(st_arena *arena, st_files *files, const char *path, st_strings *names) {
    st_arena *scratch = st_subarena(arena);
    bool is_read = read_directory(arena, st_files_read(files, scratch, path), names);
    st_arena_clear(scratch);
    return is_read;
}
