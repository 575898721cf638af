#include "xml/editor.h"
#include "base/unicode.h"
#include "unit/suite.h"

static st_editor *editor_of(st_arena *arena, st_span bytes) {
    return st_editor_open(arena, st_xml_new(arena), files_with(arena, "a.xml", bytes), "a.xml",
                          SIZE_MAX);
}

static bool is_x(st_span attribute) {
    return st_span_is(attribute, "x");
}

TEST(edits_follow_the_style_and_the_encoding_of_the_file) {
    static const char before[] = "\xEF\xBB\xBF<a>\r\n"
                                 "\t<b n='\xC3\xB1'>\r\n\t\t<c x='1.50' />\r\n\t</b> <!-- b -->\r\n"
                                 "\t<gone/>\r\n"
                                 "\t<empty/>\r\n"
                                 "</a>",
                      after[] = "\xEF\xBB\xBF<a>\r\n"
                                "\t<new n='&apos;&lt;'>\r\n\t\t<c x='2.00' y='3' />\r\n"
                                "\t</new> <!-- b -->\r\n"
                                "\t<d x='4.00' />\r\n"
                                "\t<empty k='v'>\r\n\t\t<d x='4.00' />\r\n\t\t<d x='4.00' />\r\n"
                                "\t</empty>\r\n"
                                "\t<last x=\"5\"/>\r\n"
                                "</a>";
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    const st_xml_element *model = st_outline_of(arena, st_span_of("<d x=\"4\"/>"));
    for (size_t i = 0; i < ST_COUNT(encodings); i++) {
        st_editor *editor =
            editor_of(arena, st_transcode(arena, st_span_of(before), "UTF-8", encodings[i]));
        st_xml_element *b = editor->root->first, *empty = editor->root->last;
        st_editor_follow_style(editor, b, is_x);
        st_editor_put(editor, NULL, "<last x=\"5\"/>");
        st_editor_insert(editor, empty, NULL, model);
        st_editor_insert(editor, empty, NULL, model);
        st_editor_set(editor, empty, st_span_of("k"), "v");
        st_editor_remove(editor, b->next->whole);
        st_editor_insert(editor, editor->root, b, model);
        st_editor_rename(editor, b, "new");
        st_editor_set(editor, b, st_span_of("n"), "'<");
        st_editor_set(editor, b->first, st_span_of("x"), "2");
        st_editor_set(editor, b->first, st_span_of("y"), "3");
        st_span text = st_transcode(arena, st_rewritten(editor->file), encodings[i], "UTF-8");
        ck_assert_str_eq(st_copy(arena, text), after);
    }
}

TEST(lines_are_added_to_a_root_that_has_none) {
    static const char *const roots[] = {"<a/>", "<a></a>", "<a>\n</a>"};
    for (size_t i = 0; i < ST_COUNT(roots); i++) {
        st_editor *editor = editor_of(arena, st_span_of(roots[i]));
        st_editor_put(editor, NULL, "<b/>");
        st_editor_put(editor, NULL, "<c/>");
        ck_assert_str_eq(st_rewritten(editor->file).data, "<a>\n    <b/>\n    <c/>\n</a>");
    }
}
