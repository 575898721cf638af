// A value stays as the file has it while Blender's is the same. If the level is this .blend file's
// own, it also stays while Blender's is what an import makes of it, so that what Blender cannot
// hold is not lost. The comparison is always with the file, so small steps add up.
#include "native/export/revision.h"

#include "formats/draft.h"
#include "native/convert/lighting.h"
#include "native/plan/drafts.h"

typedef struct {
    st_arena *arena;
    const st_plan *plan;
    const st_previous *previous;
    bool is_own, is_lit_as_imported;
    st_map names;  // of nodes, as they will be written
    st_map flawed; // the names of those that an export mends
} reviser;

// For what has been through Euler angles, a power or a tangent.
static bool is_close(float a, float b) {
    const float rounding = 2e-6F;
    return fabsf(a - b) <= rounding * glm_max(1, fabsf(a));
}

static bool are_close(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_close(a[i], b[i]))
            return false;
    return true;
}

static void keep_colour(vec3s *colour, vec3s old, vec3s imported) {
    if (are_close(colour->raw, old.raw, 3) || are_close(colour->raw, imported.raw, 3))
        *colour = old;
}

static bool is_same_turn(versors a, versors b) {
    versors opposite = {{-b.x, -b.y, -b.z, -b.w}};
    return are_close(a.raw, b.raw, 4) || are_close(a.raw, opposite.raw, 4);
}

static void keep_transform(st_transform *place, const st_transform *old) {
    for (int i = 0; i < 3; i++)
        if (st_is_same_number(old->position.raw[i], place->position.raw[i]))
            place->position.raw[i] = old->position.raw[i];
    // One that is far from a length of 1 also scales, which Blender did not show.
    const float few_decimals = 1e-3F;
    if (fabsf(glms_quat_norm(old->rotation) - 1) > few_decimals)
        return;
    // Two negative scales come back as a turn.
    st_placement imported =
        st_place_object(st_blender_matrix(old, ST_FRAME_MESH), ST_FRAME_MESH, 1);
    if (!imported.has_rest && is_same_turn(place->rotation, imported.node.rotation) &&
        are_close(place->scale.raw, imported.node.scale.raw, 3)) {
        place->rotation = old->rotation;
        place->scale = old->scale;
    }
    if (is_same_turn(place->rotation, glms_quat_normalize(old->rotation)))
        place->rotation = old->rotation;
    for (int i = 0; i < 3; i++)
        if (is_close(old->scale.raw[i], place->scale.raw[i]))
            place->scale.raw[i] = old->scale.raw[i];
}

static bool fades_alike(const st_light *a, const st_light *b) {
    return a->has_attenuation == b->has_attenuation &&
           (!a->has_attenuation ||
            (is_close(a->range, b->range) && is_close(a->constant, b->constant) &&
             is_close(a->linear, b->linear) && is_close(a->quadratic, b->quadratic)));
}

static bool spreads_alike(const st_light *a, const st_light *b) {
    return a->has_cone == b->has_cone &&
           (!a->has_cone || (is_close(a->inner, b->inner) && is_close(a->outer, b->outer) &&
                             is_close(a->falloff, b->falloff)));
}

static st_light imported_light(const reviser *self, const st_light *old) {
    bool is_classic = self->plan->options->has_classic_lighting;
    if (!self->is_lit_as_imported)
        return *old;
    st_blender_light light = st_restore_light(old, is_classic);
    // Blender's own limits.
    light.specular = glm_min(light.specular, 1);
    light.cone = glm_clamp(light.cone, glm_rad(1), GLM_PIf);
    light.blend = glm_clamp_zo(light.blend);
    return st_convert_light(&light, is_classic, 1);
}

static const st_light *revised_light(const reviser *self, const st_light *fresh,
                                     const st_light *old) {
    if (fresh->type != old->type)
        return fresh;
    st_light *light = ST_NEW(self->arena, st_light), imported = imported_light(self, old);
    *light = *fresh;
    keep_colour(&light->diffuse, old->diffuse, imported.diffuse);
    keep_colour(&light->specular, old->specular, imported.specular);
    if (fades_alike(fresh, old) || fades_alike(fresh, &imported)) {
        light->has_attenuation = old->has_attenuation;
        light->range = old->range;
        light->constant = old->constant;
        light->linear = old->linear;
        light->quadratic = old->quadratic;
    }
    if (spreads_alike(fresh, old) || spreads_alike(fresh, &imported)) {
        light->has_cone = old->has_cone;
        light->inner = old->inner;
        light->outer = old->outer;
        light->falloff = old->falloff;
    }
    return light;
}

static const st_camera *revised_camera(const reviser *self, const st_camera *fresh,
                                       const st_camera *old) {
    // What Blender gives a camera whose file says nothing.
    const st_camera usual = {.fov = glm_deg(2 * atanf(12.0F / 50)), .near = 0.1F, .far = 1000};
    st_camera *camera = ST_NEW(self->arena, st_camera);
    *camera = *fresh;
    if (is_close(fresh->fov, self->is_own && old->fov <= 0 ? usual.fov : old->fov))
        camera->fov = old->fov;
    const st_camera *clipped =
        !self->is_own || (old->near > 0 && old->near < old->far) ? old : &usual;
    if (is_close(fresh->near, clipped->near) && is_close(fresh->far, clipped->far)) {
        camera->near = old->near;
        camera->far = old->far;
    }
    return camera;
}

// Enemies may share a name in a file, but not in Blender.
static bool is_namesake(const reviser *self, const st_node *old, const char *name) {
    const st_node *first = st_previous_node(self->previous, old->content_name);
    st_name was = st_name_parse(old->content_name), is = st_name_parse(name);
    return first && first != old && st_equal(first->content_name, old->content_name) &&
           was.role == ST_ROLE_ENEMY && is.role == ST_ROLE_ENEMY &&
           st_span_equals(was.subject, is.subject) && st_span_equals(was.seconds, is.seconds);
}

static void revise_entity(reviser *self, st_draft_node *node, const st_node *old) {
    if (self->is_own && is_namesake(self, old, node->entity)) {
        node->entity = old->content_name;
        st_add_metadata(self->arena, node, st_name_parse(node->entity));
    }
    if (!st_equal(node->entity, old->content_name))
        return;
    // An object has only its entity's name.
    if (self->is_own && !st_node_has_own_body(old) &&
        (old->role == ST_ROLE_ENEMY || st_set_add(self->arena, &self->names, old->name)))
        node->name = old->name;
    // The game reads neither a navmesh's transform nor a marker's mesh.
    if (old->role == ST_ROLE_NAVMESH)
        node->transform = old->transform;
    else if (!st_role_is_drawn(old->role) && !node->mesh_file && old->mesh)
        node->mesh_file = old->mesh->text;
}

static st_origin revise_node(reviser *self, st_draft_node *node, const st_node *old) {
    if (!old || st_map_get(&self->flawed, st_span_of(old->name)))
        return (st_origin){.node = old, .is_rewritten = true};
    keep_transform(&node->transform, &old->transform);
    if (node->light && old->content == ST_LIGHT)
        node->light = revised_light(self, node->light, old->light);
    else if (node->camera && old->content == ST_CAMERA)
        node->camera = revised_camera(self, node->camera, old->camera);
    else if (node->entity && old->content == ST_ENTITY)
        revise_entity(self, node, old);
    return (st_origin){.node = old};
}

static void revise_environment(const reviser *self, st_draft *draft, const st_scene *old) {
    keep_colour(&draft->ambient, old->ambient, old->ambient);
    keep_colour(&draft->background, old->background,
                self->is_own ? glms_vec3_clamp(old->background, 0, 1) : old->background);
}

// Elements and attributes that the game does not know are left for the rules to speak of. Returns
// false if a flaw is not a node's, or cannot be traced.
static bool find_flawed(reviser *self, const st_document *document) {
    ST_EACH (flaw, document->flaws) {
        if (self->is_own && (flaw->kind == ST_FLAW_ELEMENT || flaw->kind == ST_FLAW_ATTRIBUTE))
            continue;
        if (!flaw->node)
            return false;
        st_set_add(self->arena, &self->flawed, flaw->node);
    }
    return document->flaws.count == document->flaw_count;
}

typedef struct {
    ST_LIST(st_draft_node) nodes;
    ST_LIST(st_origin) origins;
    bool *is_taken; // for each old node
} revision;

static void add_node(reviser *self, revision *all, st_draft_node node) {
    const st_node *old = st_previous_node(self->previous, node.name),
                  *first = self->previous->level->scene->nodes.items;
    if (old && all->is_taken[old - first])
        old = NULL;
    if (old)
        all->is_taken[old - first] = true;
    st_origin origin = revise_node(self, &node, old);
    ST_PUSH(self->arena, all->origins, origin);
    ST_PUSH(self->arena, all->nodes, node);
}

// An empty gets no node, unless it was imported from one that holds nothing.
static void add_bare_nodes(reviser *self, revision *all) {
    const st_snapshot *snapshot = self->plan->snapshot;
    ST_EACH (object, snapshot->objects) {
        const st_node *old = st_previous_node(self->previous, object->name);
        if (!old || old->content != ST_NO_CONTENT || object->kind != ST_OBJECT_EMPTY ||
            !st_set_add(self->arena, &self->names, object->name))
            continue;
        st_placement place =
            st_place_object(object->world, ST_FRAME_MESH, snapshot->metres_per_unit);
        add_node(self, all, (st_draft_node){.name = object->name, .transform = place.node});
    }
}

st_span st_revised_scene(const st_assets *assets, const char *navmesh) {
    const st_plan *plan = assets->plan;
    const st_scene *old = assets->previous->level->scene;
    st_arena *arena = plan->arena;
    st_draft draft = st_game_draft(plan, navmesh);
    reviser self = {.arena = arena,
                    .plan = plan,
                    .previous = assets->previous,
                    .is_own = !st_ledger_ownership(assets->ledger).objection};
    self.is_lit_as_imported =
        self.is_own && st_has_classic_lighting(old) == plan->options->has_classic_lighting;
    if (!old->document.is_readable || !find_flawed(&self, &old->document))
        return st_write_scene(arena, &draft);
    st_span file = st_files_read(assets->project->files, arena, old->document.path);
    if (!file.data)
        return st_write_scene(arena, &draft);
    revision all = {.is_taken = ST_ARRAY(arena, bool, old->nodes.count)};
    for (size_t i = 0; i < draft.node_count; i++)
        st_set_add(arena, &self.names, draft.nodes[i].name);
    for (size_t i = 0; i < draft.node_count; i++)
        add_node(&self, &all, draft.nodes[i]);
    if (self.is_own)
        add_bare_nodes(&self, &all);
    draft.nodes = all.nodes.items;
    draft.node_count = all.nodes.count;
    revise_environment(&self, &draft, old);
    st_span revised = st_revise_scene(arena, file, old, &draft, all.origins.items);
    return revised.data ? revised : st_game_scene(plan, navmesh);
}
