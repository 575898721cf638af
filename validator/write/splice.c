#include "write/splice.h"

#include "base/unicode.h"
#include "level/input_limits.h"

typedef struct {
    st_splice splice;
    size_t depth;
    bool is_inside, is_found;
    size_t tag_end, element_end, root_end; // offsets in the text
} splice_search;

static void on_start(void *context, st_xml *xml, int tag, int parent) {
    splice_search *search = context;
    const st_splice *splice = &search->splice;
    if (search->depth++ != 1 || tag != splice->tag)
        return;
    // The game keeps the last body of a name, and the first of an info file's elements.
    if (splice->key ? st_span_is(st_xml_value(xml, splice->key), splice->value)
                    : !search->is_found) {
        search->is_inside = search->is_found = true;
        search->tag_end = st_xml_offset(xml);
    }
}

static void on_end(void *context, st_xml *xml, int tag) {
    splice_search *search = context;
    if (--search->depth == 0) {
        search->root_end = st_xml_offset(xml);
    } else if (search->depth == 1 && search->is_inside) {
        search->element_end = st_xml_offset(xml);
        search->is_inside = false;
    }
}

static size_t tag_start(st_span text, size_t inside) {
    while (inside > 0 && text.data[--inside] != '<') {
    }
    return inside;
}

static void add_in_style(st_text *out, const char *markup, bool uses_crlf) {
    for (; *markup; markup++) {
        if (*markup == '\n' && uses_crlf)
            st_text_add(out, "\r");
        st_text_bytes(out, markup, 1);
    }
}

static st_span spliced(st_arena *arena, st_span text, const splice_search *search) {
    const char *markup = search->splice.markup;
    size_t from = tag_start(text, search->is_found ? search->tag_end : search->root_end),
           to = search->element_end;
    if (!search->is_found && text.data[from + 1] != '/') {
        to = search->root_end;
        from = to - strlen("/>");
        markup = st_format(arena, ">\n    %s\n</%s>", markup, search->splice.format->tags[0]);
    } else if (!search->is_found) {
        to = from;
        markup = st_format(arena, "%s    %s\n", text.data[from - 1] == '\n' ? "" : "\n", markup);
    }
    st_text out = {.arena = arena};
    st_text_bytes(&out, text.data, from);
    add_in_style(&out, markup, memchr(text.data, '\r', text.size) != NULL);
    st_text_bytes(&out, text.data + to, text.size - to);
    return st_text_span(&out);
}

void st_splice_file(st_overlay *staged, st_xml *xml, const char *path, st_splice splice) {
    st_arena *arena = staged->arena;
    st_span file = st_files_read(&staged->files, arena, path);
    const char *encoding = st_encoding_of(file);
    st_span text = st_transcode(arena, file, encoding, "UTF-8");
    st_overlay *decoded = st_overlay_new(arena, &st_disk);
    st_overlay_put(decoded, path, text);
    st_xml_reader reader = {splice.format, ST_MAX_FILE_BYTES, on_start, on_end, NULL};
    splice_search search = {.splice = splice};
    st_document document;
    if (!text.data || !st_xml_read(xml, &reader, &search, &document, arena, &decoded->files, path))
        st_fail("cannot change %s: it is not well-formed XML", path);
    st_overlay_put(staged, path,
                   st_transcode(arena, spliced(arena, text, &search), "UTF-8", encoding));
}
