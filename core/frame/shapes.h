#pragma once

#include "core/geometry/shape.h"
#include "core/level/key.h"

#include <map>

namespace broadscope {

/// The shapes of those objects that are not plain boxes.
using Shapes = std::map<Key, Shape>;

}  // namespace broadscope
