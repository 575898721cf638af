#include "level/dtd.h"

#include "base/suggest.h"
#include "level/libxml2.h"

// libxml2 2.15 deprecates the members of a declaration, and has no other way to read one.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum { UNBOUNDED = 1000 };

struct st_dtd {
    st_arena *arena;
    xmlDoc *holder;
    xmlValidCtxt *validator;
    // Of the trial in progress:
    xmlNode *element;
    bool judges_children;
    const char *objection;
};

static void free_dtd(void *context) {
    const st_dtd *dtd = context;
    xmlFreeNode(dtd->element);
    if (dtd->validator)
        xmlFreeValidCtxt(dtd->validator);
    xmlFreeDoc(dtd->holder);
}

st_dtd *st_dtd_compile(st_arena *arena, const char *text) {
    st_dtd *dtd = ST_NEW(arena, st_dtd);
    dtd->arena = arena;
    st_defer(arena, free_dtd, dtd);
    dtd->holder = st_allocated(xmlNewDoc(NULL));
    dtd->validator = st_allocated(xmlNewValidCtxt());
    xmlParserInputBuffer *input = st_allocated(
        xmlParserInputBufferCreateMem(text, (int)strlen(text), XML_CHAR_ENCODING_NONE));
    dtd->holder->extSubset = st_allocated(xmlIOParseDTD(NULL, input, XML_CHAR_ENCODING_NONE));
    return dtd;
}

static xmlElement *declaration(const st_dtd *dtd, const char *element) {
    return st_allocated(xmlGetDtdElementDesc(dtd->holder->extSubset, ST_XML(element)));
}

static void collect_children(st_arena *arena, const xmlElementContent *model, st_strings *names) {
    if (!model)
        return;
    if (model->name && !st_strings_have(names, (const char *)model->name))
        ST_PUSH(arena, *names, (const char *)model->name);
    collect_children(arena, model->c1, names);
    collect_children(arena, model->c2, names);
}

st_strings st_dtd_children(st_dtd *dtd, const char *element) {
    st_strings names = {0};
    collect_children(dtd->arena, declaration(dtd, element)->content, &names);
    return names;
}

bool st_dtd_allows_text(st_dtd *dtd, const char *element) {
    return declaration(dtd, element)->etype == XML_ELEMENT_TYPE_MIXED;
}

static const xmlAttribute *attribute_of(const st_dtd *dtd, const char *element, const char *name) {
    const xmlAttribute *attribute = declaration(dtd, element)->attributes;
    while (attribute && !st_equal((const char *)attribute->name, name))
        attribute = attribute->nexth;
    return attribute;
}

bool st_dtd_restricts_value(st_dtd *dtd, const char *element, const char *attribute) {
    const xmlAttribute *declared = attribute_of(dtd, element, attribute);
    return declared && declared->tree;
}

// The stand-in has either attributes or empty children, so only one kind of objection counts.
static void hear_objection(void *context, st_xml_error *error) {
    st_dtd *dtd = context;
    bool is_about_children = error->code == XML_DTD_CONTENT_MODEL;
    if (error->code == XML_ERR_NO_MEMORY)
        st_allocated(NULL);
    if (error->node == dtd->element && is_about_children == dtd->judges_children && error->message)
        dtd->objection = st_without_suffix(dtd->arena, error->message, "\n");
}

static xmlNode *new_stand_in(st_dtd *dtd, const char *element) {
    xmlFreeNode(dtd->element);
    dtd->element = xmlNewDocNode(dtd->holder, NULL, ST_XML(element), NULL);
    return st_allocated(dtd->element);
}

// Returns libxml2's objection to the stand-in, or NULL. The caller's error handler is replaced.
static const char *try_stand_in(st_dtd *dtd, bool judges_children) {
    dtd->judges_children = judges_children;
    dtd->objection = NULL;
    xmlSetStructuredErrorFunc(dtd, hear_objection);
    xmlValidateElement(dtd->validator, dtd->holder, dtd->element);
    return dtd->objection;
}

static bool has_attribute(const st_dtd_attribute *attributes, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (st_equal(attributes[i].name, name))
            return true;
    return false;
}

static void explain_unknown(st_dtd *dtd, const char *element, st_dtd_attribute *attributes,
                            size_t count, st_dtd_attribute *unknown, st_flaws *flaws) {
    st_arena *arena = dtd->arena;
    st_strings absent = {0};
    for (const xmlAttribute *it = declaration(dtd, element)->attributes; it; it = it->nexth)
        if (!has_attribute(attributes, count, (const char *)it->name))
            ST_PUSH(arena, absent, (const char *)it->name);
    const char *meant = st_nearest(unknown->name, &absent);
    ST_PUSH(arena, *flaws,
            (st_flaw){.kind = ST_FLAW_ATTRIBUTE,
                      .message =
                          st_format(arena, "<%s> has no attribute \"%s\"", element, unknown->name),
                      .help = meant ? st_suggestion(arena, unknown->name, &absent) : NULL});
    if (meant)
        unknown->name = meant;
}

static void explain_value(st_dtd *dtd, const xmlAttribute *declared, const char *value,
                          st_flaws *flaws) {
    st_arena *arena = dtd->arena;
    st_strings accepted = {0};
    for (const xmlEnumeration *it = declared->tree; it; it = it->next)
        ST_PUSH(arena, accepted, (const char *)it->name);
    if (!st_strings_have(&accepted, value))
        ST_PUSH(arena, *flaws,
                (st_flaw){.kind = ST_FLAW_VALUE,
                          .message = st_format(arena, "\"%s\" is not a %s of <%s>", value,
                                               declared->name, declared->elem),
                          .help = st_suggestion(arena, value, &accepted),
                          .subject =
                              st_format(arena, "%s@%s=%s", declared->elem, declared->name, value)});
}

static void explain_absent(st_dtd *dtd, const char *element, const st_dtd_attribute *attributes,
                           size_t count, st_flaws *flaws) {
    st_arena *arena = dtd->arena;
    st_strings absent = {0};
    for (const xmlAttribute *it = declaration(dtd, element)->attributes; it; it = it->nexth)
        if (it->def == XML_ATTRIBUTE_REQUIRED &&
            !has_attribute(attributes, count, (const char *)it->name))
            ST_PUSH(arena, absent, (const char *)it->name);
    if (!absent.count)
        return;
    st_strings_sort(&absent);
    const char *names = st_strings_join(arena, &absent, "and");
    ST_PUSH(arena, *flaws,
            (st_flaw){.kind = ST_FLAW_MISSING,
                      .message = st_format(arena, "<%s> lacks the attribute%s %s", element,
                                           st_plural(absent.count), names),
                      .help = st_format(arena, "add %s=\"...\"", absent.items[0]),
                      .subject = st_format(arena, "%s@%s", element, names)});
}

void st_dtd_judge_tag(st_dtd *dtd, const char *element, st_dtd_attribute *attributes, size_t count,
                      st_flaws *flaws) {
    xmlNode *stand_in = new_stand_in(dtd, element);
    for (size_t i = 0; i < count; i++)
        st_allocated(xmlNewProp(stand_in, ST_XML(attributes[i].name),
                                ST_XML(attributes[i].value ? attributes[i].value : "")));
    if (!try_stand_in(dtd, false))
        return;
    for (size_t i = 0; i < count; i++) {
        const xmlAttribute *declared = attribute_of(dtd, element, attributes[i].name);
        if (!declared)
            explain_unknown(dtd, element, attributes, count, &attributes[i], flaws);
        else if (attributes[i].value)
            explain_value(dtd, declared, attributes[i].value, flaws);
    }
    explain_absent(dtd, element, attributes, count, flaws);
}

typedef struct {
    int least, most;
} occurrences;

static occurrences occurrences_of(const xmlElementContent *model, const char *name) {
    occurrences found = {0, 0};
    if (model->c1 && model->c2) {
        occurrences a = occurrences_of(model->c1, name), b = occurrences_of(model->c2, name);
        found = model->type == XML_ELEMENT_CONTENT_SEQ
                    ? (occurrences){a.least + b.least, a.most + b.most}
                    : (occurrences){a.least < b.least ? a.least : b.least,
                                    a.most > b.most ? a.most : b.most};
    } else if (model->name && st_equal((const char *)model->name, name)) {
        found = (occurrences){1, 1};
    }
    if (model->ocur == XML_ELEMENT_CONTENT_OPT || model->ocur == XML_ELEMENT_CONTENT_MULT)
        found.least = 0;
    if (found.most &&
        (model->ocur == XML_ELEMENT_CONTENT_MULT || model->ocur == XML_ELEMENT_CONTENT_PLUS))
        found.most = UNBOUNDED;
    return found;
}

static void explain_count(st_dtd *dtd, const char *element, const char *child, st_strings children,
                          st_flaws *flaws) {
    st_arena *arena = dtd->arena;
    occurrences allowed = occurrences_of(declaration(dtd, element)->content, child);
    int count = 0;
    ST_EACH (name, children)
        count += st_equal(*name, child);
    if (count < allowed.least)
        ST_PUSH(arena, *flaws,
                (st_flaw){.kind = ST_FLAW_MISSING,
                          .message = st_format(arena, "<%s> has no <%s>", element, child),
                          .help = st_format(arena, "add a <%s> inside it", child),
                          .subject = st_format(arena, "%s/%s", element, child)});
    else if (count > allowed.most && allowed.most < UNBOUNDED)
        ST_PUSH(
            arena, *flaws,
            (st_flaw){.kind = ST_FLAW_ELEMENT,
                      .message = st_format(arena, "<%s> has more than one <%s>", element, child),
                      .help = "keep one: only the first is read"});
}

void st_dtd_judge_children(st_dtd *dtd, const char *element, st_strings children, st_flaws *flaws) {
    xmlNode *stand_in = new_stand_in(dtd, element);
    ST_EACH (name, children)
        xmlAddChild(stand_in, st_allocated(xmlNewDocNode(dtd->holder, NULL, ST_XML(*name), NULL)));
    if (!try_stand_in(dtd, true))
        return;
    st_strings allowed = st_dtd_children(dtd, element);
    ST_EACH (child, allowed)
        explain_count(dtd, element, *child, children, flaws);
    if (!flaws->count)
        ST_PUSH(dtd->arena, *flaws,
                (st_flaw){.kind = ST_FLAW_ELEMENT,
                          .message = st_format(dtd->arena, "the children of <%s> are out of order",
                                               element),
                          .help = dtd->objection});
}
