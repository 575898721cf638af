// Ogre's loader has no element for a collision shape, but hands a node's userData to the program.
// These are the arguments of Ogre::Bullet::DynamicsWorld::addRigidBody.
#pragma once

#include "formats/draft.h"
#include "native/plan/plan.h"

// Adds no property that the node has already.
void st_add_physics(st_arena *arena, const st_planned_node *node, st_draft_node *draft);
