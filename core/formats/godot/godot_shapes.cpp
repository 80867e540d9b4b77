#include "core/formats/godot/godot_shapes.h"

#include <utility>

namespace broadscope {
namespace {

std::vector<GodotShape> aboutOrigin(MapShape (*make)(Point), Point size)
{
    const Point whole{std::abs(size.x), std::abs(size.y)};
    return {{make(whole), Affine::translation(whole * -0.5)}};
}

/// Joins segments, given as pairs of points, into as few chains as their order allows.
std::vector<GodotShape> chainsOf(const std::vector<Point>& ends)
{
    std::vector<GodotShape> chains;
    std::vector<Point> chain;
    for (std::size_t index = 0; index + 1 < ends.size(); index += 2) {
        if (chain.empty()) chain.push_back(ends[index]);
        chain.push_back(ends[index + 1]);
        if (index + 3 >= ends.size() || ends[index + 2] != chain.back())
            chains.push_back({MapShape::through(std::exchange(chain, {}), false)});
    }
    return chains;
}

}  // namespace

std::vector<GodotShape> shapesOfResource(const GodotResource& resource)
{
    const GodotProperties& its = resource.properties;
    const double diameter = 2 * its.number("radius", 10);
    if (resource.type == "RectangleShape2D")
        return aboutOrigin(MapShape::rectangle, its.point("size", its.point("extents", {10, 10}) * 2));
    if (resource.type == "CircleShape2D") return aboutOrigin(MapShape::ellipse, {diameter, diameter});
    if (resource.type == "CapsuleShape2D") {
        // In Godot 3 the height is that of the straight part alone.
        const double height = resource.isVersion3 ? its.number("height", 20) + diameter : its.number("height", 30);
        return aboutOrigin(MapShape::capsule, {diameter, std::max(diameter, height)});
    }
    if (resource.type == "SegmentShape2D") return chainsOf({its.point("a"), its.point("b", {0, 10})});
    if (resource.type == "ConcavePolygonShape2D") return chainsOf(its.points("segments"));
    return resource.type == "ConvexPolygonShape2D" ? polygonShape(its.points("points")) : std::vector<GodotShape>();
}

std::vector<GodotShape> polygonShape(std::vector<Point> corners)
{
    if (corners.size() < 3) return {};
    return {{MapShape::through(std::move(corners), true)}};
}

Affine tileFlips(bool across, bool down, bool transposed)
{
    const Affine mirror = Affine::scale(across ? -1 : 1, down ? -1 : 1);
    return transposed ? mirror * Affine{{0, 1}, {1, 0}, {}} : mirror;
}

}  // namespace broadscope
