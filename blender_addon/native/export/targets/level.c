// A level of the game's: its scene, colliders, navmesh, icon and place in the menu.
#include "base/path.h"
#include "native/assets/icon.h"
#include "native/baking/lightmapped.h"
#include "native/colliders/colliders.h"
#include "native/convert/images.h"
#include "native/export/revision.h"
#include "native/export/targets/stages.h"
#include "native/ledger/typed_info.h"
#include "native/navmesh/staging.h"

static const char *level_id(st_arena *arena, const char *path) {
    const char *id = st_file_kind_of(path) == ST_SCENE_FILE ? st_level_id(arena, path) : NULL;
    if (!id)
        st_fail("the game finds a level by its file's name, so call it <id>" ST_SCENE_SUFFIX
                ", not %s",
                st_path_name(path));
    return id;
}

// In play an enemy is at y = 0 whatever its marker says, but its first path starts at the marker,
// and from up there it may never get going. One that is where the file has it keeps its height.
static void ground_enemies(const st_export *export) {
    ST_EACH (node, export->plan->nodes) {
        if ((*node)->parsed.role != ST_ROLE_ENEMY)
            continue;
        vec3s *position = &(*node)->placement.node.position;
        const st_node *was = st_previous_node(export->previous, (*node)->name);
        bool is_unmoved = was && was->role == ST_ROLE_ENEMY &&
                          st_is_same_vector(was->transform.position, *position);
        position->y = is_unmoved ? was->transform.position.y : 0;
    }
}

static void prepare(st_export *export) {
    const char *id = st_level_id(export->plan->arena, export->main_path);
    export->previous =
        st_find_previous(export->plan, export->project, export->xml, export->main_path);
    if (st_node_with_role(export->plan, ST_ROLE_PLAYER) &&
        !(id && st_config_is_backdrop(export->config, id)))
        ground_enemies(export);
}

static void stage_catalog(st_export *export, const st_assets *assets) {
    const st_catalog *catalog = st_project_catalog(export->project, export->xml);
    if (!catalog->document.is_readable && !catalog->document.is_missing)
        return;
    st_own_bodies *own = st_open_own_bodies(assets, export->staged, export->xml, export->main_path);
    st_stage_colliders(assets, own);
    export->stale_bodies = st_close_own_bodies(own);
}

static void stage_info(const st_export *export, const st_assets *assets) {
    st_arena *arena = export->plan->arena;
    const st_export_options *options = export->plan->options;
    const char *path = st_info_path(arena, export->main_path);
    st_info_fields changed = st_changed_info(arena, st_old_manifest(assets->ledger), options,
                                             st_project_info(export->project, export->xml, path));
    st_stage_info(export->staged, export->project, export->xml, path,
                  st_os_kind(path) == ST_PATH_MISSING ? options->info : changed);
}

// An import's rounding may show in a few pixels, which is no reason to change the file.
static st_span icon_to_write(const st_export *export, const char *id, st_span drawn) {
    enum { FEW = 8 };
    bool is_imported = false;
    ST_EACH (mesh, export->plan->meshes)
        is_imported |= (*mesh)->source->is_imported;
    const char *path = st_project_find(export->project, st_icon_name(export->plan->arena, id));
    if (!is_imported || !path)
        return drawn;
    st_span old = st_files_read(&st_disk, export->plan->arena, path);
    return st_unlike_pixels(old, drawn) <= FEW ? old : drawn;
}

static bool has_rendered_icon(const st_export_options *options) {
    return options->icon && options->icon->pixels;
}

static bool wants_drawn_icon(const st_export *export, const st_assets *assets) {
    const st_export_options *options = export->plan->options;
    return !has_rendered_icon(options) && !options->is_dry_run &&
           !st_config_is_backdrop(export->config, assets->prefix) &&
           st_ledger_wants_drawn_icon(assets->ledger);
}

static void stage_icon(const st_export *export, const st_assets *assets, st_span drawn) {
    st_arena *arena = export->plan->arena;
    const st_export_options *options = export->plan->options;
    if (has_rendered_icon(options)) {
        if (!st_ledger_put_icon(assets->ledger, st_encode_png(arena, options->icon),
                                ST_RENDERED_ICON))
            st_add_note(export->plan, NULL,
                        "the icon %s.png was not written by this export, so it is kept",
                        assets->prefix);
    } else if (drawn.data) {
        if (!st_ledger_put_icon(assets->ledger, icon_to_write(export, assets->prefix, drawn),
                                ST_DRAWN_ICON))
            st_add_note(export->plan, NULL,
                        "the icon %s.png was not drawn again, since something else uses it",
                        assets->prefix);
    }
}

static void stage_index(st_export *export, const char *id) {
    st_arena *arena = export->plan->arena;
    const char *folder = st_path_folder(arena, export->main_path);
    bool is_playable = !st_config_is_backdrop(export->config, id);
    if (!st_equal(folder, export->project->layout.levels))
        st_fail("the game reads scenes from %s: export into that folder",
                export->project->layout.levels);
    st_stage_index_entry(export->staged, export->project, export->xml, is_playable ? id : NULL);
}

typedef struct {
    st_export *export;
    st_assets *assets;
    // What the icon's thread reads. Staging adds nodes to the real plan, so this has its own list
    // and arena. In the nodes and meshes that both share, staging sets only the names of files and
    // entities and each mesh's motion, and the icon reads none of those.
    st_plan drawn;
    st_triangles new_navmesh;
    st_span scene, icon;
} staging;

static void stage_scene(void *context) {
    staging *self = context;
    st_export *export = self->export;
    st_stage_meshes(self->assets);
    st_stage_baked_light(self->assets, export->staged);
    stage_catalog(export, self->assets);
    export->new_navmesh = st_follow_level(export->plan, export->project->layout, export->staged,
                                          export->xml, export->main_path);
    const char *navmesh = st_stage_navmesh(self->assets, export->new_navmesh.mesh);
    stage_info(export, self->assets);
    self->scene = st_revised_scene(self->assets, navmesh);
}

static void draw_icon(void *context) {
    staging *self = context;
    st_blender_image icon = st_draw_icon(self->drawn.arena, &self->drawn, self->new_navmesh);
    self->icon = st_encode_png(self->drawn.arena, &icon);
}

static st_span stage(st_export *export, st_assets *assets) {
    const st_plan *plan = export->plan;
    staging self = {.export = export, .assets = assets, .drawn = *plan};
    if (wants_drawn_icon(export, assets)) {
        self.drawn.arena = st_subarena(plan->arena);
        self.drawn.nodes = (st_planned_nodes){0};
        ST_EACH (node, plan->nodes)
            ST_PUSH(self.drawn.arena, self.drawn.nodes, *node);
        st_os_both(stage_scene, draw_icon, &self);
        ST_ASSERT(plan->meshes.items == self.drawn.meshes.items &&
                  plan->meshes.count == self.drawn.meshes.count);
        self.new_navmesh = export->new_navmesh.mesh;
        if (self.new_navmesh.triangle_count) // so the first picture was framed round the old one
            draw_icon(&self);
    } else {
        stage_scene(&self);
    }
    stage_icon(export, assets, self.icon);
    return self.scene;
}

const st_target_stages st_level_stages = {
    .prefix = level_id, .after_plan = prepare, .stage = stage, .announce = stage_index};
