#pragma once

#include "core/objects/object_store.h"

namespace broadscope {

/// Moves each active object that the engine is in charge of by one step of its velocity and spin.
void moveByVelocity(ObjectStore& objects);

/// Bounces or wraps the objects that travelled this step. Still ones stay where they were put.
void applyEdges(ObjectStore& objects, const Space& space);

}  // namespace broadscope
