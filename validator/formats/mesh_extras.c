// The parts of a mesh beside its surface. Ogre ignores their stated sizes, and its own tools wrote
// wrong ones, so even those that we do not use are walked through.
#include "formats/mesh_reader.h"

enum { FLOAT_BYTES = 4, VECTOR_BYTES = 3 * FLOAT_BYTES };

static void take_header(st_mesh_reader *reader, uint32_t id, const char *damage) {
    if (take_number(reader, 2) != id)
        note_damage(reader, damage);
    take_number(reader, 4);
}

static size_t take_index_size(st_mesh_reader *reader) {
    return take_number(reader, 1) ? 4 : 2;
}

#define BROKEN_DETAIL st_words("a level of detail is not where it should be")

static void pass_old_level_of_detail(st_mesh_reader *reader, bool is_manual) {
    take_header(reader, ST_CHUNK_LOD_USAGE, BROKEN_DETAIL);
    take(reader, 1, FLOAT_BYTES); // from where it is used
    if (is_manual) {
        take_header(reader, ST_CHUNK_LOD_MANUAL, BROKEN_DETAIL);
        take_line(reader);
        return;
    }
    for (size_t i = 0; i < reader->mesh->submeshes.count && !reader->damage; i++) {
        take_header(reader, ST_CHUNK_LOD_GENERATED, BROKEN_DETAIL);
        size_t count = take_number(reader, 4);
        take(reader, count, take_index_size(reader));
    }
}

// From 1.100 on, each level is manual or not by itself, and may borrow another's indices.
static void pass_level_of_detail(st_mesh_reader *reader) {
    const uint32_t own_indices = UINT32_MAX;
    uint32_t id = take_number(reader, 2);
    take(reader, 2, 4); // its size, and from where it is used
    if (id == ST_CHUNK_LOD_MANUAL) {
        take_line(reader);
        return;
    }
    if (id != ST_CHUNK_LOD_GENERATED)
        note_damage(reader, BROKEN_DETAIL);
    for (size_t i = 0; i < reader->mesh->submeshes.count && !reader->damage; i++) {
        take(reader, 2, 4); // its range of indices
        if (take_number(reader, 4) != own_indices)
            continue;
        size_t index_size = take_index_size(reader);
        take(reader, take_number(reader, 4), index_size);
    }
}

static void pass_levels_of_detail(st_mesh_reader *reader) {
    const st_mesh *mesh = reader->mesh;
    if (!is_older_than(mesh, "1.41"))
        take_line(reader); // the strategy
    uint32_t count = take_number(reader, 2);
    bool is_old = !mesh->is_too_new || st_equal(mesh->version, "1.8");
    bool is_manual = is_old && take_number(reader, 1);
    // The first level is the mesh itself.
    for (uint32_t level = 1; level < count && !reader->damage; level++)
        if (is_old)
            pass_old_level_of_detail(reader, is_manual);
        else
            pass_level_of_detail(reader);
}

// Ogre numbers the shared vertices first, and then each submesh's.
static size_t vertices_in_set(const st_mesh_reader *reader, size_t set) {
    if (reader->shared->count && set-- == 0)
        return reader->shared->count;
    return set < reader->mesh->submeshes.count ? reader->mesh->submeshes.items[set].vertices->count
                                               : 0;
}

static void read_edge_group(st_mesh_reader *reader, bool is_kept) {
    st_mesh *mesh = reader->mesh;
    take_header(reader, ST_CHUNK_EDGE_GROUP, st_words("its edge list lacks a group"));
    size_t vertices = vertices_in_set(reader, take_number(reader, 4));
    if (!is_older_than(mesh, "1.40"))
        take(reader, 2, 4); // its range of triangles
    size_t count = take_number(reader, 4);
    const char *edges = take(reader, count, ST_EDGE_BYTES);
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
    bool is_old = is_older_than(mesh, "1.40");
    bool is_kept = take_number(reader, 2) == 0 && !is_old;
    if (take_number(reader, 1)) // a manual level's list is in its own mesh
        return;
    if (!is_old)
        take(reader, 1, 1); // whether it is closed
    st_edge_list_size size = {.triangle_count = take_number(reader, 4)};
    size.group_count = take_number(reader, 4);
    const char *triangles = take(reader, size.triangle_count, ST_EDGE_TRIANGLE_BYTES);
    if (is_kept && triangles) {
        mesh->edges = size;
        mesh->edge_groups.count = 0;
        mesh->edge_planes =
            (st_vertex_element){triangles + ST_EDGE_PLANE_OFFSET, .stride = ST_EDGE_TRIANGLE_BYTES};
    }
    for (size_t i = 0; i < size.group_count && !reader->damage; i++)
        read_edge_group(reader, is_kept);
}

// Poses and morphs could have normals from 1.8 on.
static bool take_has_normals(st_mesh_reader *reader) {
    return reader->mesh->is_too_new && take_number(reader, 1);
}

static void start_track(st_mesh_reader *reader) {
    take(reader, 1, 2);                     // whether it has morphs or poses
    size_t target = take_number(reader, 2); // 0 for the shared vertices, or a submesh from 1
    if (target > reader->mesh->submeshes.count)
        note_damage(reader, st_words("an animation moves a submesh that is not there"));
    else
        reader->animated =
            target ? reader->mesh->submeshes.items[target - 1].vertices : reader->shared;
}

static void pass_morph(st_mesh_reader *reader) {
    take(reader, 1, FLOAT_BYTES); // its time
    size_t vectors = 1 + take_has_normals(reader);
    if (reader->animated)
        take(reader, reader->animated->count, vectors * VECTOR_BYTES);
    else
        note_damage(reader, st_words("a key frame is outside any track"));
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
        if (!reader->rest.size && stated_size > ST_CHUNK_HEADER_BYTES)
            note_damage(reader, st_words("it is cut off"));
        break;
    case ST_CHUNK_EDGE_LIST:
        read_edge_list(reader);
        break;
    case ST_CHUNK_POSE:
        take_line(reader);
        take(reader, 1, 2); // its target
        reader->pose_has_normals = take_has_normals(reader);
        break;
    case ST_CHUNK_POSE_VERTEX:
        take(reader, 1, 4); // its number
        take(reader, 1 + reader->pose_has_normals, VECTOR_BYTES);
        break;
    case ST_CHUNK_ANIMATION:
    case ST_CHUNK_ANIMATION_BASE:
        take_line(reader);
        take(reader, 1, FLOAT_BYTES); // its length, or the time of its base
        break;
    case ST_CHUNK_TRACK:
        start_track(reader);
        break;
    case ST_CHUNK_MORPH_KEY:
        pass_morph(reader);
        break;
    case ST_CHUNK_POSE_KEY:
        take(reader, 1, FLOAT_BYTES); // its time
        break;
    case ST_CHUNK_POSE_USE:
        take(reader, 1, 2 + FLOAT_BYTES); // a pose, and its weight
        break;
    default:
        return false;
    }
    return true;
}
