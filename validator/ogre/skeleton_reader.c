#include "ogre/skeleton_reader.h"

void st_skeleton_refuse(st_skeleton_reader *reader, st_place place, const char *format, ...) {
    st_document *document = &reader->skeleton->document;
    if (!document->is_readable)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *cause = st_vformat(document->arena, st_words(format), arguments);
    va_end(arguments);
    st_document_refuse(document, ST_FLAW_MESH, place, NULL, "this skeleton cannot be read: %s",
                       cause);
}

static bool name_anew(st_skeleton_reader *reader, st_map *numbers, const char *name,
                      size_t number) {
    if (st_map_get(numbers, st_span_of(name)))
        return false;
    *(uint32_t *)st_map_ensure(reader->scratch, numbers, st_span_of(name), sizeof(uint32_t)) =
        (uint32_t)number;
    return true;
}

st_bone *st_skeleton_add_bone(st_skeleton_reader *reader, st_place place, const char *name,
                              uint32_t handle) {
    st_skeleton *skeleton = reader->skeleton;
    if (handle >= ST_MOST_BONES)
        st_skeleton_refuse(reader, place, "it has more than Ogre's %d bones", ST_MOST_BONES);
    else if (handle < skeleton->bones.count && skeleton->bones.items[handle].name)
        st_skeleton_refuse(reader, place, "two bones have the number %u", handle);
    else if (!name_anew(reader, &reader->bones, name, handle))
        st_skeleton_refuse(reader, place, "two bones are named \"%s\"", name);
    if (!skeleton->document.is_readable)
        return NULL;
    while (skeleton->bones.count <= handle)
        ST_PUSH(skeleton->document.arena, skeleton->bones,
                (st_bone){.parent = ST_NONE, .rest = st_no_transform()});
    skeleton->bones.items[handle].name = name;
    return &skeleton->bones.items[handle];
}

static bool has_bone(const st_skeleton *skeleton, uint32_t handle) {
    return handle < skeleton->bones.count && skeleton->bones.items[handle].name;
}

void st_skeleton_set_parent(st_skeleton_reader *reader, st_place place, uint32_t child,
                            uint32_t parent) {
    if (!has_bone(reader->skeleton, child) || !has_bone(reader->skeleton, parent)) {
        st_skeleton_refuse(reader, place, "its hierarchy names a missing bone");
        return;
    }
    st_bone *bones = reader->skeleton->bones.items;
    uint32_t above = parent;
    while (above != ST_NONE && above != child)
        above = bones[above].parent;
    if (bones[child].parent != ST_NONE)
        st_skeleton_refuse(reader, place, "the bone \"%s\" has two parents", bones[child].name);
    else if (above == child)
        st_skeleton_refuse(reader, place, "the bone \"%s\" is its own ancestor", bones[child].name);
    else
        bones[child].parent = parent;
}

void st_skeleton_add_animation(st_skeleton_reader *reader, st_place place, const char *name,
                               float seconds) {
    st_skeleton *skeleton = reader->skeleton;
    if (!name_anew(reader, &reader->animations, name, skeleton->animations.count))
        st_skeleton_refuse(reader, place, "two animations are named \"%s\"", name);
    ST_PUSH(skeleton->document.arena, skeleton->animations,
            (st_bone_animation){.name = name, .seconds = seconds});
    ST_PUSH(reader->scratch, reader->headers, (st_animation_header){.place = place});
}

void st_skeleton_add_link(st_skeleton_reader *reader, const char *name, float scale) {
    st_skeleton *skeleton = reader->skeleton;
    ST_PUSH(skeleton->document.arena, skeleton->links, name);
    ST_PUSH(skeleton->document.arena, skeleton->link_scales, scale);
}

static int compare_keys(const void *a, const void *b) {
    return ST_ORDER(((const st_bone_key *)a)->seconds, ((const st_bone_key *)b)->seconds);
}

static void check_animation(st_skeleton_reader *reader, st_bone_animation *animation,
                            st_place place) {
    bool is_moved[ST_MOST_BONES] = {0}, is_sound = isfinite(animation->seconds);
    ST_EACH (track, animation->tracks) {
        if (!has_bone(reader->skeleton, track->bone)) {
            st_skeleton_refuse(reader, place, "\"%s\" moves a bone that is not there",
                               animation->name);
            return;
        }
        if (is_moved[track->bone])
            st_skeleton_refuse(reader, place, "\"%s\" has two tracks for the bone \"%s\"",
                               animation->name, reader->skeleton->bones.items[track->bone].name);
        is_moved[track->bone] = true;
        ST_EACH (key, track->keys)
            is_sound &= st_is_key_finite(key);
        if (is_sound)
            ST_SORT(track->keys, compare_keys);
    }
    if (!is_sound)
        st_skeleton_refuse(reader, place, "\"%s\" has a number that is not finite",
                           animation->name);
}

static void count_from(st_bone_track *track, st_transform base) {
    ST_EACH (key, track->keys) {
        st_transform *it = &key->change;
        *it = (st_transform){glms_vec3_sub(it->position, base.position),
                             glms_quat_mul(glms_quat_conjugate(base.rotation), it->rotation),
                             glms_vec3_div(it->scale, base.scale)};
    }
}

static void apply_base(st_skeleton_reader *reader, st_bone_animation *animation,
                       const st_animation_header *header) {
    const st_bone_animation *base = animation;
    if (*header->base.animation) {
        const uint32_t *number =
            st_map_get(&reader->animations, st_span_of(header->base.animation));
        if (!number) {
            st_skeleton_refuse(reader, header->place,
                               "\"%s\" is counted from an animation that is not there",
                               animation->name);
            return;
        }
        base = &reader->skeleton->animations.items[*number];
    }
    ST_EACH (track, animation->tracks)
        ST_EACH (other, base->tracks)
            if (other->bone == track->bone)
                count_from(track, st_bone_change_at(other, header->base.seconds));
    check_animation(reader, animation, header->place);
}

void st_skeleton_finish(st_skeleton_reader *reader) {
    st_skeleton *skeleton = reader->skeleton;
    ST_ASSERT(reader->headers.count == skeleton->animations.count);
    ST_ASSERT(skeleton->links.count == skeleton->link_scales.count);
    if (!skeleton->bones.count)
        st_skeleton_refuse(reader, (st_place){0}, "it has no bones");
    ST_EACH (bone, skeleton->bones)
        if (!bone->name)
            st_skeleton_refuse(reader, (st_place){0}, "no bone has the number %u",
                               (unsigned)(bone - skeleton->bones.items));
        else if (!st_is_transform_finite(&bone->rest))
            st_skeleton_refuse(reader, (st_place){0}, "\"%s\" has a number that is not finite",
                               bone->name);
    for (size_t i = 0; i < reader->headers.count; i++)
        check_animation(reader, &skeleton->animations.items[i], reader->headers.items[i].place);
    for (size_t i = 0; i < reader->headers.count && skeleton->document.is_readable; i++)
        if (reader->headers.items[i].base.animation)
            apply_base(reader, &skeleton->animations.items[i], &reader->headers.items[i]);
}
