#include "xml/entries.h"

#include "base/sort.h"
#include "base/suggest.h"

#include <stdlib.h>

#define MOVE_MARK " <!-- move "

typedef struct {
    const char *key, *markup;
} addition;

struct st_entries {
    st_overlay *staged;
    st_editor *editor;
    st_list_format format;
    ST_LIST(st_entry *) entries;
    st_map by_key;
    ST_LIST(addition) additions;
    unsigned long last_move;
};

const char *st_entry_key(st_arena *arena, const st_xml_element *element, st_list_format format) {
    const st_xml_attribute *key = st_outline_attribute(element, st_span_of(format.key));
    return key && st_span_is(element->name, format.tag) ? st_unescaped(arena, key->value) : NULL;
}

st_editor *st_open_list(st_arena *arena, st_xml *xml, st_files *files, const char *path,
                        st_list_format format) {
    enum { DEPTH_OF_ENTRIES = 2 };
    st_editor *editor = st_editor_open(arena, xml, files, path, DEPTH_OF_ENTRIES);
    const char *root = st_copy(arena, editor->root->name);
    if (!st_equal(root, format.root) && !st_resembles(root, format.root))
        st_fail("cannot change %s: it is not well-formed XML", path);
    return editor;
}

// Empty if the entry has none.
static st_span move_mark(const st_entries *list, const st_entry *entry) {
    st_span rest = st_span_between(st_span_end(entry->text), st_span_end(list->editor->file->text));
    if (!st_span_starts_with(rest, MOVE_MARK))
        return (st_span){rest.data, 0};
    const char *end = rest.data + strlen(MOVE_MARK);
    end += strspn(end, "0123456789");
    bool is_mark = st_span_starts_with(st_span_between(end, st_span_end(rest)), " -->");
    return st_span_between(rest.data, is_mark ? end + strlen(" -->") : rest.data);
}

st_entries *st_entries_open(st_overlay *staged, st_xml *xml, const char *path,
                            st_list_format format) {
    st_arena *arena = staged->arena;
    st_entries *list = ST_MAKE(arena, st_entries, .staged = staged, .format = format,
                               .editor = st_open_list(arena, xml, &staged->files, path, format));
    for (const st_xml_element *child = list->editor->root->first; child; child = child->next) {
        const char *key = st_entry_key(arena, child, format);
        if (!key)
            continue;
        void **slot = st_map_slot(arena, &list->by_key, st_span_of(key));
        st_entry *entry = ST_MAKE(arena, st_entry, .key = key, .element = child,
                                  .text = child->whole, .has_namesake = *slot != NULL);
        ST_PUSH(arena, list->entries, *slot = entry);
        st_span mark = move_mark(list, entry);
        unsigned long move = mark.size ? strtoul(mark.data + strlen(MOVE_MARK), NULL, 10) : 0;
        list->last_move = move > list->last_move ? move : list->last_move;
    }
    return list;
}

st_entry *st_entries_find(const st_entries *list, const char *key) {
    return st_map_get(&list->by_key, st_span_of(key));
}

void st_entries_put(st_entries *list, const char *key, const char *markup) {
    st_entry *old = st_entries_find(list, key);
    if (old)
        old->markup = markup;
    else if (markup[0])
        ST_PUSH(list->staged->arena, list->additions, (addition){.key = key, .markup = markup});
}

void st_entries_mark_moved(st_entries *list, const st_entry *entry) {
    st_replace(
        list->editor->file, move_mark(list, entry),
        st_span_of(st_format(list->staged->arena, MOVE_MARK "%lu -->", list->last_move + 1)));
}

static int compare_additions(const void *a, const void *b) {
    return strcmp(((const addition *)a)->key, ((const addition *)b)->key);
}

static int compare_entries(const void *a, const void *b) {
    return strcmp((*(st_entry *const *)a)->key, (*(st_entry *const *)b)->key);
}

// Each goes before the entry whose key is next after its own, in a file of any order.
static void write_additions(st_entries *list) {
    size_t next = list->entries.count;
    if (list->format.is_sorted && list->additions.count) {
        ST_SORT(list->additions, compare_additions);
        ST_SORT(list->entries, compare_entries);
        next = 0;
    }
    ST_EACH (each, list->additions) {
        while (next < list->entries.count && strcmp(list->entries.items[next]->key, each->key) < 0)
            next++;
        if (next < list->entries.count)
            st_editor_put_before(list->editor, list->entries.items[next]->element, each->markup);
        else
            st_editor_put(list->editor, NULL, each->markup);
    }
}

void st_entries_close(st_entries *list) {
    write_additions(list);
    ST_EACH (each, list->entries) {
        const st_entry *entry = *each;
        if (entry->markup && entry->markup[0])
            st_editor_put(list->editor, entry->element, entry->markup);
        else if (entry->markup)
            st_editor_remove(list->editor, st_span_between(entry->text.data,
                                                           st_span_end(move_mark(list, entry))));
    }
    st_editor_close(list->editor, list->staged);
}
