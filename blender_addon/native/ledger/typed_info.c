#include "native/ledger/typed_info.h"

#include "game/menu.h"

static bool are_equal(const char *a, const char *b) {
    return a && b && st_equal(a, b);
}

// A file that holds the very text that was typed has not been edited, but may need it written for
// the menu.
static const char *if_changed(const char *value, const char *exported, const char *imported,
                              const char *held) {
    bool is_as_before = are_equal(value, exported) || are_equal(value, imported);
    return is_as_before && !are_equal(value, held) ? NULL : value;
}

// A file that is as the last export left it has no edit to keep.
static const char *changed_text(st_arena *arena, const char *value, const char *exported,
                                const char *imported, const char *held, st_menu_field field) {
    bool is_as_exported = exported && are_equal(st_menu_write(arena, exported, field), held);
    return if_changed(value, exported, is_as_exported ? NULL : imported, held);
}

st_info_fields st_changed_info(st_arena *arena, const st_manifest *manifest,
                               const st_export_options *options, const st_info *held) {
    st_info_fields typed = options->info, imported = options->blend.imported;
    return (st_info_fields){
        .name = changed_text(arena, typed.name, manifest->info.name, imported.name, held->name,
                             ST_MENU_NAME),
        .description = changed_text(arena, typed.description, manifest->info.description,
                                    imported.description, held->description, ST_MENU_DESCRIPTION),
        .song = if_changed(typed.song, manifest->info.song, NULL, held->song)};
}

// Only the manifest knows of curly quotes and the like.
static const char *as_typed(st_arena *arena, const char *remembered, const char *held,
                            st_menu_field field) {
    if (!held)
        return NULL;
    return remembered && st_equal(st_menu_write(arena, remembered, field), held)
               ? remembered
               : st_menu_typed(arena, held, field);
}

st_info_fields st_typed_info(st_arena *arena, const st_manifest *manifest, const st_info *held) {
    return (st_info_fields){.name = as_typed(arena, manifest->info.name, held->name, ST_MENU_NAME),
                            .description = as_typed(arena, manifest->info.description,
                                                    held->description, ST_MENU_DESCRIPTION)};
}
