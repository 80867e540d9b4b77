#pragma once

#include "core/shapes/collider.h"
#include "tests/bench/peers/contender.h"

#include <iosfwd>

namespace broadscope::bench {

/// A convex polygon, capsule or circle: all that lies within `radius` of its points.
struct RaceShape {
    std::vector<Vec2> points;
    float radius = 0;
};

/// One library's broad and narrow phases, with one choice of settings.
class ShapeContender {
public:
    virtual ~ShapeContender() = default;

    /// Gives every shape its new pose, and lists the pairs that overlap. All of it is timed.
    virtual void findPairs(std::span<const shapes::Pose> poses, SlotPairs& pairs) = 0;
};

struct ShapeField {
    std::vector<RaceShape> kinds;  ///< Object `i` is of kind `i % kinds.size()`.
    std::vector<shapes::Pose> poses;
    std::vector<shapes::Pose> strides;  ///< How far each moves and turns in a frame.
};

/// `margin` is how many pixels the fat boxes reach beyond the shapes.
std::unique_ptr<ShapeContender> makeBox2dShapes(const ShapeField& field, float margin);
std::unique_ptr<ShapeContender> makeChipmunkShapes(const ShapeField& field, float cellSize);

/// Times the engine and its peers on moving, turning shapes. Returns false if their pairs differ.
bool raceShapes(std::size_t objects, std::ostream& out);

}  // namespace broadscope::bench
