#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"
#include "core/geometry/shape.h"
#include "core/shapes/collider.h"

#include <optional>
#include <vector>

namespace broadscope {

enum class BodyKind : std::uint8_t { None, Static, Kinematic, Dynamic };

constexpr auto namesOf(BodyKind /*tag*/)
{
    return nameList("none", "static", "kinematic", "dynamic");
}

/// The scale is large enough for fast bullets, and small enough that Box2D's 15 mm gap between bodies stays under a
/// pixel.
constexpr float pixelsPerMetre = 64;

/// The top speed of a body, in pixels a second. Box2D moves nothing more than 2 m in a step.
constexpr float fastestBody = 2 * pixelsPerMetre * stepsPerSecond;

struct BodySpec {
    BodyKind kind = BodyKind::None;
    bool falls = true;
    bool steered = false;  ///< Its velocity is set every step, so friction would only make it cling to walls.
    Shape shape;           ///< The outline of a plain box.
    std::optional<shapes::Collider> collider;  ///< The object's true shape. Only a body that has one can turn.
    bool oneWay = false;

    friend bool operator==(const BodySpec&, const BodySpec&) = default;
};

/// A body's place and velocity as Box2D holds them, in metres. A trip through pixels would round them.
struct BodyMotion {
    Vec2 position;
    Vec2 velocity;
};

/// A body's shape, or one fixture of a true shape, as Box2D itself holds it, in pixels.
struct BodyOutline {
    std::vector<Vec2> corners;
    BodyKind kind = BodyKind::Static;
    bool awake = false;

    friend bool operator==(const BodyOutline&, const BodyOutline&) = default;
};

}  // namespace broadscope
