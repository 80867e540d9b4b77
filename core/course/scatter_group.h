#pragma once

#include "core/level/level.h"

namespace broadscope {

/// Many objects of one type, scattered the same way every time, so that a lesson need not list them.
struct ScatterGroup {
    TypeId type{};
    std::size_t count = 0;
    Vec2 size{16, 16};
    std::optional<Vec2> upTo;  ///< Sizes then vary between the two.
    float speed = 0;           ///< The most along each axis.
    Box area;
    bool active = true;

    void addTo(Level& level) const;
};

}  // namespace broadscope
