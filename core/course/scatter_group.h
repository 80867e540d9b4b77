#pragma once

#include "core/level/level.h"

namespace broadscope {

/// Objects of one type at random but repeatable positions, so that a lesson need not list them. Lesson files call these
/// "crowds".
struct ScatterGroup {
    TypeId type{};
    std::size_t count = 0;
    Vec2 size{16, 16};
    std::optional<Vec2> upTo;  ///< If set, sizes vary between `size` and this.
    float speed = 0;           ///< The top speed along each axis.
    Box area;
    bool active = true;

    void addTo(Level& level) const;
};

}  // namespace broadscope
