// stvalidate info SCENE...
#include "changes/listing.h"
#include "cli/cli.h"
#include "files/commit.h"

int st_command_info(st_invocation *call) {
    st_arena *arena = call->arena;
    st_overlay *staged = st_overlay_new(arena, &st_disk);
    st_xml *xml = st_xml_new(arena);
    st_project *project = NULL;
    if (!call->operands.count)
        st_fail("info: name a scene, such as levels/keep" ST_SCENE_SUFFIX);
    ST_EACH (scene, call->operands)
        st_require_path(*scene);
    st_strings roots = st_lock_media_around(arena, &call->operands, call->check.media);
    ST_EACH (scene, call->operands) {
        if (st_file_kind_of(*scene) != ST_SCENE_FILE || !st_level_id(arena, *scene))
            st_fail("%s: a scene is called <id>" ST_SCENE_SUFFIX
                    ", and its info file is named after that id",
                    *scene);
        const char *path = st_info_path(arena, *scene);
        st_layout layout = st_layout_around(arena, &st_disk, *scene, call->check.media);
        if (!project || !st_equal(project->layout.media, layout.media))
            project = st_project_new(arena, &st_disk, layout);
        bool is_there = st_os_kind(path) != ST_PATH_MISSING;
        if (!is_there)
            st_stage_info(staged, project, xml, path, (st_info_fields){0});
        st_say(call, is_there ? "kept %s: it is already there" : "wrote %s", path);
    }
    st_commit_writes(staged, roots, "the writing of info files");
    return ST_EXIT_OK;
}
