#include "xml/dtd_compile.h"

// libxml2 2.15 deprecates the members of a declaration, and has no other way to read one.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

typedef struct {
    st_arena *arena;
    const st_dtd_source *source;
    xmlDoc *holder;
    const char *slip; // the first that libxml2 found
    int line;
} compilation;

static bool is_in_a_name(char character) {
    return character > ' ' && !strchr("<>()|,?*+%;\"'", character);
}

// libxml2 keeps no lines for declarations. This is the first one on which `word` stands outside a
// comment, and after `keyword` unless that is NULL.
static int line_of(const st_dtd_source *source, const char *keyword, const char *word) {
    int line = 1;
    bool is_in_comment = false;
    st_span previous = {0};
    for (const char *at = source->text; *at;) {
        st_span name = {at, 0};
        while (is_in_a_name(at[name.size]))
            name.size++;
        if (!is_in_comment && st_span_is(name, word) && (!keyword || st_span_is(previous, keyword)))
            return line;
        is_in_comment = st_starts_with(at, "<!--") ||
                        (is_in_comment && !(*at == '>' && at[-1] == '-' && at[-2] == '-'));
        line += *at == '\n';
        previous = name.size ? name : previous;
        at += name.size ? name.size : 1;
    }
    return 1;
}

static _Noreturn void fail_on(const st_dtd_source *source, int line, const char *message) {
    st_fail("%s:%d: %.*s", source->path, line, (int)strcspn(message, "\n"), message);
}

void st_dtd_fail_at(const st_dtd_source *source, const char *element, const char *message) {
    fail_on(source, line_of(source, "!ELEMENT", element), message);
}

static void hear_slip(void *context, st_xml_error *error) {
    compilation *self = context;
    if (error->code == XML_ERR_NO_MEMORY)
        st_allocated(NULL);
    // An unknown %name; is a mere warning, but what it should have stood for is lost.
    bool is_slip = error->level >= XML_ERR_ERROR || error->code == XML_WAR_UNDECLARED_ENTITY;
    if (is_slip && !self->slip && error->message) {
        self->slip = st_copy_string(self->arena, error->message);
        self->line = error->line;
    }
}

static void parse(void *context) {
    const compilation *self = context;
    const char *text = self->source->text;
    xmlParserInputBuffer *input = st_allocated(
        xmlParserInputBufferCreateMem(text, (int)strlen(text), XML_CHAR_ENCODING_NONE));
    self->holder->extSubset = xmlIOParseDTD(NULL, input, XML_CHAR_ENCODING_NONE);
}

static void require_declared(const compilation *self, const char *keyword, const xmlChar *name) {
    const xmlElement *element = xmlGetDtdElementDesc(self->holder->extSubset, name);
    if (!element || element->etype == XML_ELEMENT_TYPE_UNDEFINED)
        fail_on(self->source, line_of(self->source, keyword, (const char *)name),
                st_format(self->arena, "no <!ELEMENT> declares <%s>", name));
}

static void check_model(const compilation *self, const xmlElementContent *model) {
    for (; model; model = model->c2) {
        if (model->name)
            require_declared(self, NULL, model->name);
        check_model(self, model->c1);
    }
}

static void check_element(const compilation *self, const xmlElement *element) {
    if (element->etype == XML_ELEMENT_TYPE_ANY)
        st_dtd_fail_at(self->source, (const char *)element->name,
                       "ANY is not supported: list the children");
    check_model(self, element->content);
}

// A tag is judged alone, so a type that refers to other tags would pass whatever it held.
static void check_attribute(const compilation *self, const xmlAttribute *attribute) {
    require_declared(self, "!ATTLIST", attribute->elem);
    xmlAttributeType type = attribute->atype;
    if (type == XML_ATTRIBUTE_ID || type == XML_ATTRIBUTE_IDREF || type == XML_ATTRIBUTE_IDREFS)
        fail_on(self->source, line_of(self->source, "!ATTLIST", (const char *)attribute->elem),
                st_format(self->arena, "ID and IDREF are not supported: make %s an NMTOKEN",
                          attribute->name));
}

static void free_holder(void *holder) {
    xmlFreeDoc(holder);
}

xmlDoc *st_dtd_parse(st_arena *arena, const st_dtd_source *source) {
    compilation self = {arena, source, .holder = st_allocated(xmlNewDoc(NULL))};
    st_defer(arena, free_holder, self.holder);
    st_xml_listening((st_xml_listener){hear_slip, &self}, parse, &self);
    if (self.slip)
        fail_on(source, self.line, self.slip);
    const xmlDtd *dtd = st_allocated(self.holder->extSubset);
    for (const xmlNode *it = dtd->children; it; it = it->next)
        if (it->type == XML_ELEMENT_DECL)
            check_element(&self, (const xmlElement *)it);
        else if (it->type == XML_ATTRIBUTE_DECL)
            check_attribute(&self, (const xmlAttribute *)it);
    return self.holder;
}
