#include "files/lines.h"

#include "base/unicode.h"
#include "files/input_limits.h"

enum { PIECE_BYTES = 1 << 16 };

// A long line doubles what is held, so that it is not searched over and over.
static bool read_on(st_lines *lines) {
    size_t kept = lines->rest.size, wanted = kept + PIECE_BYTES;
    if (lines->input.read == lines->input.size)
        return false;
    if (kept)
        memmove(lines->held.data, lines->rest.data, kept);
    lines->held.size = kept;
    size_t size = st_input_read(&lines->input, st_text_extend(&lines->held, wanted), wanted);
    lines->rest = (st_span){lines->held.data, kept + size};
    return size > 0;
}

st_lines st_lines_open(st_arena *arena, st_files *files, const char *path) {
    st_lines lines = {.held.arena = arena, .number = 1};
    if (!files->open(files, arena, path, &lines.input) || lines.input.size > ST_MAX_FILE_BYTES)
        return (st_lines){.number = 1};
    if (!read_on(&lines))
        return lines;
    // Only UTF-8 can be decoded a piece at a time.
    if (!st_equal(st_encoding_of(lines.rest), "UTF-8"))
        while (read_on(&lines))
            ;
    lines.rest = st_decode(arena, lines.rest);
    return lines;
}

st_span st_lines_find(st_lines *lines, uint32_t number) {
    while (lines->number <= number && (lines->rest.size || read_on(lines))) {
        const char *end = memchr(lines->rest.data, '\n', lines->rest.size);
        if (!end && read_on(lines))
            continue;
        st_span rest = lines->rest;
        size_t size = end ? (size_t)(end - rest.data) : rest.size;
        if (lines->number == number)
            return (st_span){rest.data, size - (size && rest.data[size - 1] == '\r')};
        size += end != NULL;
        lines->rest = (st_span){rest.data + size, rest.size - size};
        lines->number++;
    }
    return (st_span){0};
}
