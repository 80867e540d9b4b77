#pragma once

#include "core/base/enum_names.h"
#include "core/level/extras.h"
#include "core/shapes/collider.h"

namespace broadscope {

/// One piece of a true shape, as a level file gives it. Coordinates are about the shape's origin.
struct ShapePart {
    enum class Kind : std::uint8_t { Circle, Rect, Capsule, Polygon, Chain };

    Kind kind = Kind::Circle;
    Vec2 centre;               ///< Of a circle or a rect.
    Vec2 size;                 ///< Of a rect.
    std::vector<Vec2> points;  ///< A capsule's two ends, a polygon's corners or a chain's points.
    float radius = 0;          ///< A circle's radius, or how far any other kind is rounded outward.
    bool loop = false;         ///< A chain's last point is joined to its first.
    Extras extras;

    /// Throws `std::invalid_argument` if the piece is not valid, as `shapes::Collider` does.
    [[nodiscard]] shapes::Collider collider() const;

    /// Returns two edges of a polygon that cross, if any do. An edge is numbered by the corner that it starts at.
    [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> crossing() const;

    friend bool operator==(const ShapePart&, const ShapePart&) = default;
};

constexpr auto namesOf(ShapePart::Kind /*tag*/)
{
    return nameList("circle", "rect", "capsule", "polygon", "chain");
}

/// An object's true shape: its pieces as they were written, and the collider that they make. It is immutable, and
/// copies share their data. One that is default-constructed is empty, which stands for a plain box.
class TrueShape {
public:
    TrueShape() = default;
    /// Throws `std::invalid_argument` if there are no pieces or too many, or if one is not valid.
    explicit TrueShape(std::vector<ShapePart> parts);
    explicit TrueShape(ShapePart part) : TrueShape(std::vector{std::move(part)}) {}

    explicit operator bool() const { return m_data != nullptr; }

    [[nodiscard]] std::span<const ShapePart> parts() const
    {
        return m_data ? std::span(m_data->parts) : std::span<const ShapePart>();
    }

    // These three need a shape that is not empty.
    [[nodiscard]] const shapes::Collider& collider() const { return m_data->collider; }
    [[nodiscard]] Box boundsAt(shapes::Pose pose) const { return collider().boundsAt(pose.transform()); }
    /// Returns the shape stretched about its origin, along its own axes. Radii take the smaller factor. Both factors
    /// must be above 0.
    [[nodiscard]] TrueShape scaledBy(Vec2 factors) const;

    friend bool operator==(const TrueShape& a, const TrueShape& b)
    {
        return a.m_data == b.m_data || std::ranges::equal(a.parts(), b.parts());
    }

private:
    struct Data {
        std::vector<ShapePart> parts;
        shapes::Collider collider;
    };

    std::shared_ptr<const Data> m_data;
};

}  // namespace broadscope
