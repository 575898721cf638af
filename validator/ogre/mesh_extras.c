// The parts of a mesh beside its surface. Ogre ignores their stated sizes, and its own tools wrote
// wrong ones, so even those that we do not use are walked through.
#include "ogre/mesh_reader.h"

enum { FLOAT_BYTES = 4, VECTOR_BYTES = 3 * FLOAT_BYTES };

static void take_header(st_mesh_reader *reader, uint32_t id, const char *damage) {
    if (st_read_uint(&reader->in, 2) != id)
        st_note_damage(&reader->in, damage);
    st_read_uint(&reader->in, 4);
}

static size_t take_index_size(st_mesh_reader *reader) {
    return st_read_uint(&reader->in, 1) ? 4 : 2;
}

#define BROKEN_DETAIL st_words("a level of detail is not where it should be")

static void pass_old_level_of_detail(st_mesh_reader *reader, bool is_manual) {
    const char *usage = reader->in.rest.data;
    take_header(reader, ST_CHUNK_LOD_USAGE, BROKEN_DETAIL);
    st_read_bytes(&reader->in, 1, FLOAT_BYTES); // from where it is used
    if (is_manual) {
        const char *manual = reader->in.rest.data;
        take_header(reader, ST_CHUNK_LOD_MANUAL, BROKEN_DETAIL);
        st_mesh_read_linked_file(reader, usage, manual);
        return;
    }
    for (size_t i = 0; i < reader->mesh->submeshes.count && !reader->in.damage; i++) {
        take_header(reader, ST_CHUNK_LOD_GENERATED, BROKEN_DETAIL);
        size_t count = st_read_uint(&reader->in, 4);
        st_read_bytes(&reader->in, count, take_index_size(reader));
    }
}

// From 1.100 on, each level is manual or not by itself, and may borrow another's indices.
static void pass_level_of_detail(st_mesh_reader *reader) {
    const uint32_t own_indices = UINT32_MAX;
    const char *level = reader->in.rest.data;
    uint32_t id = st_read_uint(&reader->in, 2);
    st_read_bytes(&reader->in, 2, 4); // its size, and from where it is used
    if (id == ST_CHUNK_LOD_MANUAL) {
        st_mesh_read_linked_file(reader, level, NULL);
        return;
    }
    if (id != ST_CHUNK_LOD_GENERATED)
        st_note_damage(&reader->in, BROKEN_DETAIL);
    for (size_t i = 0; i < reader->mesh->submeshes.count && !reader->in.damage; i++) {
        st_read_bytes(&reader->in, 2, 4); // its range of indices
        if (st_read_uint(&reader->in, 4) != own_indices)
            continue;
        size_t index_size = take_index_size(reader);
        st_read_bytes(&reader->in, st_read_uint(&reader->in, 4), index_size);
    }
}

static void pass_levels_of_detail(st_mesh_reader *reader) {
    reader->mesh->has_detail_levels = true;
    const st_mesh *mesh = reader->mesh;
    if (!st_mesh_predates(mesh, "1.41"))
        st_read_name(&reader->in); // the strategy
    uint32_t count = st_read_uint(&reader->in, 2);
    bool is_old = !mesh->is_too_new || st_equal(mesh->version, "1.8");
    bool is_manual = is_old && st_read_uint(&reader->in, 1);
    // The first level is the mesh itself.
    for (uint32_t level = 1; level < count && !reader->in.damage; level++)
        if (is_old)
            pass_old_level_of_detail(reader, is_manual);
        else
            pass_level_of_detail(reader);
}

// Ogre numbers the shared vertices first, and then each submesh's.
static size_t vertices_in_set(const st_mesh_reader *reader, size_t set) {
    if (reader->mesh->shared->count && set-- == 0)
        return reader->mesh->shared->count;
    return set < reader->mesh->submeshes.count ? reader->mesh->submeshes.items[set].vertices->count
                                               : 0;
}

static void read_edge_group(st_mesh_reader *reader, bool is_kept) {
    st_mesh *mesh = reader->mesh;
    take_header(reader, ST_CHUNK_EDGE_GROUP, st_words("its edge list lacks a group"));
    size_t vertices = vertices_in_set(reader, st_read_uint(&reader->in, 4));
    if (!st_mesh_predates(mesh, "1.40"))
        st_read_bytes(&reader->in, 2, 4); // its range of triangles
    size_t count = st_read_uint(&reader->in, 4);
    const char *edges = st_read_bytes(&reader->in, count, ST_EDGE_BYTES);
    if (!edges || !is_kept)
        return;
    ST_PUSH(mesh->document.arena, mesh->edge_groups, (st_span){edges, count * ST_EDGE_BYTES});
    mesh->edges.edge_count += count;
    if (vertices > mesh->edges.most_vertices)
        mesh->edges.most_vertices = vertices;
}

// Only the list of the full level of detail is kept: it has the largest shadow.
static void read_edge_list(st_mesh_reader *reader) {
    st_mesh *mesh = reader->mesh;
    bool is_old = st_mesh_predates(mesh, "1.40");
    bool is_kept = st_read_uint(&reader->in, 2) == 0 && !is_old;
    if (st_read_uint(&reader->in, 1)) // a manual level's list is in its own mesh
        return;
    if (!is_old)
        st_read_bytes(&reader->in, 1, 1); // whether it is closed
    st_edge_list_size size = {.triangle_count = st_read_uint(&reader->in, 4)};
    size.group_count = st_read_uint(&reader->in, 4);
    const char *triangles = st_read_bytes(&reader->in, size.triangle_count, ST_EDGE_TRIANGLE_BYTES);
    if (is_kept && triangles) {
        mesh->edges = size;
        mesh->edge_groups.count = 0;
        mesh->edge_planes = (st_vertex_element){.data = triangles + ST_EDGE_PLANE_OFFSET,
                                                .stride = ST_EDGE_TRIANGLE_BYTES};
    }
    for (size_t i = 0; i < size.group_count && !reader->in.damage; i++)
        read_edge_group(reader, is_kept);
}

// Poses and morphs could have normals from 1.8 on.
static bool take_has_normals(st_mesh_reader *reader) {
    return reader->mesh->is_too_new && st_read_uint(&reader->in, 1);
}

static void read_weight(st_mesh_reader *reader, bool is_shared) {
    st_mesh *mesh = reader->mesh;
    st_bone_weight weight = {.vertex = st_read_uint(&reader->in, 4)};
    weight.bone = st_read_uint(&reader->in, 2);
    weight.weight = st_read_float(&reader->in);
    st_vertex_data *vertices = is_shared ? mesh->shared : reader->current;
    if (!is_shared && vertices == mesh->shared)
        st_note_damage(&reader->in, ST_WEIGHTS_OF_SHARED);
    ST_PUSH(reader->geometry, vertices->weights, weight);
}

static void read_pose(st_mesh_reader *reader) {
    st_mesh_pose pose = {.name = st_read_name(&reader->in)};
    pose.target = st_read_uint(&reader->in, 2);
    reader->pose_has_normals = take_has_normals(reader);
    ST_PUSH(reader->geometry, reader->mesh->poses, pose);
}

static void read_pose_offset(st_mesh_reader *reader) {
    st_pose_offset offset = {.vertex = st_read_uint(&reader->in, 4)};
    st_read_floats(&reader->in, offset.offset.raw, 3);
    st_read_bytes(&reader->in, reader->pose_has_normals, VECTOR_BYTES);
    if (reader->mesh->poses.count)
        st_pose_add(reader->geometry, ST_LAST(reader->mesh->poses), offset);
}

static void read_animation(st_mesh_reader *reader, bool is_base) {
    st_mesh *mesh = reader->mesh;
    const char *name = st_read_name(&reader->in);
    float seconds = st_read_float(&reader->in);
    reader->track = NULL;
    if (!is_base)
        ST_PUSH(reader->geometry, mesh->animations,
                (st_vertex_animation){.name = name, .seconds = seconds});
    else if (mesh->animations.count)
        ST_LAST(mesh->animations)->base = (st_base_key){name, seconds};
}

static void start_track(st_mesh_reader *reader) {
    enum { MORPH = 1 };
    st_mesh *mesh = reader->mesh;
    st_vertex_track track = {.is_morph = st_read_uint(&reader->in, 2) == MORPH};
    track.target = st_read_uint(&reader->in, 2);
    if (!st_mesh_target(mesh, track.target)) {
        st_note_damage(&reader->in, st_words("an animation moves a submesh that is not there"));
    } else if (mesh->animations.count) {
        st_vertex_animation *animation = ST_LAST(mesh->animations);
        ST_PUSH(reader->geometry, animation->tracks, track);
        reader->track = ST_LAST(animation->tracks);
    }
}

static void read_key(st_mesh_reader *reader, bool is_morph) {
    st_vertex_key key = {.seconds = st_read_float(&reader->in)};
    const st_vertex_data *vertices =
        reader->track ? st_mesh_target(reader->mesh, reader->track->target) : NULL;
    if (!vertices || reader->track->is_morph != is_morph) {
        st_note_damage(&reader->in, st_words("a key frame is outside any track"));
        return;
    }
    if (is_morph) {
        size_t stride = (size_t)(1 + take_has_normals(reader)) * VECTOR_BYTES;
        key.positions =
            (st_vertex_element){.data = st_read_bytes(&reader->in, vertices->count, stride),
                                .stride = stride,
                                .type = ST_FLOAT3};
        key.position_count = vertices->count;
    }
    ST_PUSH(reader->geometry, reader->track->keys, key);
}

static void read_pose_use(st_mesh_reader *reader) {
    st_pose_weight use = {.pose = st_read_uint(&reader->in, 2)};
    use.weight = st_read_float(&reader->in);
    if (reader->track && reader->track->keys.count)
        ST_PUSH(reader->geometry, ST_LAST(reader->track->keys)->poses, use);
}

bool st_mesh_read_extra(st_mesh_reader *reader, uint32_t id, uint32_t stated_size) {
    switch (id) {
    case ST_CHUNK_LODS:
        pass_levels_of_detail(reader);
        break;
    case ST_CHUNK_EDGE_LISTS:
    case ST_CHUNK_POSES:
    case ST_CHUNK_ANIMATIONS:
        reader->mesh->has_edge_list |= id == ST_CHUNK_EDGE_LISTS;
        if (!reader->in.rest.size && stated_size > ST_CHUNK_HEADER_BYTES)
            st_note_damage(&reader->in, st_words("it is cut off"));
        break;
    case ST_CHUNK_EDGE_LIST:
        read_edge_list(reader);
        break;
    case ST_CHUNK_SUBMESH_BONE:
    case ST_CHUNK_MESH_BONE:
        read_weight(reader, id == ST_CHUNK_MESH_BONE);
        break;
    case ST_CHUNK_POSE:
        read_pose(reader);
        break;
    case ST_CHUNK_POSE_VERTEX:
        read_pose_offset(reader);
        break;
    case ST_CHUNK_ANIMATION:
    case ST_CHUNK_ANIMATION_BASE:
        read_animation(reader, id == ST_CHUNK_ANIMATION_BASE);
        break;
    case ST_CHUNK_TRACK:
        start_track(reader);
        break;
    case ST_CHUNK_MORPH_KEY:
    case ST_CHUNK_POSE_KEY:
        read_key(reader, id == ST_CHUNK_MORPH_KEY);
        break;
    case ST_CHUNK_POSE_USE:
        read_pose_use(reader);
        break;
    default:
        return false;
    }
    return true;
}
