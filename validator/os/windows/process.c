#include "os/windows/win32.h"

#include <errno.h>

// python3.exe is most often a stand-in that advertises the Store.
const char *const st_os_python_names[] = {"python", "py", "python3", NULL};

// As the C runtime reads it back: backslashes are doubled only before a quote.
static void add_quoted(st_text *line, const char *word) {
    st_text_add(line, line->size ? " \"" : "\"");
    for (;; word++) {
        size_t backslashes = strspn(word, "\\");
        st_text_bytes(line, word, backslashes);
        if (word[backslashes] == '"' || !word[backslashes])
            st_text_bytes(line, word, backslashes);
        word += backslashes;
        if (!*word)
            break;
        st_text_add(line, *word == '"' ? "\\" : "");
        st_text_bytes(line, word, 1);
    }
    st_text_add(line, "\"");
}

// Windows itself would look in the current folder first, which may be anybody's repository.
static bool find_program(st_arena *arena, const char *name, st_wide found) {
    st_wide folders, wanted;
    return SearchPathW(st_widen(st_os_variable(arena, "PATH"), folders), st_widen(name, wanted),
                       L".exe", sizeof(st_wide) / sizeof *found, found, NULL);
}

static void close_handle(void *handle) {
    CloseHandle(handle);
}

// Returns our end. The child's is closed with `scratch`.
static FILE *open_pipe(st_arena *scratch, const char *mode, HANDLE *theirs) {
    enum { BUFFER_BYTES = 1 << 16 };
    HANDLE reading, writing;
    st_allocated(CreatePipe(&reading, &writing, NULL, BUFFER_BYTES) ? reading : NULL);
    bool we_read = mode[0] == 'r';
    *theirs = we_read ? writing : reading;
    st_defer(scratch, close_handle, *theirs);
    SetHandleInformation(*theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return st_allocated(st_stream_of(we_read ? reading : writing, mode));
}

void st_system_spawn(st_arena *arena, const char *const *arguments, st_process *process) {
    st_arena *scratch = st_subarena(arena);
    st_wide program, wide_line;
    st_text line = {.arena = scratch};
    for (const char *const *word = arguments; *word; word++)
        add_quoted(&line, *word);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    process->input = open_pipe(scratch, "wb", &startup.hStdInput);
    process->output = open_pipe(scratch, "rb", &startup.hStdOutput);
    PROCESS_INFORMATION started = {0};
    bool has_started = st_win32(find_program(scratch, arguments[0], program) &&
                                CreateProcessW(program, st_widen(line.data, wide_line), NULL, NULL,
                                               TRUE, 0, NULL, NULL, &startup, &started));
    int cause = errno;
    st_arena_clear(scratch);
    if (!has_started)
        st_fail("cannot run %s: %s", arguments[0], strerror(cause));
    CloseHandle(started.hThread);
    process->id = (intptr_t)started.hProcess;
}

bool st_system_wait(intptr_t id) {
    DWORD status = 1;
    WaitForSingleObject((HANDLE)id, INFINITE);
    GetExitCodeProcess((HANDLE)id, &status);
    CloseHandle((HANDLE)id);
    return status == 0;
}
