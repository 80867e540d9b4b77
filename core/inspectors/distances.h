#pragma once

#include "core/base/text.h"
#include "core/frame/frame.h"
#include "core/geometry/span.h"

namespace broadscope {

/// Returns a length for a message, such as "12.3". One below a tenth of a pixel keeps its digits.
inline std::string pixelsText(double length)
{
    const auto pixels = static_cast<float>(length);
    return pixels < 0.1F ? toText(pixels) : roughly(pixels);
}

/// Returns the distance between two paths along one axis, or 0 if they meet on it.
inline double gapAlong(const Frame& frame, const Path& one, const Path& other, Direction direction)
{
    const Space& space = frame.setup->space;
    return gapBetween(spanOf(one, direction, space), spanOf(other, direction, space), lapOf(space, direction));
}

}  // namespace broadscope
