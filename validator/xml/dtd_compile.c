#include "xml/dtd_compile.h"

typedef struct {
    st_arena *arena;
    const st_dtd_source *source;
    st_declarations dtd;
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
    compilation *self = context;
    self->dtd = st_xml_read_dtd(self->arena, self->source->text);
}

static void require_declared(const compilation *self, const char *keyword, const char *name) {
    if (!st_xml_declaration(&self->dtd, name))
        fail_on(self->source, line_of(self->source, keyword, name),
                st_format(self->arena, st_words("no <!ELEMENT> declares <%s>"), name));
}

static void check_model(const compilation *self, const st_content_model *model) {
    for (; model; model = model->second) {
        if (model->name)
            require_declared(self, NULL, model->name);
        check_model(self, model->first);
    }
}

static void check_element(const compilation *self, const st_declared_element *element) {
    require_declared(self, "!ATTLIST", element->name);
    if (element->type == XML_ELEMENT_TYPE_ANY)
        st_dtd_fail_at(self->source, element->name,
                       st_words("ANY is not supported: list the children"));
    check_model(self, element->content);
    // A tag is judged alone, so a type that refers to other tags would pass whatever it held.
    ST_EACH (attribute, element->attributes)
        if (attribute->type == XML_ATTRIBUTE_ID || attribute->type == XML_ATTRIBUTE_IDREF ||
            attribute->type == XML_ATTRIBUTE_IDREFS)
            fail_on(self->source, line_of(self->source, "!ATTLIST", element->name),
                    st_format(self->arena,
                              st_words("ID and IDREF are not supported: make %s an NMTOKEN"),
                              attribute->name));
}

st_declarations st_dtd_parse(st_arena *arena, const st_dtd_source *source) {
    compilation self = {.arena = arena, .source = source};
    st_xml_listening((st_xml_listener){hear_slip, &self}, parse, &self);
    if (self.slip)
        fail_on(source, self.line, self.slip);
    ST_EACH (element, self.dtd.elements)
        check_element(&self, element);
    return self.dtd;
}
