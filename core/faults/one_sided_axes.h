#pragma once

#include "core/shapes/placed_shape.h"

namespace broadscope {

/// The separating axis test with the mistake of the fault `one-sided-axes`: it tries only the first shape's edge
/// normals, or the second's if the first is a circle. So it returns true for some shapes that are apart.
bool overlapOnOneShapesAxes(const shapes::PlacedShape& a, const shapes::PlacedShape& b);

}  // namespace broadscope
