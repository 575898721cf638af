// Ogre moves nodes as it does bones, so the nodes of a clip get their keys as one rig's bones.
#include "native/export/node_motions.h"

#include "native/rigs/keys.h"
#include "native/rigs/sampling.h"

// In metres: a light's or a camera's aim is judged this far from it.
static const float LEAST_REACH = 1;
// A node that is nearer than this to where it ends has stopped.
static const float STILL = 2e-5F;

typedef struct {
    const st_planned_node *node;
    st_draft_node *draft;
    const st_blender_motion *motion;
    uint32_t parent;
} part;

// The nodes that it moves and their ancestors, depth first.
typedef ST_LIST(part) clip;

// The furthest that a node is from its object, and in which animation.
typedef struct {
    float metres;
    const char *animation;
} miss;

typedef struct {
    st_plan *plan;
    clip *clips; // by the snapshot's rig
    st_map names;
    st_map misses; // by the node's name
} animator;

static void add_part(animator *self, part made, const st_planned_node *parent) {
    clip *into = &self->clips[made.motion->rig];
    made.parent = into->count ? (uint32_t)into->count - 1 : ST_NONE;
    while (made.parent != ST_NONE && into->items[made.parent].node != parent)
        made.parent = into->items[made.parent].parent;
    ST_PUSH(self->plan->arena, *into, made);
}

static void find_clips(animator *self, st_planned_node *const *nodes, st_draft_node *drafts,
                       size_t count, const st_planned_node *parent) {
    for (size_t i = 0; i < count; i++) {
        const st_blender_object *object = nodes[i]->object;
        if (!object->motions.count || !isnormal(glms_mat4_det(object->world)))
            continue;
        ST_EACH (motion, object->motions)
            add_part(self, (part){.node = nodes[i], .draft = &drafts[i], .motion = motion}, parent);
        find_clips(self, nodes[i]->children.items, drafts[i].children, drafts[i].child_count,
                   nodes[i]);
    }
}

// A node's mesh keeps the mirror or shear that it has at rest, so the node makes only the change.
static mat4s node_to_object(const st_planned_node *node, mat3s map) {
    const st_transform *rest = &node->placement.node;
    return st_widened(
        glms_mat3_mul(glms_mat3_inv(glms_mat3_mul(map, glms_mat4_pick3(node->object->world))),
                      st_turn_and_scale(rest->rotation, rest->scale)));
}

static float radius_of(const st_planned_node *node) {
    float radius = 0;
    for (size_t i = 0; node->mesh && i < node->mesh->source->vertex_count; i++)
        radius = fmaxf(radius, glms_vec3_norm(glms_mat3_mulv(node->mesh->to_game,
                                                             node->mesh->source->positions[i])));
    return radius;
}

// With all that hangs from it.
static float reach_of(const st_planned_node *node, const st_draft_node *draft) {
    float reach = fmaxf(radius_of(node), LEAST_REACH);
    for (size_t i = 0; i < draft->child_count; i++) {
        const st_draft_node *child = &draft->children[i];
        reach = fmaxf(reach, glms_vec3_norm(child->transform.position) +
                                 glms_vec3_max(glms_vec3_abs(child->transform.scale)) *
                                     reach_of(node->children.items[i], child));
    }
    return reach;
}

static void measure_shear(animator *self, const part *it, const st_bind_pose *bind,
                          const st_poses *poses, size_t bone) {
    float shear = 0;
    for (size_t at = 0; at < poses->count; at++) {
        const st_transform *derived = &poses->derived[at * bind->bones.count + bone];
        mat3s shown = st_turn_and_scale(derived->rotation, derived->scale);
        mat4s exact = st_blender_skinning(bind, bone, bind->rig->clips.items, poses->samples[at]);
        float squares = 0; // their sum bounds how far any point at distance 1 is moved
        for (int i = 0; i < 3; i++)
            squares += glms_vec3_distance2(shown.col[i], glms_vec3(exact.col[i]));
        shear = fmaxf(shear, sqrtf(squares));
    }
    shear *= radius_of(it->node);
    miss *worst =
        st_map_ensure(self->plan->arena, &self->misses, st_span_of(it->node->name), sizeof *worst);
    if (shear > worst->metres)
        *worst = (miss){.metres = shear, .animation = it->motion->name};
}

static void note_shears(const animator *self) {
    ST_EACH (node, self->plan->nodes) {
        const miss *worst = st_map_get(&self->misses, st_span_of((*node)->name));
        if (worst && worst->metres > ST_SAMPLING_ERROR + ST_THINNING_ERROR)
            st_add_note(self->plan, (*node)->object->name,
                        "a node cannot shear, so it is up to %.1f mm off in \"%s\": scale its "
                        "parents evenly",
                        1000.0 * worst->metres, worst->animation);
    }
}

// The timeline runs on after most things have stopped.
static void end_when_still(st_bone_track *track, const st_poses *poses, size_t bones,
                           float least_frames, float frames_per_second, float reach) {
    const st_transform *local = &poses->local[track->bone];
    size_t last = poses->count - 1, end = last;
    while (end > 1 && poses->frames[end - 1] >= least_frames &&
           st_apart(&local[(end - 1) * bones], &local[last * bones], reach) < STILL)
        end--;
    st_bone_key final = {poses->frames[end] / frames_per_second,
                         track->keys.items[track->keys.count - 1].change};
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

// The clip is measured as a whole, and the node with the most keys is named.
static void note_fastest(animator *self, const clip *parts, const st_bone_animation *keyed,
                         float metres) {
    const st_bone_track *most = keyed->tracks.items;
    ST_EACH (track, keyed->tracks)
        most = track->keys.count > most->keys.count ? track : most;
    if (keyed->tracks.count)
        st_note_sampling_miss(self->plan, parts->items[most->bone].node->object->name, metres,
                              parts->items[most->bone].motion->name);
}

static void animate(animator *self, st_arena *scratch, const st_blender_rig *rig,
                    const clip *parts) {
    st_arena *arena = self->plan->arena;
    const st_rig_clip *played = rig->clips.items;
    st_bind_pose bind = {
        .rig = rig,
        .map = st_from_blender_then(glms_mat3_identity(), self->plan->snapshot->metres_per_unit)};
    st_skeleton at_rest = {0};
    ST_EACH (each, *parts) {
        ST_PUSH(scratch, bind.bones,
                (st_bound_bone){.source = each->motion->bone,
                                .parent = each->parent,
                                .reach = reach_of(each->node, each->draft),
                                .rest = st_no_transform(),
                                .from_rest = node_to_object(each->node, bind.map)});
        ST_PUSH(scratch, at_rest.bones, (st_bone){.rest = each->draft->transform});
    }
    st_poses poses = st_poses_of(scratch, &bind, played);
    // Ending a track early may cost as much again.
    st_bone_animation keyed =
        st_bone_keys(arena, &bind, &at_rest, played, &poses, ST_THINNING_ERROR / 2);
    ST_EACH (track, keyed.tracks) {
        const part *each = &parts->items[track->bone];
        end_when_still(track, &poses, parts->count, each->motion->least_frames,
                       played->frames_per_second, bind.bones.items[track->bone].reach);
        ST_EACH (key, track->keys)
            key->change.scale = glms_vec3_div(key->change.scale, each->draft->transform.scale);
        ST_PUSH(arena, each->draft->animations, (st_node_animation){free_name(self, each), *track});
    }
    for (size_t i = 0; i < parts->count; i++)
        measure_shear(self, &parts->items[i], &bind, &poses, i);
    note_fastest(self, parts, &keyed,
                 st_sampling_miss(scratch, &bind, played, &poses, &(st_rig_reach){.metres = 1}));
}

void st_add_node_motions(st_plan *plan, st_draft_node *roots) {
    size_t count = plan->snapshot->rigs.count;
    animator self = {.plan = plan, .clips = ST_ARRAY(plan->arena, clip, count)};
    st_arena *scratch = st_subarena(plan->arena);
    find_clips(&self, plan->roots.items, roots, plan->roots.count, NULL);
    for (size_t i = 0; i < count; i++) {
        if (self.clips[i].count)
            animate(&self, scratch, &plan->snapshot->rigs.items[i], &self.clips[i]);
        st_arena_clear(scratch);
    }
    note_shears(&self);
}
