#pragma once

#include "core/geometry/span.h"

namespace broadscope {

/// The sweep on one frame. Its intervals are the objects' own spans, so only its axis is kept.
struct SweepSnapshot {
    Direction direction = Direction::Across;

    friend bool operator==(const SweepSnapshot&, const SweepSnapshot&) = default;
};

}  // namespace broadscope
