#include "xml/places.h"

#include <stdlib.h>

static void note_place(void *context, st_xml *xml, int tag, int parent) {
    st_places *self = context;
    ST_PUSH(self->arena, self->by_place, (st_placed_element){.place = st_xml_place(xml)});
}

static int compare_places(const void *first, const void *second) {
    st_place a = ((const st_placed_element *)first)->place,
             b = ((const st_placed_element *)second)->place;
    return a.line != b.line ? ST_ORDER(a.line, b.line) : ST_ORDER(a.column, b.column);
}

st_places st_places_in(const st_editor *editor, st_xml *xml, st_span bytes) {
    st_places self = {.arena = editor->file->arena};
    if (!st_xml_scan(xml, self.arena, bytes, note_place, &self))
        return (st_places){0};
    const st_xml_element *element = editor->root;
    ST_EACH (placed, self.by_place) {
        if (!element)
            return (st_places){0};
        placed->element = element;
        element = st_outline_after(element, editor->root);
    }
    ST_SORT(self.by_place, compare_places);
    return self;
}

const st_xml_element *st_element_at(const st_places *places, st_place place) {
    const st_placed_element *all = places->by_place.items, wanted = {.place = place};
    size_t count = places->by_place.count;
    const st_placed_element *found =
        count ? bsearch(&wanted, all, count, sizeof *all, compare_places) : NULL;
    if (!found || (found > all && !compare_places(found - 1, found)) ||
        (found + 1 < all + count && !compare_places(found + 1, found)))
        return NULL;
    return found->element;
}
