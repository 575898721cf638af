// On Windows, Ogre skips only the files that have the hidden attribute, and git and zip files drop
// that. So the game takes a system's file for a script if its name ends like one.
#include "base/path.h"
#include "files/system_files.h"
#include "rules/families.h"

// Most of macOS's ._ files are only words that Ogre passes over.
static void check_as_script(st_check *check, const char *path) {
    const st_script *script = st_project_script(check->project, check->scratch, path);
    st_at at = {.file = path};
    ST_EACH (flaw, script->document.flaws)
        if (flaw->kind == ST_FLAW_SCRIPT_FATAL) {
            st_effect(st_flag(check, ST_SCRIPT_HIDDEN, at,
                              "on Windows, the game reads this file as a script, and fails: %s",
                              flaw->message),
                      st_rules[ST_SCRIPT_INVALID].effect);
            return;
        }
    ST_EACH (definition, script->definitions)
        if (!definition->loss) {
            st_flag(check, ST_SCRIPT_HIDDEN, at,
                    "on Windows, the game reads this file as a script, which defines \"%s\"",
                    definition->name);
            return;
        }
}

void st_check_system_scripts(st_check *check) {
    st_arena *arena = check->scratch;
    const st_project *project = check->project;
    if (!project->layout.media || check->options->dialect != ST_GAME_DIALECT)
        return;
    for (const char *const *each = st_media_folders; *each; each++) {
        const char *folder = st_path_tidy(arena, st_path_join(arena, project->layout.media, *each));
        st_strings names = {0};
        project->files->list(project->files, arena, folder, &names);
        ST_EACH (name, names)
            if (st_is_system_file(*name) && st_file_kind_of(*name) == ST_SCRIPT_FILE)
                check_as_script(check, st_path_join(check->arena, folder, *name));
    }
}
