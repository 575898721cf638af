// Blocks are resolved once each, from the top of the script down, as in Ogre. A base that comes
// later in the script is taken as it is written, without its own bases, so no cycle can form.
#include "ogre/script_resolve.h"

#include "files/input_limits.h"

static bool may_copy(st_script_tree *tree, const st_script_block *block, size_t depth) {
    if (tree->is_past_limit)
        return false;
    size_t steps = ST_STEPS_FOR_A_BLOCK + block->variables.count + block->blocks.count;
    ST_EACH (line, block->properties)
        steps += (*line)->count;
    return st_script_spend(tree, steps) && st_script_may_nest(tree, depth, (st_place){0});
}

static void append(st_script_tree *tree, st_statements *list, st_statements more) {
    ST_EACH (line, more)
        ST_PUSH(tree->arena, *list, *line);
}

static st_script_block *copy_block(st_script_tree *tree, const st_script_block *block,
                                   st_script_block *parent, size_t depth) {
    st_script_block *copy =
        ST_MAKE(tree->arena, st_script_block, .heading = block->heading, .kind = block->kind,
                .name = block->name, .is_abstract = block->is_abstract, .parent = parent);
    if (!may_copy(tree, block, depth))
        return copy;
    append(tree, &copy->properties, block->properties);
    append(tree, &copy->variables, block->variables);
    ST_EACH (child, block->blocks)
        ST_PUSH(tree->arena, copy->blocks, copy_block(tree, *child, copy, depth + 1));
    return copy;
}

// The last `set` in the nearest block that has one. The top level does not count.
static const st_statement *find_variable(st_script_tree *tree, const st_script_block *block,
                                         st_span name) {
    for (; block->parent && st_script_spend(tree, 1 + block->variables.count);
         block = block->parent)
        for (size_t i = block->variables.count; i--;)
            if (st_span_equals(block->variables.items[i]->words[1].text, name))
                return block->variables.items[i];
    return NULL;
}

static bool has_wildcard(st_span name) {
    return st_span_last(name, '*');
}

// A * stands for any text.
static bool matches(st_script_tree *tree, st_span pattern, st_span name) {
    size_t at = 0, in_name = 0, after_star = 0, retry = 0;
    while (in_name < name.size && st_script_spend(tree, 1)) {
        if (at < pattern.size && pattern.data[at] == '*') {
            after_star = ++at;
            retry = in_name;
        } else if (at < pattern.size && pattern.data[at] == name.data[in_name]) {
            at++;
            in_name++;
        } else if (after_star) {
            at = after_star;
            in_name = ++retry;
        } else {
            return false;
        }
    }
    while (at < pattern.size && pattern.data[at] == '*')
        at++;
    return at == pattern.size;
}

// One of an heir's own blocks.
typedef struct {
    st_script_block *block;
    size_t earliest; // of the base's blocks that it may override by position
    bool is_paired;
    st_script_blocks followers; // copies of the base's blocks that come straight after it
} own_block;

typedef struct {
    st_script_tree *tree;
    size_t depth;
    st_script_blocks of_base;
    ST_LIST(own_block) own;
    size_t
        *partners;   // for each of the base's, its place in `own` plus 1; 0 if nothing overrides it
    size_t furthest; // of the base's that a name has matched
} pairing;

static void pair(pairing *self, size_t index, st_script_block *block) {
    self->furthest = index > self->furthest ? index : self->furthest;
    ST_PUSH(self->tree->arena, self->own, (own_block){.block = block, .is_paired = true});
    self->partners[index] = self->own.count;
}

// A block with a wildcard gives way to a copy of itself for each name that it matches.
static void pair_by_name(pairing *self, st_script_block *block) {
    bool is_pattern = has_wildcard(block->name);
    for (size_t i = 0;
         block->name.size && i < self->of_base.count && st_script_spend(self->tree, 1); i++) {
        const st_script_block *other = self->of_base.items[i];
        if (self->partners[i] || !st_span_equals(other->kind, block->kind))
            continue;
        if (is_pattern && matches(self->tree, block->name, other->name)) {
            pair(self, i, copy_block(self->tree, block, block->parent, self->depth));
            ST_LAST(self->own)->block->name = other->name;
        } else if (st_span_equals(other->name, block->name)) {
            pair(self, i, block);
            return;
        }
    }
    if (!is_pattern)
        ST_PUSH(self->tree->arena, self->own,
                (own_block){.block = block, .earliest = self->furthest});
}

// Only a block without a name is overridden so. In Ogre 1.7, the heir's may have one.
static void pair_by_position(pairing *self, size_t index) {
    const own_block *own = &self->own.items[index];
    if (own->is_paired || (own->block->name.size && self->tree->dialect == ST_OGRE_DIALECT))
        return;
    for (size_t i = own->earliest; i < self->of_base.count && st_script_spend(self->tree, 1); i++) {
        const st_script_block *other = self->of_base.items[i];
        if (!self->partners[i] && !other->name.size &&
            st_span_equals(other->kind, own->block->kind)) {
            self->partners[i] = index + 1;
            return;
        }
    }
}

static void inherit(st_script_tree *tree, st_script_block *heir, const st_script_block *base,
                    size_t depth) {
    if (!may_copy(tree, base, depth) || !st_script_spend(tree, 4 * heir->blocks.count))
        return;
    for (size_t i = base->variables.count; i--;)
        if (!find_variable(tree, heir, base->variables.items[i]->words[1].text))
            ST_PUSH(tree->arena, heir->variables, base->variables.items[i]);
    append(tree, &heir->inherited, base->properties);
    pairing pairs = {.tree = tree,
                     .depth = depth + 1,
                     .of_base = base->blocks,
                     .partners = ST_ARRAY(tree->arena, size_t, base->blocks.count)};
    ST_EACH (block, heir->blocks)
        pair_by_name(&pairs, *block);
    for (size_t i = 0; i < pairs.own.count; i++)
        pair_by_position(&pairs, i);
    // What nothing overrides is copied to just after the last block that did override.
    st_script_blocks merged = {0}, *copies = &merged;
    for (size_t i = 0; i < pairs.of_base.count; i++) {
        if (pairs.partners[i]) {
            ST_ASSERT(pairs.own.items && pairs.partners[i] <= pairs.own.count);
            own_block *own = &pairs.own.items[pairs.partners[i] - 1];
            inherit(tree, own->block, pairs.of_base.items[i], depth + 1);
            copies = &own->followers;
        } else {
            ST_PUSH(tree->arena, *copies,
                    copy_block(tree, pairs.of_base.items[i], heir, depth + 1));
        }
    }
    ST_EACH (own, pairs.own) {
        ST_PUSH(tree->arena, merged, own->block);
        ST_EACH (copy, own->followers)
            ST_PUSH(tree->arena, merged, *copy);
    }
    heir->blocks = merged;
}

// Of any kind: Ogre goes by the name alone.
static const st_script_block *find_base(st_script_tree *tree, st_span name) {
    const st_script_block *found = st_map_get(&tree->named_blocks, name);
    ST_EACH (import, tree->all_imports) {
        if (found || !st_script_spend(tree, 1))
            break;
        if (st_span_is((*import)->target, "*") || st_span_equals((*import)->target, name))
            found = st_map_get(&(*import)->tree->named_blocks, name);
    }
    return found;
}

static void flag_missing_base(st_script_tree *tree, const st_script_block *heir, st_span name) {
    bool is_in_material = false;
    for (const st_script_block *block = heir; block; block = block->parent)
        is_in_material |= st_span_is(block->kind, "material");
    if (!is_in_material || tree->lacks_an_import ||
        !st_document_has_room(tree->document, ST_FLAW_SCRIPT))
        return;
    st_document_add(
        tree->document,
        (st_flaw){.kind = ST_FLAW_SCRIPT,
                  .place = heir->heading->place,
                  .message = st_format(tree->document->arena,
                                       st_words("this inherits from \"%s\", which the script "
                                                "neither defines nor imports"),
                                       st_copy(tree->arena, name)),
                  .help = st_words("write import * from \"file.material\"")});
}

static void resolve_bases(st_script_tree *tree, st_script_block *block, size_t depth) {
    if (tree->is_past_limit)
        return;
    ST_EACH (name, block->bases) {
        const st_script_block *base = find_base(tree, *name);
        if (!base)
            flag_missing_base(tree, block, *name);
        else if (base != block)
            inherit(tree, block, base, depth);
        if (!block->missing_base.size)
            block->missing_base = base ? base->missing_base : *name;
    }
    ST_EACH (child, block->blocks) {
        resolve_bases(tree, *child, depth + 1);
        if (!block->missing_base.size)
            block->missing_base = (*child)->missing_base;
    }
    if (block->inherited.count) {
        append(tree, &block->inherited, block->properties);
        block->properties = block->inherited;
        block->inherited = (st_statements){0};
    }
}

typedef struct {
    st_script_tree *tree;
    const st_script_block *scope;
    ST_LIST(st_word) words;
} expansion;

// A value is cut into words again, and they may be variables too. One that is not set gives none.
static void expand_word(expansion *self, st_word word, size_t depth) {
    st_script_tree *tree = self->tree;
    if (!st_script_spend(tree, ST_STEPS_FOR_A_WORD) ||
        !st_script_may_nest(tree, depth, (st_place){0}))
        return;
    if (!word.is_variable) {
        ST_PUSH(tree->arena, self->words, word);
        return;
    }
    const st_statement *set = find_variable(tree, self->scope, word.text);
    set = set ? set : st_map_get(&tree->globals, word.text);
    if (!set || !st_script_spend(tree, set->words[2].text.size / 16))
        return;
    st_tokens tokens = st_tokens_of(set->words[2].text);
    for (st_token token; (token = st_next_token(&tokens)).kind != ST_TOKEN_END;) {
        st_word part = st_word_of(token);
        part.origin = set;
        if (token.kind == ST_TOKEN_WORD)
            expand_word(self, part, depth + 1);
    }
}

static const st_statement *expanded(st_script_tree *tree, const st_script_block *scope,
                                    const st_statement *line) {
    bool has_variable = false;
    for (size_t i = 1; i < line->count; i++)
        has_variable |= line->words[i].is_variable;
    if (!has_variable)
        return line;
    expansion filled = {.tree = tree, .scope = scope};
    ST_PUSH(tree->arena, filled.words, line->words[0]);
    for (size_t i = 1; i < line->count; i++)
        expand_word(&filled, line->words[i], 0);
    return ST_MAKE(tree->arena, st_statement, .words = filled.words.items,
                   .count = filled.words.count, .path = line->path, .place = line->place);
}

static void resolve_variables(st_script_tree *tree, st_script_block *block) {
    if (block->is_abstract || tree->is_past_limit)
        return;
    block->heading = expanded(tree, block, block->heading);
    ST_EACH (line, block->properties)
        *line = expanded(tree, block, *line);
    ST_EACH (child, block->blocks)
        resolve_variables(tree, *child);
}

// At the top level, the first `set` counts.
static void add_globals(st_script_tree *tree, const st_script_tree *from) {
    if (!from->root.variables.count || !st_script_spend(tree, from->root.variables.count))
        return;
    ST_EACH (set, from->root.variables) {
        void **slot = st_map_slot(tree->arena, &tree->globals, (*set)->words[1].text);
        *slot = *slot ? *slot : (void *)*set;
    }
}

static void load(st_script_compiler *compiler, st_script_tree *tree, st_arena *arena,
                 const char *path, size_t depth);

// Its variables stay as they are, for its heirs to fill in. NULL if it is not there.
static const st_script_tree *imported_tree(st_script_compiler *compiler, const char *file,
                                           size_t depth) {
    const char *path = compiler->finder.path_of(compiler->finder.context, file);
    if (!path)
        return NULL;
    st_arena *arena = compiler->arena;
    st_script_tree *tree =
        st_map_ensure(arena, &compiler->imported, st_span_of(path), sizeof *tree);
    if (!tree->arena) {
        *tree = (st_script_tree){.arena = arena, .document = ST_NEW(arena, st_document)};
        load(compiler, tree, arena, path, depth);
    }
    return tree;
}

static void flag_import(st_script_tree *tree, const st_script_import *import, const char *message,
                        const char *help) {
    st_document_add(tree->document, (st_flaw){.kind = ST_FLAW_SCRIPT_FATAL,
                                              .place = import->place,
                                              .message = message,
                                              .help = help});
}

static void open_import(st_script_compiler *compiler, st_script_tree *tree,
                        st_script_import *import, size_t depth) {
    const st_script_tree *found = imported_tree(compiler, import->file, depth + 1);
    if (found && (!found->is_resolved || found->has_import_cycle)) {
        tree->has_import_cycle = true;
        flag_import(tree, import, st_words("this import leads to a script that imports itself"),
                    st_words("move what the scripts share into a script of its own"));
    }
    if (!found && compiler->finds_every_script && compiler->dialect == ST_GAME_DIALECT)
        flag_import(tree, import,
                    st_format(tree->document->arena,
                              st_words("the script \"%s\" is not in the media folder"),
                              import->file),
                    st_words("put it directly in materials/, or remove the import"));
    // Today's Ogre passes over a missing import, so only the missing bases tell of it.
    tree->lacks_an_import |=
        found ? found->lacks_an_import || !found->document->is_readable
              : !compiler->finds_every_script || compiler->dialect == ST_GAME_DIALECT;
    import->tree = found && found->is_resolved ? found : NULL;
}

static int compare_imports(const void *first, const void *second) {
    const st_script_import *a = first, *b = second;
    return strcmp(a->file, b->file);
}

// Ogre searches what the imports import first, and then the imports by their files' names.
static void resolve_imports(st_script_compiler *compiler, st_script_tree *tree, size_t depth) {
    st_map seen = {0};
    ST_SORT(tree->imports, compare_imports);
    ST_EACH (import, tree->imports) {
        if (st_script_may_nest(tree, depth, import->place))
            open_import(compiler, tree, import, depth);
        if (!import->tree ||
            !st_script_spend(tree, ST_STEPS_FOR_A_WORD * import->tree->all_imports.count))
            continue;
        ST_EACH (further, import->tree->all_imports) {
            void **slot =
                st_map_slot(tree->arena, &seen, (st_span){(const char *)further, sizeof(void *)});
            if (!*slot)
                ST_PUSH(tree->arena, tree->all_imports, *further);
            *slot = tree;
        }
    }
    ST_EACH (import, tree->imports)
        if (import->tree)
            ST_PUSH(tree->arena, tree->all_imports, import);
}

static void load(st_script_compiler *compiler, st_script_tree *tree, st_arena *arena,
                 const char *path, size_t depth) {
    st_input input;
    st_span bytes = {0};
    tree->dialect = compiler->dialect;
    tree->finder = compiler->finder;
    if (st_document_open(tree->document, arena, compiler->files, path, ST_MAX_SMALL_FILE_BYTES,
                         tree->arena, &input))
        bytes = st_input_rest(tree->arena, &input);
    if (bytes.size && !st_document_refuse_pointer(tree->document, ST_FLAW_SCRIPT, bytes))
        st_script_parse(tree, bytes);
    ST_EACH (block, tree->root.blocks)
        if ((*block)->name.size)
            *st_map_slot(tree->arena, &tree->named_blocks, (*block)->name) = *block;
    resolve_imports(compiler, tree, depth);
    resolve_bases(tree, &tree->root, 0);
    tree->is_resolved = true;
    st_document_refuse_conflict(tree->document, ST_FLAW_SCRIPT_CONFLICT, bytes);
}

st_script_tree *st_script_resolve(st_script_compiler *compiler, st_document *document,
                                  st_arena *arena, st_arena *scratch, const char *path) {
    st_script_tree *tree = ST_MAKE(scratch, st_script_tree, .arena = scratch, .document = document);
    load(compiler, tree, arena, path, 0);
    add_globals(tree, tree);
    ST_EACH (import, tree->all_imports)
        add_globals(tree, (*import)->tree);
    ST_EACH (block, tree->root.blocks)
        resolve_variables(tree, *block);
    return tree;
}
