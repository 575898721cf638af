// What becomes of the files that the last export wrote, and this one has not.
#include "base/path.h"
#include "native/ledger/file_names.h"
#include "native/ledger/state.h"

// A file that stays listed can be removed by a later export. An unlisted one stays for good.
typedef enum { REMOVED, STILL_LISTED, UNLISTED } fate;

// What textures can be made from again.
typedef struct {
    st_map images; // the .blend file's, by st_texture_name
    st_map baked;  // bare names
} texture_sources;

// Whether the texture can be made again from its image.
static bool is_at_hand(st_arena *scratch, const st_blender_image *image, st_span texture) {
    if (image->is_held)
        return true;
    st_span source = st_files_read(&st_disk, scratch, image->source);
    return image->is_copied ? st_span_equals(source, texture)
                            : source.size && !st_is_lfs_pointer(source);
}

// A mesh or a script is made from the .blend file alone, but a texture may be the last copy.
static fate fate_of_texture(st_ledger *ledger, const texture_sources *sources, st_arena *scratch,
                            const char *name, st_span bytes) {
    if (st_ledger_added_name(ledger, st_hash_text(ledger->arena, bytes), bytes) ||
        st_map_get(&sources->baked, st_span_of(name)))
        return REMOVED;
    const st_blender_image *image = st_map_get(&sources->images, st_span_of(name));
    if (!image)
        image = st_map_get(&sources->images, st_span_of(st_first_attempt(scratch, name)));
    if (image)
        return is_at_hand(scratch, image, bytes) ? REMOVED : STILL_LISTED;
    st_add_note(ledger->plan, NULL,
                "the level no longer uses %s, which is kept since it may be the last copy", name);
    return UNLISTED;
}

static fate fate_of_unused(st_ledger *ledger, const texture_sources *sources, st_arena *scratch,
                           const char *name) {
    // No scene names the icon, and a rendered one outlasts later exports.
    if ((st_equal(name, ledger->icon) && st_project_find(ledger->project, name)) ||
        st_map_get(&ledger->pinned, st_span_of(name)))
        return ledger->ownership.owns_files ? STILL_LISTED : UNLISTED;
    if (!ledger->ownership.owns_files || !st_project_find(ledger->project, name))
        return UNLISTED;
    st_span bytes = st_ledger_read(ledger, scratch, name);
    if (!st_ledger_is_as_listed(ledger, scratch, name, bytes)) {
        if (st_is_lfs_pointer(bytes))
            return STILL_LISTED;
        if (!st_ledger_is_source(ledger, name))
            st_add_note(ledger->plan, NULL,
                        "%s was edited outside Blender, so it is kept, but the level no longer "
                        "uses it",
                        name);
        return UNLISTED;
    }
    if (st_ledger_is_needed(ledger, name))
        return STILL_LISTED;
    bool is_texture = st_file_kind_of(name) == ST_OTHER_FILE && !st_ends_with(name, ".skeleton");
    return is_texture ? fate_of_texture(ledger, sources, scratch, name, bytes) : REMOVED;
}

st_strings st_ledger_find_stale(st_ledger *ledger) {
    st_arena *arena = ledger->arena, *scratch = st_subarena(arena);
    texture_sources sources = {0};
    ST_EACH (image, ledger->plan->options->blend.images)
        *st_map_slot(arena, &sources.images,
                     st_span_of(st_texture_name(arena, ledger->prefix, image))) = (void *)image;
    ST_EACH (bake, ledger->old.baked)
        st_set_add(arena, &sources.baked, bake->value);
    st_strings stale = {0};
    ST_EACH (file, ledger->old.files) {
        if (st_map_get(&ledger->claimed, st_folded(arena, file->key)))
            continue;
        fate decided = fate_of_unused(ledger, &sources, scratch, file->key);
        st_arena_clear(scratch);
        if (decided == STILL_LISTED)
            st_string_map_add(arena, &ledger->new.files, file->key, file->value);
        else if (decided == REMOVED)
            ST_PUSH(arena, stale, st_project_find(ledger->project, file->key));
    }
    return stale;
}
