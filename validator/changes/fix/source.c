#include "changes/fix/source.h"

#include "base/unicode.h"
#include "level/layout.h"

st_source *st_source_open(st_arena *arena, st_files *files, const char *path) {
    st_source *source = ST_NEW(arena, st_source);
    bool is_new = !files->exists(files, path);
    st_span bytes = is_new ? st_span_of("") : st_files_read(files, arena, path);
    const char *encoding = st_encoding_of(bytes);
    *source = (st_source){.arena = arena,
                          .path = path,
                          .encoding = encoding,
                          .bytes = bytes,
                          .text = st_transcode(arena, bytes, encoding, "UTF-8"),
                          .is_new = is_new,
                          .is_binary = st_file_kind_of(path) == ST_MESH_FILE};
    return source;
}

void st_replace(st_mend *mend, st_span old, const char *text) {
    st_source *source = mend->source;
    if (!st_span_is(old, text))
        ST_PUSH(source->arena, source->replacements,
                (st_replacement){old, text, mend, source->replacements.count});
}

static bool is_inside_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

void st_replace_all(st_mend *mend, st_span bytes) {
    st_source *source = mend->source;
    st_span old = source->text, new = st_transcode(source->arena, bytes, source->encoding, "UTF-8");
    size_t shorter = old.size < new.size ? old.size : new.size, head = 0, tail = 0;
    while (head < shorter && old.data[head] == new.data[head])
        head++;
    while (head && head < old.size && is_inside_character(old.data[head]))
        head--;
    while (head + tail < shorter && old.data[old.size - tail - 1] == new.data[new.size - tail - 1])
        tail++;
    while (tail && is_inside_character(old.data[old.size - tail]))
        tail--;
    st_replace(mend, (st_span){old.data + head, old.size - head - tail},
               st_copy(source->arena, (st_span){new.data + head, new.size - head - tail}));
}

static int compare_replacements(const void *first, const void *second) {
    const st_replacement *a = first, *b = second;
    return a->old.data != b->old.data ? ST_ORDER(a->old.data, b->old.data)
                                      : ST_ORDER(a->sequence, b->sequence);
}

// Lines may be added at one place, but not the same line twice, and a file is made only once.
static bool clashes(const st_source *source, const st_replacement *a, const st_replacement *b) {
    return source->is_new || b->old.data < a->old.data + a->old.size ||
           (a->old.data == b->old.data && st_equal(a->text, b->text));
}

void st_source_drop_overlaps(st_source *source) {
    ST_SORT(source->replacements, compare_replacements);
    ST_EACH (mend, source->mends)
        (*mend)->is_dropped = true;
    ST_EACH (each, source->replacements)
        each->mend->is_dropped = false;
    const st_replacement *last = NULL;
    ST_EACH (each, source->replacements) {
        each->mend->is_dropped |= last && clashes(source, last, each);
        if (!each->mend->is_dropped)
            last = each;
    }
}

static st_span between(const char *from, const char *to) {
    return (st_span){from, (size_t)(to - from)};
}

st_span st_source_mended(const st_source *source, st_arena *arena) {
    st_text out = {.arena = arena};
    const char *done = source->text.data;
    bool is_changed = false;
    ST_EACH (each, source->replacements) {
        if (each->mend->is_dropped)
            continue;
        st_text_bytes(&out, done, between(done, each->old.data).size);
        st_text_add(&out, each->text);
        done = each->old.data + each->old.size;
        is_changed = true;
    }
    if (!is_changed)
        return (st_span){0};
    st_text_bytes(&out, done, between(done, source->text.data + source->text.size).size);
    return st_transcode(arena, st_text_span(&out), "UTF-8", source->encoding);
}

// A point of the text, and the same in the file's own bytes.
typedef struct {
    const char *at;
    size_t offset;
    st_place place;
} cursor;

static void advance(const st_source *source, cursor *self, const char *to) {
    enum { FIRST_OF_FOUR_BYTES = 0xF0 };
    bool is_utf16 = !st_equal(source->encoding, "UTF-8");
    for (; self->at < to; self->at++) {
        bool opens_character = !is_inside_character(*self->at);
        if (!is_utf16)
            self->offset++;
        else if (opens_character)
            self->offset += (unsigned char)*self->at >= FIRST_OF_FOUR_BYTES ? 4 : 2;
        self->place = *self->at == '\n'
                          ? (st_place){self->place.line + 1, 1}
                          : (st_place){self->place.line, self->place.column + opens_character};
    }
}

void st_source_share_edits(const st_source *source, st_arena *arena) {
    // A byte order mark takes no column.
    cursor to = {source->text.data, 0, {1, !st_span_starts_with(source->text, "\xEF\xBB\xBF")}};
    const char *path = st_copy_string(arena, source->path);
    ST_EACH (each, source->replacements) {
        st_finding *finding = each->mend->proposal->cause->finding;
        if (each->mend->is_dropped || !finding)
            continue;
        advance(source, &to, each->old.data);
        cursor from = to;
        advance(source, &to, each->old.data + each->old.size);
        ST_PUSH(arena, finding->edits,
                (st_edit){path, from.offset, to.offset - from.offset,
                          source->is_binary ? (st_place){0} : from.place, to.place,
                          st_copy_string(arena, each->text), source->encoding, source->is_new});
    }
}
