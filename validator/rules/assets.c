// The meshes, materials, textures and particle templates that a scene uses.
#include "base/path.h"
#include "game/facts.h"
#include "game/shadows.h"
#include "level/uses.h"
#include "rules/families.h"

static const char *last_part(const char *name, const char *end) {
    while (end > name && end[-1] != '/' && end[-1] != '\\')
        end--;
    return end;
}

static void help_to_find(st_check *check, st_finding *finding, const char *name) {
    const char *bare = last_part(name, name + strlen(name)), *ending = strrchr(name, '.');
    if (bare > name) {
        st_help(check, finding, "write the bare name, \"%s\", without a folder", bare);
    } else if (finding) {
        st_help_nearest(check, finding, name, st_known_files(check, ending ? ending : ""));
    }
}

// The bare name, if the game finds that in the very folder that is written before it.
static const char *without_folder(st_check *check, const char *name) {
    const char *bare = last_part(name, name + strlen(name));
    const char *path = bare > name ? st_project_find(check->project, bare) : NULL;
    if (!path)
        return NULL;
    const char *folder = last_part(name, bare - 1);
    st_span written = {folder, (size_t)(bare - 1 - folder)};
    return st_span_is(written, st_path_name(st_path_folder(check->scratch, path))) ? bare : NULL;
}

// A scene names its navmesh without the file's last ending.
static st_at meaning_file(st_check *check, st_rule_id rule, st_at at, const char *file) {
    if (file && rule == ST_NAVMESH_FILE_MISSING)
        file = st_ends_with(file, ".xml") ? st_without_suffix(check->scratch, file, ".xml") : NULL;
    return st_meaning(at, file);
}

const char *st_require_file(st_check *check, st_rule_id rule, st_at at, const char *what,
                            const char *name) {
    const char *path = st_project_find(check->project, name);
    if (path)
        st_check_file_name(check, at, path, rule == ST_SONG_MISSING ? ST_GAME_SONG : ST_GAME_FILE);
    if (path || st_map_get(&st_project_media(check->project)->zipped, st_span_of(name)))
        return path;
    st_case_match other = st_match_case(name, st_known_files(check, ""));
    at = meaning_file(check, rule, at, other.any ? other.only : without_folder(check, name));
    if (other.any)
        st_flag(check, ST_FILE_CASE, at,
                "the %s \"%s\" is in the wrong case" ST_MEND "did you mean \"%s\"?", what, name,
                other.any);
    else
        help_to_find(
            check, st_flag(check, rule, at, "no %s \"%s\" in the media folder", what, name), name);
    return NULL;
}

const char *st_require_opaque_file(st_check *check, st_rule_id rule, st_at at, const char *what,
                                   const char *name) {
    const char *path = st_require_file(check, rule, at, what, name);
    const st_document *document = path ? st_project_opaque(check->project, path) : NULL;
    if (!document || !document->flaws.count)
        return path;
    const st_flaw *flaw = document->flaws.items;
    st_finding *finding = st_flag(check, rule, at, "the %s \"%s\": %s", what, name, flaw->message);
    if (flaw->help)
        st_help(check, finding, "%s", flaw->help);
    return NULL;
}

// Returns whether the template is there.
static bool check_template(st_check *check, const st_level *level, const st_node *node) {
    const st_definitions *templates = &st_project_library(check->project)->particles;
    const char *name = node->subject->text;
    st_at at = st_at_content(level, node);
    if (st_require_definition(check, at, templates, name))
        return st_definition_of(templates, name) != NULL;
    const st_strings *known = templates->names.count ? &templates->names : &st_stock_particles;
    if (!templates->names.count && st_strings_have(known, name)) {
        st_flag(check, ST_GAME_ASSET_ABSENT, at,
                "the game's particle template \"%s\" is not in this media folder", name);
        return false;
    }
    // One of the game's own templates is no slip, even where its script is missing.
    const char *meant = st_strings_have(&st_stock_particles, name)
                            ? NULL
                            : st_match_spelling(name, st_known_templates(check));
    at = st_at_wrong_subject(check, level, node, meant);
    st_finding *finding = st_flag(check, ST_PARTICLE_UNKNOWN, at,
                                  "no script defines the particle template \"%s\"", name);
    if (finding) {
        st_help(check, finding, "use %s", st_strings_join(check->scratch, known, "or"));
        st_help_nearest(check, finding, name, st_known_templates(check));
        finding->meant_subject = st_copy_string(check->arena, meant);
    }
    return false;
}

// Returns whether the mesh is there.
static bool check_mesh_file(st_check *check, const st_level *level, const st_node *node) {
    st_at at = st_written_as(st_at_content(level, node), ST_CORRECT_VALUE, "meshFile");
    const char *path =
        st_require_file(check, ST_MESH_MISSING, at, st_words("mesh"), node->mesh->text);
    if (path)
        st_check_also(check, st_check_mesh, path);
    return path != NULL;
}

void st_check_assets(st_check *check, const st_level *level, const uint8_t *meant_roles) {
    bool *mesh_is_there = ST_ARRAY(check->scratch, bool, level->scene->symbol_count);
    bool *template_is_there = ST_ARRAY(check->scratch, bool, level->scene->symbol_count);
    st_check_also(check, st_check_library, "");
    for (size_t i = 0; i < level->scene->nodes.count; i++) {
        const st_node *node = &level->scene->nodes.items[i];
        if (node->role == ST_ROLE_PARTICLE && !template_is_there[node->subject->index])
            template_is_there[node->subject->index] = check_template(check, level, node);
        if (node->content != ST_ENTITY || !st_role_is_drawn(meant_roles[i]))
            continue;
        if (node->mesh && !mesh_is_there[node->mesh->index])
            mesh_is_there[node->mesh->index] = check_mesh_file(check, level, node);
        else if (!node->mesh && !node->is_flawed)
            st_flag(check, ST_MESH_MISSING, st_at_content(level, node),
                    "\"%s\" is drawn, but has no mesh" ST_MEND
                    "give it a meshFile; in Blender, make it a mesh with faces",
                    node->content_name);
    }
}

void st_check_mesh(st_check *check, const char *path) {
    const st_mesh *mesh = st_project_mesh(check->project, path);
    st_at at = {.file = path};
    if (!st_check_document(check, &mesh->document))
        return;
    st_check_loading(check, mesh);
    // A denser mesh may be better off without one, and baked light has the shadow in it.
    if (!mesh->has_edge_list && !mesh->is_xml && st_mesh_shows(mesh) &&
        st_any_shadow_fits(mesh->triangle_count) && check->options->dialect == ST_GAME_DIALECT &&
        !st_has_baked_light(check->project, mesh))
        st_flag(check, ST_MESH_NO_SHADOW, at, "the mesh has no edge list");
    ST_EACH (submesh, mesh->submeshes)
        if (submesh->material[0] || !(mesh->is_xml || check->options->dialect == ST_OGRE_DIALECT))
            st_require_material(
                check, ST_MATERIAL_MISSING,
                mesh->is_xml ? at : st_written_as(at, ST_CORRECT_MATERIAL, submesh->material),
                submesh->material);
}

void st_check_xml_mesh(st_check *check, const char *path) {
    bool is_navmesh = check->options->dialect == ST_GAME_DIALECT &&
                      st_is_used_as_navmesh(check->project, check->xml, path);
    st_check_also(check, is_navmesh ? st_check_navmesh : st_check_mesh, path);
}
