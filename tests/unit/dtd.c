// What a change to one of our DTDs leads to.
#include "unit/suite.h"
#include "xml/xml.h"

typedef struct {
    st_arena *arena;
    const char *dtd, *text;
    st_document document;
} reading;

static void read_text(void *context) {
    static const char *const tags[] = {"yard", NULL};
    reading *self = context;
    st_dtd_source source = {"schemas/yard.dtd", self->dtd};
    st_xml_format format = {.dtd = &source, .tags = tags, .size_limit = 1 << 20};
    st_xml_read(st_xml_new(self->arena), &format, NULL, &self->document, self->arena,
                files_with(self->arena, "yard.xml", st_span_of(self->text)), "yard.xml");
}

// The failure, or else a line for each flaw.
static const char *verdict(st_arena *arena, const char *dtd, const char *text) {
    reading job = {.arena = arena, .dtd = dtd, .text = text};
    st_error error;
    if (!st_try(read_text, &job, &error))
        return st_copy_string(arena, error.message);
    st_text lines = {.arena = arena};
    ST_EACH (flaw, job.document.flaws)
        st_text_format(&lines, "%u: %s\n", flaw->place.line, flaw->message);
    return st_text_string(&lines);
}

#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "%s", text)
#define TREES "<!ELEMENT yard (tree*)>\n<!ELEMENT tree EMPTY>\n"

TEST(a_broken_fixed_attribute_gets_libxml2s_own_message) {
    const char *dtd = TREES "<!ATTLIST tree unit CDATA #FIXED 'm' kind (oak|elm) #FIXED 'oak'>";
    ck_assert_str_eq(verdict(arena, dtd, "<yard><tree unit='m' kind='oak'/><tree/></yard>"), "");
    const char *said = verdict(arena, dtd,
                               "<yard><tree unit='m'/>\n<tree unit='ft'/>\n<tree kind='elm'/>\n"
                               "<tree age='3' unit='ft'/></yard>");
    ASSERT_HAS(said, "2: Value for attribute unit of tree");
    ASSERT_HAS(said, "3: Value for attribute kind of tree");
    ASSERT_HAS(said, "4: <tree> has no attribute \"age\"\n4: Value for attribute unit of tree");
}

TEST(a_token_is_judged_at_each_use_however_many_differ) {
    st_text text = {.arena = arena};
    st_text_add(&text, "<yard>");
    for (int i = 0; i < 5000; i++)
        st_text_format(&text, "<tree name='t%d'/>", i);
    st_text_add(&text, "\n<tree name='old oak'/></yard>");
    ck_assert_str_eq(verdict(arena, TREES "<!ATTLIST tree name NMTOKEN #REQUIRED>", text.data),
                     "2: Syntax of value for attribute name of tree is not valid\n");
}

TEST(a_count_of_children_other_than_one_is_kept_to) {
    const char *dtd = "<!ELEMENT yard (tree, tree, tree?)><!ELEMENT tree EMPTY>";
    st_text trees = {.arena = arena};
    for (int count = 1; count < 7; count++) {
        st_text_add(&trees, "<tree/>");
        const char *said = verdict(arena, dtd, st_format(arena, "<yard>%s</yard>", trees.data));
        if (count == 2 || count == 3)
            ck_assert_str_eq(said, "");
        else
            ASSERT_HAS(said, "1: Element yard content does not follow the DTD");
    }
}

TEST(a_typo_in_a_dtd_gives_its_line) {
    static const char *const fourth_lines[] = {
        "<!ELEMNT yard (tree*)>",
        "<!ELEMENT yard (tree*>",
        "<!ELEMENT yard (tre*)>",
        "<!ELEMENT yard ((tree, tree) | (tree, yard))>",
        "<!ELEMENT yard ANY>",
        "<!ELEMENT yard (tree*)> <!ATTLIST tre name CDATA #IMPLIED>",
        "<!ELEMENT yard (tree*)> <!ATTLIST tree name CDATA #REQUIED>",
        "<!ELEMENT yard (tree*)> <!ATTLIST tree %naem;>",
        "<!ELEMENT yard (tree*)> <!ATTLIST tree name ID #IMPLIED>",
    };
    for (size_t i = 0; i < ST_COUNT(fourth_lines); i++) {
        const char *dtd =
            st_format(arena, "<!-- A yard, and no tre\n in it. -->\n<!ELEMENT tree EMPTY>\n%s\n\n",
                      fourth_lines[i]);
        const char *said = verdict(arena, dtd, "<yard><tree/></yard>");
        ck_assert_msg(st_starts_with(said, "schemas/yard.dtd:4: "), "%s: %s", fourth_lines[i],
                      said);
    }
}
