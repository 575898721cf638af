// A DotScene for Ogre's own loader.
#include "base/path.h"
#include "native/baking/lightmapped.h"
#include "native/export/node_motions.h"
#include "native/export/targets/stages.h"
#include "native/navmesh/staging.h"
#include "native/plan/drafts.h"

static const char *beside_any_level(st_arena *arena, const char *wanted) {
    return st_is_game_level(arena, wanted)
               ? st_format(arena, "%s.scene", st_without_suffix(arena, wanted, ST_SCENE_SUFFIX))
               : wanted;
}

static const char *prefix(st_arena *arena, const char *path) {
    const char *stem = st_without_suffix(arena, st_path_name(path), ST_SCENE_SUFFIX);
    stem = st_without_suffix(arena, st_without_suffix(arena, stem, ".xml"), ".scene");
    return st_format(arena, "%s-ogre", stem);
}

static st_span stage(st_export *export, st_assets *assets) {
    st_stage_meshes(assets);
    st_stage_baked_light(assets, export->staged);
    st_draft_node *roots = NULL;
    st_draft draft =
        st_ogre_draft(export->plan, st_stage_navmesh(assets, (st_triangles){0}), &roots);
    st_add_node_motions(export->plan, roots);
    st_arena *arena = export->plan->arena;
    return st_with_line_ends_of(arena, st_write_dotscene(arena, &draft),
                                st_files_read(&st_disk, arena, export->main_path));
}

const st_target_stages st_ogre_scene_stages = {
    .main_path = beside_any_level, .prefix = prefix, .stage = stage};
