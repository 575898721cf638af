#include "git/change.h"

#include "files/files.h"
#include "files/input_limits.h"
#include "os/os.h"

st_span st_git(st_arena *arena, const char *const *arguments) {
    st_strings command = {0};
    ST_PUSH(arena, command, "git");
    do
        ST_PUSH(arena, command, *arguments);
    while (*arguments++);
    st_process *git = st_os_start(arena, command.items);
    st_span output = st_read_stream(arena, git->output, ST_MAX_FILE_BYTES);
    if (!st_os_finish(git))
        st_fail("`git %s` failed; is this a git repository?", command.items[1]);
    output.size -= output.size && output.data[output.size - 1] == '\n';
    return output;
}

static st_git_storage storage_of(const char *mode) {
    return st_starts_with(mode, "100")   ? ST_GIT_BLOB
           : st_starts_with(mode, "000") ? ST_GIT_ABSENT
                                         : ST_GIT_ON_DISK;
}

// Of fields that spaces part, from 0.
static st_span field(const char *record, int index) {
    for (; index > 0; index--)
        record += strcspn(record, " ") + 1;
    return (st_span){record, strcspn(record, " \t")};
}

static const char *next_record(const char *record) {
    return record + strlen(record) + 1;
}

// Each change is ":<old mode> <mode> <old id> <id> <status>", and then its path.
st_git_entries st_git_staged(st_arena *arena) {
    enum { MODE = 1, ID = 3, STATUS = 4 };
    st_span output =
        st_git(arena, (const char *[]){"diff", "--cached", "--raw", "--no-abbrev", "--no-renames",
                                       "--no-relative", "--ita-invisible-in-index",
                                       "--ignore-submodules=none", "-z", NULL});
    st_git_entries staged = {0};
    for (const char *at = output.data; at < output.data + output.size;
         at = next_record(next_record(at))) {
        bool is_unmerged = st_span_is(field(at, STATUS), "U");
        ST_PUSH(arena, staged,
                (st_git_entry){next_record(at),
                               is_unmerged ? ST_GIT_ON_DISK : storage_of(field(at, MODE).data),
                               field(at, ID)});
    }
    return staged;
}

// A merge without conflicts runs its hook before it writes MERGE_HEAD.
static bool is_run_by_merge(st_arena *arena) {
    const char *action = st_os_variable(arena, "GIT_REFLOG_ACTION");
    return st_starts_with(action, "merge") || st_starts_with(action, "pull");
}

st_git_head st_git_read_head(st_arena *arena) {
    enum { ID = 2 };
    // A line for each of the two that there is.
    st_span commits =
        st_git(arena, (const char *[]){"rev-parse", "--revs-only", "HEAD", "MERGE_HEAD", NULL});
    st_git_head head = {0};
    if (!commits.size)
        return head;
    head.is_in_merge = memchr(commits.data, '\n', commits.size) || is_run_by_merge(arena);
    // Each file is "<mode> <type> <id>\t<path>".
    st_span output = st_git(arena, (const char *[]){"ls-tree", "-r", "-z", "HEAD", NULL});
    for (const char *at = output.data; at < output.data + output.size; at = next_record(at))
        ST_PUSH(arena, head.files,
                (st_git_entry){strchr(at, '\t') + 1, storage_of(at), field(at, ID)});
    return head;
}
