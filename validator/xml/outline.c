// libxml2 tells neither where an attribute is nor how it is spelt.
#include "xml/outline.h"

#include "base/unicode.h"

#include <stdint.h>
#include <stdlib.h>

// Inlined, each set of characters becomes a few comparisons.
static inline __attribute__((always_inline)) const char *first_of(const char *at, const char *end,
                                                                  const char *characters) {
    for (; at < end; at++)
#pragma GCC unroll 8
        for (size_t i = 0; i < strlen(characters); i++)
            if (*at == characters[i])
                return at;
    return at;
}

static const char *past_blanks(const char *at, const char *end) {
    while (at < end && (unsigned char)*at <= ' ')
        at++;
    return at;
}

static const char *past(const char *at, const char *end, const char *closing) {
    while (at < end && !st_span_starts_with(st_span_between(at, end), closing))
        at++;
    return at < end ? at + strlen(closing) : end;
}

// The declarations inside a DOCTYPE's brackets are each passed in their turn.
static const char *past_declaration(const char *at, const char *end) {
    while ((at = first_of(at, end, "\"'[>")) < end && (*at == '"' || *at == '\''))
        at = past(at + 1, end, (char[]){*at, '\0'});
    return at;
}

// Returns where the tag's "/>" or ">" is.
static const char *read_start_tag(st_arena *arena, st_xml_element *element, const char *end) {
    const char *name = element->whole.data + 1, *at = first_of(name, end, " \t\r\n/>");
    element->name = st_span_between(name, at);
    while ((name = past_blanks(at, end)) < end && *name != '/' && *name != '>') {
        const char *quote = first_of(name, end, "\"'"),
                   *after = quote < end ? past(quote + 1, end, (char[]){*quote, '\0'}) : end;
        if (after == end)
            return end;
        ST_PUSH(arena, element->attributes,
                (st_xml_attribute){st_span_between(at, after),
                                   st_span_between(name, first_of(name, end, " \t\r\n=")),
                                   st_span_between(quote + 1, after - 1)});
        at = after;
    }
    element->attributes_end = at;
    return name;
}

static st_xml_element *add_child(st_arena *arena, st_xml_element *parent, const char *start) {
    st_xml_element *child = ST_MAKE(arena, st_xml_element, .whole.data = start, .parent = parent);
    *(parent->last ? &parent->last->next : &parent->first) = child;
    return parent->last = child;
}

// Returns where the tag's ">" is.
static const char *skip_tag(const char *at, const char *end) {
    while ((at = first_of(at, end, "\"'>")) < end && *at != '>') {
        const char *closing = memchr(at + 1, *at, (size_t)(end - at - 1));
        at = closing ? closing + 1 : end;
    }
    return at;
}

// Gives `top` the elements of the text, `depth` deep.
static void read_elements(st_arena *arena, st_xml_element *top, st_span text, size_t depth) {
    st_xml_element *open = top;
    size_t level = 0; // how many elements are open, listed or not
    const char *at = text.data, *end = st_span_end(text);
    while (at < end && (at = memchr(at, '<', (size_t)(end - at)))) {
        st_span rest = st_span_between(at, end);
        if (st_span_starts_with(rest, "<!--")) {
            at = past(at + strlen("<!--"), end, "-->");
        } else if (st_span_starts_with(rest, "<![CDATA[")) {
            at = past(at, end, "]]>");
        } else if (st_span_starts_with(rest, "<?")) {
            at = past(at, end, "?>");
        } else if (st_span_starts_with(rest, "<!")) {
            at = past_declaration(at, end);
        } else if (st_span_starts_with(rest, "</") && level > depth) {
            at++;
            level--;
        } else if (st_span_starts_with(rest, "</") && level) {
            level--;
            open->content = st_span_between(open->content.data, at);
            at = past(at, end, ">");
            open->whole = st_span_between(open->whole.data, at);
            open = open->parent;
        } else if (level >= depth) {
            at = skip_tag(at, end);
            level += at[-1] != '/';
        } else {
            st_xml_element *element = add_child(arena, open, at);
            const char *closing = read_start_tag(arena, element, end);
            at = past(closing, end, ">");
            element->whole = st_span_between(element->whole.data, at);
            if (closing < end && *closing == '>') {
                element->content.data = at;
                open = element;
                level++;
            }
        }
    }
}

st_xml_element *st_shallow_outline_of(st_arena *arena, st_span text, size_t depth) {
    st_xml_element *document = ST_NEW(arena, st_xml_element);
    read_elements(arena, document, text, depth);
    return document->first;
}

st_xml_element *st_outline_of(st_arena *arena, st_span text) {
    return st_shallow_outline_of(arena, text, SIZE_MAX);
}

void st_outline_deepen(st_arena *arena, st_xml_element *element) {
    element->first = element->last = NULL;
    if (element->content.size)
        read_elements(arena, element, element->content, SIZE_MAX);
}

st_xml_element *st_outline_child(const st_xml_element *element, const char *name) {
    st_xml_element *child = element ? element->first : NULL;
    while (child && !st_span_is(child->name, name))
        child = child->next;
    return child;
}

const st_xml_attribute *st_outline_attribute(const st_xml_element *element, st_span name) {
    ST_EACH (attribute, element->attributes)
        if (st_span_equals(attribute->name, name))
            return attribute;
    return NULL;
}

st_span st_indent_of(st_span file, st_span part) {
    ST_ASSERT(part.data >= file.data && st_span_end(part) <= st_span_end(file));
    const char *from = part.data;
    while (from > file.data && (from[-1] == ' ' || from[-1] == '\t'))
        from--;
    return from == file.data || from[-1] == '\n' ? st_span_between(from, part.data) : (st_span){0};
}

st_span st_with_its_lines(st_span file, st_span part) {
    const char *from = st_indent_of(file, part).data, *to = st_span_end(part),
               *end = st_span_end(file);
    while (to < end && (*to == ' ' || *to == '\t' || *to == '\r'))
        to++;
    return from && to < end && *to == '\n' ? st_span_between(from, to + 1) : part;
}

const st_xml_element *st_outline_after(const st_xml_element *element,
                                       const st_xml_element *within) {
    if (element->first)
        return element->first;
    while (element != within && !element->next)
        element = element->parent;
    return element == within ? NULL : element->next;
}

// Returns where the reference ends.
static const char *add_referenced(st_text *text, const char *at) {
    static const char *const entities[][2] = {
        {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&quot;", "\""}, {"&apos;", "'"}};
    for (size_t i = 0; i < ST_COUNT(entities); i++)
        if (strncmp(at, entities[i][0], strlen(entities[i][0])) == 0)
            st_text_add(text, entities[i][1]);
    if (at[1] == '#') {
        long character = at[2] == 'x' ? strtol(at + 3, NULL, 16) : strtol(at + 2, NULL, 10);
        st_text_character(text, (int)character);
    }
    return at + strcspn(at, ";");
}

const char *st_unescaped(st_arena *arena, st_span value) {
    st_text text = {.arena = arena};
    const char *written = st_copy(arena, value);
    if (!strpbrk(written, "&\t\r\n"))
        return written;
    for (const char *at = written; *at; at += *at != '\0')
        if (*at == '&')
            at = add_referenced(&text, at);
        else if (at[0] != '\r' || at[1] != '\n') // a line end or a tab is read as one space
            st_text_bytes(&text, (unsigned char)*at < ' ' ? " " : at, 1);
    return st_text_string(&text);
}
