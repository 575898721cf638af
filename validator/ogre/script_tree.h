// A script as a tree of blocks, as it is written. script_resolve.h then fills in what they inherit.
#pragma once

#include "base/map.h"
#include "formats/dialect.h"
#include "ogre/script_tokens.h"

typedef struct st_statement st_statement;

typedef struct {
    st_span text;
    const st_statement *origin; // where it is written: for a variable's value, the `set`
    bool is_variable;
} st_word;

// A keyword and its values.
struct st_statement {
    st_word *words;
    size_t count;
    const char *path;
    st_place place;
};

typedef ST_LIST(const st_statement *) st_statements;

// "pass glow : base { ... }". Ogre calls it an object.
typedef struct st_script_block st_script_block;
typedef ST_LIST(st_script_block *) st_script_blocks;
struct st_script_block {
    const st_statement *heading; // from its kind up to the colon
    st_span kind, name;
    bool is_abstract;
    ST_LIST(st_span) bases;
    st_script_block *parent;
    st_script_blocks blocks;
    st_statements properties; // of two with one keyword, the later counts
    st_statements variables;  // each `set`
    st_statements inherited;  // properties, until the resolver puts them before its own
    const st_flaw *loss;      // why Ogre does not take it for a definition, or NULL
    st_span missing_base;     // one that it, a base or a block in it names in vain
};

// Finds a project's files by bare name.
typedef struct {
    const char *(*path_of)(void *context, const char *name); // NULL if it is not there
    void *context;
} st_file_finder;

typedef struct st_script_tree st_script_tree;

// import target from "file"
typedef struct {
    st_span target;
    const char *file;
    st_place place;
    const st_script_tree *tree; // once it is resolved; NULL if the file is not there
} st_script_import;

struct st_script_tree {
    st_arena *arena;
    st_document *document; // takes the flaws
    st_dialect dialect;
    st_file_finder finder;
    size_t steps_left;
    bool is_past_limit;
    st_script_block root;
    st_script_blocks definitions; // materials and particle systems that are not abstract
    ST_LIST(st_script_import) imports;
    // The resolver fills in the rest.
    ST_LIST(const st_script_import *) all_imports; // with their own imports, in order of search
    st_map named_blocks, globals;                  // those at the top level
    bool is_resolved, has_import_cycle, lacks_an_import;
};

// The tree has its arena, document and dialect, and points into `bytes` afterwards.
void st_script_parse(st_script_tree *tree, st_span bytes);

// A few lines can inherit a billion blocks, so all work is charged to an allowance that goes by the
// script's size. A step is one comparison, or about 16 bytes. Past the allowance, or past the limit
// of nesting, the document is refused. Both return whether work may go on.
enum { ST_STEPS_FOR_A_WORD = 3, ST_STEPS_FOR_A_BLOCK = 12 };
bool st_script_spend(st_script_tree *tree, size_t steps);
bool st_script_may_nest(st_script_tree *tree, size_t depth, st_place place);

// Without its origin.
st_word st_word_of(st_token token);

// Empty past the last.
static inline st_span st_word_at(const st_statement *line, size_t index) {
    return index < line->count ? line->words[index].text : (st_span){"", 0};
}

static inline bool st_word_is(const st_statement *line, size_t index, const char *text) {
    return st_span_is(st_word_at(line, index), text);
}

// Loops with `child` pointing at each of a block's blocks of one kind.
#define ST_EACH_BLOCK(child, block, wanted)                                                        \
    ST_EACH (child, (block)->blocks)                                                               \
        if (st_span_is((*child)->kind, wanted))

// Which of these names a word is; `count` if it is none.
size_t st_word_among(const st_statement *line, size_t index, const char *const *names,
                     size_t count);

// Returns how many numbers there are in a row, from the word `first` on.
size_t st_read_numbers(const st_statement *line, size_t first, float *values, size_t most);
