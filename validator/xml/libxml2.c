#include "xml/libxml2.h"

#include <libxml/globals.h>

// libxml2 2.15 deprecates much of what is used here, and has nothing in its place.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

// libxml2 2.9 sends some errors to the thread's handler even if the parser has its own.
void st_xml_listening(st_xml_listener listener, void (*work)(void *context), void *context) {
    st_xml_listener earlier = {xmlStructuredError, xmlStructuredErrorContext};
    // The last error is moved aside and back, so that its strings stay where they are.
    xmlError *last = (xmlError *)xmlGetLastError(), kept = {0};
    if (last) {
        kept = *last;
        *last = (xmlError){0};
    }
    xmlSetStructuredErrorFunc(listener.context, listener.hear);
    st_error error;
    bool succeeded = st_try(work, context, &error);
    xmlSetStructuredErrorFunc(earlier.context, earlier.hear);
    xmlResetLastError();
    if (last)
        *last = kept;
    if (!succeeded)
        st_fail("%s", error.message);
}

static void free_parser(void *parser) {
    xmlFreeParserCtxt(parser);
}

xmlParserCtxt *st_xml_new_parser(st_arena *arena, const xmlSAXHandler *handler, void *owner) {
    xmlParserCtxt *parser = st_allocated(xmlNewParserCtxt());
    st_defer(arena, free_parser, parser);
    parser->_private = owner;
    *parser->sax = *handler;
    return parser;
}

void *st_xml_parser_owner(void *parser) {
    return ((xmlParserCtxt *)parser)->_private;
}

const char *st_xml_qualified_name(xmlParserCtxt *parser, const void *prefix, const void *name) {
    return st_allocated((void *)xmlDictQLookup(parser->dict, prefix, name));
}

st_xml_window st_xml_window_of(const xmlParserCtxt *parser) {
    const xmlParserInput *input = parser->input;
    if (!input || !input->cur)
        return (st_xml_window){st_span_of(""), st_span_of("")};
    size_t behind = (size_t)(input->cur - input->base);
    size_t ahead = input->cur < input->end ? (size_t)(input->end - input->cur) : 0;
    return (st_xml_window){{(const char *)input->base, behind}, {(const char *)input->cur, ahead}};
}

static const st_content_model *model_of(st_arena *arena, const xmlElementContent *content) {
    if (!content)
        return NULL;
    xmlElementContentOccur occurs = content->ocur;
    return ST_MAKE(
        arena, st_content_model, .name = (const char *)content->name,
        .first = model_of(arena, content->c1), .second = model_of(arena, content->c2),
        .is_sequence = content->type == XML_ELEMENT_CONTENT_SEQ,
        .is_optional = occurs == XML_ELEMENT_CONTENT_OPT || occurs == XML_ELEMENT_CONTENT_MULT,
        .repeats = occurs == XML_ELEMENT_CONTENT_MULT || occurs == XML_ELEMENT_CONTENT_PLUS);
}

static st_declared_element element_of(st_arena *arena, const xmlElement *source) {
    st_declared_element element = {.name = (const char *)source->name,
                                   .type = source->etype,
                                   .content = model_of(arena, source->content)};
    for (const xmlAttribute *it = source->attributes; it; it = it->nexth) {
        st_declared_attribute attribute = {
            .name = (const char *)it->name,
            .fixed_value = it->def == XML_ATTRIBUTE_FIXED ? (const char *)it->defaultValue : NULL,
            .type = it->atype,
            .is_required = it->def == XML_ATTRIBUTE_REQUIRED};
        for (const xmlEnumeration *choice = it->tree; choice; choice = choice->next)
            ST_PUSH(arena, attribute.choices, (const char *)choice->name);
        ST_PUSH(arena, element.attributes, attribute);
    }
    return element;
}

static void free_holder(void *holder) {
    xmlFreeDoc(holder);
}

st_declarations st_xml_read_dtd(st_arena *arena, const char *text) {
    st_declarations read = {.holder = st_allocated(xmlNewDoc(NULL))};
    st_defer(arena, free_holder, read.holder);
    xmlParserInputBuffer *input = st_allocated(
        xmlParserInputBufferCreateMem(text, (int)strlen(text), XML_CHAR_ENCODING_NONE));
    xmlDtd *dtd = read.holder->extSubset = xmlIOParseDTD(NULL, input, XML_CHAR_ENCODING_NONE);
    for (const xmlNode *it = dtd ? dtd->children : NULL; it; it = it->next) {
        if (it->type == XML_ELEMENT_DECL)
            ST_PUSH(arena, read.elements, element_of(arena, (const xmlElement *)it));
        if (it->type != XML_ATTRIBUTE_DECL)
            continue;
        const xmlChar *name = ((const xmlAttribute *)it)->elem;
        const xmlElement *owner = xmlGetDtdElementDesc(dtd, name);
        if (!owner || owner->etype == XML_ELEMENT_TYPE_UNDEFINED)
            ST_PUSH(arena, read.elements, (st_declared_element){.name = (const char *)name});
    }
    return read;
}

const st_declared_element *st_xml_declaration(const st_declarations *dtd, const char *name) {
    ST_EACH (element, dtd->elements)
        if (element->type != XML_ELEMENT_TYPE_UNDEFINED && st_equal(element->name, name))
            return element;
    return NULL;
}

bool st_xml_suits_type(xmlAttributeType type, const char *value) {
    return xmlValidateAttributeValue(type, ST_XML(value)) == 1;
}
