// Skeletons, and the characters that the game loads.
#include "base/path.h"
#include "game/loading.h"
#include "rules/families.h"

// An XML file is converted before Ogre loads it, and so is the skeleton that it names.
static const char *require_skeleton(st_check *check, st_at at, const char *name, bool is_xml) {
    const char *as_xml = st_project_find(check->project, st_format(check->scratch, "%s.xml", name)),
               *path = st_project_find(check->project, name);
    if (as_xml && is_xml) {
        path = as_xml;
    } else if (as_xml && !path) {
        st_flag(check, ST_SKELETON_MISSING, at,
                "the skeleton \"%s\" is only there as XML" ST_MEND
                "convert it with OgreXMLConverter",
                name);
    } else {
        path = st_require_file(check, ST_SKELETON_MISSING, at, st_words("skeleton"), name);
    }
    if (path)
        st_check_also(check, st_check_skeleton, path);
    return path;
}

static bool is_of_character(st_check *check, const char *skeleton) {
    ST_EACH (name, st_character_meshes) {
        const char *path = st_project_find(check->project, *name),
                   *own = path ? st_project_mesh(check->project, path)->skeleton : NULL;
        if (own && st_equal(own, st_path_name(skeleton)))
            return true;
    }
    return false;
}

void st_check_skeleton(st_check *check, const char *path) {
    const st_skeleton *skeleton = st_project_skeleton(check->project, path);
    if (!st_check_document(check, &skeleton->document))
        return;
    st_at at = {.file = path};
    if (skeleton->is_too_new && check->options->dialect == ST_GAME_DIALECT)
        st_flag(check, is_of_character(check, path) ? ST_CHARACTER_TOO_NEW : ST_SKELETON_TOO_NEW,
                at, "the skeleton is of format version %s", skeleton->version);
    ST_EACH (link, skeleton->links)
        require_skeleton(check, at, *link, skeleton->is_xml);
}

// Returns the mesh's skeleton, if that can be read.
static const st_skeleton *check_bones(st_check *check, const st_mesh *mesh) {
    st_at at = {.file = mesh->document.path, .place = mesh->skeleton_place};
    const char *path =
        mesh->skeleton ? require_skeleton(check, at, mesh->skeleton, mesh->is_xml) : NULL;
    const st_skeleton *skeleton = path ? st_project_skeleton(check->project, path) : NULL;
    if (!skeleton || !skeleton->document.is_readable)
        return NULL;
    if (mesh->bones_needed > skeleton->bones.count)
        st_flag(check, ST_BONE_MISSING, at, "the mesh needs %u bones, and \"%s\" has %zu",
                mesh->bones_needed, mesh->skeleton, skeleton->bones.count);
    return skeleton;
}

static void add_animations(st_check *check, const st_skeleton *skeleton, st_map *names) {
    ST_EACH (animation, skeleton->animations)
        st_set_add(check->scratch, names, animation->name);
}

static void check_animations(st_check *check, const char *character, const st_skeleton *skeleton) {
    st_map present = {0};
    add_animations(check, skeleton, &present);
    // Ogre follows no link of a linked skeleton's. One that cannot be read has its own finding.
    ST_EACH (link, skeleton->links) {
        const char *path = st_project_find(check->project, *link);
        const st_skeleton *linked = path ? st_project_skeleton(check->project, path) : NULL;
        if (!linked || !linked->document.is_readable)
            return;
        add_animations(check, linked, &present);
    }
    st_strings absent = {0};
    ST_EACH (name, st_character_animations)
        if (!st_map_get(&present, st_span_of(*name)))
            ST_PUSH(check->scratch, absent, *name);
    if (absent.count)
        st_flag(check, ST_CHARACTER_INCOMPLETE, (st_at){.file = skeleton->document.path},
                "the skeleton of %s lacks these animations: %s", character,
                st_strings_join(check->scratch, &absent, "and"));
}

void st_check_loading(st_check *check, const st_mesh *mesh) {
    const char *name = st_path_name(mesh->document.path);
    const st_skeleton *skeleton = check_bones(check, mesh);
    if (check->options->dialect == ST_OGRE_DIALECT)
        return;
    bool is_character = st_strings_have(&st_character_meshes, name);
    st_at at = {.file = mesh->document.path};
    if (mesh->is_too_new)
        st_flag(check, is_character ? ST_CHARACTER_TOO_NEW : ST_MESH_TOO_NEW, at,
                "the mesh is of format version %s", mesh->version);
    if (!is_character)
        return;
    if (!mesh->skeleton)
        st_flag(check, ST_CHARACTER_INCOMPLETE, at, "the character %s has no skeleton", name);
    else if (skeleton)
        check_animations(check, name, skeleton);
}

void st_check_character(st_check *check, const char *path) {
    const st_mesh *mesh = st_project_mesh(check->project, path);
    if (st_check_document(check, &mesh->document))
        st_check_loading(check, mesh);
}

// A folder that lacks them is laid over the game's, which has them.
void st_check_characters(st_check *check, const st_level *level) {
    st_strings meshes = st_characters_of(check->scratch, level->scene);
    ST_EACH (name, meshes) {
        const char *path = st_project_find(check->project, *name);
        if (path)
            st_check_also(check, st_check_character, path);
    }
}
