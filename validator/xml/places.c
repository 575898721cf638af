#include "xml/places.h"

#include "files/input_limits.h"

#include <stdlib.h>

typedef struct {
    st_arena *arena;
    st_places places;
} reading;

static void note_place(void *context, st_xml *xml, int tag, int parent) {
    reading *self = context;
    ST_PUSH(self->arena, self->places.by_place, (st_placed_element){.place = st_xml_place(xml)});
}

static int compare_places(const void *first, const void *second) {
    st_place a = ((const st_placed_element *)first)->place,
             b = ((const st_placed_element *)second)->place;
    return a.line != b.line ? ST_ORDER(a.line, b.line) : ST_ORDER(a.column, b.column);
}

st_places st_places_in(st_arena *arena, st_xml *xml, st_span bytes, st_span text) {
    static const char *const no_tags[] = {NULL};
    static const st_xml_format format = {.tags = no_tags};
    st_xml_reader reader = {
        .format = &format, .size_limit = ST_MAX_FILE_BYTES, .start = note_place};
    st_overlay *held = st_overlay_new(arena, &st_disk);
    st_overlay_put(held, "", bytes);
    st_document document;
    reading self = {.arena = arena};
    if (!st_xml_read(xml, &reader, &self, &document, arena, &held->files, ""))
        return (st_places){0};
    const st_outline *element = self.places.root = st_outline_of(arena, text);
    ST_EACH (placed, self.places.by_place) {
        if (!element)
            return (st_places){0};
        placed->element = element;
        element = st_outline_after(element, self.places.root);
    }
    ST_SORT(self.places.by_place, compare_places);
    return self.places;
}

const st_outline *st_element_at(const st_places *places, st_place place) {
    const st_placed_element *all = places->by_place.items, wanted = {.place = place};
    size_t count = places->by_place.count;
    const st_placed_element *found =
        count ? bsearch(&wanted, all, count, sizeof *all, compare_places) : NULL;
    if (!found || (found > all && !compare_places(found - 1, found)) ||
        (found + 1 < all + count && !compare_places(found + 1, found)))
        return NULL;
    return found->element;
}
