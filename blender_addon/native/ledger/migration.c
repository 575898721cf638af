#include "native/ledger/migration.h"

#include "base/conflict.h"
#include "base/path.h"

// The share of a scene's nodes that the plan has under the same name, at the same spot on the
// floor.
static float share_in_place(const st_plan *plan, const st_scene *scene) {
    const float same_spot = 0.01F;
    st_map by_name = st_nodes_by_name(plan);
    size_t count = 0;
    ST_EACH (node, scene->nodes) {
        const st_planned_node *ours = st_map_get(&by_name, st_span_of(node->name));
        count += ours && (node->role == ST_ROLE_NAVMESH ||
                          st_flat_distance(ours->placement.node.position,
                                           node->transform.position) < same_spot);
    }
    return scene->nodes.count ? (float)count / (float)scene->nodes.count : 0;
}

bool st_has_always_named(const st_blend *blend, const st_manifest *manifest) {
    return blend->past == ST_NAMED_IN_PAST && !manifest->blend_place;
}

bool st_has_old_stamp(st_arena *arena, const st_blend *blend, const char *hash,
                      const st_manifest *manifest) {
    return manifest->migrated_digest &&
           st_strings_have(&blend->stamps,
                           st_format(arena, "%s-%s", hash, manifest->migrated_digest));
}

bool st_is_due_for_new_format(const st_manifest *manifest, const char *blend_place) {
    return manifest->migrated_digest && manifest->blend_place &&
           st_equal(manifest->blend_place, blend_place);
}

st_adoption st_adopt_old_level(const st_plan *plan, st_xml *xml, const char *scene_path,
                               const st_manifest *manifest) {
    const float most = 0.5F, nearly_all = 0.9F;
    st_past past = plan->options->blend.past;
    if (past == ST_NO_PAST || plan->target->is_one_mesh)
        return ST_NOT_ADOPTED;
    if (st_os_kind(scene_path) == ST_PATH_MISSING)
        return st_string_map_get(&manifest->main_files, st_path_name(scene_path)) ? ST_NOT_ADOPTED
                                                                                  : ST_ADOPTED;
    if (manifest->blend_place)
        return ST_NOT_ADOPTED;
    bool is_named = past == ST_NAMED_IN_PAST;
    if (!(manifest->format && (is_named || plan->target->dialect == ST_OGRE_DIALECT)) &&
        share_in_place(plan, st_scene_read(xml, plan->arena, &st_disk, scene_path)) <=
            (is_named ? most : nearly_all))
        return ST_NOT_ADOPTED;
    // No export has written a comment, nor a merge conflict.
    const char *text = st_copy(plan->arena, st_files_read(&st_disk, plan->arena, scene_path));
    return strstr(text, "<!--") || strstr(text, ST_CONFLICT_MARKER) ? ST_ADOPTED_BUT_EDITED
                                                                    : ST_ADOPTED;
}
