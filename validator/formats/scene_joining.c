// Reads the stretches of a large scene side by side, and joins them into what one reader would
// give.
#include "files/input_limits.h"
#include "formats/scene_reading.h"
#include "os/os.h"
#include "xml/stretches.h"

typedef struct {
    st_stretches stretches;
    st_scene_reading *readings; // one for each run
    st_xml **readers;
    atomic_bool is_spoilt;
} joining;

static st_scene_reading new_reading(st_arena *arena, const char *path, atomic_bool *is_spoilt) {
    st_scene *scene = ST_NEW(arena, st_scene);
    scene->document = (st_document){.arena = st_subarena(arena), .path = path, .is_readable = true};
    return (st_scene_reading){.scene = scene, .is_spoilt = is_spoilt};
}

static void read_run(void *context, size_t i) {
    joining *self = context;
    st_scene_read_source(self->readers[i], &self->readings[i], self->stretches.runs.items[i]);
}

// Its closing tags end the very element that the head began, so it is a run of whole nodes.
static bool is_whole(const st_scene_reading *reading) {
    return reading->scene->document.is_readable && reading->is_flawless &&
           reading->nodes_elements == 1;
}

// For each of a run's symbols, the first of the scene's with that text.
static const st_symbol **share_symbols(st_arena *scratch, st_map *shared, size_t *count,
                                       const st_scene_reading *run) {
    const st_symbol **firsts = ST_ARRAY(scratch, const st_symbol *, run->symbols.count);
    ST_EACH (own, run->symbols) {
        void **slot = st_map_slot(scratch, shared, st_span_of((*own)->text));
        if (!*slot) {
            st_symbol *first = *slot = ST_NEW(run->scene->document.arena, st_symbol);
            *first = (st_symbol){(*own)->text, (uint32_t)(*count)++};
        }
        ST_ASSERT((*own)->index < run->symbols.count);
        firsts[(*own)->index] = *slot;
    }
    return firsts;
}

static st_node moved_node(st_node node, uint32_t lines, const st_symbol *const *firsts) {
    node.place.line += lines;
    node.content_place.line += node.content_place.line ? lines : 0;
    if (node.content == ST_ENTITY) {
        node.mesh = node.mesh ? firsts[node.mesh->index] : NULL;
        node.subject = node.subject ? firsts[node.subject->index] : NULL;
    }
    return node;
}

// The last run has read all of the scene but the other runs' nodes. They go where the first's are.
static const st_scene *join(st_arena *scratch, const joining *self, uint32_t first_line) {
    size_t count = self->stretches.runs.count;
    ST_ASSERT(count > 1);
    st_scene *first = self->readings[0].scene, *scene = self->readings[count - 1].scene;
    st_map shared = {0};
    ST_EACH (symbol, self->readings[0].symbols)
        *st_map_slot(scratch, &shared, st_span_of((*symbol)->text)) = *symbol;
    size_t symbol_count = first->symbol_count;
    uint32_t lines = 0;
    for (size_t i = 1; i < count; i++) {
        const st_scene_reading *run = &self->readings[i];
        const st_symbol **firsts = share_symbols(scratch, &shared, &symbol_count, run);
        ST_ASSERT(run[-1].last_line >= first_line);
        lines += run[-1].last_line - first_line;
        ST_EACH (node, run->scene->nodes)
            ST_PUSH(first->document.arena, first->nodes, moved_node(*node, lines, firsts));
    }
    scene->nodes = first->nodes;
    scene->symbol_count = symbol_count;
    scene->ambient_place.line += scene->ambient_place.line >= first_line ? lines : 0;
    scene->background_place.line += scene->background_place.line >= first_line ? lines : 0;
    return scene;
}

static bool read_side_by_side(st_xml *xml, st_arena *kept, st_arena *scratch, joining *self,
                              const char *path) {
    size_t count = self->stretches.runs.count, node_count = 0;
    self->readings = ST_ARRAY(scratch, st_scene_reading, count);
    self->readers = ST_ARRAY(scratch, st_xml *, count);
    for (size_t i = 0; i < count; i++) {
        self->readings[i] = new_reading(kept, path, &self->is_spoilt);
        self->readers[i] = i ? st_xml_new(scratch) : xml;
    }
    st_os_for_each(count, count, read_run, self);
    for (size_t i = 0; i < count; i++) {
        if (!is_whole(&self->readings[i]))
            return false;
        node_count += self->readings[i].scene->nodes.count;
    }
    return node_count <= ST_MAX_NODES && !self->readings[count - 1].scene->document.flaw_count;
}

const st_scene *st_scene_join_stretches(st_xml *xml, st_arena *arena, st_files *files,
                                        const char *path, st_input whole) {
    st_arena *kept = st_subarena(arena), *scratch = st_subarena(arena);
    joining self = {
        .stretches = st_xml_stretches(scratch, files, path, whole, "<node ", "</nodes></scene>")};
    const st_scene *scene = NULL;
    if (self.stretches.runs.count) {
        st_scene_reading head = new_reading(scratch, path, &self.is_spoilt);
        st_scene_read_source(xml, &head, self.stretches.head);
        if (is_whole(&head) && !head.scene->nodes.count &&
            read_side_by_side(xml, kept, scratch, &self, st_copy_string(kept, path)))
            scene = join(scratch, &self, head.last_line);
    }
    st_arena_clear(scratch);
    if (!scene)
        st_arena_clear(kept);
    return scene;
}
