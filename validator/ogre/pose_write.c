#include "ogre/pose_write.h"

#include <stdlib.h>

#include "ogre/chunk_write.h"

enum { POSE_TRACK = 2 };

static int compare_points(const void *first, const void *second) {
    const st_point_offset *a = first, *b = second;
    return ST_ORDER(a->point, b->point);
}

vec3s st_offset_of(const st_point_offsets *offsets, size_t point) {
    const st_point_offset wanted = {.point = (uint32_t)point},
                          *found = offsets->count ? bsearch(&wanted, offsets->items, offsets->count,
                                                            sizeof wanted, compare_points)
                                                  : NULL;
    return found ? found->offset : glms_vec3_zero();
}

// Today's Ogre drops an offset of less than a thousandth, so one that is nearer to that than to
// nothing is lengthened.
static vec3s rounded(vec3s offset) {
    const float least = 0.001001F;
    float length = glms_vec3_norm(offset);
    return length > least / 2 && length < least ? glms_vec3_scale(offset, least / length) : offset;
}

// Returns false, and leaves nothing written, if it moves none of the submesh's vertices.
static bool write_pose(st_text *out, const st_built_pose *pose, const st_written_submesh *it,
                       uint16_t target) {
    size_t whole = st_open_chunk(out, ST_CHUNK_POSE);
    st_put_name(out, pose->name);
    ST_PUT(out, uint16_t, target);
    size_t empty = out->size;
    for (uint32_t vertex = 0; vertex < it->submesh.vertex_count; vertex++) {
        vec3s offset = st_offset_of(
            &pose->offsets, st_point_of(it->mesh, st_record_of(it->mesh, &it->submesh, vertex)));
        if (glms_vec3_eq(offset, 0))
            continue;
        size_t chunk = st_open_chunk(out, ST_CHUNK_POSE_VERTEX);
        ST_PUT(out, uint32_t, vertex);
        ST_PUT(out, vec3s, rounded(offset));
        st_close_chunk(out, chunk);
    }
    st_close_chunk(out, whole);
    if (out->size == empty)
        out->size = whole;
    return out->size != whole;
}

// `numbers` has each pose's number in the file for this submesh, or ST_NONE.
static void write_track(st_text *out, const st_built_pose_animation *animation,
                        const uint32_t *numbers, size_t pose_count, uint16_t target) {
    size_t track = st_open_chunk(out, ST_CHUNK_TRACK);
    bool moves = false;
    ST_PUT(out, uint16_t, POSE_TRACK, target);
    ST_EACH (key, animation->keys) {
        size_t chunk = st_open_chunk(out, ST_CHUNK_POSE_KEY);
        ST_PUT(out, float, key->seconds);
        for (size_t pose = 0; pose < pose_count; pose++) {
            if (numbers[pose] == ST_NONE || key->influences[pose] == 0)
                continue;
            size_t use = st_open_chunk(out, ST_CHUNK_POSE_USE);
            ST_PUT(out, uint16_t, (uint16_t)numbers[pose]);
            ST_PUT(out, float, key->influences[pose]);
            st_close_chunk(out, use);
            moves = true;
        }
        st_close_chunk(out, chunk);
    }
    st_close_chunk(out, track);
    if (!moves)
        out->size = track;
}

void st_write_poses(st_text *out, const st_mesh_motion *motion, const st_written_submeshes *all) {
    size_t count = motion->poses.count;
    if (!count)
        return;
    uint32_t *numbers = ST_ARRAY(out->arena, uint32_t, all->count * count), next = 0;
    size_t poses = st_open_chunk(out, ST_CHUNK_POSES);
    for (size_t pose = 0; pose < count; pose++)
        for (size_t i = 0; i < all->count; i++)
            numbers[i * count + pose] =
                write_pose(out, &motion->poses.items[pose], &all->items[i], (uint16_t)(i + 1))
                    ? next++
                    : ST_NONE;
    if (next > UINT16_MAX)
        st_fail("the model has more shape keys than a mesh can hold: remove some");
    st_close_chunk(out, poses);
    if (!motion->animations.count)
        return;
    size_t animations = st_open_chunk(out, ST_CHUNK_ANIMATIONS);
    ST_EACH (animation, motion->animations) {
        size_t chunk = st_open_chunk(out, ST_CHUNK_ANIMATION);
        st_put_name(out, animation->name);
        ST_PUT(out, float, animation->seconds);
        for (size_t i = 0; i < all->count; i++)
            write_track(out, animation, &numbers[i * count], count, (uint16_t)(i + 1));
        st_close_chunk(out, chunk);
    }
    st_close_chunk(out, animations);
}
