#include "ogre/skeleton_write.h"

#include "ogre/chunk_write.h"
#include "ogre/skeleton_format.h"

// Ogre tells by a bone's size whether it has a scale, and does not count the name.
static void write_bone(st_text *out, const st_bone *bone, uint16_t handle) {
    size_t chunk = st_open_chunk(out, ST_CHUNK_BONE);
    st_put_name(out, bone->name);
    size_t named = out->size;
    ST_PUT(out, uint16_t, handle);
    ST_PUT(out, vec3s, bone->rest.position);
    ST_PUT(out, versors, bone->rest.rotation);
    st_set_chunk_size(out, chunk, ST_CHUNK_HEADER_BYTES + out->size - named);
}

static void write_track(st_text *out, const st_bone_track *track) {
    size_t whole = st_open_chunk(out, ST_CHUNK_BONE_TRACK);
    ST_PUT(out, uint16_t, (uint16_t)track->bone);
    ST_EACH (key, track->keys) {
        size_t chunk = st_open_chunk(out, ST_CHUNK_BONE_KEY);
        ST_PUT(out, float, key->seconds);
        ST_PUT(out, versors, key->change.rotation);
        ST_PUT(out, vec3s, key->change.position);
        if (!glms_vec3_eq(key->change.scale, 1))
            ST_PUT(out, vec3s, key->change.scale);
        st_close_chunk(out, chunk);
    }
    st_close_chunk(out, whole);
}

st_span st_write_skeleton(st_arena *arena, const st_skeleton *skeleton) {
    st_text out = {.arena = arena};
    ST_PUT(&out, uint16_t, ST_CHUNK_HEADER);
    st_put_name(&out, ST_SKELETON_VERSION);
    for (size_t i = 0; i < skeleton->bones.count; i++)
        write_bone(&out, &skeleton->bones.items[i], (uint16_t)i);
    for (size_t i = 0; i < skeleton->bones.count; i++) {
        if (skeleton->bones.items[i].parent == ST_NONE)
            continue;
        size_t chunk = st_open_chunk(&out, ST_CHUNK_BONE_PARENT);
        ST_PUT(&out, uint16_t, (uint16_t)i, (uint16_t)skeleton->bones.items[i].parent);
        st_close_chunk(&out, chunk);
    }
    ST_EACH (animation, skeleton->animations) {
        size_t chunk = st_open_chunk(&out, ST_CHUNK_BONE_ANIMATION);
        st_put_name(&out, animation->name);
        ST_PUT(&out, float, animation->seconds);
        ST_EACH (track, animation->tracks)
            write_track(&out, track);
        st_close_chunk(&out, chunk);
    }
    return st_text_span(&out);
}
