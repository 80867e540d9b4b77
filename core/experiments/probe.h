#pragma once

#include "core/geometry/box.h"

#include <cstdint>

namespace broadscope {

/// A query that is drawn between two points.
struct Probe {
    enum class Kind : std::uint8_t {
        Ray,
        Box,     ///< The points are opposite corners.
        Circle,  ///< The first point is the centre, and the second is on the rim.
    };

    Kind kind = Kind::Ray;
    Vec2 from;
    Vec2 to;

    /// Returns true if it has no size. It then asks what is at that point, whatever its kind.
    [[nodiscard]] bool isPoint() const { return from == to; }

    friend bool operator==(const Probe&, const Probe&) = default;
};

}  // namespace broadscope
