#include "ogre/script.h"

typedef struct {
    st_arena *arena;
    st_script_tree *tree;
    st_map texture_uses; // the first unit with each file
} script_reader;

// Ogre 14 makes one texture of a file, so its last use decides for all of them.
static void compare_texture_uses(script_reader *self, st_definition *material,
                                 const st_texture_unit *unit) {
    const st_reference *file = unit->files.items;
    void **slot = st_map_slot(self->tree->arena, &self->texture_uses, st_span_of(file->name));
    const st_texture_unit *first = *slot ? *slot : unit;
    *slot = (void *)first;
    if (first->type != unit->type || first->has_gamma != unit->has_gamma)
        ST_PUSH(self->arena, material->clashes,
                (st_texture_clash){.texture = *file, .first_line = first->files.items->place.line});
}

static void add_textures(script_reader *self, st_definition *material, const st_pass *pass) {
    ST_EACH (unit, pass->units) {
        ST_EACH (file, unit->files)
            ST_PUSH(self->arena, material->references, *file);
        if (unit->files.count && self->tree->dialect == ST_OGRE_DIALECT)
            compare_texture_uses(self, material, unit);
    }
}

static void read_material(script_reader *self, st_definition *material,
                          const st_script_block *block) {
    st_techniques techniques = st_read_techniques(self->arena, self->tree, block);
    ST_EACH (technique, techniques)
        ST_EACH (pass, technique->passes)
            add_textures(self, material, pass);
    material->technique = st_shown_technique(&techniques);
    material->look = st_read_look(&techniques);
}

static void add_part(script_reader *self, st_definition *system, const st_statement *line) {
    if (st_word_at(line, 1).size)
        ST_PUSH(self->arena, system->parts,
                (st_particle_part){.keyword = st_copy(self->arena, line->words[0].text),
                                   .type = st_reference_to(self->arena, &line->words[1])});
}

// An emitter or affector counts only if a block follows it.
static void read_particle_system(script_reader *self, st_definition *system,
                                 const st_script_block *block) {
    const st_word *material = NULL;
    ST_EACH (line, block->properties) {
        if (st_word_is(*line, 0, "material") && st_word_at(*line, 1).size)
            material = &(*line)->words[1];
        if (st_word_is(*line, 0, "renderer"))
            add_part(self, system, *line);
    }
    if (material)
        ST_PUSH(self->arena, system->references, st_reference_to(self->arena, material));
    ST_EACH (part, block->blocks)
        if (st_span_is((*part)->kind, "emitter") || st_span_is((*part)->kind, "affector") ||
            st_span_is((*part)->kind, "renderer"))
            add_part(self, system, (*part)->heading);
}

static st_strings imported_paths(st_arena *arena, const st_script_tree *tree) {
    st_strings paths = {0};
    st_map seen = {0};
    ST_EACH (import, tree->all_imports)
        if (st_set_add(tree->arena, &seen, (*import)->tree->document->path))
            ST_PUSH(arena, paths, st_copy_string(arena, (*import)->tree->document->path));
    return paths;
}

const st_script *st_script_read(st_arena *arena, st_script_compiler *compiler, const char *path) {
    st_script *script = ST_NEW(arena, st_script);
    st_arena *scratch = st_subarena(arena);
    script_reader self = {.arena = arena,
                          .tree =
                              st_script_resolve(compiler, &script->document, arena, scratch, path)};
    st_strings imports = imported_paths(arena, self.tree);
    ST_EACH (each, self.tree->definitions) {
        const st_script_block *block = *each;
        st_definition made = {
            .name = st_copy(arena, block->name),
            .path = script->document.path,
            .place = block->heading->place,
            .is_material = st_span_is(block->kind, "material"),
            .imports = imports,
            .look = st_plain_look(),
            .missing_base = block->missing_base.size ? st_copy(arena, block->missing_base) : NULL,
            .loss = block->loss};
        if (!self.tree->is_past_limit)
            (made.is_material ? read_material : read_particle_system)(&self, &made, block);
        if (self.tree->is_past_limit)
            made.references.count = 0;
        ST_PUSH(arena, script->definitions, made);
    }
    st_arena_clear(scratch);
    return script;
}
