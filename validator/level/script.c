#include "level/script.h"

#include "base/number.h"
#include "base/unicode.h"
#include "level/input_limits.h"

// Words up to the end of a line or a brace. Those past the sixth say nothing that we need.
typedef struct {
    st_span words[6];
    size_t count;
    st_place place;
} statement;

typedef struct {
    st_script *script;
    const char *at, *end, *line_start;
    uint32_t line;
    statement current, heading; // a heading is what came last before a brace
    size_t depth, passes;
    st_place outer_brace;
    bool is_in_definition;
} script_reader;

static st_place here(const script_reader *reader) {
    return (st_place){reader->line, (uint32_t)(reader->at - reader->line_start) + 1};
}

static bool looks_at(const script_reader *reader, const char *text) {
    return st_span_starts_with((st_span){reader->at, (size_t)(reader->end - reader->at)}, text);
}

static void advance(script_reader *reader) {
    if (reader->at < reader->end && *reader->at++ == '\n') {
        reader->line++;
        reader->line_start = reader->at;
    }
}

static void skip_to(script_reader *reader, const char *text) {
    while (reader->at < reader->end && !looks_at(reader, text))
        advance(reader);
}

static void read_word(script_reader *reader) {
    statement *current = &reader->current;
    if (!current->count)
        current->place = here(reader);
    bool is_quoted = *reader->at == '"';
    const char *start = reader->at += is_quoted;
    if (is_quoted)
        skip_to(reader, "\"");
    else
        while (reader->at < reader->end && (unsigned char)*reader->at > ' ' && *reader->at != '{' &&
               *reader->at != '}' && *reader->at != ':')
            reader->at++;
    if (reader->at - start > ST_MAX_NAME_BYTES)
        st_document_refuse(&reader->script->document, ST_FLAW_LIMIT, current->place, NULL,
                           "the file is past the limit of %d bytes in a name", ST_MAX_NAME_BYTES);
    if (current->count < ST_COUNT(current->words))
        current->words[current->count++] = (st_span){start, (size_t)(reader->at - start)};
    if (is_quoted)
        advance(reader);
}

// Returns how many numbers there were.
static size_t read_numbers(const statement *line, float *values, size_t most) {
    size_t count = 0;
    float value;
    while (count < most && count + 1 < line->count &&
           st_parse_number(line->words[count + 1], &value))
        values[count++] = value;
    return count;
}

static void read_look(st_look *look, const statement *line) {
    st_span key = line->words[0], value = line->words[1];
    if (st_span_is(key, "diffuse")) {
        look->uses_vertex_colours = st_span_is(value, "vertexcolour");
        read_numbers(line, look->diffuse.raw, 4);
    } else if (st_span_is(key, "emissive")) {
        read_numbers(line, look->emissive.raw, 3);
    } else if (st_span_is(key, "specular")) {
        float values[5] = {0};
        size_t count = read_numbers(line, values, 5);
        look->specular = st_vec3(values[0], values[1], values[2]);
        look->shininess = count > 3 ? values[count - 1] : 0;
    }
    look->is_two_sided |= st_span_is(key, "cull_hardware") && st_span_is(value, "none");
    look->is_blended |= st_span_is(key, "scene_blend") && st_span_is(value, "alpha_blend");
    look->is_clipped |= st_span_is(key, "alpha_rejection");
    look->is_texture_clamped |= st_span_is(key, "tex_address_mode") && st_span_is(value, "clamp");
}

static void end_statement(script_reader *reader) {
    statement line = reader->current;
    if (!line.count)
        return;
    reader->heading = line;
    reader->current.count = 0;
    if (!reader->is_in_definition || line.count < 2)
        return;
    st_arena *arena = reader->script->document.arena;
    st_definition *definition = ST_LAST(reader->script->definitions);
    // A $variable is filled in by whatever inherits the definition.
    if (st_span_is(line.words[0], definition->is_material ? "texture" : "material") &&
        line.words[1].size && line.words[1].data[0] != '$')
        ST_PUSH(arena, definition->references,
                (st_reference){st_copy(arena, line.words[1]), line.place});
    if (reader->passes == 1)
        read_look(&definition->look, &line);
}

static void open_block(script_reader *reader) {
    st_script *script = reader->script;
    statement heading = reader->heading;
    reader->heading = (statement){0};
    reader->passes += st_span_is(heading.words[0], "pass");
    if (reader->depth++ > 0)
        return;
    bool is_material = st_span_is(heading.words[0], "material");
    reader->outer_brace = here(reader);
    reader->passes = 0;
    reader->is_in_definition =
        heading.count >= 2 && (is_material || st_span_is(heading.words[0], "particle_system"));
    if (reader->is_in_definition)
        ST_PUSH(script->document.arena, script->definitions,
                (st_definition){.name = st_copy(script->document.arena, heading.words[1]),
                                .path = script->document.path,
                                .place = heading.place,
                                .is_material = is_material,
                                .look.diffuse = glms_vec4_one()});
}

static void add_flaw(script_reader *reader, st_place place, const char *message) {
    st_document_add(&reader->script->document, (st_flaw){ST_FLAW_SCRIPT, message, .place = place});
}

static void close_block(script_reader *reader) {
    if (reader->depth == 0)
        add_flaw(reader, here(reader), "this } closes nothing");
    else if (--reader->depth == 0)
        reader->is_in_definition = false;
}

static void read_token(script_reader *reader) {
    char first = *reader->at;
    if (first == '/' && looks_at(reader, "//")) {
        skip_to(reader, "\n");
    } else if (first == '/' && looks_at(reader, "/*")) {
        skip_to(reader, "*/");
        advance(reader);
        advance(reader);
    } else if ((unsigned char)first > ' ' && first != '{' && first != '}' && first != ':') {
        read_word(reader);
    } else {
        if (first == '\n' || first == '{' || first == '}')
            end_statement(reader);
        if (first == '{')
            open_block(reader);
        else if (first == '}')
            close_block(reader);
        advance(reader);
    }
}

static const char *how_misread(st_span bytes, st_span text) {
    if (!st_equal(st_encoding_of(bytes), "UTF-8"))
        return "the script is saved as UTF-16, which Ogre cannot read";
    if (text.size < bytes.size && text.size && (text.data[0] == 'm' || text.data[0] == 'p'))
        return "Ogre reads the script's byte order mark as part of its first word";
    if (text.size && memchr(text.data, '\r', text.size) && !memchr(text.data, '\n', text.size))
        return "the script's lines end in CR alone, so Ogre reads it as one line";
    return NULL;
}

static void parse(st_script *script, st_span bytes, st_arena *scratch) {
    st_span text = st_decode(scratch, bytes);
    script_reader reader = {script, text.data, text.data, text.data, .line = 1};
    if (how_misread(bytes, text))
        st_document_add(
            &script->document,
            (st_flaw){ST_FLAW_SCRIPT, how_misread(bytes, text),
                      .help =
                          "save it as UTF-8 without a byte order mark, with LF or CRLF line ends"});
    if (text.size)
        reader.end += text.size;
    while (reader.at != reader.end && script->document.is_readable)
        read_token(&reader);
    if (reader.depth > 0)
        add_flaw(&reader, reader.outer_brace, "this { is never closed");
}

const st_script *st_script_read(st_arena *arena, st_files *files, const char *path) {
    st_script *script = ST_NEW(arena, st_script);
    st_arena *scratch = st_subarena(arena);
    st_input input;
    if (st_document_open(&script->document, arena, files, path, ST_MAX_SMALL_FILE_BYTES, scratch,
                         &input)) {
        st_span bytes = st_input_rest(scratch, &input);
        if (!st_document_refuse_pointer(&script->document, ST_FLAW_SCRIPT, bytes))
            parse(script, bytes, scratch);
    }
    st_arena_clear(scratch);
    return script;
}
