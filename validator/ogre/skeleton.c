#include "ogre/skeleton.h"

#include "ogre/chunk_reader.h"
#include "ogre/ogre_xml.h"
#include "ogre/skeleton_reader.h"

// Only its size tells whether a bone or a key has a scale. A bone's size leaves out its name.
enum {
    UNSCALED_BONE_BYTES = ST_CHUNK_HEADER_BYTES + 2 + 7 * sizeof(float),
    UNSCALED_KEY_BYTES = ST_CHUNK_HEADER_BYTES + 8 * sizeof(float)
};

static void read_bone(st_skeleton_reader *reader, st_chunk_reader *in, uint32_t size) {
    const char *name = st_read_name(in);
    uint32_t handle = st_read_uint(in, 2);
    st_transform rest = st_no_transform();
    st_read_floats(in, rest.position.raw, 3);
    st_read_floats(in, rest.rotation.raw, 4);
    st_read_floats(in, rest.scale.raw, size > UNSCALED_BONE_BYTES ? 3 : 0);
    st_bone *bone = in->damage ? NULL : st_skeleton_add_bone(reader, (st_place){0}, name, handle);
    if (bone)
        bone->rest = rest;
}

static void read_parent(st_skeleton_reader *reader, st_chunk_reader *in) {
    uint32_t child = st_read_uint(in, 2), parent = st_read_uint(in, 2);
    if (!in->damage)
        st_skeleton_set_parent(reader, (st_place){0}, child, parent);
}

static void read_key(const st_skeleton_reader *reader, st_bone_track *track, st_chunk_reader *in,
                     uint32_t size) {
    float at[11] = {[8] = 1, 1, 1};
    st_read_floats(in, at, 8);
    if (size > UNSCALED_KEY_BYTES)
        st_read_floats(in, at + 8, 3);
    st_bone_key key = {at[0],
                       {.rotation = {{at[1], at[2], at[3], at[4]}},
                        .position = {{at[5], at[6], at[7]}},
                        .scale = {{at[8], at[9], at[10]}}}};
    // One that is not finite stays, to be refused with its animation's name.
    if (reader->keeps_keys || !st_is_key_finite(&key))
        ST_PUSH(in->arena, track->keys, key);
}

// Animations, their bases and links are each a name and a number.
static void read_named(st_skeleton_reader *reader, st_chunk_reader *in, uint32_t id) {
    st_link link = {.chunks = {in->rest.data - ST_CHUNK_HEADER_BYTES}};
    const char *name = id == ST_CHUNK_SKELETON_LINK ? st_read_link(in, link) : st_read_name(in);
    float number = st_read_float(in);
    if (in->damage)
        return;
    if (id == ST_CHUNK_BONE_ANIMATION)
        st_skeleton_add_animation(reader, (st_place){0}, name, number);
    else if (id == ST_CHUNK_SKELETON_LINK)
        st_skeleton_add_link(reader, name, number);
    else if (reader->headers.count)
        ST_LAST(reader->headers)->base = (st_base_key){name, number};
}

// Ogre goes by the chunks' content, and so cannot pass over one that it does not expect.
static void read_chunk(st_skeleton_reader *reader, st_chunk_reader *in) {
    st_skeleton *skeleton = reader->skeleton;
    st_bone_animation *animation =
        skeleton->animations.count ? ST_LAST(skeleton->animations) : NULL;
    uint32_t id = st_read_uint(in, 2), size = st_read_uint(in, 4);
    if (id == ST_CHUNK_BONE_KEY && animation && animation->tracks.count)
        read_key(reader, ST_LAST(animation->tracks), in, size);
    else if (id == ST_CHUNK_BONE_TRACK && animation)
        ST_PUSH(in->arena, animation->tracks, (st_bone_track){.bone = st_read_uint(in, 2)});
    else if (id == ST_CHUNK_BONE)
        read_bone(reader, in, size);
    else if (id == ST_CHUNK_BONE_PARENT)
        read_parent(reader, in);
    else if (id == ST_CHUNK_BONE_ANIMATION || id == ST_CHUNK_SKELETON_LINK ||
             (id == ST_CHUNK_BONE_ANIMATION_BASE && animation))
        read_named(reader, in, id);
    else if (id == ST_CHUNK_BLEND_MODE)
        st_read_bytes(in, 1, 2);
    else
        st_note_damage(in, st_words("it has a part that Ogre does not expect there"));
}

static st_links parse(st_skeleton_reader *reader, st_span bytes) {
    st_skeleton *skeleton = reader->skeleton;
    st_document *document = &skeleton->document;
    if (st_document_refuse_pointer(document, ST_FLAW_MESH, bytes))
        return (st_links){0};
    st_chunk_reader in = {.arena = document->arena, .rest = bytes};
    const char *version = skeleton->version = st_read_version(&in, "[Serializer_v");
    skeleton->is_too_new = version && st_equal(version, "1.80");
    if (!version)
        st_document_refuse(document, ST_FLAW_MESH, (st_place){0}, NULL,
                           bytes.size ? "this is not an Ogre binary skeleton"
                                      : "the file is empty");
    else if (!skeleton->is_too_new && !st_equal(version, "1.10"))
        st_document_refuse(
            document, ST_FLAW_MESH, (st_place){0},
            st_words("have the program that wrote it save version 1.10, or a .skeleton.xml"),
            "this skeleton is of format version %s, which Ogre does not know", version);
    while (in.rest.size && document->is_readable)
        read_chunk(reader, &in);
    if (in.damage)
        st_skeleton_refuse(reader, (st_place){0}, "%s", in.damage);
    return in.links;
}

st_links st_skeleton_links_in(st_arena *arena, st_span bytes) {
    st_skeleton skeleton = {.document = {.arena = arena, .is_readable = true}};
    return parse(&(st_skeleton_reader){.skeleton = &skeleton, .scratch = arena}, bytes);
}

static const st_skeleton *read_file(st_arena *arena, st_files *files, const char *path,
                                    bool keeps_keys) {
    st_skeleton *skeleton = ST_NEW(arena, st_skeleton);
    st_skeleton_reader reader = {
        .skeleton = skeleton, .scratch = st_subarena(arena), .keeps_keys = keeps_keys};
    st_input input;
    if (st_is_ogre_xml(path))
        st_skeleton_read_xml(&reader, arena, files, path);
    else if (st_document_open(&skeleton->document, arena, files, path, ST_MAX_FILE_BYTES,
                              reader.scratch, &input))
        parse(&reader, st_input_rest(reader.scratch, &input));
    if (skeleton->document.is_readable)
        st_skeleton_finish(&reader);
    if (!skeleton->document.is_readable)
        *skeleton = (st_skeleton){.document = skeleton->document};
    st_arena_clear(reader.scratch);
    return skeleton;
}

const st_skeleton *st_skeleton_read(st_arena *arena, st_files *files, const char *path) {
    return read_file(arena, files, path, true);
}

const st_skeleton *st_skeleton_survey(st_arena *arena, st_files *files, const char *path) {
    return read_file(arena, files, path, false);
}

st_transform st_change_between(const st_transform *from, const st_transform *to, float part) {
    return (st_transform){glms_vec3_lerp(from->position, to->position, part),
                          glms_quat_nlerp(from->rotation, to->rotation, part),
                          glms_vec3_lerp(from->scale, to->scale, part)};
}

st_transform st_bone_change_at(const st_bone_track *track, float seconds) {
    if (!track->keys.count)
        return st_no_transform();
    const st_bone_key *keys = track->keys.items;
    size_t next = 0; // the first key that is not earlier, or else the last
    for (size_t end = track->keys.count - 1; next < end;) {
        size_t middle = (next + end) / 2;
        if (keys[middle].seconds < seconds)
            next = middle + 1;
        else
            end = middle;
    }
    const st_bone_key *to = &keys[next], *from = next && seconds < to->seconds ? to - 1 : to;
    float part = from == to ? 0 : (seconds - from->seconds) / (to->seconds - from->seconds);
    return st_change_between(&from->change, &to->change, part);
}
