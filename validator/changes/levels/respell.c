#include "changes/levels/respell.h"

#include "base/unicode.h"
#include "files/input_limits.h"
#include "ogre/chunk_reader.h"
#include "ogre/script_tokens.h"

typedef struct {
    st_span text;
    const char *done; // up to here, the text is in `out`
    st_text out;
} rewrite;

static rewrite start_rewrite(st_arena *arena, st_span text) {
    return (rewrite){text, text.data, {.arena = arena}};
}

// Passes over a part of the text. What is added to `out` next takes its place.
static void cut(rewrite *self, st_span part) {
    st_text_bytes(&self->out, self->done, (size_t)(part.data - self->done));
    self->done = part.data + part.size;
}

static st_span finish(rewrite *self) {
    if (self->done == self->text.data)
        return self->text;
    cut(self, (st_span){self->text.data + self->text.size, 0});
    return st_text_span(&self->out);
}

typedef struct {
    rewrite file;
    st_arena *scratch;
    const char *const *attributes;
    st_respelling *respell;
    const void *context;
} xml_rewrite;

static void respell_attribute(xml_rewrite *self, st_xml *xml, st_span name, st_span written) {
    for (const char *const *attribute = self->attributes; *attribute; attribute++) {
        st_span value = st_span_is(name, *attribute) ? st_xml_value(xml, *attribute) : (st_span){0};
        const char *new =
            value.data ? self->respell(self->context, *attribute, st_copy(self->scratch, value))
                       : NULL;
        if (!new)
            continue;
        cut(&self->file, written);
        st_text escaped = {.arena = self->scratch};
        st_text_xml(&escaped, new);
        for (const char *at = st_text_string(&escaped); *at; at++)
            if (*at == '\'' && written.data[-1] == '\'')
                st_text_add(&self->file.out, "&apos;");
            else
                st_text_bytes(&self->file.out, at, 1);
    }
    st_arena_clear(self->scratch);
}

// The parser has found the tag well-formed, but does not say where its attributes are.
static void on_start(void *context, st_xml *xml, int tag, int parent) {
    static const char spaces[] = " \t\r\n";
    xml_rewrite *self = context;
    const char *at = self->file.text.data + st_xml_offset(xml);
    while (at > self->file.text.data && *--at != '<') {
    }
    at += strcspn(at, " \t\r\n/>");
    for (at += strspn(at, spaces); *at && !strchr("/>", *at); at += strspn(at, spaces)) {
        st_span name = {at, strcspn(at, " \t\r\n=")};
        const char *opening = strpbrk(at, "\"'"),
                   *closing = opening ? strchr(opening + 1, *opening) : NULL;
        if (!closing)
            return;
        respell_attribute(self, xml, name, (st_span){opening + 1, (size_t)(closing - opening - 1)});
        at = closing + 1;
    }
}

st_span st_respell_xml(st_arena *arena, st_xml *xml, st_files *files, const char *path,
                       const char *const *tags, const char *const *attributes,
                       st_respelling *respell, const void *context) {
    st_span file = st_files_read(files, arena, path);
    const char *encoding = st_encoding_of(file);
    st_span text = st_transcode(arena, file, encoding, "UTF-8");
    if (!text.data)
        st_fail("cannot change %s: save it as UTF-8 first", path);
    text.data = st_copy(arena, text);
    st_overlay *decoded = st_overlay_new(arena, files);
    st_overlay_put(decoded, path, text);
    xml_rewrite self = {.file = start_rewrite(arena, text),
                        .scratch = st_subarena(arena),
                        .attributes = attributes,
                        .respell = respell,
                        .context = context};
    st_xml_format format = {.tags = tags};
    st_xml_reader reader = {.format = &format,
                            .size_limit = ST_MAX_FILE_BYTES,
                            .start = on_start,
                            .end = NULL,
                            .text = NULL};
    st_document document;
    if (!st_xml_read(xml, &reader, &self, &document, arena, &decoded->files, path))
        st_fail("cannot change %s: it is not well-formed XML", path);
    return st_transcode(arena, finish(&self.file), "UTF-8", encoding);
}

st_span st_respell_script(st_arena *arena, st_span script, const st_map *names) {
    rewrite file = start_rewrite(arena, script);
    st_tokens tokens = st_tokens_of(script);
    for (st_token token; (token = st_next_token(&tokens)).kind != ST_TOKEN_END;) {
        const char *new = token.kind == ST_TOKEN_WORD ? st_map_get(names, token.text) : NULL;
        if (!new)
            continue;
        cut(&file, token.text);
        st_text_add(&file.out, new);
    }
    return finish(&file);
}

// A chunk's id and size are in the byte order that the file's first two bytes show.
static uint32_t number_at(st_span mesh, const char *at, size_t size) {
    return st_number_at(at, size, mesh.data[0] != 0);
}

static void grow_chunk(st_span mesh, char *size, size_t growth) {
    uint32_t value = number_at(mesh, size, sizeof value) + (uint32_t)growth;
    for (size_t i = 0; i < sizeof value; i++)
        size[mesh.data[0] ? sizeof value - 1 - i : i] = (char)(value >> 8 * i);
}

// A submesh is its chunk's header and then its material's name, up to a line feed.
st_span st_respell_mesh(st_arena *arena, st_span mesh, const st_map *names) {
    enum { ID_BYTES = 2, SIZE_BYTES = ST_CHUNK_HEADER_BYTES - ID_BYTES };
    rewrite file = start_rewrite(arena, mesh);
    const char *end = mesh.data + mesh.size, *version_end = memchr(mesh.data, '\n', mesh.size);
    if (!version_end)
        return mesh;
    for (const char *at = version_end + 1; end - at > ST_CHUNK_HEADER_BYTES; at++) {
        if (number_at(mesh, at, ID_BYTES) != ST_CHUNK_SUBMESH)
            continue;
        st_span name = {at + ST_CHUNK_HEADER_BYTES, 0};
        while (name.data + name.size < end && name.size <= ST_MAX_NAME_BYTES &&
               (unsigned char)name.data[name.size] >= ' ')
            name.size++;
        const char *new = name.data + name.size < end &&name.data[name.size] == '\n'
                              ? st_map_get(names, name)
                              : NULL;
        if (!new)
            continue;
        cut(&file, name);
        size_t growth = strlen(new) - name.size;
        grow_chunk(mesh, st_text_extend(&file.out, 0) - SIZE_BYTES, growth);
        grow_chunk(mesh, file.out.data + (version_end + 1 + ID_BYTES - mesh.data), growth);
        st_text_add(&file.out, new);
        at = file.done;
    }
    return finish(&file);
}
