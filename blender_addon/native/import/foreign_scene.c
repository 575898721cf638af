// Reads a DotScene of Ogre's or another tool's into a snapshot.
#include "game/facts.h"
#include "geometry/topology.h"
#include "native/convert/lighting.h"
#include "native/convert/meshes.h"
#include "native/convert/scene_path.h"
#include "native/import/entities.h"
#include "native/import/materials.h"
#include "ogre/dotscene.h"
#include "ogre/node_maths.h"

typedef struct {
    st_importer pieces;
    st_xml *xml;
    st_foreign_reply reply;
    st_map entities;
    st_map particle_counts; // by template
    bool has_bad_number;
} importer;

// In a deep hierarchy, scales may multiply to more than a float holds.
static mat4s matrix_of(importer *self, const st_transform *world, st_frame frame) {
    mat4s matrix = st_blender_matrix(world, frame);
    for (int i = 0; i < 16; i++) {
        if (st_finite_or_zero(matrix.raw[i / 4][i % 4]) != matrix.raw[i / 4][i % 4]) {
            self->has_bad_number = true;
            return glms_mat4_identity();
        }
    }
    return matrix;
}

static st_frame frame_of(const st_blender_object *object) {
    return object->kind == ST_OBJECT_LIGHT || object->kind == ST_OBJECT_CAMERA ? ST_FRAME_VIEW
                                                                               : ST_FRAME_MESH;
}

// Only an export of ours can have classic lighting, and it names no tool.
static bool has_classic_lighting(const st_dotscene *scene) {
    if (scene->tool)
        return false;
    ST_EACH (node, scene->nodes)
        ST_EACH (each, (*node)->items)
            if ((*each)->kind == ST_ITEM_LIGHT && (*each)->light.has_attenuation)
                return (*each)->light.constant == 1 && (*each)->light.linear > 0 &&
                       (*each)->light.quadratic == 0 && (*each)->power_scale == 0;
    return glms_vec3_eq(scene->ambient, 0) && !glms_vec3_eq(scene->background, 0);
}

// However it fades, a lamp keeps the brightness that it has where Blender's is matched to Ogre's.
static st_blender_light light_of(const st_dotscene_item *item, bool is_classic) {
    const float matched_metres = 5, watts_per_scale = 10; // the latter is blender2ogre's
    const st_light *light = &item->light;
    float fading =
        light->constant + matched_metres * (light->linear + matched_metres * light->quadratic);
    st_light matched = *light;
    if (!is_classic && fading > 0) {
        matched.diffuse = glms_vec3_divs(light->diffuse, fading);
        matched.specular = glms_vec3_divs(light->specular, fading);
    }
    st_blender_light made = st_restore_light(&matched, is_classic);
    if (item->power_scale > 0) {
        made = st_restore_light(light, true);
        made.power = glms_vec3_max(light->diffuse) * item->power_scale * watts_per_scale;
    }
    made.power = st_finite_or_zero(made.power);
    made.is_shadowless = light->is_shadowless;
    return made;
}

static st_blender_camera camera_of(const st_dotscene_item *item) {
    const st_camera *camera = &item->camera;
    const float endless = 100000; // Ogre's usual far distance, for one of 0
    bool has_size = camera->is_orthographic && item->ortho_size > 0;
    return (st_blender_camera){.is_orthographic = camera->is_orthographic,
                               .half_height = has_size
                                                  ? item->ortho_size / 2 / glm_max(item->aspect, 1)
                                                  : tanf(glm_rad(camera->fov) / 2),
                               .aspect = item->aspect,
                               .clip_start = camera->near,
                               .clip_end = camera->far > 0 ? camera->far : endless};
}

static const char *marker_name(importer *self, const char *template) {
    st_arena *arena = self->pieces.arena;
    if (!st_is_one_part(template))
        st_import_warn(&self->pieces,
                       "the game cannot name the particle template \"%s\": call it \"%s\"",
                       template, st_as_one_part(arena, template));
    st_span subject =
        st_span_of(st_is_one_part(template) ? template : st_as_one_part(arena, template));
    size_t *count = st_map_ensure(arena, &self->particle_counts, subject, sizeof *count);
    return st_name_renumber(
        arena, st_name_write(arena, (st_name){.role = ST_ROLE_PARTICLE, .subject = subject}),
        ++*count);
}

static void fill_object(importer *self, const st_dotscene_item *item, st_blender_object *object,
                        st_foreign_object *extras) {
    st_arena *arena = self->pieces.arena;
    st_snapshot *snapshot = &self->pieces.reply.snapshot;
    extras->is_hidden = item->is_hidden;
    if (item->kind == ST_ITEM_LIGHT) {
        object->kind = ST_OBJECT_LIGHT;
        object->data = (uint32_t)snapshot->lights.count;
        ST_PUSH(arena, snapshot->lights, light_of(item, self->pieces.reply.has_classic_lighting));
    } else if (item->kind == ST_ITEM_CAMERA) {
        object->kind = ST_OBJECT_CAMERA;
        object->data = (uint32_t)snapshot->cameras.count;
        ST_PUSH(arena, snapshot->cameras, camera_of(item));
    } else if (item->kind == ST_ITEM_PARTICLES) {
        object->name = item->source ? marker_name(self, item->source) : object->name;
    } else if (item->kind == ST_ITEM_PLANE || item->source) {
        uint32_t mesh = st_import_entity(&self->pieces, &self->entities, item);
        if (mesh == ST_NONE) {
            object->mesh_file = item->source;
            return;
        }
        object->kind = ST_OBJECT_MESH;
        object->data = mesh;
    }
}

// Our own dialect names its file in a property. The file's vertices are in the world's space.
static void add_navmesh(importer *self, st_blender_object *object, const st_transform *world,
                        const char *name) {
    st_arena *arena = self->pieces.arena;
    const char *path = st_project_find(self->pieces.project, st_format(arena, "%s.xml", name));
    const st_navmesh *navmesh =
        path ? st_project_navmesh(self->pieces.project, self->xml, path) : NULL;
    if (!navmesh || !navmesh->is_sound) {
        st_import_warn(&self->pieces,
                       "the navmesh's file is missing or damaged: restore it, or bake a new one");
        return;
    }
    st_triangles shape = st_weld_editable(arena, navmesh->surface.mesh);
    vec3s *own = ST_ARRAY(arena, vec3s, shape.vertex_count);
    for (size_t i = 0; i < shape.vertex_count; i++)
        own[i] =
            st_relative_transform(world, (st_transform){.position = shape.vertices[i]}).position;
    shape.vertices = own;
    object->kind = ST_OBJECT_MESH;
    object->data = (uint32_t)self->pieces.reply.snapshot.meshes.count;
    ST_PUSH(arena, self->pieces.reply.snapshot.meshes,
            st_mesh_from_game(arena, st_role_names[ST_ROLE_NAVMESH], shape));
}

// An export writes a role's metadata anew, from the name.
static void add_properties(importer *self, st_blender_object *object, const st_transform *world,
                           const st_user_data *data) {
    st_role role = st_name_parse(object->name).role;
    ST_EACH (it, *data) {
        if (role == ST_ROLE_NAVMESH && st_equal(it->key, "meshFile"))
            add_navmesh(self, object, world, it->value);
        else if (role == ST_ROLE_PROP || !st_is_metadata_key(st_span_of(it->key)))
            ST_PUSH(self->pieces.arena, object->properties,
                    (st_blender_property){it->key, it->type, it->value});
    }
}

static void add_actions(importer *self, const st_dotscene_node *node, st_frame frame,
                        st_foreign_object *extras) {
    st_arena *arena = self->pieces.arena;
    ST_EACH (animation, node->animations) {
        st_foreign_action action = {.name = animation->name,
                                    .is_enabled = animation->is_enabled,
                                    .is_smooth = animation->is_spline};
        ST_EACH (key, animation->keys) {
            st_transform world = st_dotscene_posed(node, animation, key);
            ST_PUSH(arena, action.keys,
                    (st_foreign_key){
                        st_finite_or_zero(key->seconds * self->pieces.rig_units->frames_per_second),
                        matrix_of(self, &world, frame)});
        }
        if (action.keys.count)
            ST_PUSH(arena, extras->actions, action);
    }
}

// For a node, for an item, or for both as one. Returns its number.
static uint32_t add_object(importer *self, const st_dotscene_node *node,
                           const st_dotscene_item *item, st_transform world, uint32_t parent) {
    static const char *const kinds[] = {"entity", "plane", "light", "camera", "particleSystem"};
    st_snapshot *snapshot = &self->pieces.reply.snapshot;
    st_blender_object object = {.name = node && node->name[0] ? node->name
                                        : !item               ? "node"
                                        : item->name[0]       ? item->name
                                                              : kinds[item->kind],
                                .parent = parent};
    st_foreign_object extras = {0};
    if (item)
        fill_object(self, item, &object, &extras);
    if (node) {
        add_properties(self, &object, &world, &node->user_data);
        add_actions(self, node, frame_of(&object), &extras);
    }
    if (item)
        add_properties(self, &object, &world, &item->user_data);
    object.world = matrix_of(self, &world, frame_of(&object));
    ST_PUSH(self->pieces.arena, snapshot->objects, object);
    ST_PUSH(self->pieces.arena, self->reply.objects, extras);
    return (uint32_t)snapshot->objects.count - 1;
}

// A node and all that it carries are one object if they can be. A marker needs a name of its own,
// and an armature has actions of its own.
static const st_dotscene_item *sole_item(importer *self, const st_dotscene_node *node) {
    const st_dotscene_item *item =
        node->parent && node->items.count == 1 ? *node->items.items : NULL;
    if (item && node->animations.count &&
        st_entity_has_skeleton(self->pieces.project, self->pieces.arena, item))
        return NULL;
    return item && item->kind != ST_ITEM_PARTICLES && glms_vec3_eq(item->own.position, 0) &&
                   fabsf(item->own.rotation.w) == 1
               ? item
               : NULL;
}

static void add_nodes(importer *self, const st_dotscene *scene) {
    uint32_t *object_of = ST_ARRAY(self->pieces.arena, uint32_t, scene->nodes.count);
    ST_EACH (each, scene->nodes) {
        const st_dotscene_node *node = *each;
        const st_dotscene_item *sole = sole_item(self, node);
        object_of[node->index] =
            node->parent ? add_object(self, node, sole, node->world, object_of[node->parent->index])
                         : ST_NONE;
        ST_EACH (item, node->items)
            if (!sole)
                add_object(self, NULL, *item, st_derived_transform(&node->world, &(*item)->own),
                           object_of[node->index]);
    }
}

static void add_environment(importer *self, const st_dotscene *scene) {
    st_import_reply *reply = &self->pieces.reply;
    reply->has_classic_lighting = has_classic_lighting(scene);
    reply->snapshot.metres_per_unit = 1;
    reply->snapshot.world_colour = st_linear_colour(scene->background, reply->has_classic_lighting);
    if (!glms_vec3_eqv(scene->ambient,
                       st_ambient_of(scene->background, reply->has_classic_lighting)))
        reply->snapshot.ambient = &scene->ambient;
    ST_EACH (it, scene->nodes.items[0]->user_data)
        ST_PUSH(self->pieces.arena, self->reply.properties,
                (st_blender_property){it->key, it->type, it->value});
}

// The rest of Ogre's complaints are about what the import reads all the same.
static void warn_of_losses(importer *self, const st_dotscene *scene) {
    st_importer *pieces = &self->pieces;
    ST_EACH (flaw, scene->document.flaws) {
        if (flaw->kind == ST_FLAW_NUMBER || flaw->kind == ST_FLAW_VALUE ||
            flaw->kind == ST_FLAW_ATTRIBUTE || flaw->kind == ST_FLAW_MISSING) {
            st_import_warn(pieces,
                           "the file has errors, which stvalidate --dialect ogre lists; the first, "
                           "on line %u: %s",
                           flaw->place.line, flaw->message);
            break;
        }
    }
    st_import_warn_of_materials(pieces);
    ST_EACH (name, scene->left_out)
        st_import_warn(pieces, "<%s> was left out", *name);
    if (scene->units_per_metre > 0 && scene->units_per_metre != 1)
        st_import_warn(pieces, "the file counts %g units to the metre: for true sizes, scale by %g",
                       scene->units_per_metre, 1 / scene->units_per_metre);
    if (self->has_bad_number)
        st_import_warn(pieces, "a node that is too far or too large was put at the origin");
}

st_foreign_reply st_do_import_foreign_scene(st_arena *arena,
                                            const st_import_foreign_scene_call *call) {
    const char *path = st_scene_path(arena, call->path);
    importer self = {.pieces = {.arena = arena,
                                .project = st_ogre_project_around(arena, path),
                                .rig_units = &call->units},
                     .xml = st_xml_new(arena)};
    const st_dotscene *scene = st_dotscene_read(self.xml, arena, &st_disk, path);
    st_document_require(&scene->document);
    add_environment(&self, scene);
    add_nodes(&self, scene);
    warn_of_losses(&self, scene);
    self.reply.level = self.pieces.reply;
    return self.reply;
}

bool st_do_is_foreign_scene(st_arena *arena, const st_is_foreign_scene_call *call) {
    const char *path = st_scene_path(arena, call->path);
    if (st_ends_with(st_folded(arena, path).data, ".scene"))
        return true;
    const st_document *read = &st_scene_read(st_xml_new(arena), arena, &st_disk, path)->document;
    return read->count_of[ST_FLAW_DIALECT] ||
           (st_file_kind_of(path) != ST_SCENE_FILE && read->count_of[ST_FLAW_NESTED_NODE]);
}
