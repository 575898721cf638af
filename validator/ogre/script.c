#include "ogre/script.h"

#include "base/conflict.h"
#include "base/unicode.h"
#include "files/input_limits.h"
#include "ogre/script_tokens.h"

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

// Words up to the end of a line or a brace. Those past a matrix's say nothing that we need.
typedef struct {
    st_span words[17];
    size_t count;
    size_t colon; // how many words come before it; 0 if there is none
    st_place place;
} statement;

typedef struct {
    st_script *script;
    st_arena *scratch;
    bool is_for_ogre_14;
    statement current, heading; // a heading is what came last before a brace
    size_t depth;
    st_look_place in_look;
    st_place outer_brace, bare_colon;
    st_definition *definition; // NULL outside one
    size_t first_open;         // the definitions from this one on lack their last brace so far
    st_map abstract_systems;
    st_map variables; // what the open definition has set
    st_map texture_uses;
} script_reader;

typedef struct {
    const char *shape;
    bool has_gamma;
    uint32_t line;
} texture_use;

static void add_flaw(script_reader *reader, st_flaw flaw, st_place place) {
    flaw.place = place;
    if (reader->is_for_ogre_14)
        flaw.kind = ST_FLAW_SCRIPT_FATAL;
    st_document_add(&reader->script->document, flaw);
}

static void add_fatal_flaw(script_reader *reader, st_place place, const char *message,
                           const char *help) {
    add_flaw(reader, (st_flaw){.kind = ST_FLAW_SCRIPT_FATAL, .message = message, .help = help},
             place);
}

static void add_word(script_reader *reader, st_token word) {
    statement *current = &reader->current;
    if (!current->count)
        current->place = word.place;
    if (word.text.size > ST_MAX_NAME_BYTES)
        st_document_refuse(&reader->script->document, ST_FLAW_LIMIT, current->place, NULL,
                           "the file is past the limit of %d bytes in a name", ST_MAX_NAME_BYTES);
    if (current->count < ST_COUNT(current->words))
        current->words[current->count++] = word.text;
}

static void check_directive(script_reader *reader, const statement *line) {
    enum { IMPORT_WORDS = 4, SET_WORDS = 3 };
    if (st_span_is(line->words[0], "import") && line->count < IMPORT_WORDS)
        add_fatal_flaw(reader, line->place, st_words("this import is not complete"),
                       st_words("write import * from \"file.material\""));
    if (st_span_is(line->words[0], "set") &&
        (line->count < SET_WORDS || !st_span_starts_with(line->words[1], "$")))
        add_fatal_flaw(reader, line->place, st_words("this set lacks a variable or its value"),
                       st_words("write set $name value"));
}

// A $variable is filled in by whatever inherits the definition.
static bool names_something(const statement *line) {
    return line->count >= 2 && line->words[1].size && line->words[1].data[0] != '$';
}

static void add_part(script_reader *reader, const statement *heading) {
    st_arena *arena = reader->script->document.arena;
    st_span keyword = heading->words[0];
    if (reader->definition && !reader->definition->is_material && names_something(heading) &&
        (st_span_is(keyword, "emitter") || st_span_is(keyword, "affector") ||
         st_span_is(keyword, "renderer")))
        ST_PUSH(arena, reader->definition->parts,
                (st_particle_part){st_copy(arena, keyword), st_copy(arena, heading->words[1]),
                                   heading->place});
}

// Ogre makes their names from the one that is written.
static bool is_six_files(const statement *texture) {
    return texture->count > 2 && st_span_is(texture->words[2], "cubic");
}

static texture_use use_of_texture(const statement *line) {
    static const char *const shapes[] = {"1d", "3d", "cubic", "2d_array"};
    texture_use use = {.shape = "2d", .line = line->place.line};
    for (size_t i = 2; i < line->count; i++) {
        use.has_gamma |= st_span_is(line->words[i], "gamma");
        for (size_t shape = 0; shape < ST_COUNT(shapes); shape++)
            if (st_span_is(line->words[i], shapes[shape]))
                use.shape = shapes[shape];
    }
    return use;
}

// Ogre 14 makes one texture of a file, so its last use decides for all of them.
static void compare_texture_uses(script_reader *reader, const statement *line) {
    st_arena *arena = reader->script->document.arena, *scratch = reader->scratch;
    if (st_span_is(line->words[0], "set") && line->count > 2)
        *st_map_slot(scratch, &reader->variables, line->words[1]) =
            st_copy(scratch, line->words[2]);
    if (!st_span_is(line->words[0], "texture"))
        return;
    const char *name = names_something(line) ? st_copy(scratch, line->words[1])
                                             : st_map_get(&reader->variables, line->words[1]);
    if (!name)
        return;
    texture_use use = use_of_texture(line), *first = st_map_ensure(scratch, &reader->texture_uses,
                                                                   st_span_of(name), sizeof use);
    if (!first->shape)
        *first = use;
    else if (!st_equal(first->shape, use.shape) || first->has_gamma != use.has_gamma)
        ST_PUSH(arena, reader->definition->clashes,
                (st_texture_clash){{st_copy_string(arena, name), line->place}, first->line});
}

static void end_statement(script_reader *reader) {
    statement line = reader->current;
    if (!line.count)
        return;
    reader->heading = line;
    reader->current = (statement){0};
    check_directive(reader, &line);
    st_definition *definition = reader->definition;
    if (!definition || line.count < 2)
        return;
    st_arena *arena = reader->script->document.arena;
    if (st_span_is(line.words[0], definition->is_material ? "texture" : "material") &&
        names_something(&line) && !(reader->is_for_ogre_14 && is_six_files(&line)))
        ST_PUSH(arena, definition->references,
                (st_reference){st_copy(arena, line.words[1]), line.place});
    // An emitter or affector counts only once a block follows it.
    if (st_span_is(line.words[0], "renderer"))
        add_part(reader, &line);
    if (definition->is_material && reader->is_for_ogre_14)
        compare_texture_uses(reader, &line);
    if (definition->is_material)
        st_read_look(&definition->look, &reader->in_look, line.words, line.count);
}

// Ogre makes an abstract system's parts only for a system that inherits them.
static void inherit_parts(script_reader *reader, const statement *heading) {
    for (size_t i = heading->colon; i && i < heading->count; i++) {
        st_definition *base = st_map_get(&reader->abstract_systems, heading->words[i]);
        if (!base || base == reader->definition)
            continue;
        ST_EACH (part, base->parts)
            ST_PUSH(reader->script->document.arena, reader->definition->parts, *part);
        base->parts.count = 0; // one heir is enough to have them checked
    }
}

static void start_definition(script_reader *reader, const statement *heading) {
    st_script *script = reader->script;
    st_span keyword = heading->words[0];
    bool has_mark = st_span_starts_with(keyword, BYTE_ORDER_MARK);
    if (has_mark) {
        keyword = (st_span){keyword.data + strlen(BYTE_ORDER_MARK),
                            keyword.size - strlen(BYTE_ORDER_MARK)};
        add_flaw(reader, after_mark, heading->place);
    }
    bool is_material = st_span_is(keyword, "material");
    if (heading->count >= 2 && (is_material || st_span_is(keyword, "particle_system"))) {
        ST_PUSH(script->document.arena, script->definitions,
                (st_definition){.name = st_copy(script->document.arena, heading->words[1]),
                                .path = script->document.path,
                                .place = heading->place,
                                .is_material = is_material,
                                .look = st_plain_look(),
                                .loss = has_mark        ? &after_mark
                                        : reader->depth ? &left_open
                                                        : NULL});
        reader->definition = ST_LAST(script->definitions);
    } else if (st_span_is(keyword, "abstract") &&
               st_span_is(heading->words[1], "particle_system")) {
        reader->definition = st_map_ensure(reader->scratch, &reader->abstract_systems,
                                           heading->words[2], sizeof(st_definition));
    } else {
        return;
    }
    reader->in_look = (st_look_place){.arena = script->document.arena};
    reader->variables = (st_map){0};
    inherit_parts(reader, heading);
}

static void open_block(script_reader *reader, st_place brace) {
    statement heading = reader->heading;
    reader->heading = (statement){0};
    st_look_place *place = &reader->in_look;
    if (st_span_is(heading.words[0], "pass")) {
        *place = (st_look_place){
            .arena = place->arena, .pass = place->pass + 1, .pass_name = heading.words[1]};
    } else if (st_span_is(heading.words[0], "texture_unit")) {
        place->unit++;
        place->unit_name = heading.words[1];
    }
    if (!reader->depth)
        reader->outer_brace = brace;
    start_definition(reader, &heading);
    if (!st_span_is(heading.words[0], "renderer"))
        add_part(reader, &heading);
    reader->depth++;
}

static void close_block(script_reader *reader, st_place brace) {
    reader->heading = (statement){0};
    if (reader->depth == 0) {
        add_flaw(reader,
                 (st_flaw){.kind = ST_FLAW_SCRIPT,
                           .message = st_words("this } closes nothing"),
                           .help = st_words("remove it")},
                 brace);
    } else if (--reader->depth == 0) {
        reader->definition = NULL;
        reader->first_open = reader->script->definitions.count;
    }
}

static void follow_colon(script_reader *reader, st_token token) {
    if (token.kind == ST_TOKEN_LINE_END)
        return;
    if (reader->bare_colon.line && token.kind != ST_TOKEN_WORD)
        add_fatal_flaw(reader, reader->bare_colon, st_words("no name follows this colon"),
                       st_words("name what it inherits from, or remove the colon"));
    bool is_colon = token.kind == ST_TOKEN_COLON && reader->current.count;
    reader->bare_colon = is_colon ? token.place : (st_place){0};
    if (is_colon)
        reader->current.colon = reader->current.count;
}

static void read_token(script_reader *reader, st_token token) {
    follow_colon(reader, token);
    if (token.kind == ST_TOKEN_WORD)
        add_word(reader, token);
    else if (token.kind != ST_TOKEN_COLON && !reader->bare_colon.line)
        end_statement(reader);
    if (token.kind == ST_TOKEN_OPEN)
        open_block(reader, token.place);
    else if (token.kind == ST_TOKEN_CLOSE)
        close_block(reader, token.place);
    else if (token.kind == ST_TOKEN_OPEN_QUOTE)
        add_fatal_flaw(reader, token.place, st_words("this quote is never closed"),
                       st_words("add the missing quote, here or on an earlier line"));
}

static void lose_definitions(st_script *script, size_t first, const st_flaw *loss) {
    for (size_t i = first; i < script->definitions.count; i++)
        script->definitions.items[i].loss = loss;
}

static st_span with_line_feeds(st_arena *arena, st_span text) {
    char *copy = st_copy(arena, text);
    for (size_t i = 0; i < text.size; i++)
        if (copy[i] == '\r' && copy[i + 1] != '\n')
            copy[i] = '\n';
    return (st_span){copy, text.size};
}

static void parse(st_script *script, st_span bytes, st_arena *scratch, bool is_for_ogre_14) {
    script_reader reader = {.script = script, .scratch = scratch, .is_for_ogre_14 = is_for_ogre_14};
    st_document *document = &script->document;
    bool is_utf16 = !st_equal(st_encoding_of(bytes), "UTF-8");
    if (is_for_ogre_14 && !is_utf16)
        bytes = with_line_feeds(scratch, bytes);
    st_tokens tokens = st_tokens_of(is_utf16 ? st_decode(scratch, bytes) : bytes);
    st_token token;
    do {
        token = st_next_token(&tokens);
        read_token(&reader, token);
    } while (token.kind != ST_TOKEN_END && document->is_readable);
    if (is_utf16) { // Ogre finds no word or quote in it, so no other flaw matters
        st_document_refuse(document, is_for_ogre_14 ? ST_FLAW_SCRIPT_FATAL : in_utf16.kind,
                           (st_place){0}, in_utf16.help, "%s", in_utf16.message);
        lose_definitions(script, 0, &in_utf16);
    } else if (reader.depth > 0 && !document->count_of[ST_FLAW_SCRIPT_FATAL]) {
        add_flaw(&reader, left_open, reader.outer_brace);
        lose_definitions(script, reader.first_open, &left_open);
    } else if (token.place.line == 1 && bytes.size && memchr(bytes.data, '\r', bytes.size)) {
        add_flaw(&reader, in_one_line, (st_place){0});
    }
}

static const st_script *read_script(st_arena *arena, st_files *files, const char *path,
                                    bool is_for_ogre_14) {
    st_script *script = ST_NEW(arena, st_script);
    st_arena *scratch = st_subarena(arena);
    st_input input;
    if (st_document_open(&script->document, arena, files, path, ST_MAX_SMALL_FILE_BYTES, scratch,
                         &input)) {
        st_span bytes = st_input_rest(scratch, &input);
        if (!st_document_refuse_pointer(&script->document, ST_FLAW_SCRIPT, bytes)) {
            // One side of a conflict is read, so that what uses the script is not flagged as well.
            parse(script, st_conflict_line(bytes) ? st_first_side(scratch, bytes) : bytes, scratch,
                  is_for_ogre_14);
            st_document_refuse_conflict(&script->document, ST_FLAW_SCRIPT_CONFLICT, bytes);
        }
    }
    st_arena_clear(scratch);
    return script;
}

const st_script *st_script_read(st_arena *arena, st_files *files, const char *path) {
    return read_script(arena, files, path, false);
}

const st_script *st_ogre_script_read(st_arena *arena, st_files *files, const char *path) {
    return read_script(arena, files, path, true);
}
