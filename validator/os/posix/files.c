#include "base/path.h"
#include "os/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const char st_os_nowhere[] = "/dev/null";
const char st_path_separators[] = "/";

size_t st_path_root_size(const char *path) {
    return path[0] == '/';
}

const char *st_system_plain_path(st_arena *arena, const char *given) {
    return given;
}

st_path_kind st_os_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return ST_PATH_MISSING;
    return S_ISREG(status.st_mode)   ? ST_PATH_FILE
           : S_ISDIR(status.st_mode) ? ST_PATH_FOLDER
                                     : ST_PATH_STREAM;
}

const char *st_system_full_path(st_arena *arena, const char *path) {
    char current[PATH_MAX] = "/";
    if (path[0] != '/' && !getcwd(current, sizeof current))
        st_fail("cannot tell the current folder: %s", strerror(errno));
    return st_path_join(arena, current, path);
}

const char *st_os_link_target(st_arena *arena, const char *path) {
    char target[PATH_MAX];
    return realpath(path, target) ? st_copy_string(arena, target) : path;
}

FILE *st_os_open(const char *path, size_t *size) {
    // O_NONBLOCK: a pipe with a mesh's name must not hang the check.
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0)
        return NULL;
    bool is_regular = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    FILE *file = is_regular ? fdopen(descriptor, "rb") : NULL;
    if (!file) {
        close(descriptor);
        errno = is_regular ? ENOMEM : EISDIR;
        return NULL;
    }
    *size = (size_t)status.st_size;
    return file;
}

FILE *st_os_open_stream(const char *path) {
    return fopen(path, "rb");
}

static void close_listing(void *listing) {
    closedir(listing);
}

static bool entry_is(st_arena *arena, const char *folder, const struct dirent *entry,
                     st_path_kind kind) {
    if (entry->d_type == DT_UNKNOWN || (entry->d_type == DT_LNK && kind == ST_PATH_FILE))
        return st_os_kind(st_path_join(arena, folder, entry->d_name)) == kind;
    return entry->d_type == (kind == ST_PATH_FILE ? DT_REG : DT_DIR);
}

void st_os_list(st_arena *arena, const char *folder, st_path_kind kind, st_strings *names) {
    st_arena *scratch = st_subarena(arena);
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    st_defer(scratch, close_listing, listing);
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!st_equal(entry->d_name, ".") && !st_equal(entry->d_name, "..") &&
            entry_is(scratch, folder, entry, kind))
            ST_PUSH(arena, *names, st_copy_string(arena, entry->d_name));
    st_arena_clear(scratch);
}

bool st_system_make_folder(const char *folder) {
    return mkdir(folder, 0777) == 0;
}

static bool write_all(int descriptor, st_span bytes) {
    while (bytes.size) {
        ssize_t written = write(descriptor, bytes.data, bytes.size);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0)
            bytes = (st_span){bytes.data + written, bytes.size - (size_t)written};
    }
    return true;
}

typedef struct {
    const char *file, *folder;
    int descriptor;
    bool removes_file;
} claim;

// The file goes while it is still locked. On a share, its folder is empty only once it is closed.
static void release_claim(void *context) {
    const claim *self = context;
    if (self->removes_file)
        unlink(self->file);
    if (self->descriptor >= 0) {
        // A program that another thread is starting shares the descriptor for a moment.
        flock(self->descriptor, LOCK_UN);
        close(self->descriptor);
    }
    rmdir(self->folder);
}

bool st_os_try_to_claim(st_arena *arena, const char *file, st_span content) {
    claim *self = ST_MAKE(arena, claim, .file = file, .folder = st_path_folder(arena, file),
                          .descriptor = -1);
    st_defer(arena, release_claim, self);
    // Whoever may write beside the folder may take the claim, whatever the last holder's umask.
    struct stat parent, held, named;
    if (stat(st_path_folder(arena, self->folder), &parent) != 0)
        return false;
    if (st_system_make_folder(self->folder))
        chmod(self->folder, parent.st_mode & 07777);
    else if (errno != EEXIST)
        return false;
    if (st_os_is_link(self->folder)) {
        errno = ELOOP;
        return false;
    }
    // A share locks only a file that is open for writing.
    self->descriptor = open(file, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (self->descriptor < 0)
        return false;
    fchmod(self->descriptor, parent.st_mode & 0666);
    if (flock(self->descriptor, LOCK_EX | LOCK_NB) != 0) {
        int cause = errno == EWOULDBLOCK || errno == EACCES ? EBUSY : errno; // the second is SMB's
        // Where nothing can be locked, the empty file that was just made must not stay.
        self->removes_file = cause != EBUSY && lseek(self->descriptor, 0, SEEK_END) == 0;
        errno = cause;
        return false;
    }
    // The last holder may have removed the file since it was opened.
    if (fstat(self->descriptor, &held) != 0 || stat(file, &named) != 0 ||
        held.st_ino != named.st_ino) {
        errno = EBUSY;
        return false;
    }
    self->removes_file = true;
    write_all(self->descriptor,
              content); // a full disk must not stop a command that would make room
    return true;
}

// Some shares have no such call.
static bool flush(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP || errno == ENOSYS;
}

void st_os_write_draft(const char *draft, const char *path, st_span bytes) {
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode))
        st_fail("cannot write %s: it is not a file", path);
    unlink(draft);
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool written = descriptor >= 0 && write_all(descriptor, bytes);
    if (written && replaces) {
        fchmod(descriptor, old.st_mode);
        written = flush(descriptor);
    }
    if ((descriptor >= 0 && close(descriptor) != 0) || !written)
        st_fail("cannot write %s: %s", path, strerror(errno));
}

bool st_os_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool st_os_remove(const char *path) {
    return remove(path) == 0;
}

static bool copy_file(const char *from, const char *to, mode_t mode) {
    char piece[1 << 16];
    int source = open(from, O_RDONLY | O_CLOEXEC),
        copy = source < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode & 0777);
    ssize_t size = -1;
    while (copy >= 0 && (size = read(source, piece, sizeof piece)) > 0 &&
           write_all(copy, (st_span){piece, (size_t)size})) {
    }
    if (size == 0)
        fchmod(copy, mode & 0777);
    bool is_copied = size == 0 && flush(copy);
    int cause = errno;
    if (source >= 0)
        close(source);
    if (copy >= 0 && close(copy) != 0) // a share may report a lost write only now
        return false;
    errno = cause;
    return is_copied;
}

static bool copy_link(const char *from, const char *to) {
    char target[PATH_MAX + 1] = "";
    return readlink(from, target, PATH_MAX) > 0 && symlink(target, to) == 0;
}

// Not every disk has hard links, and a file that has some already may be changed through them.
bool st_os_duplicate(const char *from, const char *to) {
    struct stat status;
    return lstat(from, &status) == 0 &&
           ((S_ISLNK(status.st_mode) && copy_link(from, to)) ||
            (status.st_nlink == 1 && linkat(AT_FDCWD, from, AT_FDCWD, to, 0) == 0) ||
            copy_file(from, to, status.st_mode));
}

bool st_os_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

void st_os_make_executable(const char *path) {
    if (chmod(path, 0755) != 0)
        st_fail("cannot make %s executable: %s", path, strerror(errno));
}
