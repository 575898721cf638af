#include "files/document.h"

#include "base/conflict.h"

#include <errno.h>

enum { FLAWS_KEPT_OF_A_KIND = 10000 };

bool st_document_open(st_document *document, st_arena *arena, st_files *files, const char *path,
                      size_t size_limit, st_arena *scratch, st_input *input) {
    *document =
        (st_document){.arena = arena, .path = st_copy_string(arena, path), .is_readable = true};
    if (!files->open(files, scratch, path, input)) {
        int cause = errno;
        if (cause == ENOMEM)
            st_allocated(NULL);
        document->is_missing = cause == ENOENT || cause == ENOTDIR || cause == ENAMETOOLONG;
        document->is_readable = !document->is_missing;
        st_document_refuse(document, ST_FLAW_UNREADABLE, (st_place){0}, NULL,
                           "cannot read the file: %s", strerror(cause));
    } else if (input->size > size_limit) {
        st_document_refuse(document, ST_FLAW_LIMIT, (st_place){0}, NULL,
                           "the file is larger than the limit of %zu MB", size_limit >> 20);
    }
    return document->is_readable;
}

const char *st_document_trouble(const st_document *document) {
    if (document->refusal)
        return document->refusal;
    return document->flaws.count ? document->flaws.items->message : st_words("no such file");
}

void st_document_require(const st_document *document) {
    if (!document->is_readable)
        st_fail("%s: %s", document->path, st_document_trouble(document));
}

bool st_document_has_room(const st_document *document, st_flaw_kind kind) {
    return document->count_of[kind] < FLAWS_KEPT_OF_A_KIND;
}

void st_document_add(st_document *document, st_flaw flaw) {
    ST_ASSERT(flaw.kind < ST_FLAW_KINDS);
    if (!document->is_readable)
        return;
    if (st_document_has_room(document, flaw.kind))
        ST_PUSH(document->arena, document->flaws, flaw);
    else if (flaw.correction.meant)
        ST_PUSH(document->arena, document->unworded, flaw);
    document->count_of[flaw.kind]++;
    document->flaw_count++;
}

void st_document_refuse(st_document *document, st_flaw_kind kind, st_place place, const char *help,
                        const char *format, ...) {
    if (!document->is_readable)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *message = st_vformat(document->arena, st_words(format), arguments);
    va_end(arguments);
    *document =
        (st_document){.arena = document->arena, .path = document->path, .is_readable = true};
    st_document_add(document,
                    (st_flaw){.kind = kind, .message = message, .help = help, .place = place});
    document->refusal =
        help ? st_format(document->arena, "%s; %s", message, st_words(help)) : message;
    document->is_readable = false;
}

bool st_document_refuse_conflict(st_document *document, st_flaw_kind kind, st_span text) {
    uint32_t line = st_conflict_line(text);
    if (line)
        st_document_refuse(document, kind, (st_place){line, 1},
                           st_words("finish the merge, or export the level again"),
                           ST_CONFLICT_MESSAGE);
    return line != 0;
}

bool st_document_refuse_pointer(st_document *document, st_flaw_kind kind, st_span start_of_file) {
    if (!st_is_lfs_pointer(start_of_file))
        return false;
    // Git merges two changes to a Git LFS file as the text of their pointers.
    if (st_document_refuse_conflict(document, kind, start_of_file))
        return true;
    st_document_refuse(document, kind, (st_place){0},
                       st_words("run `git lfs pull` to fetch the real file"),
                       "this is a Git LFS pointer, not the file itself");
    return true;
}
