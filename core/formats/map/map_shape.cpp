#include "core/formats/map/map_shape.h"

#include <numbers>

namespace broadscope {
namespace {

struct Limits {
    Point least{HUGE_VAL, HUGE_VAL};
    Point most{-HUGE_VAL, -HUGE_VAL};

    void include(Point point)
    {
        least = {std::min(least.x, point.x), std::min(least.y, point.y)};
        most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
};

/// Converts to a float without overflow. The clamp is far past the limit on coordinates, which is checked later.
float narrowed(double value)
{
    return static_cast<float>(std::clamp(value, -1e30, 1e30));
}

float fractionOf(double value, double least, double most)
{
    constexpr double steps = 1e6;
    return most > least ? static_cast<float>(std::round((value - least) / (most - least) * steps) / steps) : 0;
}

bool isWholeBox(const Shape& shape)
{
    if (!shape.closed || shape.points.size() != 4) return false;
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 side = shape.points[(i + 1) % 4] - shape.points[i];
        const Vec2 diagonal = shape.points[(i + 2) % 4] - shape.points[i];
        if (side.x * side.y != 0 || std::abs(diagonal.x * diagonal.y) != 1) return false;
    }
    return true;
}

}  // namespace

Affine Affine::rotation(double degrees)
{
    const double angle = std::fmod(degrees, 360) * std::numbers::pi / 180;
    const auto exactly = [square = std::fmod(degrees, 90) == 0](double value) {
        return square ? std::round(value) : value;
    };
    const double cosine = exactly(std::cos(angle));
    const double sine = exactly(std::sin(angle));
    return {{cosine, sine}, {-sine, cosine}, {}};
}

MapShape MapShape::rectangle(Point size)
{
    return through({{0, 0}, {size.x, 0}, size, {0, size.y}}, true);
}

MapShape MapShape::ellipse(Point size)
{
    MapShape shape;
    shape.addArc({{size.x / 2, size.y / 2}, {size.x / 2, size.y / 2}}, 0, 345);
    return shape;
}

MapShape MapShape::capsule(Point size)
{
    const double radius = std::min(size.x, size.y) / 2;
    const int start = size.x > size.y ? 90 : 180;
    MapShape shape;
    shape.addArc({{radius, radius}, {radius, radius}}, start, start + 180);
    shape.addArc({{size.x - radius, size.y - radius}, {radius, radius}}, start + 180, start + 360);
    return shape;
}

MapShape MapShape::through(std::vector<Point> points, bool closed)
{
    MapShape shape;
    shape.m_points = points.empty() ? std::vector<Point>(1) : std::move(points);
    shape.m_closed = closed;
    return shape;
}

PlacedShape MapShape::placedBy(const Affine& transform) const
{
    Limits ofPoints;
    for (const Point point : m_points) ofPoints.include(transform(point));
    Limits tight = ofPoints;
    for (const auto& [middle, radii] : m_ellipses) {
        const Point centre = transform(middle);
        const Point reach{std::hypot(transform.across.x * radii.x, transform.down.x * radii.y),
                          std::hypot(transform.across.y * radii.x, transform.down.y * radii.y)};
        tight.include({centre.x - reach.x, centre.y - reach.y});
        tight.include({centre.x + reach.x, centre.y + reach.y});
    }
    PlacedShape piece{{narrowed(tight.least.x), narrowed(tight.least.y), narrowed(tight.most.x - tight.least.x),
                       narrowed(tight.most.y - tight.least.y)}};
    if (piece.box.width == 0 || piece.box.height == 0) return piece;

    piece.shape.closed = m_closed;
    piece.shape.points.reserve(m_points.size());
    for (const Point point : m_points) {
        const Point placed = transform(point);
        piece.shape.points.push_back({fractionOf(placed.x, ofPoints.least.x, ofPoints.most.x),
                                      fractionOf(placed.y, ofPoints.least.y, ofPoints.most.y)});
    }
    if (isWholeBox(piece.shape)) piece.shape = {};
    return piece;
}

void MapShape::addArc(const Ellipse& ellipse, int fromDegrees, int toDegrees)
{
    constexpr int step = 15;
    m_ellipses.push_back(ellipse);
    for (int degrees = fromDegrees; degrees <= toDegrees; degrees += step) {
        const Point way = Affine::rotation(degrees).across;
        m_points.push_back({ellipse.centre.x + way.x * ellipse.radii.x, ellipse.centre.y + way.y * ellipse.radii.y});
    }
}

}  // namespace broadscope
