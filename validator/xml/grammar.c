#include "xml/grammar.h"

#include "base/suggest.h"

st_grammar *st_grammar_new(st_arena *arena, const st_xml_format *format) {
    st_grammar *grammar =
        ST_MAKE(arena, st_grammar, .arena = arena, .format = *format, .document.tag = ST_OTHER_TAG);
    if (format->dtd)
        grammar->dtd = st_dtd_compile(arena, format->dtd, format->on_extra != NULL);
    return grammar;
}

static st_span value_of(const st_raw_attribute *attribute) {
    return (st_span){attribute->value, (size_t)(attribute->value_end - attribute->value)};
}

static bool has_form(st_raw_tag tag, const st_tag_form *form) {
    if (form->name != tag.name || form->count != tag.count)
        return false;
    for (size_t i = 0; i < tag.count; i++) {
        const st_dtd_attribute *judged = &form->attributes[i];
        if (form->written[i] != tag.attributes[i].name ||
            (judged->value && !st_dtd_is_alike(judged, value_of(&tag.attributes[i]))))
            return false;
    }
    return true;
}

const st_tag_form *st_grammar_recall(const st_element_type *parent, st_raw_tag tag) {
    const st_tag_form *form = parent->child_forms;
    while (form && !has_form(tag, form))
        form = form->next;
    return form;
}

static st_element_type *type_named(st_grammar *grammar, const char *name) {
    void **slot = st_map_slot(grammar->arena, &grammar->types, st_span_of(name));
    if (*slot)
        return *slot;
    st_element_type *type = *slot = ST_NEW(grammar->arena, st_element_type);
    type->name = name;
    type->allows_text = !grammar->dtd || st_dtd_allows_text(grammar->dtd, name);
    type->no_children.is_judged = !grammar->dtd;
    type->tag = ST_OTHER_TAG;
    for (int tag = 0; grammar->format.tags[tag]; tag++)
        if (st_equal(grammar->format.tags[tag], name))
            type->tag = tag;
    return type;
}

static st_strings allowed_in(st_grammar *grammar, const st_element_type *parent) {
    if (parent->name && grammar->dtd)
        return st_dtd_children(grammar->dtd, parent->name);
    st_strings names = {0};
    for (const char *const *tag = grammar->format.tags; *tag; tag++)
        if (parent->name || !names.count)
            ST_PUSH(grammar->arena, names, *tag);
    return names;
}

static const st_known_slip *known_slip(const st_xml_format *format, const char *parent,
                                       const char *name) {
    for (size_t i = 0; parent && i < format->slip_count; i++)
        if (st_equal(format->slips[i].parent, parent) && st_equal(format->slips[i].name, name))
            return &format->slips[i];
    return NULL;
}

// Another tool's element, or one of ours in the wrong place, is not misspelt.
static st_correction tag_correction(const st_grammar *grammar, const char *parent, const char *name,
                                    const st_strings *allowed) {
    if (!grammar->dtd || strchr(name, ':') || st_dtd_declares(grammar->dtd, name))
        return (st_correction){0};
    const char *meant = st_sure_match(name, allowed);
    bool is_sole = meant && parent && st_dtd_allows_only_one(grammar->dtd, parent, meant);
    return (st_correction){is_sole ? ST_CORRECT_SOLE_TAG : ST_CORRECT_TAG, name, meant};
}

static st_flaw stranger_flaw(const st_grammar *grammar, const char *parent, const char *name,
                             const char *meant, const st_strings *allowed) {
    st_arena *arena = grammar->arena;
    st_flaw flaw = {.kind = parent ? ST_FLAW_ELEMENT : ST_FLAW_ROOT,
                    .correction = tag_correction(grammar, parent, name, allowed)};
    flaw.message =
        parent ? st_format(arena, st_words("<%s> does not belong inside <%s>"), name, parent)
               : st_format(arena, st_words("the root element is <%s>, not <%s>"), name,
                           grammar->format.tags[0]);
    if (meant)
        flaw.help = st_format(arena, st_words("did you mean <%s>?"), meant);
    else if (parent && allowed->count)
        flaw.help = st_format(arena, st_words("remove it; <%s> holds %s"), parent,
                              st_strings_join(arena, allowed, "and"));
    if (meant && parent)
        flaw.subject = st_format(arena, "%s/%s=%s", parent, meant, name);
    else if (parent)
        flaw.subject = st_format(arena, "%s/?%s", parent, name);
    return flaw;
}

static void note_extra(st_grammar *grammar, const char *parent, const st_strings *allowed,
                       st_tag_form *form) {
    st_correction correction = tag_correction(grammar, parent, form->name, allowed);
    if (!correction.meant)
        return;
    st_flaw flaw = stranger_flaw(grammar, parent, form->name, correction.meant, allowed);
    flaw.kind = ST_FLAW_IGNORED;
    ST_PUSH(grammar->arena, form->flaws, flaw);
}

// A misspelt element is read as the one that was meant, so that one slip is one flaw.
static void place_element(st_grammar *grammar, const st_element_type *parent, st_tag_form *form) {
    st_strings allowed = allowed_in(grammar, parent);
    const char *meant = form->name;
    const st_known_slip *slip = known_slip(&grammar->format, parent->name, form->name);
    if (slip) {
        meant = slip->stands_for;
        ST_PUSH(grammar->arena, form->flaws, slip->flaw);
        if (slip->flaw.kind == ST_FLAW_ROTATION)
            ST_LAST(form->flaws)->correction =
                (st_correction){ST_CORRECT_ROTATION, slip->name, meant};
    } else if (grammar->format.tags[0] && !st_strings_have(&allowed, form->name)) {
        if (parent->name && !grammar->dtd)
            return;
        if (parent->name && grammar->format.on_extra) {
            note_extra(grammar, parent->name, &allowed, form);
            return;
        }
        meant = st_nearest(form->name, &allowed);
        ST_PUSH(grammar->arena, form->flaws,
                stranger_flaw(grammar, parent->name, form->name, meant, &allowed));
    }
    form->type = meant ? type_named(grammar, meant) : NULL;
    form->is_read = meant && !slip;
}

const st_tag_form *st_grammar_judge_tag(st_grammar *grammar, st_element_type *parent,
                                        st_raw_tag tag) {
    st_arena *arena = grammar->arena;
    st_tag_form *form = ST_MAKE(arena, st_tag_form, .name = tag.name, .count = tag.count,
                                .written = ST_ARRAY(arena, const char *, tag.count),
                                .attributes = ST_ARRAY(arena, st_dtd_attribute, tag.count));
    place_element(grammar, parent, form);
    bool is_validated = grammar->dtd && form->is_read;
    for (size_t i = 0; i < tag.count; i++) {
        form->written[i] = form->attributes[i].name = tag.attributes[i].name;
        if (is_validated &&
            st_dtd_restricts_value(grammar->dtd, form->type->name, form->written[i]))
            form->attributes[i].value = st_copy(arena, value_of(&tag.attributes[i]));
    }
    if (is_validated)
        st_dtd_judge_tag(grammar->dtd, form->type->name, form->attributes, tag.count, &form->flaws);
    form->next = parent->child_forms;
    parent->child_forms = form;
    grammar->form_count += 1 + tag.count / 16;
    return form;
}

st_child_order *st_grammar_add_child(st_grammar *grammar, const st_element_type *parent,
                                     st_child_order *order, st_element_type *child) {
    if (!grammar->dtd || (order->last == child && order->is_run_full))
        return order;
    st_child_order *longer = order->first_longer;
    while (longer && longer->last != child)
        longer = longer->sibling;
    if (!longer) {
        longer = ST_MAKE(grammar->arena, st_child_order, .last = child, .shorter = order,
                         .sibling = order->first_longer);
        longer->run = order->last == child ? order->run + 1 : 1;
        longer->is_run_full =
            longer->run > 1 &&
            longer->run >= st_dtd_longest_run(grammar->dtd, parent->name, child->name);
        order->first_longer = longer;
        grammar->order_count++;
    }
    return longer;
}

void st_grammar_judge_children(st_grammar *grammar, const st_element_type *parent,
                               st_child_order *order) {
    st_strings names = {0};
    for (const st_child_order *it = order; it->last; it = it->shorter)
        names.count++;
    names.items = ST_ARRAY(grammar->arena, const char *, names.count);
    size_t at = names.count;
    for (const st_child_order *it = order; it->last; it = it->shorter)
        names.items[--at] = it->last->name;
    st_dtd_judge_children(grammar->dtd, parent->name, names, &order->flaws);
    order->is_judged = true;
    grammar->order_count += names.count;
}
