#include "xml/entries.h"

#include "base/suggest.h"
#include "base/unicode.h"

#define END_NOTE "<!-- end of "

struct st_entries {
    st_overlay *staged;
    st_editor *editor;
    st_list_format format;
    ST_LIST(st_entry *) entries;
    st_map by_key;
};

st_entries *st_entries_open(st_overlay *staged, st_xml *xml, const char *path,
                            st_list_format format) {
    enum { DEPTH_OF_ENTRIES = 2 };
    st_arena *arena = staged->arena;
    st_editor *editor = st_editor_open(arena, xml, &staged->files, path, DEPTH_OF_ENTRIES);
    const char *root = st_copy(arena, editor->root->name);
    if (!st_equal(root, format.root) && !st_resembles(root, format.root))
        st_fail("cannot change %s: it is not well-formed XML", path);
    st_entries *list =
        ST_MAKE(arena, st_entries, .staged = staged, .editor = editor, .format = format);
    for (const st_xml_element *child = editor->root->first; child; child = child->next) {
        const st_xml_attribute *key = st_outline_attribute(child, st_span_of(format.key));
        if (!key || !st_span_is(child->name, format.tag))
            continue;
        void **slot =
            st_map_slot(arena, &list->by_key, st_span_of(st_unescaped(arena, key->value)));
        st_entry *entry = ST_MAKE(arena, st_entry, .element = child, .text = child->whole,
                                  .has_namesake = *slot != NULL);
        ST_PUSH(arena, list->entries, *slot = entry);
    }
    return list;
}

st_entry *st_entries_find(const st_entries *list, const char *key) {
    return st_map_get(&list->by_key, st_span_of(key));
}

// A comment may not hold two hyphens in a row.
static const char *end_note(st_arena *arena, const char *key) {
    st_text note = {.arena = arena};
    st_text_xml(&note, key);
    for (size_t i = 0; i < note.size; i++)
        if (note.data[i] == '-')
            note.data[i] = '_';
    return st_format(arena, END_NOTE "%s -->", st_text_string(&note));
}

void st_entries_put(st_entries *list, const char *key, const char *markup) {
    st_entry *old = st_entries_find(list, key);
    if (old) {
        old->markup = markup;
    } else if (markup[0]) {
        st_editor_put(list->editor, NULL, markup);
        if (list->format.has_end_notes)
            st_editor_put(list->editor, NULL, end_note(list->staged->arena, key));
    }
}

static void remove_with_its_note(st_editor *editor, st_span entry) {
    const char *note = st_span_end(st_with_its_lines(editor->file->text, entry)),
               *end = st_span_end(editor->file->text);
    while (note < end && (*note == ' ' || *note == '\t'))
        note++;
    const char *last = st_span_starts_with(st_span_between(note, end), END_NOTE)
                           ? memchr(note, '>', (size_t)(end - note))
                           : NULL;
    st_editor_remove(editor, entry);
    if (last && last[-1] == '-' && last[-2] == '-')
        st_editor_remove(editor, st_span_between(note, last + 1));
}

void st_entries_close(st_entries *list) {
    ST_EACH (entry, list->entries)
        if ((*entry)->markup && (*entry)->markup[0])
            st_editor_put(list->editor, (*entry)->element, (*entry)->markup);
        else if ((*entry)->markup)
            remove_with_its_note(list->editor, (*entry)->text);
    st_editor_close(list->editor, list->staged);
    if (list->editor->has_appended)
        list->format.on_growth(list->staged, list->editor->path);
}
