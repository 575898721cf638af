// A model: one mesh, with its skeleton and materials.
#include "base/path.h"
#include "native/export/targets/stages.h"
#include "native/rigs/join.h"

static const char *model_name(st_arena *arena, const char *path) {
    if (!st_ends_with(path, ".mesh"))
        st_fail("a model's file name must end in .mesh");
    return st_without_suffix(arena, st_path_name(path), ".mesh");
}

static const char *prefix(st_arena *arena, const char *path) {
    return st_fit_for_file_name(arena, model_name(arena, path));
}

// The parts become one object at the origin.
static const st_snapshot *join(st_arena *arena, const st_export *export,
                               const st_snapshot *snapshot) {
    const char *name = model_name(arena, export->main_path);
    st_snapshot *joined = ST_NEW(arena, st_snapshot);
    *joined = *snapshot;
    memset(&joined->meshes, 0, sizeof joined->meshes);
    memset(&joined->objects, 0, sizeof joined->objects);
    ST_PUSH(arena, joined->meshes, st_join_parts(arena, snapshot, name));
    if (!joined->meshes.items->triangle_count)
        st_fail("the model has no faces");
    ST_PUSH(arena, joined->objects,
            (st_blender_object){.name = name,
                                .world = glms_mat4_identity(),
                                .kind = ST_OBJECT_MESH,
                                .parent = ST_NONE});
    return joined;
}

static st_span stage(st_export *export, st_assets *assets) {
    // Ogre finds a file by its bare name, in whichever folder it looks first.
    const char *path = export->main_path,
               *name = st_project_in_any_case(export->project, st_path_name(path)),
               *other = name ? st_project_find(export->project, name) : NULL;
    if (other && !st_equal(other, path) && st_os_kind(path) == ST_PATH_MISSING)
        st_fail("Ogre could take %s for this model: export over that file, or choose another name",
                other);
    ST_ASSERT(export->plan->meshes.count == 1);
    return st_stage_model(assets, export->plan->meshes.items[0]);
}

const st_target_stages st_model_stages = {.prefix = prefix, .before_plan = join, .stage = stage};
