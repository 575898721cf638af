#include "changes/fix/source.h"

#include "base/unicode.h"
#include "level/layout.h"

st_source *st_source_open(st_arena *arena, st_files *files, const char *path) {
    bool is_new = !files->exists(files, path);
    st_span bytes = is_new ? st_span_of("") : st_files_read(files, arena, path);
    return ST_MAKE(arena, st_source, .arena = arena, .path = path, .bytes = bytes,
                   .file = st_rewrite_new(arena, bytes), .is_new = is_new,
                   .is_binary = st_file_kind_of(path) == ST_MESH_FILE);
}

// Lines may be added at one place, but not the same line twice, and a file is made only once.
static bool clashes(const st_source *source, const st_replacement *a, const st_replacement *b) {
    return source->is_new || b->old.data < a->old.data + a->old.size ||
           (a->old.data == b->old.data && st_span_equals(a->with, b->with));
}

static st_mend *mend_of(const st_replacement *replacement) {
    ST_ASSERT(replacement->owner);
    return replacement->owner;
}

void st_source_drop_overlaps(st_source *source) {
    st_sort_replacements(source->file);
    ST_EACH (mend, source->mends)
        (*mend)->is_dropped = true;
    ST_EACH (each, source->file->replacements)
        mend_of(each)->is_dropped = false;
    const st_replacement *last = NULL;
    ST_EACH (each, source->file->replacements) {
        mend_of(each)->is_dropped |= last && clashes(source, last, each);
        if (!mend_of(each)->is_dropped)
            last = each;
    }
}

st_span st_source_mended(const st_source *source, st_arena *arena) {
    st_rewrite kept = {
        .arena = arena, .encoding = source->file->encoding, .text = source->file->text};
    ST_EACH (each, source->file->replacements)
        if (!mend_of(each)->is_dropped)
            st_replace(&kept, each->old, each->with);
    return kept.replacements.count ? st_rewritten(&kept) : (st_span){0};
}

// A point of the text, and the same in the file's own bytes.
typedef struct {
    const char *at;
    size_t offset;
    st_place place;
} cursor;

static void advance(const st_source *source, cursor *self, const char *to) {
    enum { FIRST_OF_FOUR_BYTES = 0xF0 };
    bool is_utf16 = !st_equal(source->file->encoding, "UTF-8");
    for (; self->at < to; self->at++) {
        bool opens_character = !st_is_inside_character(*self->at);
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
    cursor to = {
        source->file->text.data, 0, {1, !st_span_starts_with(source->file->text, "\xEF\xBB\xBF")}};
    const char *path = st_copy_string(arena, source->path);
    ST_EACH (each, source->file->replacements) {
        st_finding *finding = mend_of(each)->proposal->cause->finding;
        if (mend_of(each)->is_dropped || !finding)
            continue;
        advance(source, &to, each->old.data);
        cursor from = to;
        advance(source, &to, each->old.data + each->old.size);
        ST_PUSH(arena, finding->edits,
                (st_edit){path, from.offset, to.offset - from.offset,
                          source->is_binary ? (st_place){0} : from.place, to.place,
                          st_copy(arena, each->with), source->file->encoding, source->is_new});
    }
}
