// Reads a DotScene of Ogre's or another tool's into a snapshot.
#include "base/path.h"
#include "native/convert/axes.h"
#include "native/convert/lighting.h"
#include "native/import/entities.h"
#include "native/import/node_keys.h"
#include "native/import/nodes.h"
#include "native/import/readers.h"
#include "ogre/dotscene.h"
#include "ogre/node_maths.h"

typedef struct {
    st_importer *import;
    st_xml *xml;
    st_rig_maker maker; // of the nodes' actions
    st_map entities;
    st_map particle_counts; // by template
    bool *is_stretched;     // by node: unevenly, by an animation of its own or of an ancestor
    bool has_bad_number;
} reader;

// In a deep hierarchy, scales may multiply to more than a float holds.
static mat4s matrix_of(reader *self, const st_transform *world, st_frame frame) {
    mat4s matrix = st_blender_matrix(world, frame);
    for (int i = 0; i < 16; i++) {
        if (st_finite_or_zero(matrix.raw[i / 4][i % 4]) != matrix.raw[i / 4][i % 4]) {
            self->has_bad_number = true;
            return glms_mat4_identity();
        }
    }
    return matrix;
}

static st_frame frame_of(const st_imported_object *object) {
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
    if (item->power_scale > 0 && !is_classic) {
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

static const char *marker_name(reader *self, const char *template) {
    st_arena *arena = self->import->arena;
    if (!st_is_one_part(template))
        st_import_warn(self->import,
                       "the game cannot name the particle template \"%s\": call it \"%s\"",
                       template, st_as_one_part(arena, template));
    st_span subject =
        st_span_of(st_is_one_part(template) ? template : st_as_one_part(arena, template));
    size_t *count = st_map_ensure(arena, &self->particle_counts, subject, sizeof *count);
    return st_name_renumber(
        arena, st_name_write(arena, (st_name){.role = ST_ROLE_PARTICLE, .subject = subject}),
        ++*count);
}

static void fill_object(reader *self, const st_dotscene_item *item, st_imported_object *object) {
    st_importer *import = self->import;
    object->is_hidden = item->is_hidden;
    if (item->kind == ST_ITEM_LIGHT)
        st_import_light(import, object, light_of(item, import->reply.has_classic_lighting));
    else if (item->kind == ST_ITEM_CAMERA)
        st_import_camera(import, object, camera_of(item));
    else if (item->kind == ST_ITEM_PARTICLES)
        object->name = item->source ? marker_name(self, item->source) : object->name;
    else if (item->kind == ST_ITEM_PLANE || item->source)
        st_import_entity(import, &self->entities, item, object);
}

// Our own dialect names its file in a property. The file's vertices are in the world's space.
static const st_surface *navmesh_in(reader *self, const char *name) {
    st_project *project = self->import->project;
    const char *path = st_project_find(project, st_format(self->import->arena, "%s.xml", name));
    const st_navmesh *navmesh = path ? st_project_navmesh(project, self->xml, path) : NULL;
    return navmesh && navmesh->is_sound ? &navmesh->surface : NULL;
}

// An export writes a role's metadata anew, from the name.
static void add_properties(reader *self, st_imported_object *object, const st_transform *world,
                           const st_user_data *data) {
    st_role role = st_name_parse(object->name).role;
    ST_EACH (it, *data) {
        if (role == ST_ROLE_NAVMESH && st_equal(it->key, "meshFile"))
            st_import_navmesh(self->import, object, navmesh_in(self, it->value), world);
        else if (role == ST_ROLE_PROP || !st_is_metadata_key(st_span_of(it->key)))
            ST_PUSH(self->import->arena, object->properties,
                    (st_blender_property){it->key, it->type, it->value});
    }
}

static st_node_key key_of(reader *self, float seconds, st_transform world, st_frame frame) {
    vec3s scale = st_finite_vector(world.scale);
    world.scale = glms_vec3_one();
    return (st_node_key){
        .frame = st_finite_or_zero(seconds * self->import->rig_units->frames_per_second),
        .unscaled = matrix_of(self, &world, frame),
        .scale = frame == ST_FRAME_MESH ? st_vec3(scale.x, scale.z, scale.y) : scale};
}

static void add_actions(reader *self, const st_dotscene_node *node, st_imported_object *object) {
    st_arena *arena = self->import->arena;
    ST_EACH (animation, node->animations) {
        if (!animation->keys.count)
            continue;
        st_node_action action = {.name = animation->name, .is_enabled = animation->is_enabled};
        st_dotscene_animation straight = st_straightened(&self->maker, animation);
        ST_EACH (key, straight.keys)
            ST_PUSH(arena, action.keys,
                    key_of(self, key->seconds, st_dotscene_posed(node, animation, key),
                           frame_of(object)));
        ST_PUSH(arena, object->actions, action);
        st_arena_clear(self->maker.scratch);
    }
}

static bool is_stretched_by_keys(const st_dotscene_node *node) {
    ST_EACH (animation, node->animations)
        ST_EACH (key, animation->keys) {
            vec3s change =
                glms_vec3_div(st_dotscene_posed(node, animation, key).scale, node->world.scale);
            if (glms_vec3_max(change) - glms_vec3_min(change) > 1e-3F)
                return true;
        }
    return false;
}

static bool is_ever_turned(const st_dotscene_node *node) {
    const float least = 1e-3F;
    bool is_turned = glms_quat_imaglen(node->local.rotation) > least;
    ST_EACH (animation, node->animations)
        ST_EACH (key, animation->keys)
            is_turned |= glms_quat_imaglen(key->transform.rotation) > least;
    return is_turned;
}

// For a node, for an item, or for both as one. Returns its number.
static uint32_t add_object(reader *self, const st_dotscene_node *node, const st_dotscene_item *item,
                           st_transform world, uint32_t parent) {
    static const char *const kinds[] = {"entity", "plane", "light", "camera", "particleSystem"};
    st_imported_object object = {.name = node && node->name[0] ? node->name
                                         : !item               ? "node"
                                         : item->name[0]       ? item->name
                                                               : kinds[item->kind],
                                 .parent = parent};
    if (item)
        fill_object(self, item, &object);
    if (node) {
        object.would_shear = self->is_stretched[node->parent->index] && is_ever_turned(node);
        add_properties(self, &object, &world, &node->user_data);
        add_actions(self, node, &object);
    }
    if (item)
        add_properties(self, &object, &world, &item->user_data);
    object.world = matrix_of(self, &world, frame_of(&object));
    ST_PUSH(self->import->arena, self->import->reply.objects, object);
    return (uint32_t)self->import->reply.objects.count - 1;
}

// A node and all that it carries are one object if they can be. A marker needs a name of its own,
// an armature has actions of its own, and a light or a camera has other axes to be stretched along.
static const st_dotscene_item *sole_item(reader *self, const st_dotscene_node *node) {
    const st_dotscene_item *item =
        node->parent && node->items.count == 1 ? *node->items.items : NULL;
    bool is_stretched = self->is_stretched[node->index];
    if (item && is_stretched && (item->kind == ST_ITEM_LIGHT || item->kind == ST_ITEM_CAMERA))
        return NULL;
    if (item && (node->animations.count || is_stretched) &&
        st_entity_has_skeleton(self->import->project, self->import->arena, item))
        return NULL;
    return item && item->kind != ST_ITEM_PARTICLES && glms_vec3_eq(item->own.position, 0) &&
                   fabsf(item->own.rotation.w) == 1
               ? item
               : NULL;
}

// An import puts the armature "<name> rig" above a rigged entity, and an export makes a node of it.
// The next import's armature takes that node's place, or else each round would add one more.
static bool is_armature_node(reader *self, const st_dotscene_node *node,
                             const st_dotscene_node *only_child) {
    st_arena *arena = self->import->arena;
    if (!only_child || node->items.count || node->animations.count || node->user_data.count ||
        !st_equal(node->name, st_format(arena, "%s rig", only_child->name)))
        return false;
    const st_dotscene_item *item = sole_item(self, only_child);
    return item && !self->is_stretched[node->index] &&
           st_entity_has_skeleton(self->import->project, arena, item);
}

static void add_nodes(reader *self, const st_dotscene *scene) {
    uint32_t *object_of = ST_ARRAY(self->import->arena, uint32_t, scene->nodes.count);
    self->is_stretched = ST_ARRAY(self->import->arena, bool, scene->nodes.count);
    size_t *child_counts = ST_ARRAY(self->import->arena, size_t, scene->nodes.count);
    ST_EACH (each, scene->nodes) {
        const st_dotscene_node *node = *each;
        if (node->parent) {
            child_counts[node->parent->index]++;
            self->is_stretched[node->index] =
                self->is_stretched[node->parent->index] || is_stretched_by_keys(node);
        }
    }
    ST_EACH (each, scene->nodes) {
        const st_dotscene_node *node = *each;
        const st_dotscene_item *sole = sole_item(self, node);
        bool has_one_child = child_counts[node->index] == 1 && each[1]->parent == node;
        uint32_t above = node->parent ? object_of[node->parent->index] : ST_NONE;
        object_of[node->index] =
            !node->parent || is_armature_node(self, node, has_one_child ? each[1] : NULL)
                ? above
                : add_object(self, node, sole, node->world, above);
        ST_EACH (item, node->items)
            if (!sole)
                add_object(self, NULL, *item, st_derived_transform(&node->world, &(*item)->own),
                           object_of[node->index]);
    }
}

// The rest of Ogre's complaints are about what the import reads all the same.
static void warn_of_losses(reader *self, const st_dotscene *scene) {
    st_importer *import = self->import;
    ST_EACH (flaw, scene->document.flaws) {
        if (flaw->kind == ST_FLAW_NUMBER || flaw->kind == ST_FLAW_VALUE ||
            flaw->kind == ST_FLAW_ATTRIBUTE || flaw->kind == ST_FLAW_MISSING) {
            st_import_warn(import,
                           "the file has errors, which stvalidate --dialect ogre lists; the first, "
                           "on line %u: %s",
                           flaw->place.line, flaw->message);
            break;
        }
    }
    ST_EACH (name, scene->left_out)
        st_import_warn(import, "<%s> was left out", *name);
    if (scene->units_per_metre > 0 && scene->units_per_metre != 1)
        st_import_warn(import, "the file counts %g units to the metre: for true sizes, scale by %g",
                       scene->units_per_metre, 1 / scene->units_per_metre);
    if (self->has_bad_number)
        st_import_warn(import, "a node that is too far or too large was put at the origin");
}

void st_import_ogre_scene(st_importer *import, const char *path) {
    reader self = {.import = import,
                   .xml = st_xml_new(import->arena),
                   .maker = {.arena = import->arena,
                             .scratch = st_subarena(import->arena),
                             .file = st_path_name(path),
                             .units = *import->rig_units}};
    import->project = st_ogre_project_around(import->arena, path);
    const st_dotscene *scene = st_dotscene_read(self.xml, import->arena, &st_disk, path);
    st_document_require(&scene->document);
    st_import_environment(import, has_classic_lighting(scene), scene->background, &scene->ambient);
    ST_EACH (it, scene->nodes.items[0]->user_data)
        ST_PUSH(import->arena, import->reply.properties,
                (st_blender_property){it->key, it->type, it->value});
    add_nodes(&self, scene);
    warn_of_losses(&self, scene);
}
