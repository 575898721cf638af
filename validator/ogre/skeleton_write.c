#include "ogre/skeleton_write.h"

#include "ogre/chunk_write.h"
#include "ogre/skeleton_format.h"

// Ogre tells by a bone's size whether it has a scale, and does not count the name.
static void write_bone(st_text *out, const st_bone *bone, uint16_t handle) {
    size_t chunk = open_chunk(out, ST_CHUNK_BONE);
    put_name(out, bone->name);
    size_t named = out->size;
    PUT(out, uint16_t, handle);
    PUT(out, vec3s, bone->rest.position);
    PUT(out, versors, bone->rest.rotation);
    set_chunk_size(out, chunk, ST_CHUNK_HEADER_BYTES + out->size - named);
}

static void write_track(st_text *out, const st_bone_track *track) {
    size_t whole = open_chunk(out, ST_CHUNK_BONE_TRACK);
    PUT(out, uint16_t, (uint16_t)track->bone);
    ST_EACH (key, track->keys) {
        size_t chunk = open_chunk(out, ST_CHUNK_BONE_KEY);
        PUT(out, float, key->seconds);
        PUT(out, versors, key->change.rotation);
        PUT(out, vec3s, key->change.position);
        if (!glms_vec3_eq(key->change.scale, 1))
            PUT(out, vec3s, key->change.scale);
        close_chunk(out, chunk);
    }
    close_chunk(out, whole);
}

st_span st_write_skeleton(st_arena *arena, const st_skeleton *skeleton) {
    st_text out = {.arena = arena};
    PUT(&out, uint16_t, ST_CHUNK_HEADER);
    put_name(&out, ST_SKELETON_VERSION);
    for (size_t i = 0; i < skeleton->bones.count; i++)
        write_bone(&out, &skeleton->bones.items[i], (uint16_t)i);
    for (size_t i = 0; i < skeleton->bones.count; i++) {
        if (skeleton->bones.items[i].parent == ST_NONE)
            continue;
        size_t chunk = open_chunk(&out, ST_CHUNK_BONE_PARENT);
        PUT(&out, uint16_t, (uint16_t)i, (uint16_t)skeleton->bones.items[i].parent);
        close_chunk(&out, chunk);
    }
    ST_EACH (animation, skeleton->animations) {
        size_t chunk = open_chunk(&out, ST_CHUNK_BONE_ANIMATION);
        put_name(&out, animation->name);
        PUT(&out, float, animation->seconds);
        ST_EACH (track, animation->tracks)
            write_track(&out, track);
        close_chunk(&out, chunk);
    }
    return st_text_span(&out);
}
