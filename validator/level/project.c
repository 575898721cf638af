#include "level/project.h"

#include "base/path.h"
#include "files/input_limits.h"
#include "formats/song.h"
#include "level/locations.h"
#include "ogre/zip.h"

#include <strings.h>

typedef struct cache_entry {
    st_loader *load;
    st_lock *lock;
    st_arena *arena;
    const void *value;
    struct cache_entry *next; // another loader's, for the same key
} cache_entry;

typedef struct {
    st_project *project;
    st_xml *xml;
    st_loader *load;
    const char *key;
    cache_entry *entry;
    const void *value;
} request;

st_project *st_project_new(st_arena *arena, st_files *files, st_layout layout) {
    return ST_MAKE(arena, st_project, .files = files, .layout = layout, .arena = st_subarena(arena),
                   .lock = st_os_new_lock(arena));
}

st_project *st_project_around(st_arena *arena, const char *path, const char *media) {
    return st_project_new(arena, &st_disk, st_layout_around(arena, &st_disk, path, media));
}

st_project *st_ogre_project_around(st_arena *arena, const char *path) {
    st_project *project = st_project_around(arena, path, NULL);
    project->layout.dialect = ST_OGRE_DIALECT;
    project->layout.is_lenient = true;
    project->layout.own_folder = st_own_folder(arena, path);
    return project;
}

static void find_entry(void *context) {
    request *wanted = context;
    st_project *project = wanted->project;
    cache_entry *first = st_map_get(&project->cache, st_span_of(wanted->key));
    for (wanted->entry = first; wanted->entry; wanted->entry = wanted->entry->next)
        if (wanted->entry->load == wanted->load)
            return;
    st_arena *arena = project->arena;
    wanted->entry = ST_MAKE(arena, cache_entry, .load = wanted->load, .lock = st_os_new_lock(arena),
                            .arena = st_subarena(arena), .next = first);
    *st_map_slot(arena, &project->cache, st_span_of(st_copy_string(arena, wanted->key))) =
        wanted->entry;
}

static void fill_entry(void *context) {
    request *wanted = context;
    cache_entry *entry = wanted->entry;
    if (!entry->value)
        entry->value = entry->load(wanted->project, wanted->xml, entry->arena, wanted->key);
    wanted->value = entry->value;
}

// Each entry has its own lock, so threads read different files at once.
const void *st_project_once(st_project *project, st_xml *xml, st_loader *load, const char *key) {
    request wanted = {.project = project, .xml = xml, .load = load, .key = key};
    st_os_locked(project->lock, find_entry, &wanted);
    st_os_locked(wanted.entry->lock, fill_entry, &wanted);
    return wanted.value;
}

static void add_location(st_project *project, st_arena *arena, st_media *media,
                         const char *folder) {
    st_strings found = st_files_in(project->files, arena, folder);
    ST_EACH (file, found) {
        const char *path = st_path_join(arena, folder, *file);
        bool is_script = st_file_kind_of(path) == ST_SCRIPT_FILE;
        if (is_script && !media->is_listed)
            st_set_add(arena, &media->nearby, path);
        void **slot = st_map_slot(arena, &media->paths, st_span_of(*file));
        if (!*slot) {
            *slot = (void *)path;
            ST_PUSH(arena, media->names, *file);
        } else if (is_script) {
            ST_PUSH(arena, media->namesakes, path);
        }
    }
}

static void add_locations(st_project *project, st_arena *arena, st_media *media) {
    st_locations locations = st_ogre_locations(arena, project->files, &project->layout);
    media->is_listed = locations.is_listed;
    ST_EACH (folder, locations.folders)
        add_location(project, arena, media, *folder);
    st_strings zipped = {0};
    ST_EACH (zip, locations.zips)
        st_zip_names(arena, project->files, *zip, &zipped);
    ST_EACH (name, zipped) {
        st_set_add(arena, &media->zipped, *name);
        media->has_zipped_scripts |= st_file_kind_of(*name) == ST_SCRIPT_FILE;
    }
}

static const void *load_media(st_project *project, st_xml *xml, st_arena *arena, const char *key) {
    st_media *media = ST_NEW(arena, st_media);
    if (!project->layout.media) // a scene from standard input
        return media;
    for (const char *const *name = st_media_folders; *name; name++) {
        const char *folder = st_path_tidy(arena, st_path_join(arena, project->layout.media, *name));
        st_strings found = st_files_in(project->files, arena, folder);
        ST_EACH (file, found) {
            void **slot = st_map_slot(arena, &media->paths, st_span_of(*file));
            if (!*slot)
                ST_PUSH(arena, media->names, *file);
            // Ogre keeps the last that it finds.
            *slot = (void *)st_path_join(arena, folder, *file);
        }
    }
    if (project->layout.dialect == ST_OGRE_DIALECT)
        add_locations(project, arena, media);
    st_strings_sort(&media->names);
    return media;
}

const st_media *st_project_media(st_project *project) {
    return st_project_once(project, NULL, load_media, "");
}

static const void *load_folded_paths(st_project *project, st_xml *xml, st_arena *arena,
                                     const char *key) {
    const st_media *media = st_project_media(project);
    st_map *paths = ST_NEW(arena, st_map);
    ST_EACH (name, media->names)
        *st_map_slot(arena, paths, st_folded(arena, *name)) =
            st_map_get(&media->paths, st_span_of(*name));
    return paths;
}

static const void *find_folded(st_project *project, st_xml *xml, st_arena *arena,
                               const char *name) {
    return st_map_get(st_project_once(project, NULL, load_folded_paths, ""),
                      st_folded(arena, name));
}

const char *st_project_find(st_project *project, const char *name) {
    const char *path = st_map_get(&st_project_media(project)->paths, st_span_of(name));
    return path || !project->layout.is_lenient ? path
                                               : st_project_once(project, NULL, find_folded, name);
}

const char *st_project_in_any_case(st_project *project, const char *name) {
    const st_media *media = st_project_media(project);
    ST_EACH (other, media->names)
        if (strcasecmp(*other, name) == 0)
            return *other;
    return NULL;
}

st_strings st_project_names(st_project *project, st_arena *arena, const char *const *endings) {
    st_strings names = {0};
    const st_media *media = st_project_media(project);
    ST_EACH (name, media->names)
        for (const char *const *ending = endings; *ending; ending++)
            if (st_ends_with(*name, *ending))
                ST_PUSH(arena, names, *name);
    return names;
}

st_strings st_project_songs(st_project *project, st_arena *arena) {
    st_strings sounds = st_project_names(project, arena, (const char *[]){".ogg", NULL}),
               songs = {0};
    ST_EACH (name, sounds)
        if (!st_equal(st_path_name(st_path_folder(arena, st_project_find(project, *name))),
                      "sound"))
            ST_PUSH(arena, songs, *name);
    return songs;
}

st_strings st_project_scenes(st_project *project, st_arena *arena) {
    st_strings names = st_files_in(project->files, arena, project->layout.levels), paths = {0};
    ST_EACH (name, names)
        if (st_file_kind_of(*name) == ST_SCENE_FILE && st_level_id(arena, *name))
            ST_PUSH(arena, paths, st_path_join(arena, project->layout.levels, *name));
    return paths;
}

static const void *look_for_media(st_project *project, st_xml *xml, st_arena *arena,
                                  const char *key) {
    bool *found = ST_NEW(arena, bool);
    st_files *files = project->files;
    *found = files->exists(files, st_path_join(arena, project->layout.levels, ST_CATALOG_FILE)) ||
             files->exists(files, st_path_join(arena, project->layout.levels, ST_INDEX_FILE)) ||
             st_project_names(project, arena, (const char *[]){".mesh", ".mesh.xml", NULL}).count ||
             st_project_media(project)->is_listed;
    return found;
}

bool st_project_has_media(st_project *project) {
    return project->layout.media &&
           *(const bool *)st_project_once(project, NULL, look_for_media, "");
}

static void add_definition(st_arena *arena, st_library *library, st_definition *definition) {
    st_definitions *all = definition->is_material ? &library->materials : &library->particles;
    void **slot = st_map_slot(arena, definition->loss ? &all->lost : &all->by_name,
                              st_span_of(definition->name));
    if (definition->loss) {
        *slot = definition;
    } else if (*slot) {
        ST_PUSH(arena, library->repeats, definition);
    } else {
        *slot = definition;
        ST_PUSH(arena, all->names, definition->name);
    }
}

static const char *find_by_name(void *project, const char *name) {
    return st_project_find(project, name);
}

// Clear its arena once the scripts are read.
static st_script_compiler script_compiler(st_project *project, st_arena *arena) {
    return (st_script_compiler){.arena = st_subarena(arena),
                                .files = project->files,
                                .dialect = project->layout.dialect,
                                .finder = {.path_of = find_by_name, .context = project},
                                .finds_every_script =
                                    st_project_has_media(project) &&
                                    !st_project_media(project)->has_zipped_scripts};
}

const st_script *st_project_script(st_project *project, st_arena *arena, const char *path) {
    st_script_compiler compiler = script_compiler(project, arena);
    const st_script *script = st_script_read(arena, &compiler, path);
    st_arena_clear(compiler.arena);
    return script;
}

static const void *load_library(st_project *project, st_xml *xml, st_arena *arena,
                                const char *key) {
    st_library *library = ST_NEW(arena, st_library);
    st_strings names = st_project_names(project, arena, st_script_endings);
    const st_media *media = st_project_media(project);
    st_strings paths = {0}, nearby = {0};
    ST_EACH (name, names) {
        const char *path = st_project_find(project, *name);
        st_strings *list = st_map_get(&media->nearby, st_span_of(path)) ? &nearby : &paths;
        ST_PUSH(arena, *list, path);
    }
    ST_EACH (path, nearby)
        ST_PUSH(arena, paths, *path);
    ST_EACH (path, media->namesakes)
        ST_PUSH(arena, paths, *path);
    st_script_compiler compiler = script_compiler(project, arena);
    ST_EACH (path, paths) {
        const st_script *script = st_script_read(arena, &compiler, *path);
        ST_PUSH(arena, library->scripts, script);
        ST_EACH (definition, script->definitions)
            add_definition(arena, library, definition);
    }
    st_arena_clear(compiler.arena);
    return library;
}

const st_library *st_project_library(st_project *project) {
    return st_project_once(project, NULL, load_library, "");
}

static const void *load_catalog(st_project *project, st_xml *xml, st_arena *arena,
                                const char *name) {
    return st_catalog_read(xml, arena, project->files,
                           st_path_join(arena, project->layout.levels, name));
}

const st_catalog *st_project_catalog(st_project *project, st_xml *xml) {
    return st_project_once(project, xml, load_catalog, ST_CATALOG_FILE);
}

static const void *load_index(st_project *project, st_xml *xml, st_arena *arena, const char *name) {
    return st_index_read(xml, arena, project->files,
                         st_path_join(arena, project->layout.levels, name));
}

const st_index *st_project_index(st_project *project, st_xml *xml) {
    return st_project_once(project, xml, load_index, ST_INDEX_FILE);
}

static const void *load_info(st_project *project, st_xml *xml, st_arena *arena, const char *path) {
    return st_info_read(xml, arena, project->files, path);
}

const st_info *st_project_info(st_project *project, st_xml *xml, const char *path) {
    return st_project_once(project, xml, load_info, path);
}

static const void *load_navmesh(st_project *project, st_xml *xml, st_arena *arena,
                                const char *path) {
    return st_navmesh_read(xml, arena, project->files, path);
}

const st_navmesh *st_project_navmesh(st_project *project, st_xml *xml, const char *path) {
    return st_project_once(project, xml, load_navmesh, path);
}

static const void *load_mesh(st_project *project, st_xml *xml, st_arena *arena, const char *path) {
    st_arena *geometry = st_subarena(arena);
    const st_mesh *mesh = st_mesh_read(arena, geometry, project->files, path);
    st_arena_clear(geometry);
    return mesh;
}

const st_mesh *st_project_mesh(st_project *project, const char *path) {
    return st_project_once(project, NULL, load_mesh, path);
}

static const void *load_skeleton(st_project *project, st_xml *xml, st_arena *arena,
                                 const char *path) {
    return st_skeleton_survey(arena, project->files, path);
}

const st_skeleton *st_project_skeleton(st_project *project, const char *path) {
    return st_project_once(project, NULL, load_skeleton, path);
}

bool st_has_baked_light(st_project *project, const st_mesh *mesh) {
    const st_definition *material =
        mesh->submeshes.count ? st_project_material(project, mesh->submeshes.items->material)
                              : NULL;
    return material && material->look.lightmap;
}

static const void *load_opaque(st_project *project, st_xml *xml, st_arena *arena,
                               const char *path) {
    st_document *document = ST_NEW(arena, st_document);
    st_arena *scratch = st_subarena(arena);
    st_input input;
    char start[64];
    if (st_document_open(document, arena, project->files, path, ST_MAX_FILE_BYTES, scratch,
                         &input)) {
        st_span read = {start, st_input_read(&input, start, sizeof start)};
        if (!st_document_refuse_pointer(document, ST_FLAW_UNREADABLE, read) && !read.size)
            st_document_refuse(document, ST_FLAW_UNREADABLE, (st_place){0},
                               st_words("restore it from version control"), "the file is empty");
    }
    st_arena_clear(scratch);
    return document;
}

const st_document *st_project_opaque(st_project *project, const char *path) {
    return st_project_once(project, NULL, load_opaque, path);
}

static const void *load_song(st_project *project, st_xml *xml, st_arena *arena, const char *path) {
    return st_song_read(arena, project->files, path);
}

const st_document *st_project_song(st_project *project, const char *path) {
    return st_project_once(project, NULL, load_song, path);
}

const char *st_project_level_path(const st_project *project, st_arena *arena, const char *id,
                                  const char *suffix) {
    return st_path_join(arena, project->layout.levels, st_format(arena, "%s%s", id, suffix));
}
