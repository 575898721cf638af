#include "xml/xml.h"

#include "base/unicode.h"
#include "xml/syntax.h"
#include "xml/xml_state.h"

#include <libxml/SAX2.h>

static st_place parser_place(const st_xml *xml) {
    return (st_place){(uint32_t)xmlSAX2GetLineNumber(xml->parser),
                      (uint32_t)xmlSAX2GetColumnNumber(xml->parser)};
}

static uint32_t count_characters(const char *from, const char *to) {
    uint32_t count = 0;
    for (; from < to; from++)
        count += !st_is_inside_character(*from);
    return count;
}

// libxml2 stands at the end of the start tag, which is still in its buffer.
static st_place start_tag_place(const st_xml *xml) {
    enum { LONGEST_INDENT = 64 };
    st_span behind = st_xml_window_of(xml->parser).behind;
    const char *base = behind.data, *end = base + behind.size, *start = st_span_last(behind, '<');
    st_place place = parser_place(xml);
    if (!start)
        return place;
    uint32_t last_line = place.line;
    for (const char *at = start; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        place.line--;
    const char *line = start;
    while (line > base && line[-1] != '\n' && start - line < LONGEST_INDENT)
        line--;
    if ((line > base && line[-1] == '\n') || place.line != last_line) {
        place.column = 1 + count_characters(line, start);
    } else {
        uint32_t length = count_characters(start, end);
        place.column = place.column > length ? place.column - length : 1;
    }
    return place;
}

st_place st_xml_place(st_xml *xml) {
    st_place *place = &xml->open[xml->depth].place;
    if (!place->line)
        *place = start_tag_place(xml);
    return *place;
}

uint32_t st_xml_line(st_xml *xml) {
    return parser_place(xml).line;
}

void st_xml_enter_node(st_xml *xml, const char *name) {
    xml->open[xml->depth].node = name;
}

const char *st_xml_node(st_xml *xml) {
    return xml->open[xml->depth].node;
}

void st_xml_flaw(st_xml *xml, st_flaw flaw) {
    if (!flaw.place.line)
        flaw.place = st_xml_place(xml);
    flaw.node = xml->open[xml->depth].node;
    st_document_add(xml->document, flaw);
}

void st_xml_flag(st_xml *xml, st_flaw_kind kind, st_place place, const char *help,
                 const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = st_vformat(xml->document->arena, st_words(format), arguments);
    va_end(arguments);
    st_xml_flaw(xml, (st_flaw){.kind = kind, .message = message, .help = help, .place = place});
}

bool st_xml_at_limit(st_xml *xml, size_t count, size_t limit, const char *things) {
    if (count < limit)
        return false;
    st_document_refuse(xml->document, ST_FLAW_LIMIT, parser_place(xml), NULL,
                       "the file is past the limit of %zu %s", limit, things);
    return true;
}

// The grammar's verdicts go with the thread, so the document gets copies.
static void add_verdict(st_xml *xml, const st_flaws *flaws, st_place place) {
    st_arena *arena = xml->document->arena;
    ST_EACH (flaw, *flaws) {
        st_flaw copy = {.kind = flaw->kind, .place = place};
        if (st_document_has_room(xml->document, flaw->kind)) {
            copy.message = st_copy_string(arena, flaw->message);
            copy.help = st_copy_string(arena, flaw->help);
            copy.subject = st_copy_string(arena, flaw->subject);
        }
        if (flaw->correction.meant)
            copy.correction = (st_correction){flaw->correction.kind,
                                              st_copy_string(arena, flaw->correction.written),
                                              st_copy_string(arena, flaw->correction.meant)};
        st_xml_flaw(xml, copy);
    }
}

// NULL at the end.
static st_input *unread_part(st_xml *xml) {
    for (size_t i = 0; i < ST_COUNT(xml->source.parts); i++)
        if (xml->source.parts[i].read < xml->source.parts[i].size)
            return &xml->source.parts[i];
    return NULL;
}

static void on_error(void *context, st_xml_error *error) {
    st_xml *xml = context;
    if (error->code == XML_ERR_NO_MEMORY)
        st_allocated(NULL);
    // With a DOCTYPE, an unknown entity may be a mere warning.
    bool is_harmless = error->level < XML_ERR_ERROR && error->code != XML_WAR_UNDECLARED_ENTITY;
    if (is_harmless || error->domain == XML_FROM_NAMESPACE)
        return;
    // Other errors come while the buffer is being refilled, when the pointers into it are stale.
    bool is_parsing = error->domain == XML_FROM_PARSER;
    st_span ahead = is_parsing ? st_xml_window_of(xml->parser).ahead : st_span_of("");
    st_refuse_syntax(xml->document, error, ahead, is_parsing && !unread_part(xml));
}

static const char *qualified(st_xml *xml, const void *prefix, const void *name) {
    return prefix ? st_xml_qualified_name(xml->parser, prefix, name) : name;
}

// A DTD knows nothing of namespaces: to it, prefixes are part of names and xmlns is an attribute.
static st_raw_tag without_namespaces(st_xml *xml, st_raw_tag tag, bool declares_one) {
    bool has_prefix = false;
    for (size_t i = 0; i < tag.count; i++)
        has_prefix |= tag.attributes[i].prefix != NULL;
    if (!has_prefix && !declares_one)
        return tag;
    st_raw_attribute *plain = ST_ARRAY(xml->memory, st_raw_attribute, tag.count + 1);
    for (size_t i = 0; i < tag.count; i++) {
        plain[i] = tag.attributes[i];
        plain[i].name = qualified(xml, plain[i].prefix, plain[i].name);
    }
    static const char declaration[] = "xmlns";
    plain[tag.count] =
        (st_raw_attribute){.name = declaration, .value = declaration, .value_end = declaration};
    return (st_raw_tag){tag.name, plain, tag.count + declares_one};
}

static const st_tag_form *form_of(st_xml *xml, st_element_type *parent) {
    const st_tag_form *form = st_grammar_recall(parent, xml->tag);
    if (form)
        return form;
    form = st_grammar_judge_tag(xml->grammar, parent, xml->tag);
    st_xml_at_limit(xml, xml->grammar->form_count, ST_MAX_TAG_FORMS, st_words("different tags"));
    return form;
}

static void pass_over(st_xml *xml, const st_tag_form *form) {
    if (xml->depth == 0)
        st_document_refuse(xml->document, ST_FLAW_ROOT, start_tag_place(xml), NULL, "%s",
                           form->flaws.items[0].message);
    if (form->flaws.count)
        add_verdict(xml, &form->flaws, start_tag_place(xml));
    if (xml->format->on_other)
        xml->format->on_other(xml->context, xml->open[xml->depth].type->tag, start_tag_place(xml));
    if (xml->format->on_extra)
        xml->format->on_extra(xml->context, form->name);
    xml->skipped_depth = 1;
}

static st_xml *reading(void *parser) {
    st_xml *xml = st_xml_parser_owner(parser);
    return xml->document->is_readable ? xml : NULL;
}

static void on_start(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes) {
    st_xml *xml = reading(parser);
    if (!xml || st_xml_at_limit(xml, xml->depth + xml->skipped_depth, ST_MAX_DEPTH,
                                st_words("levels of nesting")))
        return;
    if (xml->skipped_depth) {
        xml->skipped_depth++;
        return;
    }
    st_raw_tag tag = {qualified(xml, prefix, name), (const st_raw_attribute *)attributes,
                      (size_t)(attribute_count - defaulted_count)};
    xml->tag = without_namespaces(xml, tag, namespace_count > 0);
    st_open_element *parent = &xml->open[xml->depth];
    const st_tag_form *form = xml->form = form_of(xml, parent->type);
    if (form->type && xml->depth > 0) {
        parent->children =
            st_grammar_add_child(xml->grammar, parent->type, parent->children, form->type);
        st_xml_at_limit(xml, xml->grammar->order_count, ST_MAX_CHILD_ORDERS,
                        st_words("orders of elements"));
    }
    if (!form->type || !form->is_read) {
        pass_over(xml, form);
        return;
    }
    xml->open[++xml->depth] = (st_open_element){
        .type = form->type, .children = &form->type->no_children, .node = parent->node};
    // Only an element that holds elements can turn out to lack one, when its place is long gone.
    if (!form->type->allows_text)
        st_xml_place(xml);
    if (xml->format->start)
        xml->format->start(xml->context, xml, form->type->tag, parent->type->tag);
    if (form->flaws.count)
        add_verdict(xml, &form->flaws, st_xml_place(xml));
}

static void on_end(void *parser, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    st_xml *xml = reading(parser);
    if (!xml)
        return;
    if (xml->skipped_depth) {
        xml->skipped_depth--;
        return;
    }
    const st_open_element *element = &xml->open[xml->depth];
    if (!element->children->is_judged)
        st_grammar_judge_children(xml->grammar, element->type, element->children);
    if (element->children->flaws.count)
        add_verdict(xml, &element->children->flaws, element->place);
    if (xml->format->end)
        xml->format->end(xml->context, xml, element->type->tag);
    xml->depth--;
}

// libxml2 stands at the end of the text, which may be lines past its last word.
static st_place text_place(const st_xml *xml, st_span text) {
    uint32_t line = parser_place(xml).line;
    while (text.size && (unsigned char)text.data[--text.size] <= ' ')
        line -= text.data[text.size] == '\n' && line > 1;
    return (st_place){line, 1};
}

static void take_text(st_xml *xml, st_span text, bool is_cdata) {
    if (!xml || xml->skipped_depth)
        return;
    st_open_element *element = &xml->open[xml->depth];
    if (xml->format->on_other && (is_cdata || !st_is_blank(text)))
        xml->format->on_other(xml->context, element->type->tag, text_place(xml, text));
    if (element->type->allows_text) {
        if (xml->format->text)
            xml->format->text(xml->context, element->type->tag, text);
    } else if ((is_cdata || !st_is_blank(text)) && !element->has_stray_text &&
               !xml->format->on_extra) {
        element->has_stray_text = true;
        st_xml_flaw(
            xml,
            (st_flaw){.kind = ST_FLAW_ELEMENT,
                      .message = st_format(xml->document->arena, st_words("stray text inside <%s>"),
                                           element->type->name),
                      .help = st_words("remove it, or make it a <!-- comment -->"),
                      .subject = st_format(xml->document->arena, "%s/?", element->type->name),
                      .place = text_place(xml, text)});
    }
}

static void on_text(void *parser, const xmlChar *text, int size) {
    take_text(reading(parser), (st_span){(const char *)text, (size_t)size}, false);
}

static void on_cdata(void *parser, const xmlChar *text, int size) {
    take_text(reading(parser), (st_span){(const char *)text, (size_t)size}, true);
}

static void on_entity(void *parser, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content) {
    st_xml *xml = reading(parser);
    if (xml)
        st_document_refuse(xml->document, ST_FLAW_SYNTAX, parser_place(xml),
                           st_words("write the text out: the game does not expand entities"),
                           "the file declares the entity \"%s\"", name);
    xmlStopParser(parser);
}

// A refused file ends here. libxml2's time is quadratic in one tag's attributes, hence the limit.
static int on_read(void *context, char *buffer, int capacity) {
    st_xml *xml = context;
    if (!xml->document->is_readable)
        return 0;
    size_t size = 0, more = 1;
    for (st_input *part; more && (part = unread_part(xml)); size += more)
        more = st_input_read(part, buffer + size, (size_t)capacity - size);
    if (!xml->bytes_read)
        st_document_refuse_pointer(xml->document, ST_FLAW_SYNTAX, (st_span){buffer, size});
    xml->bytes_read += size;
    xml->bytes_since_tag = memchr(buffer, '<', size) ? 0 : xml->bytes_since_tag + size;
    st_xml_at_limit(xml, xml->bytes_since_tag, ST_MAX_TAG_BYTES,
                    st_words("bytes in one tag or text"));
    return (int)size;
}

st_xml *st_xml_new(st_arena *arena) {
    xmlInitParser();
    st_xml *xml = ST_NEW(arena, st_xml);
    xml->memory = st_subarena(arena);
    xml->is_cluttered = true;
    return xml;
}

// The grammars point into the parser's dictionary, so they start afresh together.
static void start_afresh(st_xml *xml) {
    st_arena_clear(xml->memory);
    *xml = (st_xml){.memory = xml->memory, .is_cluttered = true};
    static const xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                                          .startElementNs = on_start,
                                          .endElementNs = on_end,
                                          .characters = on_text,
                                          .ignorableWhitespace = on_text,
                                          .cdataBlock = on_cdata,
                                          .entityDecl = on_entity};
    xml->parser = st_xml_new_parser(xml->memory, &handler, xml);
}

static st_grammar *grammar_of(st_xml *xml, const st_xml_format *format) {
    ST_EACH (grammar, xml->grammars)
        if ((*grammar)->format.tags == format->tags)
            return *grammar;
    st_grammar *grammar = st_grammar_new(xml->memory, format);
    ST_PUSH(xml->memory, xml->grammars, grammar);
    return grammar;
}

static void run_parser(void *context) {
    st_xml *xml = context;
    // The game ignores a declared encoding, so we do.
    xmlFreeDoc(xmlCtxtReadIO(xml->parser, on_read, NULL, xml, NULL, NULL,
                             XML_PARSE_NONET | XML_PARSE_IGNORE_ENC));
}

void st_xml_read_source(st_xml *xml, const st_xml_format *format, void *context,
                        st_document *document, st_xml_source source) {
    ST_ASSERT(document->is_readable);
    if (xml->is_cluttered)
        start_afresh(xml);
    xml->is_cluttered = true;
    xml->grammar = grammar_of(xml, format);
    xml->format = format;
    xml->context = context;
    xml->document = document;
    xml->source = source;
    xml->bytes_read = xml->bytes_since_tag = xml->depth = xml->skipped_depth = 0;
    xml->open[0] = (st_open_element){.type = &xml->grammar->document};
    st_xml_listening((st_xml_listener){on_error, xml}, run_parser, xml);
    ST_ASSERT(!document->is_readable || (!xml->depth && !xml->skipped_depth));
    // What one bad file has used of the limits must not count against the next.
    xml->is_cluttered = !document->is_readable ||
                        xml->grammar->form_count > ST_MAX_TAG_FORMS / 10 ||
                        xml->grammar->order_count > ST_MAX_CHILD_ORDERS / 10;
}

bool st_xml_read(st_xml *xml, const st_xml_format *format, void *context, st_document *document,
                 st_arena *arena, st_files *files, const char *path) {
    st_arena *scratch = st_subarena(arena);
    st_input input;
    if (st_document_open(document, arena, files, path, format->size_limit, scratch, &input))
        st_xml_read_source(xml, format, context, document, (st_xml_source){{input}});
    st_arena_clear(scratch);
    return document->is_readable;
}

bool st_xml_scan(st_xml *xml, st_arena *arena, st_span bytes,
                 void (*start)(void *context, st_xml *xml, int tag, int parent), void *context) {
    static const char *const no_tags[] = {NULL};
    st_document document = {.arena = arena, .path = "", .is_readable = true};
    st_xml_read_source(xml, &(st_xml_format){.tags = no_tags, .start = start}, context, &document,
                       (st_xml_source){{{.data = bytes.data, .size = bytes.size}}});
    return document.is_readable;
}
