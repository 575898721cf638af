#include "xml/dtd.h"

#include "base/suggest.h"
#include "files/input_limits.h"
#include "xml/dtd_compile.h"

enum { UNBOUNDED = 1000 };

typedef enum { WHOLE_TAG, ONE_ATTRIBUTE, CHILDREN } trial_kind;

struct st_dtd {
    st_arena *arena;
    const st_dtd_source *source;
    st_declarations declared;
    xmlValidCtxt *validator;
    bool allows_extras;
    // Of the trial in progress:
    xmlNode *element;
    trial_kind trial;
    const char *objection;
    const char *ambiguous; // an element whose content model libxml2 cannot use
};

static void free_dtd(void *context) {
    const st_dtd *dtd = context;
    xmlFreeNode(dtd->element);
    if (dtd->validator)
        xmlFreeValidCtxt(dtd->validator);
}

st_dtd *st_dtd_compile(st_arena *arena, const st_dtd_source *source, bool allows_extras) {
    st_dtd *dtd = ST_MAKE(arena, st_dtd, .arena = arena, .source = source,
                          .allows_extras = allows_extras, .declared = st_dtd_parse(arena, source));
    st_defer(arena, free_dtd, dtd);
    dtd->validator = st_allocated(xmlNewValidCtxt());
    return dtd;
}

static const st_declared_element *declaration(const st_dtd *dtd, const char *element) {
    const st_declared_element *declared = st_xml_declaration(&dtd->declared, element);
    if (!declared)
        st_dtd_fail_at(dtd->source, element,
                       st_format(dtd->arena, st_words("no <!ELEMENT> declares <%s>"), element));
    return declared;
}

static void collect_children(st_arena *arena, const st_content_model *model, st_strings *names) {
    if (!model)
        return;
    if (model->name && !st_strings_have(names, model->name))
        ST_PUSH(arena, *names, model->name);
    collect_children(arena, model->first, names);
    collect_children(arena, model->second, names);
}

st_strings st_dtd_children(st_dtd *dtd, const char *element) {
    st_strings names = {0};
    collect_children(dtd->arena, declaration(dtd, element)->content, &names);
    return names;
}

bool st_dtd_allows_text(st_dtd *dtd, const char *element) {
    return declaration(dtd, element)->type == XML_ELEMENT_TYPE_MIXED;
}

bool st_dtd_declares(const st_dtd *dtd, const char *element) {
    return st_xml_declaration(&dtd->declared, element) != NULL;
}

static const st_declared_attribute *attribute_of(const st_dtd *dtd, const char *element,
                                                 const char *name) {
    const st_declared_element *declared = declaration(dtd, element);
    ST_EACH (attribute, declared->attributes)
        if (st_equal(attribute->name, name))
            return attribute;
    return NULL;
}

bool st_dtd_restricts_value(st_dtd *dtd, const char *element, const char *attribute) {
    const st_declared_attribute *declared = attribute_of(dtd, element, attribute);
    return declared && (declared->type != XML_ATTRIBUTE_CDATA || declared->fixed_value);
}

static bool is_token(int type, st_span value) {
    char terminated[ST_MAX_NAME_BYTES + 1];
    if (value.size >= sizeof terminated)
        return false;
    snprintf(terminated, sizeof terminated, "%.*s", ST_SPAN_ARGS(value));
    return st_xml_suits_type((xmlAttributeType)type, terminated);
}

bool st_dtd_is_alike(const st_dtd_attribute *judged, st_span value) {
    return st_span_is(value, judged->value) ||
           (judged->token_type && is_token(judged->token_type, value));
}

static void note_token_type(const st_declared_attribute *declared, st_dtd_attribute *attribute) {
    if (declared && !declared->fixed_value &&
        (declared->type == XML_ATTRIBUTE_NMTOKEN || declared->type == XML_ATTRIBUTE_NMTOKENS) &&
        is_token((int)declared->type, st_span_of(attribute->value)))
        attribute->token_type = (int)declared->type;
}

// A stand-in lacks its children, or some or all of its attributes, which is not held against it.
static bool is_on_trial(const st_dtd *dtd, st_xml_error *error) {
    if (error->node != dtd->element)
        return false;
    if (error->code == XML_DTD_CONTENT_MODEL)
        return dtd->trial == CHILDREN;
    return error->code != XML_DTD_MISSING_ATTRIBUTE || dtd->trial == WHOLE_TAG;
}

static void hear_objection(void *context, st_xml_error *error) {
    st_dtd *dtd = context;
    if (error->code == XML_ERR_NO_MEMORY)
        st_allocated(NULL);
    if (error->code == XML_DTD_CONTENT_NOT_DETERMINIST)
        dtd->ambiguous = st_copy_string(dtd->arena, error->str1);
    if (!dtd->objection && is_on_trial(dtd, error) && error->message)
        dtd->objection = st_without_suffix(dtd->arena, error->message, "\n");
}

static xmlNode *new_stand_in(st_dtd *dtd, const char *element) {
    xmlFreeNode(dtd->element);
    dtd->element = xmlNewDocNode(dtd->declared.holder, NULL, ST_XML(element), NULL);
    return st_allocated(dtd->element);
}

static void validate_stand_in(void *context) {
    const st_dtd *dtd = context;
    xmlValidateElement(dtd->validator, dtd->declared.holder, dtd->element);
}

// Returns libxml2's first objection to the stand-in, or NULL.
static const char *try_stand_in(st_dtd *dtd, trial_kind trial) {
    dtd->trial = trial;
    dtd->objection = NULL;
    st_xml_listening((st_xml_listener){hear_objection, dtd}, validate_stand_in, dtd);
    // libxml2 would go on to accept any children.
    if (dtd->ambiguous)
        st_dtd_fail_at(dtd->source, dtd->ambiguous,
                       st_words("the content model is not deterministic"));
    return dtd->objection;
}

static const char *try_attributes(st_dtd *dtd, trial_kind trial, const char *element,
                                  const st_dtd_attribute *attributes, size_t count) {
    xmlNode *stand_in = new_stand_in(dtd, element);
    for (size_t i = 0; i < count; i++)
        st_allocated(xmlNewProp(stand_in, ST_XML(attributes[i].name),
                                ST_XML(attributes[i].value ? attributes[i].value : "")));
    return try_stand_in(dtd, trial);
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
    const st_declared_element *declared = declaration(dtd, element);
    ST_EACH (it, declared->attributes)
        if (!has_attribute(attributes, count, it->name))
            ST_PUSH(arena, absent, it->name);
    const char *meant = st_nearest(unknown->name, &absent);
    // A prefix marks another tool's attribute.
    const char *sure = strchr(unknown->name, ':') ? NULL : st_sure_match(unknown->name, &absent);
    if (dtd->allows_extras && !sure)
        return;
    bool is_harmless = dtd->allows_extras && !attribute_of(dtd, element, sure)->is_required;
    ST_PUSH(arena, *flaws,
            (st_flaw){.kind = is_harmless ? ST_FLAW_IGNORED : ST_FLAW_ATTRIBUTE,
                      .message = st_format(arena, st_words("<%s> has no attribute \"%s\""), element,
                                           unknown->name),
                      .help = meant ? st_suggestion(arena, unknown->name, &absent) : NULL,
                      .correction = {ST_CORRECT_ATTRIBUTE, unknown->name, sure}});
    if (meant && !is_harmless)
        unknown->name = meant;
}

static void explain_value(st_dtd *dtd, const char *element, const st_declared_attribute *declared,
                          const st_dtd_attribute *attribute, st_flaws *flaws) {
    st_arena *arena = dtd->arena;
    const char *value = attribute->value;
    const char *objection = try_attributes(dtd, ONE_ATTRIBUTE, element, attribute, 1);
    if (!objection)
        return;
    st_flaw flaw = {.kind = ST_FLAW_VALUE,
                    .message = objection,
                    .subject = st_format(arena, "%s@%s=%s", element, attribute->name, value)};
    st_strings accepted = declared->choices;
    if (declared->fixed_value) {
        flaw.help =
            st_format(arena, st_words("write %s=\"%s\""), attribute->name, declared->fixed_value);
    } else if (accepted.count && !st_strings_have(&accepted, value)) {
        flaw.message = st_format(arena, st_words("\"%s\" is not a %s of <%s>"), value,
                                 attribute->name, element);
        flaw.help = st_suggestion(arena, value, &accepted);
        flaw.correction =
            (st_correction){ST_CORRECT_VALUE, attribute->name, st_sure_match(value, &accepted)};
    } else {
        flaw.help = st_format(arena, st_words("see %s"), dtd->source->path);
    }
    ST_PUSH(arena, *flaws, flaw);
}

static void explain_absent(st_dtd *dtd, const char *element, const st_dtd_attribute *attributes,
                           size_t count, st_flaws *flaws) {
    st_arena *arena = dtd->arena;
    st_strings absent = {0};
    const st_declared_element *declared = declaration(dtd, element);
    ST_EACH (it, declared->attributes)
        if (it->is_required && !has_attribute(attributes, count, it->name))
            ST_PUSH(arena, absent, it->name);
    if (!absent.count)
        return;
    st_strings_sort(&absent);
    const char *names = st_strings_join(arena, &absent, "and");
    ST_PUSH(arena, *flaws,
            (st_flaw){.kind = ST_FLAW_MISSING,
                      .message = st_format(arena, st_words("<%s> lacks the attribute%s %s"),
                                           element, st_plural(absent.count), names),
                      .help = st_format(arena, st_words("add %s=\"...\""), absent.items[0]),
                      .subject = st_format(arena, "%s@%s", element, names)});
}

void st_dtd_judge_tag(st_dtd *dtd, const char *element, st_dtd_attribute *attributes, size_t count,
                      st_flaws *flaws) {
    for (size_t i = 0; i < count; i++)
        if (attributes[i].value)
            note_token_type(attribute_of(dtd, element, attributes[i].name), &attributes[i]);
    const char *objection = try_attributes(dtd, WHOLE_TAG, element, attributes, count);
    if (!objection)
        return;
    size_t flaws_before = flaws->count;
    for (size_t i = 0; i < count; i++) {
        const st_declared_attribute *declared = attribute_of(dtd, element, attributes[i].name);
        if (!declared)
            explain_unknown(dtd, element, attributes, count, &attributes[i], flaws);
        else if (attributes[i].value)
            explain_value(dtd, element, declared, &attributes[i], flaws);
    }
    explain_absent(dtd, element, attributes, count, flaws);
    if (flaws->count == flaws_before && !dtd->allows_extras)
        ST_PUSH(dtd->arena, *flaws, (st_flaw){.kind = ST_FLAW_ATTRIBUTE, .message = objection});
}

typedef struct {
    int least, most;
} occurrences;

static occurrences occurrences_of(const st_content_model *model, const char *name) {
    occurrences found = {0, 0};
    if (model->first && model->second) {
        occurrences a = occurrences_of(model->first, name), b = occurrences_of(model->second, name);
        found = model->is_sequence ? (occurrences){a.least + b.least, a.most + b.most}
                                   : (occurrences){a.least < b.least ? a.least : b.least,
                                                   a.most > b.most ? a.most : b.most};
    } else if (model->name && st_equal(model->name, name)) {
        found = (occurrences){1, 1};
    }
    if (model->is_optional)
        found.least = 0;
    if (found.most && model->repeats)
        found.most = UNBOUNDED;
    return found;
}

bool st_dtd_allows_only_one(st_dtd *dtd, const char *element, const char *child) {
    return occurrences_of(declaration(dtd, element)->content, child).most == 1;
}

// The most times that one way through the model names a child.
static size_t mentions_of(const st_content_model *model, const char *name) {
    if (!model->first || !model->second)
        return model->name && st_equal(model->name, name);
    size_t a = mentions_of(model->first, name), b = mentions_of(model->second, name);
    return model->is_sequence ? a + b : a > b ? a : b;
}

// A longer run has been round a loop of the model, or has run out of places in it.
size_t st_dtd_longest_run(st_dtd *dtd, const char *element, const char *child) {
    const st_content_model *model = declaration(dtd, element)->content;
    return 1 + (model ? mentions_of(model, child) : 0);
}

static void explain_count(st_dtd *dtd, const char *element, const char *child, st_strings children,
                          st_flaws *flaws) {
    st_arena *arena = dtd->arena;
    occurrences allowed = occurrences_of(declaration(dtd, element)->content, child);
    int count = 0;
    ST_EACH (name, children)
        count += st_equal(*name, child);
    if (!count && allowed.least)
        ST_PUSH(arena, *flaws,
                (st_flaw){.kind = ST_FLAW_MISSING,
                          .message = st_format(arena, st_words("<%s> has no <%s>"), element, child),
                          .help = st_format(arena, st_words("add a <%s> inside it"), child),
                          .subject = st_format(arena, "%s/%s", element, child)});
    else if (count > 1 && allowed.most == 1)
        ST_PUSH(arena, *flaws,
                (st_flaw){.kind = ST_FLAW_ELEMENT,
                          .message = st_format(arena, st_words("<%s> has more than one <%s>"),
                                               element, child),
                          .help = st_words("keep one: only the first is read")});
}

void st_dtd_judge_children(st_dtd *dtd, const char *element, st_strings children, st_flaws *flaws) {
    xmlNode *stand_in = new_stand_in(dtd, element);
    ST_EACH (name, children)
        xmlAddChild(stand_in,
                    st_allocated(xmlNewDocNode(dtd->declared.holder, NULL, ST_XML(*name), NULL)));
    if (!try_stand_in(dtd, CHILDREN))
        return;
    st_strings allowed = st_dtd_children(dtd, element);
    ST_EACH (child, allowed)
        explain_count(dtd, element, *child, children, flaws);
    if (!flaws->count)
        ST_PUSH(dtd->arena, *flaws,
                (st_flaw){.kind = ST_FLAW_ELEMENT,
                          .message = dtd->objection,
                          .help = st_format(dtd->arena, st_words("see %s"), dtd->source->path)});
}
