#pragma once

#include "core/geometry/shape.h"
#include "core/level/key.h"
#include "core/level/true_shape.h"

#include <map>

namespace broadscope {

/// What a run's objects look like, where that is more than a plain box.
struct Shapes {
    std::map<Key, Shape> outlines;
    /// The true shapes of objects and of weapons' bullets, by key. The list may end early.
    std::vector<TrueShape> trueShapes;
    bool bySlot = false;  ///< `trueShapes` goes by slot instead. A game brings new keys without end.
    /// The objects that are one-way by their own flag, in order.
    std::vector<Key> oneWay;
    /// The objects on the map's hidden layers, in order.
    std::vector<Key> hidden;
};

/// Where a true shape is on a frame, and where its path began.
struct FramePose {
    shapes::Pose now;
    shapes::Pose before;
    bool hasShape = false;

    friend bool operator==(const FramePose&, const FramePose&) = default;
};

}  // namespace broadscope
