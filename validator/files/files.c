#include "files/files.h"

#include "base/path.h"
#include "files/input_limits.h"
#include "files/system_files.h"
#include "os/os.h"

#include <errno.h>

enum { BUFFER_BYTES = 1 << 16 };

static bool disk_exists(st_files *self, const char *path) {
    return st_os_kind(path) == ST_PATH_FILE && !st_os_is_miscased(path);
}

void st_close_stream(void *stream) {
    fclose(stream);
}

static bool disk_open(st_files *self, st_arena *arena, const char *path, st_input *input) {
    *input = (st_input){0};
    if (st_os_is_miscased(path)) {
        errno = ENOENT;
        return false;
    }
    input->stream = st_os_open(path, &input->size);
    if (!input->stream)
        return false;
    st_defer(arena, st_close_stream, input->stream);
    // libxml2 asks for 4,000 bytes at a time.
    size_t room = input->size < BUFFER_BYTES ? input->size + 1 : BUFFER_BYTES;
    setvbuf(input->stream, st_alloc(arena, room, 1), _IOFBF, room);
    return true;
}

static void disk_list(st_files *self, st_arena *arena, const char *folder, st_strings *names) {
    if (!st_os_is_miscased(folder))
        st_os_list(arena, folder, ST_PATH_FILE, names);
}

st_files st_disk = {disk_exists, disk_open, disk_list};

size_t st_input_read(st_input *input, char *buffer, size_t size) {
    ST_ASSERT(input->read <= input->size);
    if (size > input->size - input->read)
        size = input->size - input->read;
    if (size && input->stream)
        size = fread(buffer, 1, size, input->stream);
    else if (size)
        memcpy(buffer, input->data + input->read, size);
    input->read += size;
    return size;
}

void st_input_narrow(st_input *input, size_t from, size_t to) {
    ST_ASSERT(from <= to);
    if (input->stream && fseek(input->stream, (long)from, SEEK_SET) != 0)
        st_fail("cannot read the file: %s", strerror(errno));
    input->read = from;
    input->size = to;
}

st_span st_input_rest(st_arena *arena, st_input *input) {
    size_t left = input->size - input->read;
    if (!input->stream)
        return (st_span){input->data + input->read, left};
    char *bytes = st_alloc(arena, left + 1, 1);
    return (st_span){bytes, st_input_read(input, bytes, left)};
}

st_span st_files_read(st_files *files, st_arena *arena, const char *path) {
    st_arena *scratch = st_subarena(arena);
    st_input input;
    if (!files->open(files, scratch, path, &input) || input.size > ST_MAX_FILE_BYTES)
        return (st_span){0};
    st_span bytes = st_input_rest(arena, &input);
    if (input.stream)
        st_arena_clear(scratch);
    return bytes;
}

static st_strings users_own(st_strings names) {
    size_t count = 0;
    ST_EACH (name, names)
        if (!st_is_system_file(*name))
            names.items[count++] = *name;
    names.count = count;
    st_strings_sort(&names);
    return names;
}

st_strings st_files_in(st_files *files, st_arena *arena, const char *folder) {
    st_strings names = {0};
    files->list(files, arena, folder, &names);
    return users_own(names);
}

st_strings st_folders_in(st_arena *arena, const char *folder) {
    st_strings names = {0};
    st_os_list(arena, folder, ST_PATH_FOLDER, &names);
    return users_own(names);
}

bool st_files_hold(st_files *files, st_arena *scratch, const char *path, st_span bytes) {
    st_arena *open = st_subarena(scratch);
    st_input input;
    char piece[BUFFER_BYTES];
    bool is_same = files->open(files, open, path, &input) && input.size == bytes.size;
    for (size_t done = 0, size; is_same && done < bytes.size; done += size) {
        size = st_input_read(&input, piece, sizeof piece);
        is_same = size && memcmp(piece, bytes.data + done, size) == 0;
    }
    st_arena_clear(open);
    return is_same;
}

st_span st_read_stream(st_arena *arena, FILE *stream, size_t limit) {
    st_text text = {.arena = arena};
    char buffer[1 << 16];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, stream)) > 0;) {
        if (text.size + size >= limit - sizeof buffer)
            st_fail("the input is past the limit of %zu MB", limit >> 20);
        st_text_bytes(&text, buffer, size);
    }
    return st_text_span(&text);
}

bool st_is_lfs_pointer(st_span start_of_file) {
    return st_span_starts_with(start_of_file, "version https://git-lfs.github.com/spec/");
}

static const st_held_file *held_at(st_files *self, const char *path) {
    return st_map_get(&((st_overlay *)self)->by_path, st_span_of(path));
}

static bool is_hidden(st_files *self, const char *path) {
    return st_map_get(&((st_overlay *)self)->hidden, st_span_of(path));
}

static bool overlay_exists(st_files *self, const char *path) {
    st_files *beneath = ((st_overlay *)self)->beneath;
    return held_at(self, path) || (!is_hidden(self, path) && beneath->exists(beneath, path));
}

static bool overlay_open(st_files *self, st_arena *arena, const char *path, st_input *input) {
    st_files *beneath = ((st_overlay *)self)->beneath;
    const st_held_file *held = held_at(self, path);
    if (!held && is_hidden(self, path)) {
        errno = ENOENT;
        return false;
    }
    if (!held)
        return beneath->open(beneath, arena, path, input);
    *input = (st_input){.data = held->bytes.data, .size = held->bytes.size};
    return true;
}

static void overlay_list(st_files *self, st_arena *arena, const char *folder, st_strings *names) {
    const st_overlay *overlay = (st_overlay *)self;
    st_strings below = {0};
    overlay->beneath->list(overlay->beneath, arena, folder, &below);
    ST_EACH (name, below)
        if (!overlay->hidden.entries || !is_hidden(self, st_path_join(arena, folder, *name)))
            ST_PUSH(arena, *names, *name);
    ST_EACH (held, overlay->held) {
        const char *path = (*held)->path;
        if (st_equal(st_path_folder(arena, path), folder) &&
            !overlay->beneath->exists(overlay->beneath, path))
            ST_PUSH(arena, *names, st_path_name(path));
    }
}

st_overlay *st_overlay_new(st_arena *arena, st_files *beneath) {
    return ST_MAKE(arena, st_overlay, .files = {overlay_exists, overlay_open, overlay_list},
                   .beneath = beneath, .arena = arena);
}

st_held_file *st_overlay_put(st_overlay *overlay, const char *path, st_span bytes) {
    ST_ASSERT(bytes.data || !bytes.size);
    void **slot = st_map_slot(overlay->arena, &overlay->by_path, st_span_of(path));
    if (!*slot) {
        *slot = ST_NEW(overlay->arena, st_held_file);
        ST_PUSH(overlay->arena, overlay->held, *slot);
    }
    *(st_held_file *)*slot = (st_held_file){.path = path, .bytes = bytes};
    return *slot;
}
