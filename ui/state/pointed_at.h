#pragma once

#include "core/geometry/box.h"
#include "core/objects/ids.h"

#include <optional>

namespace broadscope::ui {

/// What an entry of a data structure stands for in the world.
struct PointedAt {
    std::optional<Slot> slot;
    std::optional<Box> area;

    friend bool operator==(const PointedAt&, const PointedAt&) = default;
};

}  // namespace broadscope::ui
