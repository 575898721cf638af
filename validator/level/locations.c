#include "level/locations.h"

#include "base/path.h"
#include "base/unicode.h"
#include "os/os.h"

#include <strings.h>

// A scene may lie in a home folder, which is not to be searched whole.
enum { MOST_LEVELS = 4, MOST_FOLDERS = 2000 };

typedef struct {
    st_arena *arena;
    st_files *files;
    st_map seen; // absolute paths
    st_locations found;
} search;

static const char *inside(st_arena *arena, const char *folder, const char *name) {
    return st_path_tidy(arena, st_path_root_size(name) ? name : st_path_join(arena, folder, name));
}

static const char *absolute(st_arena *arena, const char *path) {
    return st_path_tidy(arena, st_os_absolute(arena, path));
}

static void add_place(search *self, st_strings *places, const char *path) {
    if (st_set_add(self->arena, &self->seen, absolute(self->arena, path)))
        ST_PUSH(self->arena, *places, path);
}

static bool holds_one_kind(const char *name) {
    static const char *const kinds[] = {"scenes",   "scene",     "levels",    "maps",    "models",
                                        "meshes",   "skeletons", "materials", "scripts", "programs",
                                        "textures", "particle",  "particles"};
    for (size_t i = 0; i < ST_COUNT(kinds); i++)
        if (!strcasecmp(name, kinds[i]))
            return true;
    return false;
}

// The nearest folder called media, which /media is not; or else the one that holds the folders
// for each kind of file, as in models/ or models/props/.
static const char *root_of(st_arena *arena, const char *folder) {
    const char *root = folder, *at = folder;
    for (int level = 0; level < MOST_LEVELS; level++) {
        const char *whole = absolute(arena, at), *name = st_path_name(whole),
                   *above = inside(arena, at, "..");
        if (!strcasecmp(name, "media") && name > whole + st_path_root_size(whole))
            return at;
        if ((root == at || level == 1) && holds_one_kind(name))
            root = above;
        at = above;
    }
    return root;
}

static st_span trimmed(const char *from, const char *to) {
    while (from < to && (unsigned char)*from <= ' ')
        from++;
    while (to > from && (unsigned char)to[-1] <= ' ')
        to--;
    return (st_span){from, (size_t)(to - from)};
}

// Its lines are FileSystem=folder or Zip=file, with paths from its own folder.
static st_locations read_list(search *self, const char *path) {
    st_arena *arena = self->arena;
    st_locations listed = {.is_listed = true};
    st_span file = st_files_read(self->files, arena, path),
            text = file.data ? st_decode(arena, file) : file;
    for (const char *line = text.data ? st_copy(arena, text) : ""; *line;) {
        const char *end = line + strcspn(line, "\r\n"), *sign = line + strcspn(line, "=:\r\n");
        st_span type = trimmed(line, sign);
        st_strings *places = st_span_is(type, "FileSystem") ? &listed.folders
                             : st_span_is(type, "Zip")      ? &listed.zips
                                                            : NULL;
        if (places && sign < end) {
            char *written = st_copy(arena, trimmed(sign + 1, end));
            for (char *slash = written; (slash = strchr(slash, '\\'));)
                *slash = '/';
            ST_PUSH(arena, *places, inside(arena, st_path_folder(arena, path), written));
        }
        line = end + (*end != '\0');
    }
    return listed;
}

static bool is_about(st_arena *arena, const st_strings *places, const char *root) {
    ST_EACH (place, *places)
        if (st_path_below(root, absolute(arena, *place)))
            return true;
    return false;
}

// A list further up counts only if it names something under `root`.
static bool add_listed(search *self, const char *folder, const char *root) {
    static const char *const names[] = {"resources.cfg", "resources_d.cfg", "bin/resources.cfg"};
    st_arena *arena = self->arena;
    for (int level = 0; level <= MOST_LEVELS; level++, folder = inside(arena, folder, "..")) {
        for (size_t i = 0; i < ST_COUNT(names); i++) {
            st_locations listed = read_list(self, inside(arena, folder, names[i]));
            if (!is_about(arena, &listed.folders, root) && !is_about(arena, &listed.zips, root))
                continue;
            ST_EACH (place, listed.folders)
                add_place(self, &self->found.folders, *place);
            ST_EACH (place, listed.zips)
                add_place(self, &self->found.zips, *place);
            return true;
        }
    }
    return false;
}

st_strings st_folders_nearby(st_arena *arena, const char *top, size_t depth) {
    st_strings queue = st_only(arena, top);
    for (size_t next = 0, level = 0; level < depth; level++) {
        for (size_t end = queue.count; next < end; next++) {
            const char *folder = queue.items[next];
            st_strings names = st_folders_in(arena, folder);
            ST_EACH (name, names)
                if (queue.count < MOST_FOLDERS)
                    ST_PUSH(arena, queue, inside(arena, folder, *name));
        }
    }
    return queue;
}

static void add_nested(search *self, const char *top) {
    st_strings folders = st_folders_nearby(self->arena, top, MOST_LEVELS);
    ST_EACH (folder, folders)
        add_place(self, &self->found.folders, *folder);
}

st_locations st_ogre_locations(st_arena *arena, st_files *files, const st_layout *layout) {
    const char *media = layout->media;
    search self = {.arena = arena, .files = files};
    for (const char *const *name = st_media_folders; *name; name++)
        st_set_add(arena, &self.seen, absolute(arena, inside(arena, media, *name)));
    if (layout->own_folder)
        add_nested(&self, layout->own_folder);
    const char *root = root_of(arena, media);
    self.found.is_listed = add_listed(&self, media, absolute(arena, root));
    if (!self.found.is_listed || layout->is_lenient) {
        add_nested(&self, media);
        if (root != media)
            add_nested(&self, root);
    }
    return self.found;
}

const char *st_own_folder(st_arena *arena, const char *scene) {
    if (!st_ends_with(scene, ".scene"))
        return NULL;
    const char *folder = st_path_folder(arena, scene), *found = NULL,
               *wanted = st_without_suffix(arena, st_path_name(scene), ".scene");
    st_strings names = st_folders_in(arena, folder);
    ST_EACH (name, names)
        if (st_equal(*name, wanted) || (!found && !strcasecmp(*name, wanted)))
            found = *name;
    return found ? inside(arena, folder, found) : NULL;
}
