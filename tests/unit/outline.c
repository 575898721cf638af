#include "xml/outline.h"
#include "unit/suite.h"

TEST(a_shallow_outline_deepens_to_the_full_one) {
    st_span text =
        st_span_of("<?xml version='1.0'?><a><b x='1'><c y='/>' z=\"'>\"><d/><!-- </c> -->"
                   "<![CDATA[</c></b>]]><d w='a/'>t</d></c ></b><b/><b></b>\n"
                   "<b><b><b/></b></b></a>\n");
    const st_xml_element *full = st_outline_of(arena, text);
    st_xml_element *root = st_shallow_outline_of(arena, text, 2);
    for (st_xml_element *child = root->first; child; child = child->next) {
        ck_assert_ptr_null(child->first);
        st_outline_deepen(arena, child);
    }
    size_t count = 0;
    const st_xml_element *own = root;
    for (const st_xml_element *other = full; other;
         other = st_outline_after(other, full), count++) {
        ck_assert(own->whole.data == other->whole.data && own->whole.size == other->whole.size);
        ck_assert_uint_eq(own->content.size, other->content.size);
        ck_assert_uint_eq(own->attributes.count, other->attributes.count);
        own = st_outline_after(own, root);
    }
    ck_assert_ptr_null(own);
    ck_assert_uint_eq(count, 10);
}
