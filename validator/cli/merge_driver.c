// stvalidate hook merge BASE OURS THEIRS PATH, and having git run it.
#include "base/path.h"
#include "changes/bodies.h"
#include "changes/listing.h"
#include "cli/cli.h"
#include "files/commit.h"
#include "formats/manifest.h"
#include "git/change.h"
#include "git/hook_script.h"
#include "xml/entries_merge.h"

#define SECTION "merge.stvalidate"
#define DRIVER (SECTION ".driver")
#define ATTRIBUTE " merge=stvalidate"

static const char *const patterns[] = {ST_INDEX_FILE, ST_CATALOG_FILE, "**/levels/*_export.json"};

// Git gives an empty base for a file that both sides made.
static bool is_absent(st_arena *arena, int version, const char *path) {
    return version == ST_BASE && !st_files_read(&st_disk, arena, path).size;
}

static st_merged merge_lists(st_arena *arena, const char *const *paths, st_list_format format) {
    st_xml *xml = st_xml_new(arena);
    st_editor *files[ST_VERSIONS] = {0};
    for (int i = 0; i < ST_VERSIONS; i++)
        if (!is_absent(arena, i, paths[i]))
            files[i] = st_open_list(arena, xml, &st_disk, paths[i], format);
    return st_merge_entries(files, format);
}

static st_merged merge_manifests(st_arena *arena, const char *const *paths, const char *name) {
    const cJSON *files[ST_VERSIONS] = {0};
    for (int i = 0; i < ST_VERSIONS; i++)
        if (!is_absent(arena, i, paths[i]))
            files[i] = st_json_parse(arena, st_files_read(&st_disk, arena, paths[i]), name);
    return (st_merged){
        .bytes = st_merge_manifests(arena, files[ST_BASE], files[ST_OURS], files[ST_THEIRS], name)};
}

int st_run_merge_driver(st_invocation *call) {
    st_arena *arena = call->arena;
    if (call->operands.count != 2 + ST_VERSIONS)
        st_fail("git runs this as `hook merge BASE OURS THEIRS PATH`");
    const char *const *paths = call->operands.items + 1, *name = paths[ST_VERSIONS];
    st_file_kind kind = st_file_kind_of(name);
    st_merged merged = kind == ST_INDEX     ? merge_lists(arena, paths, st_index_format)
                       : kind == ST_CATALOG ? merge_lists(arena, paths, st_catalog_format)
                                            : merge_manifests(arena, paths, name);
    st_commit_one(arena, paths[ST_OURS], merged.bytes, NULL);
    return merged.has_conflict ? ST_EXIT_FINDINGS : ST_EXIT_OK;
}

// Git's own list for this clone, which is never committed.
static void set_attributes(st_arena *arena, bool has_driver) {
    const char *path =
        st_os_path(arena, st_copy(arena, st_git(arena, (const char *[]){"rev-parse", "--git-path",
                                                                        "info/attributes", NULL})));
    st_span old = st_files_read(&st_disk, arena, path);
    if (!old.data && st_os_kind(path) != ST_PATH_MISSING)
        st_fail("cannot read %s", path);
    // Ours come first, since a later line overrules them.
    st_text text = {.arena = arena};
    for (size_t i = 0; has_driver && i < ST_COUNT(patterns); i++)
        st_text_format(&text, "%s" ATTRIBUTE "\n", patterns[i]);
    while (old.size) {
        st_span line = st_take_line(&old);
        if (!strstr(st_copy(arena, line), ATTRIBUTE))
            st_text_bytes(&text, line.data, line.size);
    }
    st_transaction transaction = {.arena = arena};
    ST_PUSH(arena, transaction.edits,
            (st_file_edit){.path = path, .bytes = st_text_span(&text), .is_removal = !text.size});
    st_commit(&transaction);
}

void st_install_merge_driver(st_invocation *call) {
    st_arena *arena = call->arena;
    st_git(arena, (const char *[]){"config", "--local", "--replace-all", DRIVER,
                                   st_merge_driver_script(arena, st_os_program_path(arena)), NULL});
    set_attributes(arena, true);
    st_say(call, "git now merges " ST_INDEX_FILE ", " ST_CATALOG_FILE " and manifests by entry");
}

bool st_uninstall_merge_driver(st_invocation *call) {
    st_arena *arena = call->arena;
    if (!st_git(arena,
                (const char *[]){"config", "--local", "--default", "", "--get", DRIVER, NULL})
             .size)
        return false;
    set_attributes(arena, false);
    st_git(arena, (const char *[]){"config", "--local", "--remove-section", SECTION, NULL});
    st_say(call, "removed the merge driver");
    return true;
}
