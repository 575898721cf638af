// Makes Blender's bones of Ogre's.
//
// Ogre turns a vertex about its bone, but stretches it along the model's own axes, and a bone's
// scale is the product of its ancestors', axis by axis. So a Blender bone may point anywhere while
// its scale is even. One that is stretched unevenly must lie along the model's axes, and its
// children are given their whole scale, since Blender's way of inheriting it would shear them.
#pragma once

#include "native/import/curves.h"
#include "ogre/mesh.h"
#include "ogre/skeleton.h"

// At rest, in the model's space and Ogre's axes.
typedef struct {
    st_transform bound; // as Ogre has it
    versors frame;      // of Blender's bone
    float length;
    bool is_stretched; // unevenly, by some animation of it or of an ancestor
} st_joint;

typedef struct {
    const st_skeleton *skeleton;
    ST_LIST(st_bone_animation) animations; // with those of linked skeletons
    ST_LIST(vec3s) vertices;               // of all the meshes that it moves
    st_bone_weights weights;               // of those
    st_joint *joints;
    float size;           // of the whole model
    bool is_for_the_game; // both of its files are of versions that the game reads
    st_imported_armature made;
} st_armature;

// Fills in the joints and the size, and makes the bones.
void st_make_bones(st_rig_maker *maker, st_armature *armature);

void st_make_bone_actions(st_rig_maker *maker, st_armature *armature);

// How far a vertex may be moved by one simplification, in metres.
static inline float st_slack_of(const st_armature *armature) {
    return fmaxf(4e-5F, 1e-6F * armature->size);
}
