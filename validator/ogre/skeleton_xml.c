// Reads a .skeleton.xml into what the binary file made from it would give.
#include "ogre/node_maths.h"
#include "ogre/ogre_xml.h"
#include "ogre/skeleton_reader.h"

enum {
    SKELETON,
    BONES,
    BONE,
    BONE_POSITION,
    BONE_TURN,
    AXIS,
    SCALE,
    HIERARCHY,
    PARENT,
    ANIMATIONS,
    ANIMATION,
    BASE,
    TRACKS,
    TRACK,
    KEYS,
    KEY,
    KEY_POSITION,
    KEY_TURN,
    LINKS,
    LINK,
    PARTS
};

// Bones may be named before they are listed.
typedef struct {
    const char *bone, *parent; // a track has no parent
    st_place place;
    size_t animation, track;
} mention;

typedef struct {
    st_skeleton_reader *reader;
    st_skeleton *skeleton;
    st_transform *transform; // of the bone or key that is being read
    float angle;
    ST_LIST(mention) mentions;
} xml_reader;

static void start_bone(void *context, st_xml *xml) {
    xml_reader *self = context;
    uint32_t handle = st_xml_value(xml, "id").data
                          ? st_ogre_xml_index(xml, &self->skeleton->document, "id")
                          : (uint32_t)self->skeleton->bones.count;
    st_bone *bone = st_skeleton_add_bone(self->reader, st_xml_place(xml),
                                         st_ogre_xml_name(xml, "name"), handle);
    self->transform = bone ? &bone->rest : NULL;
}

static void read_position(void *context, st_xml *xml) {
    ((xml_reader *)context)->transform->position = st_xml_vector(xml, "xyz");
}

static void start_turn(void *context, st_xml *xml) {
    ((xml_reader *)context)->angle = st_xml_number(xml, "angle");
}

static void read_axis(void *context, st_xml *xml) {
    xml_reader *self = context;
    self->transform->rotation = st_about_axis(st_xml_vector(xml, "xyz"), self->angle);
}

static void end_key_turn(void *context, st_xml *xml, uint64_t inside) {
    if (!(inside & ST_PART(AXIS)))
        st_skeleton_refuse(((xml_reader *)context)->reader, st_xml_place(xml),
                           "a <rotate> has no <axis>");
}

static void read_scale(void *context, st_xml *xml) {
    bool is_even = st_xml_value(xml, "factor").data != NULL;
    for (int i = 0; i < 3; i++)
        ((xml_reader *)context)->transform->scale.raw[i] =
            st_ogre_xml_number_or(xml, is_even ? "factor" : (char[]){"xyz"[i], '\0'}, 1);
}

static void read_parent(void *context, st_xml *xml) {
    xml_reader *self = context;
    ST_PUSH(self->reader->scratch, self->mentions,
            (mention){.bone = st_ogre_xml_name(xml, "bone"),
                      .parent = st_ogre_xml_name(xml, "parent"),
                      .place = st_xml_place(xml)});
}

static void start_animation(void *context, st_xml *xml) {
    xml_reader *self = context;
    const char *name = st_ogre_xml_name(xml, "name");
    st_skeleton_add_animation(self->reader, st_xml_place(xml), name, st_xml_number(xml, "length"));
}

static void read_base(void *context, st_xml *xml) {
    ST_LAST(((xml_reader *)context)->reader->headers)->base = (st_base_key){
        st_ogre_xml_name(xml, "baseanimationname"), st_xml_number(xml, "basekeyframetime")};
}

static void start_track(void *context, st_xml *xml) {
    xml_reader *self = context;
    st_bone_animation *animation = ST_LAST(self->skeleton->animations);
    ST_PUSH(self->reader->scratch, self->mentions,
            (mention){st_ogre_xml_name(xml, "bone"), NULL, st_xml_place(xml),
                      self->skeleton->animations.count - 1, animation->tracks.count});
    ST_PUSH(self->skeleton->document.arena, animation->tracks, (st_bone_track){.bone = ST_NONE});
}

static void start_key(void *context, st_xml *xml) {
    xml_reader *self = context;
    st_bone_animation *animation = ST_LAST(self->skeleton->animations);
    st_bone_track *track = ST_LAST(animation->tracks);
    ST_PUSH(self->skeleton->document.arena, track->keys,
            (st_bone_key){st_xml_number(xml, "time"), st_no_transform()});
    self->transform = &ST_LAST(track->keys)->change;
}

static void read_link(void *context, st_xml *xml) {
    const char *name = st_ogre_xml_name(xml, "skeletonName");
    st_skeleton_add_link(((xml_reader *)context)->reader, name,
                         st_ogre_xml_number_or(xml, "scale", 1));
}

static uint32_t bone_named(xml_reader *self, const char *name, st_place place) {
    const uint32_t *handle = st_map_get(&self->reader->bones, st_span_of(name));
    if (!handle)
        st_skeleton_refuse(self->reader, place, "no bone is named \"%s\"", name);
    return handle ? *handle : ST_NONE;
}

static void end_skeleton(void *context, st_xml *xml, uint64_t inside) {
    xml_reader *self = context;
    ST_EACH (it, self->mentions) {
        uint32_t bone = bone_named(self, it->bone, it->place);
        if (it->parent)
            st_skeleton_set_parent(self->reader, it->place, bone,
                                   bone_named(self, it->parent, it->place));
        else
            self->skeleton->animations.items[it->animation].tracks.items[it->track].bone = bone;
    }
    if (!(inside & ST_PART(HIERARCHY)))
        st_xml_flag(xml, ST_FLAW_MESH, st_xml_place(xml),
                    st_words("add <bonehierarchy/>, even if it is empty"),
                    "without a <bonehierarchy>, Ogre reads no more than the bones' names");
}

static const st_xml_part parts[PARTS] = {
    [SKELETON] = {.name = "skeleton", .parent = -1, .end = end_skeleton},
    [BONES] = {.name = "bones", .parent = SKELETON},
    [BONE] = {.name = "bone", .parent = BONES, .count = ST_LISTED, .start = start_bone},
    [BONE_POSITION] = {.name = "position", .parent = BONE, .start = read_position},
    [BONE_TURN] = {.name = "rotation", .parent = BONE, .start = start_turn},
    [AXIS] = {.name = "axis", .parent = BONE_TURN, .other_parent = KEY_TURN, .start = read_axis},
    [SCALE] = {.name = "scale", .parent = BONE, .other_parent = KEY, .start = read_scale},
    [HIERARCHY] = {.name = "bonehierarchy", .parent = SKELETON},
    [PARENT] = {.name = "boneparent",
                .parent = HIERARCHY,
                .count = ST_LISTED,
                .start = read_parent},
    [ANIMATIONS] = {.name = "animations", .parent = SKELETON},
    [ANIMATION] = {.name = "animation",
                   .parent = ANIMATIONS,
                   .count = ST_REPEATED,
                   .start = start_animation},
    [BASE] = {.name = "baseinfo", .parent = ANIMATION, .start = read_base},
    [TRACKS] = {.name = "tracks", .parent = ANIMATION},
    [TRACK] = {.name = "track", .parent = TRACKS, .count = ST_REPEATED, .start = start_track},
    [KEYS] = {.name = "keyframes", .parent = TRACK},
    [KEY] = {.name = "keyframe", .parent = KEYS, .count = ST_REPEATED, .start = start_key},
    [KEY_POSITION] = {.name = "translate", .parent = KEY, .start = read_position},
    [KEY_TURN] = {.name = "rotate", .parent = KEY, .start = start_turn, .end = end_key_turn},
    [LINKS] = {.name = "animationlinks", .parent = SKELETON},
    [LINK] = {.name = "animationlink", .parent = LINKS, .count = ST_REPEATED, .start = read_link},
};

void st_skeleton_read_xml(st_skeleton_reader *reader, st_arena *arena, st_files *files,
                          const char *path) {
    xml_reader self = {.reader = reader, .skeleton = reader->skeleton};
    self.skeleton->is_xml = true;
    self.skeleton->version = "XML";
    st_ogre_xml_read(parts, PARTS, &self, &self.skeleton->document, arena, files, path);
}
