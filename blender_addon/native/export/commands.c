#include "base/path.h"
#include "native/baking/imported_light.h"
#include "native/export/export.h"
#include "native/ledger/ownership.h"

st_maybe_string st_do_own_stamp(st_arena *arena, const st_own_stamp_call *call) {
    return st_stamp_if_written_by(arena, &call->blend, st_scene_path(arena, call->path));
}

static st_light_layout lay_out(st_arena *arena, const st_snapshot *snapshot,
                               st_export_options options, float density, st_export *export) {
    options.lays_out_light = true;
    *export = st_dry_run(arena, snapshot, &options);
    return st_lay_out_light(export->plan,
                            st_project_new(arena, &export->staged->files, export->project->layout),
                            density);
}

st_bake_layout st_do_lay_out_light(st_arena *arena, const st_lay_out_light_call *call) {
    st_export export;
    st_light_layout layout = lay_out(arena, &call->snapshot, call->options, call->density, &export);
    return st_light_receiver(arena, &layout);
}

bool st_do_fits_old_light(st_arena *arena, const st_fits_old_light_call *call) {
    st_export export;
    st_light_layout layout = lay_out(arena, &call->snapshot, call->options, call->density, &export);
    return st_imported_light_uvs(arena, export.project, export.previous, &layout);
}

st_span st_do_baked_before(st_arena *arena, const st_baked_before_call *call) {
    st_manifest last = st_last_manifest(arena, &call->options);
    const char *name = st_string_map_get(&last.baked, call->key),
               *hash = name ? st_string_map_get(&last.files, name) : NULL;
    const char *path =
        hash ? st_project_find(
                   st_project_around(arena, st_scene_path(arena, call->options.path), NULL), name)
             : NULL;
    st_span png = path ? st_files_read(&st_disk, arena, path) : (st_span){0};
    return png.size && st_equal(st_hash_text(arena, png), hash) ? png : (st_span){0};
}

st_string st_do_light_sources(st_arena *arena, const st_light_sources_call *call) {
    return st_last_manifest(arena, &call->options).light_sources;
}

static bool has_hash(st_arena *arena, const char *path, const char *hash) {
    return path && hash &&
           st_equal(hash, st_file_hash(arena, path, st_files_read(&st_disk, arena, path)));
}

st_string st_do_light_key(st_arena *arena, const st_light_key_call *call) {
    const char *path = st_scene_path(arena, call->options.path);
    st_manifest last = st_try_read_manifest(arena, &st_disk, path);
    st_project *project = st_project_around(arena, path, NULL);
    bool is_as_baked =
        has_hash(arena, path, st_string_map_get(&last.main_files, st_path_name(path)));
    ST_EACH (file, last.files)
        if (!st_equal(file->key, st_icon_name(arena, st_level_id(arena, path))))
            is_as_baked &= has_hash(arena, st_project_find(project, file->key), file->value);
    return is_as_baked ? last.light_key : NULL;
}
