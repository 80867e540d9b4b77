#include "core/formats/map/map_shape.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace broadscope {

namespace {

constexpr double degreesInARadian = 180 / std::numbers::pi;
constexpr int fewestCurveCorners = 24;

/// Converts to a float without overflow, a negative zero, or the trace that a turn leaves where zero is meant. The
/// clamp is far past the limit on coordinates, which is checked later.
float narrowed(double value)
{
    return std::abs(value) < 1e-9 ? 0 : static_cast<float>(std::clamp(value, -1e30, 1e30));
}

Vec2 narrowed(Point point)
{
    return {narrowed(point.x), narrowed(point.y)};
}

double lengthOfAxis(Point axis)
{
    return std::hypot(axis.x, axis.y);
}

double dotOfAxes(Point one, Point other)
{
    return one.x * other.x + one.y * other.y;
}

bool keepsRightAngles(const Affine& transform)
{
    return std::abs(dotOfAxes(transform.across, transform.down)) <=
           1e-9 * lengthOfAxis(transform.across) * lengthOfAxis(transform.down);
}

bool keepsProportions(const Affine& transform)
{
    const double scale = lengthOfAxis(transform.across);
    return keepsRightAngles(transform) && std::abs(scale - lengthOfAxis(transform.down)) <= 1e-9 * scale;
}

bool mirrors(const Affine& transform)
{
    return transform.across.x * transform.down.y < transform.across.y * transform.down.x;
}

/// Returns the pose that a transform gives to a shape. A mirror is no turn, so it leaves a symmetric shape upright.
shapes::Pose poseGivenBy(const Affine& transform)
{
    const double degrees = std::atan2(transform.across.y + 0.0, transform.across.x) * degreesInARadian;
    return {narrowed(transform.origin), narrowed(mirrors(transform) ? std::remainder(degrees, 180) : degrees)};
}

Box boundsOfPoints(std::span<const Point> points, const Affine& transform)
{
    Point least{HUGE_VAL, HUGE_VAL};
    Point most{-HUGE_VAL, -HUGE_VAL};
    for (const Point local : points) {
        const Point point = transform(local);
        least = {std::min(least.x, point.x), std::min(least.y, point.y)};
        most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
    return Box::at(narrowed(least), narrowed({most.x - least.x, most.y - least.y}));
}

bool isUprightRectangle(std::span<const Point> corners, const Affine& linear)
{
    if (corners.size() != 4) return false;
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 corner = narrowed(linear(corners[i]));
        const Vec2 next = narrowed(linear(corners[(i + 1) % 4]));
        const Vec2 opposite = narrowed(linear(corners[(i + 2) % 4]));
        if ((next.x != corner.x && next.y != corner.y) || opposite.x == corner.x || opposite.y == corner.y)
            return false;
    }
    return true;
}

MapPiece placedPath(std::span<const Point> points, bool closed, const Affine& transform)
{
    MapPiece piece{.box = boundsOfPoints(points, transform), .pose = {narrowed(transform.origin)}};
    Affine linear{transform.across, transform.down, {}};
    piece.fillsBox = piece.box.size() == Vec2{} || (closed && isUprightRectangle(points, linear));
    if (keepsProportions(transform) && !mirrors(transform)) {
        piece.pose = poseGivenBy(transform);
        linear = Affine::scale(lengthOfAxis(transform.across), lengthOfAxis(transform.across));
    }
    ShapePart& part = piece.part;
    part.points.reserve(points.size());
    for (const Point point : points) part.points.push_back(narrowed(linear(point)));
    part.kind = closed && points.size() >= 3 ? ShapePart::Kind::Polygon : ShapePart::Kind::Chain;
    part.loop = !closed && points.size() >= 4 && part.points.front() == part.points.back();
    if (part.loop) part.points.pop_back();
    if (points.size() == 1) part = {.kind = ShapePart::Kind::Circle, .centre = part.points.front()};
    return piece;
}

// The three functions below place a shape that is centred on the local origin.

MapPiece placedRectangle(Point half, const Affine& transform)
{
    const std::array corners{Point{-half.x, -half.y}, Point{half.x, -half.y}, half, Point{-half.x, half.y}};
    if (!keepsRightAngles(transform)) return placedPath(corners, true, transform);
    const Box box = boundsOfPoints(corners, transform);
    const Point size{2 * half.x * lengthOfAxis(transform.across), 2 * half.y * lengthOfAxis(transform.down)};
    return {.box = box,
            .part = {.kind = ShapePart::Kind::Rect, .size = narrowed(size)},
            .pose = poseGivenBy(transform),
            .fillsBox = transform.across.x == 0 || transform.across.y == 0 || box.size() == Vec2{}};
}

/// Returns the corners of a polygon close to an ellipse whose halves have been moved apart, to `end` and its opposite.
/// They include the points that reach furthest along the world's axes, so the polygon has the curve's own bounds.
std::vector<Point> cornersOfCurve(Point radii, Point end, const Affine& transform)
{
    constexpr double greatestError = 0.25;
    constexpr double mostCorners = 256;
    const Point across{transform.across.x * radii.x, transform.across.y * radii.x};
    const Point down{transform.down.x * radii.y, transform.down.y * radii.y};
    const double reach = std::max(lengthOfAxis(across), lengthOfAxis(down)) * (keepsRightAngles(transform) ? 1 : 1.5);
    const double needed = std::numbers::pi * std::sqrt(reach / (2 * greatestError));
    const int quarter = static_cast<int>(std::ceil((needed < mostCorners ? needed : mostCorners) / 4));
    const int perHalf = 2 * std::max(quarter, fewestCurveCorners / 4);
    const double step = 180.0 / perHalf;
    const double start = end.x > 0 ? -90 : 0;

    std::vector<double> angles;
    angles.reserve(static_cast<std::size_t>(perHalf) + 3);
    const bool hasStraightSides = end.x > 0 || end.y > 0;
    for (int i = 0; i < perHalf + (hasStraightSides ? 1 : 0); ++i) angles.push_back(start + 180.0 * i / perHalf);
    for (const double radians : {std::atan2(down.x, across.x), std::atan2(down.y, across.y)}) {
        const double angle = start + std::fmod(radians * degreesInARadian - start + 360, 180);
        const double shortfall = reach * (1 - std::cos(std::remainder(angle, step) / degreesInARadian));
        if (shortfall > 2e-4) angles.push_back(angle);
    }
    std::ranges::sort(angles);
    std::vector<Point> corners;
    for (const double side : {1.0, -1.0}) {
        for (const double angle : angles) {
            const Point way = Affine::rotation(angle).across;
            corners.push_back({side * (end.x + way.x * radii.x), side * (end.y + way.y * radii.y)});
        }
    }
    return corners;
}

MapPiece placedCurve(Point radii, Point end, const Affine& transform)
{
    MapPiece piece = placedPath(cornersOfCurve(radii, end, transform), true, transform);
    piece.standsForCurve = true;
    return piece;
}

MapPiece placedCapsule(Point half, const Affine& transform)
{
    const double radius = std::min(half.x, half.y);
    const Point end{half.x - radius, half.y - radius};
    if (!keepsProportions(transform)) return placedCurve({radius, radius}, end, transform);
    const double scale = lengthOfAxis(transform.across);
    const Affine linear{transform.across, transform.down, {}};
    const Point reach{std::abs(linear(end).x) + radius * scale, std::abs(linear(end).y) + radius * scale};
    const std::array corners{Point{-reach.x, -reach.y}, reach};
    MapPiece piece{.box = boundsOfPoints(corners, Affine::translation(transform.origin)),
                   .part = {.kind = ShapePart::Kind::Circle, .radius = narrowed(radius * scale)},
                   .pose = poseGivenBy(transform),
                   .fillsBox = false};
    if (half.x == half.y) return piece;
    piece.part.kind = ShapePart::Kind::Capsule;
    piece.part.points = {narrowed({-end.x * scale, -end.y * scale}), narrowed({end.x * scale, end.y * scale})};
    return piece;
}

MapPiece placedEllipse(Point radii, const Affine& transform)
{
    // Any transform of an ellipse is an ellipse. Where it is skewed, turning the unit circle first finds its own axes.
    Affine ofCircle = transform * Affine::scale(radii.x, radii.y);
    if (!keepsRightAngles(ofCircle)) {
        const auto [across, down, origin] = ofCircle;
        const double twice = std::atan2(2 * dotOfAxes(across, down), dotOfAxes(across, across) - dotOfAxes(down, down));
        ofCircle = ofCircle * Affine::rotation(twice / 2 * degreesInARadian);
    }
    const Point own{lengthOfAxis(ofCircle.across), lengthOfAxis(ofCircle.down)};
    const Affine upright = Affine::translation(transform.origin) * Affine::rotation(poseGivenBy(ofCircle).angle);
    return narrowed(own.x) == narrowed(own.y) ? placedCapsule({own.x, own.x}, upright) : placedCurve(own, {}, upright);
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

MapShape MapShape::through(std::vector<Point> points, bool closed)
{
    MapShape shape(closed ? Form::Polygon : Form::Polyline, {});
    shape.m_points = points.empty() ? std::vector<Point>(1) : std::move(points);
    return shape;
}

MapPiece MapShape::placedBy(const Affine& transform) const
{
    if (!m_points.empty()) return placedPath(m_points, m_form == Form::Polygon, transform);
    const Affine centred = transform * Affine::translation({m_size.x / 2, m_size.y / 2});
    const Point half{std::abs(m_size.x) / 2, std::abs(m_size.y) / 2};
    if (m_form == Form::Rectangle || half.x == 0 || half.y == 0) return placedRectangle(half, centred);
    return m_form == Form::Ellipse ? placedEllipse(half, centred) : placedCapsule(half, centred);
}

std::optional<Vec2> ellipseRadiiOf(const ShapePart& part)
{
    if (part.kind != ShapePart::Kind::Polygon || part.radius > 0) return std::nullopt;
    Vec2 radii;
    for (const Vec2 point : part.points) radii = {std::max(radii.x, point.x), std::max(radii.y, point.y)};
    if (radii.x == 0 || radii.y == 0) return std::nullopt;
    const auto onCircle = [radii](Vec2 point) { return Point{point.x / radii.x, point.y / radii.y}; };
    const double leastCosine = std::cos(2 * std::numbers::pi / fewestCurveCorners) - 1e-4;
    Point before = onCircle(part.points.back());
    for (const Vec2 corner : part.points) {
        const Point point = onCircle(corner);
        if (std::abs(lengthOfAxis(point) - 1) > 1e-4 || dotOfAxes(before, point) < leastCosine) return std::nullopt;
        before = point;
    }
    return radii;
}

}  // namespace broadscope
