// Ogre moves nodes as it does bones, so the nodes of a clip get their keys as one rig's bones.
#include "native/export/node_motions.h"

#include "native/rigs/keys.h"

// In metres: a light's or a camera's aim is judged this far from it.
static const float LEAST_REACH = 1;
// A node that is nearer than this to where it ends has stopped.
static const float STILL = 2e-5F;

typedef struct {
    const st_planned_node *node;
    st_draft_node *draft;            // NULL for a parent that stays where it is
    const st_blender_motion *motion; // the same
    uint32_t parent;
} part;

typedef struct {
    const st_blender_motion *first;
    ST_LIST(part) parts;
    st_map numbers; // of the parts, by node
} clip;

typedef struct {
    st_plan *plan;
    ST_LIST(clip *) clips;
    st_map by_number, names, sheared;
} animator;

static uint32_t *number_of(st_arena *arena, clip *self, const st_planned_node *node) {
    return st_map_ensure(arena, &self->numbers, st_span_of(node->name), sizeof(uint32_t));
}

static void add_part(animator *self, part made, const st_planned_node *parent) {
    st_arena *arena = self->plan->arena;
    const st_blender_motion *motion = made.motion;
    clip *into =
        st_map_ensure(arena, &self->by_number,
                      (st_span){(const char *)&motion->clip, sizeof motion->clip}, sizeof *into);
    if (!into->first) {
        into->first = motion;
        ST_PUSH(arena, self->clips, into);
        ST_PUSH(arena, into->parts, (part){.parent = ST_NONE}); // as a rig's armature object
    }
    if (motion->count < 2 || motion->count != into->first->count ||
        motion->worlds.count != motion->count)
        st_fail("an index is out of range");
    if (parent && !*number_of(arena, into, parent)) {
        *number_of(arena, into, parent) = (uint32_t)into->parts.count;
        ST_PUSH(arena, into->parts, (part){parent, .parent = ST_NONE});
    }
    made.parent = parent ? *number_of(arena, into, parent) : ST_NONE;
    *number_of(arena, into, made.node) = (uint32_t)into->parts.count;
    ST_PUSH(arena, into->parts, made);
}

static void find_clips(animator *self, st_planned_node *const *nodes, st_draft_node *drafts,
                       size_t count, const st_planned_node *parent) {
    for (size_t i = 0; i < count; i++) {
        const st_blender_object *object = nodes[i]->object;
        if (object->extras && isnormal(glms_mat4_det(object->world)))
            ST_EACH (motion, object->extras->motions)
                add_part(self, (part){.node = nodes[i], .draft = &drafts[i], .motion = motion},
                         parent);
        find_clips(self, nodes[i]->children.items, drafts[i].children, drafts[i].child_count,
                   nodes[i]);
    }
}

static mat4s matrix_of(mat3s linear, vec3s position) {
    return (mat4s){.col = {glms_vec4(linear.col[0], 0), glms_vec4(linear.col[1], 0),
                           glms_vec4(linear.col[2], 0), glms_vec4(position, 1)}};
}

// A node's mesh keeps the mirror or shear that it has at rest, so the node makes only the change.
static void put_matrices(const st_plan *plan, const part *it, mat4s *into, size_t count,
                         size_t stride) {
    st_transform rest = it->node ? it->node->placement.node : st_no_transform();
    mat3s linear = st_turn_and_scale(rest.rotation, rest.scale),
          axes = st_from_blender_then(glms_mat3_identity(), 1);
    if (!it->motion) {
        for (size_t i = 0; i < count; i++)
            into[i * stride] = matrix_of(linear, rest.position);
        return;
    }
    mat3s to_object = glms_mat3_mul(
        glms_mat3_inv(glms_mat3_mul(axes, glms_mat4_pick3(it->node->object->world))), linear);
    for (size_t i = 0; i < count; i++) {
        mat4s world = it->motion->worlds.items[i];
        into[i * stride] =
            matrix_of(glms_mat3_mul(axes, glms_mat3_mul(glms_mat4_pick3(world), to_object)),
                      glms_vec3_scale(st_from_blender(glms_vec3(world.col[3])),
                                      plan->snapshot->metres_per_unit));
    }
}

static float radius_of(const st_planned_node *node) {
    float radius = 0;
    for (size_t i = 0; node && node->mesh && i < node->mesh->source->vertex_count; i++)
        radius = fmaxf(radius, glms_vec3_norm(glms_mat3_mulv(node->mesh->to_game,
                                                             node->mesh->source->positions[i])));
    return radius;
}

// With all that hangs from it.
static float reach_of(const st_planned_node *node, const st_draft_node *draft) {
    float reach = fmaxf(radius_of(node), LEAST_REACH);
    for (size_t i = 0; draft && i < draft->child_count; i++) {
        const st_draft_node *child = &draft->children[i];
        reach = fmaxf(reach, glms_vec3_norm(child->transform.position) +
                                 glms_vec3_max(glms_vec3_abs(child->transform.scale)) *
                                     reach_of(node->children.items[i], child));
    }
    return reach;
}

static void note_shear(animator *self, const part *it, const mat4s *wanted,
                       const st_transform *whole, size_t count, size_t stride) {
    float shear = 0;
    for (size_t at = 0; at < count * stride; at += stride) {
        mat3s shown = st_turn_and_scale(whole[at].rotation, whole[at].scale);
        for (int i = 0; i < 3; i++)
            shear = fmaxf(shear, glms_vec3_distance(shown.col[i], glms_vec3(wanted[at].col[i])));
    }
    shear *= radius_of(it->node);
    if (shear > ST_SAMPLING_ERROR + ST_THINNING_ERROR &&
        st_set_add(self->plan->arena, &self->sheared, it->node->name))
        st_add_note(self->plan, it->node->object->name,
                    "a node cannot shear, so it is up to %.1f mm off in \"%s\": scale its parents "
                    "evenly",
                    1000.0 * shear, it->motion->name);
}

// The timeline runs on after most things have stopped.
static void end_when_still(st_bone_track *track, const st_poses *poses, size_t bones,
                           float least_seconds, float reach) {
    const st_transform *local = &poses->local[track->bone];
    size_t last = poses->count - 1, end = last;
    while (end > 1 && poses->frames[end - 1] >= least_seconds &&
           st_apart(&local[(end - 1) * bones], &local[last * bones], reach) < STILL)
        end--;
    st_bone_key final = {poses->frames[end], track->keys.items[track->keys.count - 1].change};
    while (track->keys.count > 2 &&
           track->keys.items[track->keys.count - 2].seconds >= final.seconds)
        track->keys.count--;
    track->keys.items[track->keys.count - 1] = final;
}

// An action that was imported has its node's name already.
static const char *free_name(animator *self, const part *it) {
    st_arena *arena = self->plan->arena;
    const char *own = it->motion->name, *prefix = st_format(arena, "%s/", it->node->name),
               *wanted = st_starts_with(own, prefix) ? own : st_format(arena, "%s%s", prefix, own),
               *name = wanted;
    for (size_t attempt = 2; !st_set_add(arena, &self->names, name); attempt++)
        name = st_format(arena, "%s_%zu", wanted, attempt);
    return name;
}

static void animate(animator *self, st_arena *scratch, const clip *it) {
    st_arena *arena = self->plan->arena;
    size_t samples = it->first->count, bones = it->parts.count;
    mat4s *matrices = ST_ARRAY(scratch, mat4s, samples * bones);
    st_blender_rig rig = {0};
    st_armature armature = {.rig = &rig, .map = glms_mat3_identity()};
    st_skeleton at_rest = {0};
    for (uint32_t i = 0; i < bones; i++) {
        const part *each = &it->parts.items[i];
        put_matrices(self->plan, each, &matrices[i], samples, bones);
        ST_PUSH(scratch, rig.bones, (st_rig_bone){.place = i});
        ST_PUSH(scratch, armature.bones,
                (st_kept_bone){i, each->parent, reach_of(each->node, each->draft),
                               st_no_transform(), glms_mat4_identity()});
        ST_PUSH(scratch, at_rest.bones,
                (st_bone){.rest = each->draft ? each->draft->transform : st_no_transform()});
    }
    st_rig_clip played = {.frames_per_second = 1,
                          .frames = it->first->seconds,
                          .matrices = (const float *)matrices,
                          .sample_count = samples};
    st_poses poses = st_poses_of(scratch, &armature, &played);
    // Ending a track early may cost as much again.
    st_bone_animation keyed =
        st_bone_keys(arena, &armature, &at_rest, &played, &poses, ST_THINNING_ERROR / 2);
    ST_EACH (track, keyed.tracks) {
        const part *each = &it->parts.items[track->bone];
        if (!each->draft)
            continue;
        end_when_still(track, &poses, bones, each->motion->least_seconds,
                       reach_of(each->node, each->draft));
        ST_EACH (key, track->keys)
            key->change.scale = glms_vec3_div(key->change.scale, each->draft->transform.scale);
        ST_PUSH(arena, each->draft->animations, (st_node_animation){free_name(self, each), *track});
    }
    for (size_t i = 0; i < bones; i++)
        if (it->parts.items[i].draft)
            note_shear(self, &it->parts.items[i], &matrices[i], &poses.whole[i], samples, bones);
}

void st_add_node_motions(st_plan *plan, st_draft_node *roots) {
    animator self = {.plan = plan};
    st_arena *scratch = st_subarena(plan->arena);
    find_clips(&self, plan->roots.items, roots, plan->roots.count, NULL);
    ST_EACH (each, self.clips) {
        animate(&self, scratch, *each);
        st_arena_clear(scratch);
    }
}
