#pragma once

#include "core/formats/godot/godot_project.h"

namespace broadscope {

/// A collision shape, and the transform that places it.
struct GodotShape {
    MapShape shape;
    Affine place;
    bool oneWay = false;
};

/// Returns the pieces of a shape resource, about its own origin. A ray or a boundary has none.
std::vector<GodotShape> shapesOfResource(const GodotResource& resource);

/// Returns a polygon, or nothing if it has too few corners, as Godot ignores it then.
std::vector<GodotShape> polygonShape(std::vector<Point> corners);

/// Returns the transform that mirrors a tile about its middle. It swaps x and y first.
Affine tileFlips(bool across, bool down, bool transposed);

}  // namespace broadscope
