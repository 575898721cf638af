#include "files/migration.h"

#include "base/path.h"

static bool is_ours(st_span line) {
    while (line.size && (unsigned char)line.data[line.size - 1] <= ' ')
        line.size--;
    return st_span_is(line, "# Git keeps both people's new levels and bodies in a merge.") ||
           st_span_is(line, "/levels.xml merge=union") ||
           st_span_is(line, "/bodyCatalog.xml merge=union");
}

static st_span without_order_mark(st_span text) {
    const char *mark = "\xEF\xBB\xBF";
    return st_span_starts_with(text, mark)
               ? st_span_between(text.data + strlen(mark), st_span_end(text))
               : text;
}

uint32_t st_drop_union_lines(st_rewrite *file) {
    uint32_t first = 0;
    st_span rest = without_order_mark(file->text);
    for (uint32_t number = 1; rest.size; number++) {
        st_span line = st_take_line(&rest);
        if (!is_ours(line))
            continue;
        st_replace(file, line, st_span_of(""));
        if (!first && line.data[0] != '#')
            first = number;
    }
    return first;
}

st_transaction st_with_union_dropped(const st_transaction *transaction) {
    st_arena *arena = transaction->arena;
    st_transaction whole = *transaction;
    if (transaction->is_undoing)
        return whole;
    memset(&whole.edits, 0, sizeof whole.edits);
    // The mend of --fix is made anew below, where it can also remove the file.
    ST_EACH (edit, transaction->edits)
        if (!transaction->roots.count || !st_equal(st_path_name(edit->path), ST_ATTRIBUTES_FILE))
            ST_PUSH(arena, whole.edits, *edit);
    ST_EACH (root, transaction->roots) {
        const char *path = st_path_join(arena, *root, "levels/" ST_ATTRIBUTES_FILE);
        st_span old = st_files_read(&st_disk, arena, path);
        st_rewrite *file = old.size ? st_rewrite_new(arena, old) : NULL;
        if (!file || !st_drop_union_lines(file))
            continue;
        st_span rest = st_rewritten(file);
        ST_PUSH(arena, whole.edits,
                (st_file_edit){.path = path,
                               .bytes = rest,
                               .is_removal = st_is_blank(without_order_mark(rest))});
    }
    return whole;
}
