#include "native/import/importer.h"

#include "base/path.h"
#include "base/words.h"

void st_import_warn(st_importer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = st_vformat(self->arena, st_words(format), arguments);
    va_end(arguments);
    ST_PUSH(self->arena, self->reply.warnings, text);
}

const char *st_first_flaw(st_arena *arena, const st_document *document) {
    const char *name = st_path_name(document->path), *trouble = st_document_trouble(document);
    uint32_t line = document->flaws.count ? document->flaws.items->place.line : 0;
    return line ? st_format(arena, st_words("%s, line %u: %s"), name, line, trouble)
                : st_format(arena, "%s: %s", name, trouble);
}

void st_import_warn_of_flaws(st_importer *self, const st_document *document) {
    if (document->flaw_count || !document->is_readable)
        st_import_warn(self, "%s", st_first_flaw(self->arena, document));
}

uint32_t st_import_once(st_importer *self, st_map *numbers, const char *name,
                        uint32_t (*add)(st_importer *self, const char *name)) {
    const uint32_t *known = st_map_get(numbers, st_span_of(name));
    if (known)
        return *known;
    uint32_t *number = st_map_ensure(self->arena, numbers, st_span_of(name), sizeof *number);
    return *number = add(self, name);
}
