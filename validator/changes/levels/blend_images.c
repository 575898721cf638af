#include "changes/levels/blend_images.h"

#include "base/path.h"
#include "files/input_limits.h"
#include "level/locations.h"
#include "level/mentions.h"
#include "os/os.h"

#include <libdeflate.h>
#include <zstd.h>

// Blender keeps a path in a field of up to 1,024 bytes, and ends it with a zero.
enum { LONGEST_PATH = 1024, PIECE_BYTES = 1 << 17 };

typedef struct {
    st_arena *arena;
    st_map names;
    // What has followed the last slash, which may have been in an earlier piece.
    char name[LONGEST_PATH];
    size_t size;
    bool is_in_name;
} search;

static void add_names(search *self, st_span piece) {
    for (const char *at = piece.data; at < st_span_end(piece); at++) {
        if (*at == '/' || *at == '\\') {
            self->is_in_name = true;
            self->size = 0;
        } else if (self->is_in_name) {
            self->name[self->size++] = *at;
            if (!*at && strchr(self->name, '.'))
                st_set_add(self->arena, &self->names, st_folded(self->arena, self->name).data);
            self->is_in_name = (unsigned char)*at >= ' ' && self->size < LONGEST_PATH;
        }
    }
}

static void free_zstd(void *stream) {
    ZSTD_freeDStream(stream);
}

static bool search_zstd(search *self, st_arena *scratch, st_input *input) {
    ZSTD_DStream *stream = ZSTD_createDStream();
    if (!stream)
        return false;
    st_defer(scratch, free_zstd, stream);
    char *packed = st_alloc(scratch, PIECE_BYTES, 1), *plain = st_alloc(scratch, PIECE_BYTES, 1);
    size_t missing = 0;
    for (size_t size; (size = st_input_read(input, packed, PIECE_BYTES));)
        for (ZSTD_inBuffer in = {.src = packed, .size = size}; in.pos < size;) {
            ZSTD_outBuffer out = {.dst = plain, .size = PIECE_BYTES};
            missing = ZSTD_decompressStream(stream, &out, &in);
            if (ZSTD_isError(missing))
                return false;
            add_names(self, (st_span){plain, out.pos});
        }
    return !missing;
}

// Blender compressed with gzip before 3.0. The last four bytes give the size of what is inside.
static bool search_gzip(search *self, st_arena *scratch, st_input *input) {
    if (input->size > ST_MAX_FILE_BYTES)
        return false;
    st_span packed = st_input_rest(scratch, input);
    uint32_t size;
    memcpy(&size, st_span_end(packed) - sizeof size, sizeof size);
    char *plain = size <= ST_MAX_FILE_BYTES ? st_alloc(scratch, size + 1, 1) : NULL;
    struct libdeflate_decompressor *inflater = plain ? libdeflate_alloc_decompressor() : NULL;
    bool is_whole = inflater && libdeflate_gzip_decompress(inflater, packed.data, packed.size,
                                                           plain, size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    if (is_whole)
        add_names(self, (st_span){plain, size});
    return is_whole;
}

static bool search_file(search *self, st_arena *scratch, st_files *files, const char *path) {
    st_input input;
    char *piece = st_alloc(scratch, PIECE_BYTES, 1);
    if (!files->open(files, scratch, path, &input) || st_input_read(&input, piece, 4) < 4)
        return false;
    st_input_narrow(&input, 0, input.size);
    if (!memcmp(piece, "\x28\xb5\x2f\xfd", 4))
        return search_zstd(self, scratch, &input);
    if (!memcmp(piece, "\x1f\x8b", 2))
        return search_gzip(self, scratch, &input);
    if (memcmp(piece, "BLEN", 4) != 0)
        return false;
    for (size_t size; (size = st_input_read(&input, piece, PIECE_BYTES));)
        add_names(self, (st_span){piece, size});
    return true;
}

static void add_files(st_arena *arena, st_files *files, const char *folder, st_strings *paths) {
    st_strings names = st_files_in(files, arena, folder);
    ST_EACH (name, names)
        ST_PUSH(arena, *paths, st_path_join(arena, folder, *name));
}

st_blend_names st_names_in_blend_files(st_arena *arena, const st_project *project) {
    st_arena *scratch = st_subarena(arena);
    const char *top = st_path_tidy(arena, st_path_join(arena, project->layout.media, ".."));
    // What is beside a folder of any other name may be other projects.
    bool is_in_game = st_equal(st_path_name(st_os_absolute(arena, project->layout.media)), "media");
    st_strings paths = st_files_below_media(arena, project),
               nearby = st_folders_nearby(arena, top, is_in_game ? 4 : 1);
    ST_EACH (folder, nearby)
        add_files(arena, project->files, *folder, &paths);
    search found = {.arena = arena};
    st_map seen = {0};
    ST_EACH (path, paths) {
        if (st_ends_with(*path, ".blend") &&
            st_set_add(arena, &seen, st_os_absolute(arena, *path)) &&
            !search_file(&found, scratch, project->files, *path))
            return (st_blend_names){.unread = *path};
        st_arena_clear(scratch);
    }
    return (st_blend_names){.names = found.names};
}
