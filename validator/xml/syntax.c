#include "xml/syntax.h"

#include "base/conflict.h"

static bool is_encoding_error(st_xml_error *error) {
    return error->domain == XML_FROM_I18N || error->code == XML_ERR_INVALID_ENCODING ||
           (error->message && strstr(error->message, "UTF-8"));
}

// Returns the message, or NULL if libxml2's own must do.
static const char *diagnose(st_xml_error *error, st_span ahead, bool is_last, const char **help) {
    // libxml2 may have taken the first < for the start of a tag.
    if (st_span_starts_with(ahead, &ST_CONFLICT_MARKER[1])) {
        *help = st_words("finish the merge, or export the level again");
        return ST_CONFLICT_MESSAGE;
    }
    *help = st_words("restore the file from version control, or export the level again");
    if (error->code == XML_ERR_DOCUMENT_EMPTY)
        return is_last && st_is_blank(ahead) ? st_words("the file is empty")
                                             : st_words("this is not an XML file");
    if (is_last && error->code != XML_ERR_DOCUMENT_END &&
        error->code != XML_ERR_TAG_NAME_MISMATCH && !memchr(ahead.data, '>', ahead.size))
        return st_words("the file is cut off: it ends before its tags are closed");
    if (is_encoding_error(error)) {
        *help = st_words("save the file as UTF-8: the game does not convert other encodings");
        return st_words("the file is not valid UTF-8 or UTF-16");
    }
    *help = NULL;
    if (error->code == XML_ERR_ATTRIBUTE_NOT_STARTED) {
        *help = st_words("put the value between straight quotes: \"...\"");
        return st_span_starts_with(ahead, "\xE2\x80")
                   ? st_words("an attribute's value is in curly quotes")
                   : st_words("an attribute's value has no quotes");
    }
    if (error->code == XML_ERR_ENTITYREF_SEMICOL_MISSING ||
        (error->message && strstr(error->message, "EntityRef"))) {
        *help = st_words("write it as &amp;");
        return st_words("a bare & is not allowed in XML");
    }
    return NULL;
}

void st_refuse_syntax(st_document *document, st_xml_error *error, st_span ahead, bool is_last) {
    st_place place = {error->line > 0 ? (uint32_t)error->line : 1,
                      error->int2 > 0 ? (uint32_t)error->int2 : 1};
    const char *help, *message = diagnose(error, ahead, is_last, &help);
    const char *detail = error->message ? error->message : "";
    if (message)
        st_document_refuse(document, ST_FLAW_SYNTAX, place, help, "%s", message);
    else
        st_document_refuse(document, ST_FLAW_SYNTAX, place, help, "the XML is malformed: %.*s",
                           (int)strcspn(detail, "\n"), detail);
}
