#include "base/rewrite.h"

#include "base/unicode.h"

st_rewrite *st_rewrite_new(st_arena *arena, st_span bytes) {
    st_rewrite *file =
        ST_MAKE(arena, st_rewrite, .arena = arena, .encoding = st_encoding_of(bytes));
    file->text = st_transcode(arena, bytes, file->encoding, "UTF-8");
    return file;
}

void st_replace(st_rewrite *file, st_span old, st_span with) {
    ST_ASSERT(old.data >= file->text.data && st_span_end(old) <= st_span_end(file->text));
    if (!st_span_equals(old, with))
        ST_PUSH(file->arena, file->replacements,
                (st_replacement){.old = old, .with = with, .owner = file->owner});
}

static int compare_replacements(const void *first, const void *second) {
    st_span a = ((const st_replacement *)first)->old, b = ((const st_replacement *)second)->old;
    return a.data != b.data ? ST_ORDER(a.data, b.data) : ST_ORDER(a.size, b.size);
}

void st_sort_replacements(st_rewrite *file) {
    ST_SORT(file->replacements, compare_replacements);
}

st_span st_rewritten(st_rewrite *file) {
    if (!file->text.data)
        return file->text;
    st_text out = {.arena = file->arena};
    const char *done = file->text.data;
    st_sort_replacements(file);
    ST_EACH (each, file->replacements) {
        if (each->old.data > done)
            st_text_bytes(&out, done, (size_t)(each->old.data - done));
        st_text_bytes(&out, each->with.data, each->with.size);
        done = st_span_end(each->old) > done ? st_span_end(each->old) : done;
    }
    st_text_bytes(&out, done, (size_t)(st_span_end(file->text) - done));
    return st_transcode(file->arena, st_text_span(&out), "UTF-8", file->encoding);
}
