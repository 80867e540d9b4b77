#pragma once

#include "core/base/result.h"
#include "core/level/edit.h"

#include <span>

namespace broadscope {

/// Rounds to a thousandth of a pixel, so that arithmetic leaves no stray digits in the saved level.
float tidied(float value);
Vec2 tidied(Vec2 vector);

/// Returns the shape that these pieces make, or why a level could not hold it. Numbers are clamped to the limit on
/// coordinates.
Result<TrueShape> checkedShape(std::vector<ShapePart> parts);

/// Returns the shape with one piece replaced, or why a level could not hold it.
Result<TrueShape> withPart(const TrueShape& shape, std::size_t index, ShapePart part);

/// Returns a piece's bounds without its radius.
Box coreOf(const ShapePart& part);

/// Returns the piece stretched so that `coreOf` gives this box, on each axis along which it has a size to stretch.
ShapePart withCore(ShapePart part, const Box& core);

/// Returns the shape stretched about its origin, along its own axes. Rounding keeps its radius while there is room for
/// it, and circles stay round. A stretch that would make a polygon cross itself leaves the shape as it is.
TrueShape stretched(const TrueShape& shape, Vec2 factors);

/// Returns a piece of another kind that takes up about the same room. A chain made from a polygon is its outline.
ShapePart converted(const ShapePart& part, ShapePart::Kind kind);

/// Gives a plain box the true shape that looks the same, which is a rect or its outline, with the origin at its centre.
/// An object that already has a true shape is left alone.
void giveTrueShape(LevelObject& object);

/// Returns the point about which a user expects these objects to turn: one shape's origin if that is within its bounds,
/// or else the centre of them all.
Vec2 pivotOf(std::span<const LevelObject> objects);

/// Turns an object about a point of the world. A plain box gets a true shape first.
void turnAbout(LevelObject& object, Vec2 pivot, float degrees);

/// Moves a shape's origin to a point of the world, and leaves the shape where it is.
void moveOrigin(LevelObject& object, Vec2 to);

/// Returns an edit that makes the shapes of all these objects pieces of the first, and removes the others.
Result<Edit> joinShapes(const Level& level, std::span<const LevelObject> objects);

}  // namespace broadscope
