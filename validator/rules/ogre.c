// A DotScene for Ogre's own loader: its structure, numbers and assets, and no game's rules.
#include "ogre/dotscene.h"
#include "rules/families.h"

static bool is_prefab(const char *mesh) {
    return st_equal(mesh, "Prefab_Cube") || st_equal(mesh, "Prefab_Plane") ||
           st_equal(mesh, "Prefab_Sphere");
}

static bool is_only_xml(st_check *check, const char *mesh) {
    return !st_project_find(check->project, mesh) &&
           !st_map_get(&st_project_media(check->project)->zipped, st_span_of(mesh)) &&
           st_project_find(check->project, st_format(check->scratch, "%s.xml", mesh));
}

static void check_use(st_check *check, const st_dotscene *scene, const st_dotscene_use *use) {
    const st_definitions *templates = &st_project_library(check->project)->particles;
    st_at at = {.file = scene->document.path, .place = use->place, .node = use->node};
    at = st_written_as(at, ST_CORRECT_VALUE, use->attribute);
    if (use->kind == ST_USES_MATERIAL || use->kind == ST_USES_SKY) {
        st_require_material(check, use->kind == ST_USES_SKY ? ST_OGRE_FAILS : ST_MATERIAL_MISSING,
                            at, use->name);
    } else if (use->kind == ST_USES_MESH && is_only_xml(check, use->name)) {
        st_flag(check, ST_MESH_MISSING, at,
                "the mesh \"%s\" is only there as XML" ST_MEND "convert it with OgreXMLConverter",
                use->name);
    } else if (use->kind == ST_USES_MESH) {
        const char *path = is_prefab(use->name) ? NULL
                                                : st_require_file(check, ST_MESH_MISSING, at,
                                                                  st_words("mesh"), use->name);
        if (path)
            st_check_also(check, st_check_mesh, path);
    } else if (!st_require_definition(check, at, templates, use->name)) {
        if (templates->names.count)
            at = st_meaning(at, st_match_case(use->name, st_known_templates(check)).only);
        st_flag(check, ST_PARTICLE_UNKNOWN, at, "no script defines the particle template \"%s\"",
                use->name);
    }
}

void st_check_ogre_scene(st_check *check, const char *path) {
    const st_dotscene *scene =
        st_dotscene_read(check->xml, check->scratch, check->project->files, path);
    if (!st_check_document(check, &scene->document))
        return;
    if (!st_project_has_media(check->project)) {
        ST_PUSH(check->arena, check->report.notes,
                st_words(
                    "no media folder found: skipped the checks of meshes, materials and particles; "
                    "name one with --media DIR"));
        return;
    }
    st_check_also(check, st_check_library, "");
    ST_EACH (use, scene->uses)
        check_use(check, scene, use);
}
