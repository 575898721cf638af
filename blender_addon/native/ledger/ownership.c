#include "native/ledger/ownership.h"

#include "base/path.h"

static const char *scene_hash(st_arena *arena, const char *path, st_span scene) {
    return st_recorded_hash(arena, st_comparable(arena, path, scene));
}

// A path may lead out of the project, into someone's own folders, so only its hash is written.
static const char *place_hash(st_arena *arena, const st_blend *blend) {
    return st_recorded_hash(arena, st_span_of(blend->place));
}

void st_record_ownership(st_arena *arena, cJSON *record, const cJSON *old, const st_blend *blend,
                         const char *scene_path, st_span scene) {
    cJSON *source = st_json_object(record, "blend"), *scenes = st_json_object(record, "scenes");
    st_json_string(arena, source, "name", blend->name);
    st_json_string(arena, source, "place", place_hash(arena, blend));
    // Ogre's dialect has one record for keep.scene and keep.xml.
    const char *name = st_path_name(scene_path);
    const cJSON *other;
    cJSON_ArrayForEach (other, cJSON_GetObjectItem(old, "scenes"))
        if (other->string && cJSON_IsString(other) && !st_equal(other->string, name))
            st_json_string(arena, scenes, other->string, other->valuestring);
    st_json_string(arena, scenes, name, scene_hash(arena, scene_path, scene));
}

static void list_entries(st_text *text, const cJSON *list) {
    const cJSON *entry;
    cJSON_ArrayForEach (entry, list)
        if (entry->string && cJSON_IsString(entry))
            st_text_format(text, "%s=%s\n", entry->string, entry->valuestring);
}

static const char *stamp_of(st_arena *arena, const char *hash, const cJSON *record) {
    st_text listed = {.arena = arena};
    list_entries(&listed, cJSON_GetObjectItem(record, "files"));
    list_entries(&listed, cJSON_GetObjectItem(record, "bodies"));
    list_entries(&listed, cJSON_GetObjectItem(record, "info"));
    return st_format(arena, "%s-%s", hash, st_recorded_hash(arena, st_text_span(&listed)));
}

const char *st_level_stamp(st_arena *arena, const char *scene_path, st_span scene,
                           const cJSON *record) {
    return stamp_of(arena, scene_hash(arena, scene_path, scene), record);
}

const char *st_file_stamp(st_arena *arena, const char *path, st_span bytes) {
    return st_format(arena, "file-%s-%s", st_recorded_hash(arena, st_span_of(st_path_name(path))),
                     scene_hash(arena, path, bytes));
}

static bool has_stamp_for(const st_blend *blend, const char *hash) {
    ST_EACH (stamp, blend->stamps)
        if (st_starts_with(*stamp, hash))
            return true;
    return false;
}

static bool is_named(st_arena *arena, const cJSON *record, const st_blend *blend) {
    const char *place = st_recorded(record, "blend", "place");
    return place && st_equal(place, place_hash(arena, blend));
}

// Unsaved files all have one place, so for them it takes a stamp too.
static bool wrote_last(st_arena *arena, const cJSON *record, const st_blend *blend,
                       const char *written) {
    return written &&
           (st_strings_have(&blend->stamps, stamp_of(arena, written, record)) ||
            (is_named(arena, record, blend) && (blend->name[0] || has_stamp_for(blend, written))));
}

const char *st_stamp_if_written_by(st_arena *arena, const st_blend *blend, const char *scene_path) {
    const cJSON *record = st_glance_at_record(arena, &st_disk, scene_path);
    const char *written = st_recorded(record, "scenes", st_path_name(scene_path));
    return wrote_last(arena, record, blend, written) ? stamp_of(arena, written, record) : NULL;
}

// The share of a scene's nodes that the plan has under the same name, at the same spot on the
// floor.
static float share_in_place(const st_plan *plan, const st_scene *scene) {
    const float same_spot = 0.01F;
    st_map by_name = {0};
    ST_EACH (node, plan->nodes)
        *st_map_slot(plan->arena, &by_name, st_span_of((*node)->name)) = *node;
    size_t count = 0;
    ST_EACH (node, scene->nodes) {
        const st_planned_node *ours = st_map_get(&by_name, st_span_of(node->name));
        count += ours && (node->role == ST_ROLE_NAVMESH ||
                          st_flat_distance(ours->placement.node.position,
                                           node->transform.position) < same_spot);
    }
    return scene->nodes.count ? (float)count / (float)scene->nodes.count : 0;
}

// Release 1.0 recorded neither who wrote a level nor what, so the likeness has to tell.
static bool came_from_here(const st_plan *plan, st_xml *xml, const char *scene_path,
                           const cJSON *record) {
    const float most = 0.5F, nearly_all = 0.9F;
    st_past past = plan->options->blend.past;
    if (past == ST_NO_PAST || cJSON_HasObjectItem(record, "blend"))
        return false;
    if (record && (past == ST_NAMED_IN_PAST || plan->target->dialect == ST_OGRE_DIALECT))
        return true;
    return share_in_place(plan, st_scene_read(xml, plan->arena, &st_disk, scene_path)) >
           (past == ST_NAMED_IN_PAST ? most : nearly_all);
}

static bool contains(st_span text, const char *part) {
    for (const char *at = text.data, *end = at + text.size;
         at && (at = memchr(at, part[0], (size_t)(end - at))); at++)
        if (st_span_starts_with((st_span){at, (size_t)(end - at)}, part))
            return true;
    return false;
}

static const char *objection_to(st_arena *arena, const char *file, const cJSON *record,
                                bool is_only_edited) {
    const char *blend = st_recorded(record, "blend", "name");
    if (is_only_edited)
        return st_format(arena, st_words("%s has been edited since it was exported"), file);
    if (blend && blend[0])
        return st_format(arena,
                         st_words("%s was last exported from another .blend file, called %s"), file,
                         blend);
    return st_format(
        arena, st_words("%s was not written by this .blend file, or has changed since"), file);
}

st_ownership st_judge_ownership(const st_plan *plan, st_xml *xml, const char *scene_path,
                                const cJSON *record) {
    st_arena *arena = plan->arena;
    const st_blend *blend = &plan->options->blend;
    const char *file = st_path_name(scene_path), *written = st_recorded(record, "scenes", file);
    st_ownership found = {.owns_files = wrote_last(arena, record, blend, written)};
    if (st_os_kind(scene_path) == ST_PATH_MISSING) {
        found.owns_files |= !written && blend->past != ST_NO_PAST;
        return found;
    }
    found.scene = st_comparable(arena, file, st_files_read(&st_disk, arena, scene_path));
    const char *hash = st_recorded_hash(arena, found.scene);
    bool is_known = st_strings_have(&blend->stamps, stamp_of(arena, hash, record)) ||
                    (!record && has_stamp_for(blend, hash)) ||
                    (found.owns_files && st_equal(hash, written));
    if (!is_known && came_from_here(plan, xml, scene_path, record)) {
        found.owns_files = true;
        // No export has written a comment, nor a merge conflict.
        is_known = !contains(found.scene, "<!--") && !contains(found.scene, "<<<<<<<");
    }
    found.owns_files |= is_known;
    found.objection = is_known ? NULL : objection_to(arena, file, record, found.owns_files);
    return found;
}

st_ownership st_judge_model(const st_plan *plan, const char *mesh_path, const cJSON *record) {
    st_arena *arena = plan->arena;
    const char *file = st_path_name(mesh_path), *written = st_recorded(record, "scenes", file);
    st_ownership found = {.owns_files = !record || is_named(arena, record, &plan->options->blend),
                          .scene = st_files_read(&st_disk, arena, mesh_path)};
    if (!found.owns_files || !written || !st_equal(written, st_recorded_hash(arena, found.scene)))
        found.objection = objection_to(arena, file, record, found.owns_files);
    return found;
}

bool st_is_game_level(st_arena *arena, const char *path) {
    if (st_file_kind_of(path) != ST_SCENE_FILE || st_os_kind(path) == ST_PATH_MISSING)
        return false;
    return !st_scene_read(st_xml_new(arena), arena, &st_disk, path)
                ->document.count_of[ST_FLAW_DIALECT];
}
