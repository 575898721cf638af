#include "ogre/script_tree.h"

#include "base/conflict.h"
#include "base/number.h"
#include "base/unicode.h"
#include "files/input_limits.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define SAVE_PLAINLY                                                                               \
    ST_WORDS("save the script as UTF-8 without a byte order mark, with LF or CRLF line ends")

static const st_flaw in_utf16 = {
    .kind = ST_FLAW_SCRIPT,
    .message = ST_WORDS("the script is saved as UTF-16, which Ogre cannot read"),
    .help = SAVE_PLAINLY};
static const st_flaw after_mark = {
    .kind = ST_FLAW_SCRIPT,
    .message = ST_WORDS("Ogre reads the script's byte order mark as part of its first word"),
    .help = SAVE_PLAINLY};
static const st_flaw in_one_line = {
    .kind = ST_FLAW_SCRIPT,
    .message = ST_WORDS("the script's lines end in CR alone, so Ogre reads it as one line"),
    .help = SAVE_PLAINLY};
static const st_flaw left_open = {.kind = ST_FLAW_SCRIPT,
                                  .message = ST_WORDS("a { in the script is never closed"),
                                  .help = ST_WORDS("add the missing }")};

typedef struct {
    st_script_tree *tree;
    st_script_block *block; // the innermost that is open
    size_t depth;
    // The words since the last line end or brace. A brace on a later line makes them a heading.
    ST_LIST(st_word) words;
    size_t colon; // how many words come before it; 0 if there is none
    st_place place;
    bool has_ended;
    st_place bare_colon; // that no name has followed yet
    st_place outer_brace;
    size_t first_open; // the definitions from this one on lack their last brace so far
} parser;

bool st_script_spend(st_script_tree *tree, size_t steps) {
    tree->is_past_limit |= steps > tree->steps_left;
    if (tree->is_past_limit)
        st_document_refuse(tree->document, ST_FLAW_LIMIT, (st_place){0}, NULL,
                           "the script grows past the limit when its inheritance, variables and "
                           "frames are filled in");
    else
        tree->steps_left -= steps;
    return !tree->is_past_limit;
}

bool st_script_may_nest(st_script_tree *tree, size_t depth, st_place place) {
    tree->is_past_limit |= depth > ST_MAX_DEPTH;
    if (depth > ST_MAX_DEPTH)
        st_document_refuse(tree->document, ST_FLAW_LIMIT, place, NULL,
                           "the script is past the limit of %d levels of blocks, imports or "
                           "variables",
                           ST_MAX_DEPTH);
    return !tree->is_past_limit;
}

st_word st_word_of(st_token token) {
    return (st_word){.text = token.text,
                     .is_variable = !token.is_quoted && st_span_starts_with(token.text, "$")};
}

size_t st_word_among(const st_statement *line, size_t index, const char *const *names,
                     size_t count) {
    size_t found = 0;
    while (found < count && !st_word_is(line, index, names[found]))
        found++;
    return found;
}

size_t st_read_numbers(const st_statement *line, size_t first, float *values, size_t most) {
    size_t read = 0;
    float value;
    while (read < most && first + read < line->count &&
           st_parse_number(line->words[first + read].text, &value))
        values[read++] = value;
    return read;
}

static void add_flaw(parser *self, st_flaw flaw, st_place place) {
    flaw.place = place;
    if (self->tree->dialect == ST_OGRE_DIALECT)
        flaw.kind = ST_FLAW_SCRIPT_FATAL;
    st_document_add(self->tree->document, flaw);
}

static void add_fatal_flaw(parser *self, st_place place, const char *message, const char *help) {
    add_flaw(self, (st_flaw){.kind = ST_FLAW_SCRIPT_FATAL, .message = message, .help = help},
             place);
}

// Keeps the first `count` of the waiting words, and drops the rest.
static st_statement *take_statement(parser *self, size_t count) {
    st_statement *made = ST_MAKE(
        self->tree->arena, st_statement, .words = ST_ARRAY(self->tree->arena, st_word, count),
        .count = count, .path = self->tree->document->path, .place = self->place);
    for (size_t i = 0; i < count; i++) {
        made->words[i] = self->words.items[i];
        made->words[i].origin = made;
    }
    self->words.count = self->colon = 0;
    self->has_ended = false;
    return made;
}

static void add_import(parser *self, const st_statement *line) {
    enum { WORDS = 4 };
    if (line->count < WORDS)
        add_fatal_flaw(self, line->place, st_words("this import is not complete"),
                       st_words("write import * from \"file.material\""));
    else if (!self->depth)
        ST_PUSH(self->tree->arena, self->tree->imports,
                (st_script_import){.target = line->words[1].text,
                                   .file = st_copy(self->tree->arena, line->words[3].text),
                                   .place = line->place});
}

static void add_variable(parser *self, const st_statement *line) {
    enum { WORDS = 3 };
    if (line->count < WORDS || !line->words[1].is_variable)
        add_fatal_flaw(self, line->place, st_words("this set lacks a variable or its value"),
                       st_words("write set $name value"));
    else
        ST_PUSH(self->tree->arena, self->block->variables, line);
}

static void end_statement(parser *self) {
    if (!self->words.count)
        return;
    const st_statement *line = take_statement(self, self->words.count);
    if (st_word_is(line, 0, "import"))
        add_import(self, line);
    else if (st_word_is(line, 0, "set"))
        add_variable(self, line);
    else if (line->count > 1)
        ST_PUSH(self->tree->arena, self->block->properties, line);
}

static void add_word(parser *self, st_token word) {
    if (self->has_ended)
        end_statement(self);
    if (!self->words.count)
        self->place = word.place;
    if (word.text.size > ST_MAX_NAME_BYTES)
        st_document_refuse(self->tree->document, ST_FLAW_LIMIT, self->place, NULL,
                           "the file is past the limit of %d bytes in a name", ST_MAX_NAME_BYTES);
    if (st_script_spend(self->tree, ST_STEPS_FOR_A_WORD))
        ST_PUSH(self->tree->arena, self->words, st_word_of(word));
}

static void read_heading(parser *self, st_script_block *block) {
    size_t count = self->colon ? self->colon : self->words.count;
    for (size_t i = count; i < self->words.count; i++)
        ST_PUSH(self->tree->arena, block->bases, self->words.items[i].text);
    st_statement *heading = take_statement(self, count);
    if (count && st_span_starts_with(heading->words[0].text, BYTE_ORDER_MARK)) {
        heading->words[0].text.data += strlen(BYTE_ORDER_MARK);
        heading->words[0].text.size -= strlen(BYTE_ORDER_MARK);
        add_flaw(self, after_mark, heading->place);
        block->loss = &after_mark;
    }
    block->is_abstract = st_word_is(heading, 0, "abstract");
    heading->words += block->is_abstract;
    heading->count -= block->is_abstract;
    block->heading = heading;
    block->kind = st_word_at(heading, 0);
    // What follows these is a type, which many blocks may share.
    bool has_type = st_span_is(block->kind, "emitter") || st_span_is(block->kind, "affector") ||
                    st_span_is(block->kind, "texture_source");
    if (heading->count > 1 && !heading->words[1].is_variable && !has_type)
        block->name = heading->words[1].text;
}

static void open_block(parser *self, st_place brace) {
    st_script_tree *tree = self->tree;
    if (self->words.count && (st_span_is(self->words.items->text, "import") ||
                              st_span_is(self->words.items->text, "set")))
        end_statement(self);
    st_script_block *block = ST_NEW(tree->arena, st_script_block);
    block->parent = self->block;
    read_heading(self, block);
    ST_PUSH(tree->arena, self->block->blocks, block);
    if (block->name.size && !block->is_abstract &&
        (st_span_is(block->kind, "material") || st_span_is(block->kind, "particle_system")))
        ST_PUSH(tree->arena, tree->definitions, block);
    if (self->depth && !block->loss)
        block->loss = &left_open;
    if (!self->depth)
        self->outer_brace = brace;
    self->block = block;
    st_script_spend(tree, ST_STEPS_FOR_A_BLOCK);
    st_script_may_nest(tree, ++self->depth, brace);
}

static void close_block(parser *self, st_place brace) {
    end_statement(self);
    if (!self->depth) {
        add_flaw(self,
                 (st_flaw){.kind = ST_FLAW_SCRIPT,
                           .message = st_words("this } closes nothing"),
                           .help = st_words("remove it")},
                 brace);
        return;
    }
    self->block = self->block->parent;
    if (--self->depth == 0)
        self->first_open = self->tree->definitions.count;
}

static void follow_colon(parser *self, st_token token) {
    if (self->bare_colon.line && token.kind != ST_TOKEN_WORD)
        add_fatal_flaw(self, self->bare_colon, st_words("no name follows this colon"),
                       st_words("name what it inherits from, or remove the colon"));
    bool is_colon = token.kind == ST_TOKEN_COLON && self->words.count && !self->has_ended;
    self->bare_colon = is_colon ? token.place : (st_place){0};
    if (is_colon)
        self->colon = self->words.count;
}

static void read_token(parser *self, st_token token) {
    if (token.kind == ST_TOKEN_LINE_END) {
        self->has_ended = self->words.count && !self->bare_colon.line;
        return;
    }
    follow_colon(self, token);
    if (token.kind == ST_TOKEN_WORD)
        add_word(self, token);
    else if (token.kind == ST_TOKEN_OPEN)
        open_block(self, token.place);
    else if (token.kind == ST_TOKEN_CLOSE)
        close_block(self, token.place);
    else if (token.kind != ST_TOKEN_COLON)
        end_statement(self);
    if (token.kind == ST_TOKEN_OPEN_QUOTE)
        add_fatal_flaw(self, token.place, st_words("this quote is never closed"),
                       st_words("add the missing quote, here or on an earlier line"));
}

static void lose_definitions(st_script_tree *tree, size_t first, const st_flaw *loss) {
    for (size_t i = first; i < tree->definitions.count; i++)
        tree->definitions.items[i]->loss = loss;
}

static st_span with_line_feeds(st_arena *arena, st_span text) {
    char *copy = st_copy(arena, text);
    for (size_t i = 0; i < text.size; i++)
        if (copy[i] == '\r' && copy[i + 1] != '\n')
            copy[i] = '\n';
    return (st_span){copy, text.size};
}

static bool has_cr_line_ends(st_span text) {
    size_t lone_returns = 0, line_feeds = 0;
    for (size_t i = 0; i < text.size; i++) {
        line_feeds += text.data[i] == '\n';
        lone_returns += text.data[i] == '\r' && (i + 1 == text.size || text.data[i + 1] != '\n');
    }
    return lone_returns > line_feeds;
}

static void parse(st_script_tree *tree, st_span bytes) {
    parser self = {.tree = tree, .block = &tree->root};
    st_document *document = tree->document;
    bool is_utf16 = !st_equal(st_encoding_of(bytes), "UTF-8"),
         is_for_ogre_14 = tree->dialect == ST_OGRE_DIALECT;
    if (is_for_ogre_14 && !is_utf16)
        bytes = with_line_feeds(tree->arena, bytes);
    bool is_one_line = !is_utf16 && has_cr_line_ends(bytes);
    if (is_one_line) // first, since it is the cause of any other flaw
        add_flaw(&self, in_one_line, (st_place){0});
    st_tokens tokens = st_tokens_of(is_utf16 ? st_decode(tree->arena, bytes) : bytes);
    st_token token;
    do {
        token = st_next_token(&tokens);
        read_token(&self, token);
    } while (token.kind != ST_TOKEN_END && document->is_readable);
    if (is_utf16) { // Ogre finds no word or quote in it, so no other flaw matters
        st_document_refuse(document, is_for_ogre_14 ? ST_FLAW_SCRIPT_FATAL : in_utf16.kind,
                           (st_place){0}, in_utf16.help, "%s", in_utf16.message);
        lose_definitions(tree, 0, &in_utf16);
    } else if (self.depth > 0 && !document->count_of[ST_FLAW_SCRIPT_FATAL]) {
        if (!is_one_line)
            add_flaw(&self, left_open, self.outer_brace);
        lose_definitions(tree, self.first_open, is_one_line ? &in_one_line : &left_open);
    }
}

void st_script_parse(st_script_tree *tree, st_span bytes) {
    enum { FREE_STEPS = 100000, STEPS_FOR_A_BYTE = 200, MOST_STEPS = 12000000 };
    size_t steps = FREE_STEPS + STEPS_FOR_A_BYTE * bytes.size;
    tree->steps_left = steps < MOST_STEPS ? steps : MOST_STEPS;
    // One side of a conflict is read, so that what uses the script is not flagged as well.
    parse(tree, st_conflict_line(bytes) ? st_first_side(tree->arena, bytes) : bytes);
}
