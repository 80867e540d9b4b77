#pragma once

#include "core/frame/game_object.h"
#include "core/frame/game_snapshot.h"

/// Turns a game's own units into pixels, with y down. Each function returns nothing for a value that is not valid, or
/// that lies past the limit on coordinates.
namespace broadscope {

std::optional<Vec2> inPixels(Vec2 point, const GameRules& rules);
std::optional<Box> inPixels(const Box& box, const GameRules& rules);
std::optional<shapes::Pose> poseInPixels(Vec2 at, std::optional<float> degrees, std::optional<Radians> radians,
                                         const GameRules& rules);

struct ShapeInPixels {
    TrueShape shape;       ///< Empty if it is not valid.
    bool crosses = false;  ///< A polygon crossed itself, and was made a loop.
};

ShapeInPixels shapeInPixels(std::span<const ShapePart> parts, const GameRules& rules);

/// Returns a sentence that says what is wrong with an object's box.
std::string faultOfBox(const std::string& id, const Box& box);

}  // namespace broadscope
