#include "native/ledger/ownership.h"

#include "base/path.h"
#include "native/ledger/migration.h"

// A path may lead out of the project, into someone's own folders, so only its hash is written.
static const char *place_hash(st_arena *arena, const char *place) {
    return st_hash_text(arena, st_span_of(place));
}

void st_sign_manifest(st_arena *arena, st_manifest *new, const st_manifest *old,
                      const st_blend *blend, const char *name, const char *hash) {
    new->blend_name = blend->name;
    new->blend_place = place_hash(arena, blend->place);
    new->former_names = st_former_names_but(arena, old, name);
    st_string_map_add(arena, &new->main_files, name, hash);
    // Ogre's dialect has one manifest for keep.scene and keep.xml.
    ST_EACH (other, old->main_files)
        st_string_map_add(arena, &new->main_files, other->key, other->value);
}

const char *st_export_stamp(st_arena *arena, const char *hash, const st_manifest *manifest) {
    return st_format(arena, "%s-%s", hash, st_manifest_digest(arena, manifest));
}

const char *st_level_stamp(st_arena *arena, st_files *files, const char *scene_path) {
    st_manifest manifest = st_try_read_manifest(arena, files, scene_path);
    return st_export_stamp(
        arena, st_file_hash(arena, scene_path, st_files_read(files, arena, scene_path)), &manifest);
}

const char *st_file_stamp(st_arena *arena, const char *path, st_span bytes) {
    return st_format(arena, "file-%s-%s", st_hash_text(arena, st_span_of(st_path_name(path))),
                     st_file_hash(arena, path, bytes));
}

static bool has_stamp(st_arena *arena, const st_blend *blend, const char *hash,
                      const st_manifest *manifest) {
    return st_strings_have(&blend->stamps, st_export_stamp(arena, hash, manifest)) ||
           st_has_old_stamp(arena, blend, hash, manifest);
}

// Whatever the manifest listed at the time.
static bool has_stamp_for(const st_blend *blend, const char *hash) {
    ST_EACH (stamp, blend->stamps)
        if (st_starts_with(*stamp, hash))
            return true;
    return false;
}

static bool is_named(st_arena *arena, const st_manifest *manifest, const st_blend *blend) {
    return manifest->blend_place &&
           (st_equal(manifest->blend_place, place_hash(arena, blend->place)) ||
            (blend->decomposed_place[0] &&
             st_equal(manifest->blend_place, place_hash(arena, blend->decomposed_place))));
}

// Unsaved files have no place to tell them apart, so for them it takes a stamp too.
static bool wrote_last(st_arena *arena, const st_manifest *manifest, const st_blend *blend,
                       const char *written) {
    return written && (has_stamp(arena, blend, written, manifest) ||
                       (is_named(arena, manifest, blend) &&
                        (blend->place[0] || has_stamp_for(blend, written))));
}

const char *st_stamp_if_written_by(st_arena *arena, const st_blend *blend, const char *scene_path) {
    st_manifest manifest = st_try_read_manifest(arena, &st_disk, scene_path);
    const char *written = st_string_map_get(&manifest.main_files, st_path_name(scene_path));
    return wrote_last(arena, &manifest, blend, written) ? st_export_stamp(arena, written, &manifest)
                                                        : NULL;
}

static const char *objection_to(st_arena *arena, const char *file, const char *blend,
                                bool is_only_edited) {
    if (is_only_edited)
        return st_format(arena, st_words("%s has been edited since it was exported"), file);
    if (blend && blend[0])
        return st_format(arena,
                         st_words("%s was last exported from another .blend file, called %s"), file,
                         blend);
    return st_format(
        arena, st_words("%s was not written by this .blend file, or has changed since"), file);
}

st_ownership st_judge_ownership(const st_plan *plan, st_xml *xml, const char *main_path,
                                const st_manifest *manifest) {
    st_arena *arena = plan->arena;
    const st_blend *blend = &plan->options->blend;
    const char *file = st_path_name(main_path),
               *written = st_string_map_get(&manifest->main_files, file);
    st_ownership found = {.owns_files = wrote_last(arena, manifest, blend, written)};
    if (st_os_kind(main_path) != ST_PATH_MISSING) {
        found.hash = st_file_hash(arena, file, st_files_read(&st_disk, arena, main_path));
        found.has_stamp = has_stamp(arena, blend, found.hash, manifest);
        if (found.has_stamp || (!manifest->format && has_stamp_for(blend, found.hash)) ||
            (found.owns_files && st_equal(found.hash, written))) {
            found.owns_files = true;
            return found;
        }
    }
    st_adoption adoption = st_adopt_old_level(plan, xml, main_path, manifest);
    found.owns_files |= adoption != ST_NOT_ADOPTED;
    if (found.hash && adoption != ST_ADOPTED)
        found.objection = objection_to(arena, file, manifest->blend_name, found.owns_files);
    return found;
}

bool st_is_game_level(st_arena *arena, const char *path) {
    if (st_file_kind_of(path) != ST_SCENE_FILE || st_os_kind(path) == ST_PATH_MISSING)
        return false;
    return !st_scene_read(st_xml_new(arena), arena, &st_disk, path)
                ->document.count_of[ST_FLAW_DIALECT];
}
