#pragma once

#include "core/level/edits/corners.h"
#include "core/level/level_object.h"
#include "ui/canvas/tool.h"

namespace broadscope::ui {

/// A part of a true shape that the Corners tool can drag.
struct CornerGrip {
    enum class Kind : std::uint8_t {
        Corner,
        Radius,  ///< The rim of a circle or a capsule.
        Origin,
        Side,  ///< Dragging it adds a corner.
    };

    Kind kind = Kind::Corner;
    ShapeCorner corner;
    Vec2 at;  ///< In the world.
};

/// Returns the grip under the pointer, of an object that has a true shape.
std::optional<CornerGrip> cornerGripAt(const LevelObject& object, const Pointer& pointer);

/// Draws an object's grips. The `chosen` corner and the grip under the pointer stand out.
void paintCornerGrips(const Painting& painting, const LevelObject& object, std::optional<ShapeCorner> chosen);

}  // namespace broadscope::ui
