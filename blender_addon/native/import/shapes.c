#include "native/import/shapes.h"

#include "native/convert/axes.h"

// Where a shape was last given a value.
typedef struct {
    const st_vertex_track *track;
    size_t key;
} last_use;

typedef struct {
    st_rig_maker *maker;
    const st_mesh *file;
    const st_unpacked_mesh *mesh;
    st_moving_shapes shapes; // the poses come first
    ST_LIST(uint32_t) targets;
    ST_LIST(last_use) uses;
    st_map animations;
    const st_vertex_track *track;
    uint32_t animation;
} collector;

static st_moving_shape *add_shape(collector *self, const char *name, uint32_t target) {
    st_arena *scratch = self->maker->scratch;
    ST_PUSH(scratch, self->shapes, (st_moving_shape){.name = name});
    ST_PUSH(scratch, self->targets, target);
    ST_PUSH(scratch, self->uses, (last_use){0});
    return ST_LAST(self->shapes);
}

static size_t vertices_of(const collector *self, uint32_t target) {
    const st_vertex_data *vertices = st_mesh_target(self->file, target);
    return vertices && self->mesh->first_vertex_of[target] != ST_NONE ? vertices->count : 0;
}

static void add_pose(collector *self, const st_mesh_pose *pose) {
    st_moving_shape *shape = add_shape(self, pose->name, pose->target);
    size_t count = vertices_of(self, pose->target);
    ST_EACH (it, pose->offsets)
        if (it->vertex < count && !glms_vec3_eq(it->offset, 0))
            ST_PUSH(self->maker->scratch, shape->offsets,
                    (st_pose_offset){self->mesh->first_vertex_of[pose->target] + it->vertex,
                                     it->offset});
}

static void add_morph(collector *self, const st_vertex_key *key) {
    uint32_t target = self->track->target;
    const char *name =
        st_format(self->maker->arena, "%s %zu", self->file->animations.items[self->animation].name,
                  (size_t)(key - self->track->keys.items) + 1);
    st_moving_shape *shape = add_shape(self, name, target);
    for (uint32_t i = 0; i < vertices_of(self, target); i++) {
        uint32_t vertex = self->mesh->first_vertex_of[target] + i;
        vec3s offset = glms_vec3_sub(st_morph_position(self->file, key, i),
                                     self->mesh->triangles.vertices[vertex]);
        if (!glms_vec3_eq(offset, 0))
            ST_PUSH(self->maker->scratch, shape->offsets, (st_pose_offset){vertex, offset});
    }
}

// After its last key, the game's Ogre heads for the first again, which counts as one more here.
static size_t keys_played(const collector *self) {
    const st_mesh *file = self->file;
    size_t count = self->track->keys.count;
    return count +
           (count && !file->is_too_new && !file->is_xml &&
            ST_LAST(self->track->keys)->seconds <
                file->animations.items[self->animation].seconds - st_shortest_step(self->maker));
}

static void push_key(collector *self, size_t shape, size_t key, float value) {
    const st_vertex_key *keys = self->track->keys.items;
    float seconds =
        key < self->track->keys.count
            ? keys[key].seconds
            : self->file->animations.items[self->animation].seconds + fmaxf(keys->seconds, 0);
    ST_PUSH(self->maker->scratch, self->shapes.items[shape].keys,
            (st_shape_key_frame){self->animation, seconds, value});
}

// A key frame that does not name a pose has it at 0. So each use is followed by a 0, which the next
// key frame may overwrite.
static void use(collector *self, size_t shape, size_t key, float value) {
    last_use *last = &self->uses.items[shape];
    bool is_known = last->track == self->track;
    if (is_known && last->key == key)
        return;
    if (is_known && last->key + 1 == key)
        self->shapes.items[shape].keys.count--;
    else if (key && !(is_known && last->key + 2 == key))
        push_key(self, shape, key - 1, 0);
    push_key(self, shape, key, value);
    if (key + 1 < keys_played(self))
        push_key(self, shape, key + 1, 0);
    *last = (last_use){self->track, key};
}

static float weight_in(const st_vertex_key *key, uint32_t pose) {
    ST_EACH (it, key->poses)
        if (it->pose == pose)
            return it->weight;
    return 0;
}

// What the pose has at the moment that its animation is counted from.
static float base_weight(collector *self, uint32_t pose) {
    const st_vertex_animation *animation = &self->file->animations.items[self->animation];
    st_base_key base = animation->base;
    if (base.animation && *base.animation)
        animation = st_map_get(&self->animations, st_span_of(base.animation));
    if (!base.animation || !animation)
        return 0;
    st_rig_spend(self->maker, animation->tracks.count);
    ST_EACH (track, animation->tracks) {
        if (track->target != self->track->target || !track->keys.count)
            continue;
        const st_vertex_key *to = track->keys.items;
        while (to < ST_LAST(track->keys) && to->seconds < base.seconds)
            to++;
        const st_vertex_key *from = to - (to > track->keys.items && base.seconds < to->seconds);
        st_rig_spend(self->maker, track->keys.count + from->poses.count + to->poses.count);
        float part = from == to ? 0 : glm_percent(from->seconds, to->seconds, base.seconds);
        return glm_lerp(weight_in(from, pose), weight_in(to, pose), part);
    }
    return 0;
}

static void add_track(collector *self) {
    const st_vertex_track *track = self->track;
    size_t first_morph = self->shapes.count;
    for (size_t i = 0; track->is_morph && i < track->keys.count; i++)
        add_morph(self, &track->keys.items[i]);
    for (size_t i = 0; i < keys_played(self); i++) {
        size_t key = i < track->keys.count ? i : 0;
        if (track->is_morph)
            use(self, first_morph + key, i, 1);
        ST_EACH (it, track->keys.items[key].poses)
            if (self->targets.items[it->pose] == track->target)
                use(self, it->pose, i, it->weight - base_weight(self, it->pose));
    }
}

static st_moving_shapes merge_namesakes(collector *self) {
    st_arena *scratch = self->maker->scratch;
    st_moving_shapes merged = {0};
    st_map known = {0};
    for (size_t i = 0; i < self->shapes.count; i++) {
        const st_moving_shape *shape = &self->shapes.items[i];
        st_text key = {.arena = scratch};
        st_text_bytes(&key, shape->name, strlen(shape->name) + 1);
        ST_EACH (frame, shape->keys)
            st_text_bytes(&key, frame, sizeof *frame);
        struct {
            size_t number; // from 1
            uint32_t target;
        } *first = st_map_ensure(scratch, &known, st_text_span(&key), sizeof *first);
        if (*shape->name && merged.count && first->number &&
            first->target < self->targets.items[i]) {
            ST_EACH (offset, shape->offsets)
                ST_PUSH(scratch, merged.items[first->number - 1].offsets, *offset);
        } else {
            ST_PUSH(scratch, merged, *shape);
            first->number = merged.count;
        }
        first->target = self->targets.items[i];
    }
    return merged;
}

st_moving_shapes st_shapes_of(st_rig_maker *maker, const st_mesh *file,
                              const st_unpacked_mesh *mesh) {
    collector self = {.maker = maker, .file = file, .mesh = mesh};
    if (file->animations.count > ST_MOST_IMPORTED_ANIMATIONS)
        st_fail(ST_TOO_MANY_ANIMATIONS, maker->file, ST_MOST_IMPORTED_ANIMATIONS);
    ST_EACH (pose, file->poses)
        add_pose(&self, pose);
    ST_EACH (animation, file->animations)
        *st_map_slot(maker->scratch, &self.animations, st_span_of(animation->name)) = animation;
    ST_EACH (animation, file->animations)
        ST_EACH (track, animation->tracks) {
            self.animation = (uint32_t)(animation - file->animations.items);
            self.track = track;
            add_track(&self);
        }
    st_moving_shapes shapes = merge_namesakes(&self);
    if (shapes.count > ST_MOST_IMPORTED_SHAPES)
        st_fail("%s is past the limit of %d shape keys", maker->file, ST_MOST_IMPORTED_SHAPES);
    return shapes;
}

static void add_curve(st_rig_maker *maker, st_imported_rig *rig, st_imported_action *action,
                      uint32_t shape, float length, const st_shape_key_frame *keys, size_t count) {
    st_times times = {0};
    for (size_t i = 0; i < count; i++)
        st_add_key_time(maker->scratch, &times, keys[i].seconds, i ? keys[i - 1].seconds : NAN);
    times = st_spaced_times(maker, times, length);
    vec2s *points = ST_ARRAY(maker->scratch, vec2s, times.count);
    st_imported_shape *made = &rig->shapes.items[shape];
    for (size_t i = 0, next = 0; i < times.count; i++) {
        float seconds = points[i].x = times.items[i];
        if (!count)
            continue;
        while (next + 1 < count && keys[next].seconds < seconds)
            next++;
        const st_shape_key_frame *to = &keys[next], *from = to - (next && seconds < to->seconds);
        float part = from == to ? 0 : glm_percent(from->seconds, to->seconds, seconds);
        points[i].y = st_finite_or_zero(glm_lerp(from->value, to->value, part));
        made->lowest = fminf(made->lowest, points[i].y);
        made->highest = fmaxf(made->highest, points[i].y);
    }
    st_add_curve(maker, action, (st_imported_curve){.owner = shape, .property = "value"}, points,
                 times.count);
}

// Each action has curves for all that any moves, or else it would keep what the last one left.
static void add_actions(st_rig_maker *maker, st_imported_rig *rig, const st_mesh *file,
                        const st_moving_shapes *shapes) {
    size_t *done = ST_ARRAY(maker->scratch, size_t, shapes->count);
    for (uint32_t number = 0; shapes->count && number < file->animations.count; number++) {
        const st_vertex_animation *animation = &file->animations.items[number];
        float length = st_playable_length(maker, animation->seconds);
        st_imported_action action = st_start_action(maker, animation->name, length);
        st_rig_spend(maker, shapes->count);
        for (uint32_t i = 0; i < shapes->count; i++) {
            const st_moving_shape *shape = &shapes->items[i];
            size_t from = done[i];
            while (done[i] < shape->keys.count && shape->keys.items[done[i]].animation == number)
                done[i]++;
            if (shape->keys.count)
                add_curve(maker, rig, &action, i, length, shape->keys.items + from, done[i] - from);
        }
        // An action without a curve has no length, and is not exported again.
        if (!action.curves.count)
            add_curve(maker, rig, &action, 0, length, NULL, 0);
        ST_PUSH(maker->arena, rig->shape_actions, action);
    }
}

void st_make_shapes(st_rig_maker *maker, st_imported_rig *rig, const st_mesh *file,
                    const st_moving_shapes *shapes, const st_triangles *mesh,
                    const uint32_t *sources, size_t vertex_count) {
    st_rig_spend(maker, shapes->count * 3 * vertex_count);
    vec3s *offsets = ST_ARRAY(maker->scratch, vec3s, shapes->count ? mesh->vertex_count : 0);
    ST_EACH (shape, *shapes) {
        vec3s *positions = ST_ARRAY(maker->arena, vec3s, vertex_count);
        ST_EACH (it, shape->offsets)
            offsets[it->vertex] = st_finite_vector(it->offset);
        for (size_t i = 0; i < vertex_count; i++)
            positions[i] = glms_vec3_scale(
                st_to_blender(glms_vec3_add(mesh->vertices[sources[i]], offsets[sources[i]])),
                maker->units.units_per_metre);
        ST_EACH (it, shape->offsets)
            offsets[it->vertex] = glms_vec3_zero();
        ST_PUSH(
            maker->arena, rig->shapes,
            (st_imported_shape){
                .name = shape->name, .positions = positions, .highest = 1, .count = vertex_count});
    }
    add_actions(maker, rig, file, shapes);
}
