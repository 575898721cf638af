#include "ogre/mesh_links.h"

#include "ogre/mesh_reader.h"

// A `growth` that has wrapped around makes the chunk smaller.
static void grow_chunk(st_rewrite *file, const char *header, uint32_t growth) {
    ST_ASSERT(header > file->text.data && st_equal(file->encoding, "UTF-8"));
    bool is_big_endian = st_is_big_endian(file->text);
    st_span old = {header + sizeof(uint16_t), sizeof(uint32_t)};
    uint32_t *size = ST_NEW(file->arena, uint32_t);
    *size = st_number_at(old.data, old.size, is_big_endian) + growth;
    *size = is_big_endian ? __builtin_bswap32(*size) : *size;
    st_replace(file, old, (st_span){(const char *)size, sizeof *size});
}

void st_relink_mesh(st_rewrite *file, const st_map *names) {
    st_arena *scratch = st_subarena(file->arena);
    st_mesh_links links = st_mesh_links_in(scratch, file->text);
    uint32_t mesh_growth = 0;
    ST_EACH (old, links.names) {
        const char *name = st_map_get(names, *old);
        if (!name)
            continue;
        uint32_t growth = (uint32_t)(strlen(name) - old->size);
        st_replace(file, *old, st_span_of(name));
        grow_chunk(file, old->data - ST_CHUNK_HEADER_BYTES, growth);
        mesh_growth += growth;
    }
    if (links.mesh_chunk)
        grow_chunk(file, links.mesh_chunk, mesh_growth);
    st_arena_clear(scratch);
}
