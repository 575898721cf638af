#include "native/rigs/skin.h"

#include "native/rigs/posing.h"

// Shorter offsets are the rounding of a modifier.
static const float LEAST_OFFSET = 1e-6F;

static void insert(st_influence *sorted, size_t count, st_influence added) {
    for (; count && sorted[count - 1].weight < added.weight; count--)
        sorted[count] = sorted[count - 1];
    sorted[count] = added;
}

static void find_influences(st_arena *arena, st_skin *skin) {
    const st_blender_skin *source = skin->source;
    skin->influences = ST_ARRAY(arena, st_influence, source->weight_count + skin->vertex_count);
    for (size_t vertex = 0, next = 0; vertex < skin->vertex_count; vertex++) {
        st_influence *own = &skin->influences[skin->starts[vertex]];
        size_t count = 0, end = next + (source->weight_counts ? source->weight_counts[vertex] : 0);
        float total = 0;
        for (; next < end; next++) {
            uint32_t group = source->groups[next];
            if (group >= source->group_bones.count || source->group_bones.items[group] == ST_NONE ||
                source->weights[next] <= 0)
                continue;
            insert(own, count++,
                   (st_influence){source->group_bones.items[group], source->weights[next]});
            total += source->weights[next];
        }
        if (total <= ST_LEAST_WEIGHT) {
            own[0] = (st_influence){source->own_bone, total = 1};
            count = 1;
        }
        for (size_t i = 0; i < count; i++)
            own[i].weight /= total;
        skin->starts[vertex + 1] = skin->starts[vertex] + count;
    }
}

// Returns the skin's shape_reach.
static const float *find_offsets(st_arena *arena, st_skin *skin, mat3s map) {
    float *shape_reach = ST_ARRAY(arena, float, skin->vertex_count);
    for (size_t i = 0; i < skin->rig->channel_count; i++)
        ST_PUSH(arena, skin->reach.channels, 0);
    st_point_offsets *offsets = skin->offsets =
        ST_ARRAY(arena, st_point_offsets, skin->source->shapes.count);
    ST_EACH (key, skin->source->shapes) {
        float longest = 0;
        for (size_t i = 0; i < key->count; i++) {
            uint32_t vertex = key->vertices ? key->vertices[i] : (uint32_t)i;
            vec3s offset = glms_mat3_mulv(map, glms_vec3_sub(key->shape[i], key->basis[i]));
            float length = glms_vec3_norm(offset);
            if (length > LEAST_OFFSET)
                ST_PUSH(arena, *offsets,
                        (st_point_offset){.point = vertex, .offset = glms_vec3_adds(offset, 0.0F)});
            shape_reach[vertex] += length;
            longest = glm_max(longest, length);
        }
        offsets++;
        ST_ASSERT(key->channel == ST_NONE || key->channel < skin->rig->channel_count);
        if (key->channel != ST_NONE)
            skin->reach.channels.items[key->channel] =
                glm_max(skin->reach.channels.items[key->channel], longest);
    }
    return shape_reach;
}

void st_find_reach(st_arena *arena, st_skin *skin, mat3s map) {
    skin->reach.bones.count = 0;
    vec3s *heads = ST_ARRAY(arena, vec3s, skin->rig->bones.count);
    for (size_t bone = 0; bone < skin->rig->bones.count; bone++) {
        heads[bone] = glms_vec3(st_rest_matrix(skin->rig, bone, map).col[3]);
        ST_PUSH(arena, skin->reach.bones, NAN);
    }
    for (size_t vertex = 0; vertex < skin->vertex_count; vertex++)
        for (size_t i = skin->starts[vertex]; i < skin->starts[vertex + 1]; i++) {
            uint32_t bone = skin->influences[i].bone;
            float *reach = &skin->reach.bones.items[bone];
            *reach = fmaxf(*reach, glms_vec3_distance(heads[bone], skin->positions[vertex]) +
                                       skin->shape_reach[vertex]);
        }
}

st_skin st_skin_of(st_arena *arena, const st_snapshot *snapshot, const st_blender_mesh *mesh,
                   mat3s map) {
    st_skin skin = {.rig = &snapshot->rigs.items[mesh->skin->rig],
                    .source = mesh->skin,
                    .vertex_count = mesh->vertex_count,
                    .positions = ST_ARRAY(arena, vec3s, mesh->vertex_count),
                    .starts = ST_ARRAY(arena, size_t, mesh->vertex_count + 1)};
    for (size_t i = 0; i < mesh->vertex_count; i++)
        skin.positions[i] = glms_mat3_mulv(map, mesh->positions[i]);
    skin.shape_reach = find_offsets(arena, &skin, map);
    if (skin.rig->bones.count) {
        find_influences(arena, &skin);
        skin.exact = skin.influences;
        skin.exact_starts = skin.starts;
        st_find_reach(arena, &skin, map);
    }
    return skin;
}

// Adds to a bone's weight among `count`, which stay sorted. Returns how many they are then.
static size_t add_weight(st_influence *sorted, size_t count, st_influence added) {
    size_t at = 0;
    while (at < count && sorted[at].bone != added.bone)
        at++;
    added.weight += at < count ? sorted[at].weight : 0;
    insert(sorted, at, added);
    return count + (at == count);
}

bool st_straighten_bones(st_arena *arena, st_skin *skin, mat3s map) {
    const st_rig_bone *bones = skin->rig->bones.items;
    bool is_bendy = false;
    for (size_t i = 0; i < skin->rig->bones.count; i++)
        is_bendy |= bones[i].is_segment && !isnan(skin->reach.bones.items[i]);
    if (!is_bendy)
        return false;
    skin->influences = ST_ARRAY(arena, st_influence, skin->exact_starts[skin->vertex_count]);
    skin->starts = ST_ARRAY(arena, size_t, skin->vertex_count + 1);
    for (size_t vertex = 0; vertex < skin->vertex_count; vertex++) {
        size_t count = 0;
        for (size_t i = skin->exact_starts[vertex]; i < skin->exact_starts[vertex + 1]; i++) {
            st_influence it = skin->exact[i];
            it.bone = bones[it.bone].is_segment ? bones[it.bone].parent : it.bone;
            count = add_weight(&skin->influences[skin->starts[vertex]], count, it);
        }
        skin->starts[vertex + 1] = skin->starts[vertex] + count;
    }
    st_find_reach(arena, skin, map);
    return true;
}
