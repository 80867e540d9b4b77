#include "ui/canvas/contours.h"

#include <algorithm>
#include <numbers>

namespace broadscope::ui {

namespace {

shapes::Point asPoint(QPointF point)
{
    return {point.x(), point.y()};
}

QPointF asQt(shapes::Point point)
{
    return {point.x, point.y};
}

/// Adds an arc that starts at `centre + spoke`, in steps that stay within a tenth of a pixel of the true curve.
void addArc(QPolygonF& contour, shapes::Point centre, shapes::Point spoke, double radians)
{
    constexpr double mostSteps = 2048;
    const double steps = std::clamp(std::ceil(radians * std::sqrt(length(spoke) / 0.8)), 1.0, mostSteps);
    const shapes::Transform step{{}, {std::cos(radians / steps), std::sin(radians / steps)}};
    for (int index = 0; index <= static_cast<int>(steps); ++index) {
        contour << asQt(centre + spoke);
        spoke = step.turn(spoke);
    }
}

/// Returns the curve that runs beside a ring of corners, on the side of their outward normals.
QPolygonF offsetRing(const QPolygonF& ring, double radius)
{
    constexpr double pi = std::numbers::pi;
    QPolygonF contour;
    for (qsizetype index = 0; index < ring.size(); ++index) {
        const shapes::Point corner = asPoint(ring[index]);
        const shapes::Point in = corner - asPoint(ring[(index + ring.size() - 1) % ring.size()]);
        const shapes::Point out = asPoint(ring[(index + 1) % ring.size()]) - corner;
        const shapes::Point before = shapes::outwardNormal(in) * radius;
        const shapes::Point after = shapes::outwardNormal(out) * radius;
        const double turn = std::atan2(cross(in, out), dot(in, out));
        if (turn >= 0 || turn < 1e-6 - pi) {
            addArc(contour, corner, before, std::abs(turn));
        } else if (radius * std::tan(-turn / 2) <= std::min(length(in), length(out))) {
            contour << asQt(corner + (before + after) * (1 / (1 + std::cos(turn))));
        } else {
            // The two sides are too short to meet. Going by way of the corner keeps the winding right.
            contour << asQt(corner + before) << asQt(corner) << asQt(corner + after);
        }
    }
    return contour;
}

double twiceAreaOf(const QPolygonF& ring)
{
    double area = 0;
    for (qsizetype index = 2; index < ring.size(); ++index)
        area += cross(asPoint(ring[index - 1] - ring[0]), asPoint(ring[index] - ring[0]));
    return area;
}

/// Returns the closed curves that lie `radius` pixels outside a piece. A loop has two, and any other piece has one.
QList<QPolygonF> contoursRound(const ShapePart& part, QPolygonF corners, double radius)
{
    const bool isOpen = part.kind == ShapePart::Kind::Chain && !part.loop;
    while (!isOpen && corners.size() > 1 && corners.front() == corners.back()) corners.removeLast();
    if (corners.size() == 1) {
        QPolygonF circle;
        addArc(circle, asPoint(corners.front()), {radius, 0}, 2 * std::numbers::pi);
        return {circle};
    }
    if (isOpen) {
        // An open chain is a ring that goes out along its points and comes back.
        for (qsizetype index = corners.size() - 2; index > 0; --index) corners << corners.at(index);
    } else if (twiceAreaOf(corners) < 0) {
        std::reverse(corners.begin(), corners.end());
    }
    QList<QPolygonF> contours{radius > 0 ? offsetRing(corners, radius) : corners};
    if (part.kind == ShapePart::Kind::Chain && part.loop && corners.size() > 2) {
        std::reverse(corners.begin(), corners.end());
        contours << offsetRing(corners, radius);
    }
    return contours;
}

/// Returns the part of a closed curve that lies in an area.
QPolygonF clippedTo(QPolygonF contour, const QRectF& area)
{
    if (area.contains(contour.boundingRect())) return contour;
    for (const auto& [inward, limit] : {std::pair(QPointF(1, 0), area.left()),
                                        {QPointF(-1, 0), -area.right()},
                                        {QPointF(0, 1), area.top()},
                                        {QPointF(0, -1), -area.bottom()}}) {
        QPolygonF kept;
        for (qsizetype index = 0; index < contour.size(); ++index) {
            const QPointF from = contour.at(index);
            const QPointF to = contour.at((index + 1) % contour.size());
            const double depthOfFrom = QPointF::dotProduct(from, inward) - limit;
            const double depthOfTo = QPointF::dotProduct(to, inward) - limit;
            if (depthOfFrom >= 0) kept << from;
            if ((depthOfFrom < 0) != (depthOfTo < 0))
                kept << from + (to - from) * (depthOfFrom / (depthOfFrom - depthOfTo));
        }
        contour = std::move(kept);
    }
    return contour;
}

}  // namespace

QPolygonF cornersOnScreen(const ShapePart& part, const shapes::Transform& place, const Camera& camera)
{
    const QPointF worldOrigin = camera.toScreen(Vec2{});
    QPolygonF corners;
    const auto add = [&](Vec2 local) {
        const QPointF corner = worldOrigin + asQt(place.toWorld(shapes::Point::of(local))) * camera.zoom();
        if (corners.isEmpty() || (corner - corners.back()).manhattanLength() >= 1) corners << corner;
    };
    for (const Vec2 point : part.points) add(point);
    if (part.points.empty()) {
        const Vec2 half = part.size / 2;
        for (const Vec2 way : {-half, Vec2{half.x, -half.y}, half, Vec2{-half.x, half.y}}) add(part.centre + way);
    }
    return corners;
}

QPainterPath pathRound(const ShapePart& part, const QPolygonF& corners, double radius, const Camera& camera)
{
    // Qt is very slow to draw a dashed line that goes far out of view.
    const QRectF area = camera.viewport().adjusted(-12, -12, 12, 12);
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    for (const QPolygonF& contour : contoursRound(part, corners, radius)) {
        path.addPolygon(clippedTo(contour, area));
        path.closeSubpath();
    }
    return path;
}

}  // namespace broadscope::ui
