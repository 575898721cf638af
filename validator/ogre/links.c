#include "ogre/links.h"

#include "ogre/chunk_reader.h"

static st_span size_field(const char *header) {
    return (st_span){header + sizeof(uint16_t), sizeof(uint32_t)};
}

static uint32_t stated_size(const st_rewrite *file, const char *header) {
    return st_number_at(size_field(header).data, sizeof(uint32_t), st_is_big_endian(file->text));
}

typedef struct {
    const char *header;
    uint32_t size;
} resized_chunk;

void st_relink(st_rewrite *file, st_links links, const st_map *materials, const st_map *files) {
    st_map by_header = {0};
    ST_LIST(resized_chunk *) resized = {0};
    ST_EACH (link, links) {
        const char *name = st_map_get(link->is_material ? materials : files, link->name);
        if (name)
            st_replace(file, link->name, st_span_of(name));
        for (const char **at = link->chunks; name && at < link->chunks + ST_DEEPEST_LINK; at++) {
            // Ogre's tools state some sizes without the chunks inside.
            if (!*at || (size_t)(link->name.data - *at) >= stated_size(file, *at))
                continue;
            resized_chunk *chunk = st_map_ensure(
                file->arena, &by_header, (st_span){(const char *)at, sizeof *at}, sizeof *chunk);
            if (!chunk->header) {
                *chunk = (resized_chunk){.header = *at, .size = stated_size(file, *at)};
                ST_PUSH(file->arena, resized, chunk);
            }
            chunk->size += (uint32_t)(strlen(name) - link->name.size);
        }
    }
    ST_EACH (each, resized) {
        uint32_t *size = &(*each)->size;
        *size = st_is_big_endian(file->text) ? __builtin_bswap32(*size) : *size;
        st_replace(file, size_field((*each)->header), (st_span){(const char *)size, sizeof *size});
    }
}
