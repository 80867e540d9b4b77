#include "core/physics/fixtures.h"

#include "core/physics/box2d_body.h"

#include <span>

namespace broadscope {
namespace {

/// Box2D welds corners that are nearer to each other than this, and asserts if too few are left.
constexpr float shortestEdge = 4 * b2_linearSlop;

/// Returns half the size of a box's fixture, which is inset. Box2D wraps a polygon in a skin and keeps skins almost
/// apart, so without the inset, bodies that touch would never be a pair. A least size keeps a box with no area from
/// tripping one of Box2D's assertions.
float insetHalf(float pixels)
{
    constexpr float least = 0.002F;
    // A little more than the skin, or a body that starts exactly on a floor would rest there on a shared edge.
    constexpr float inset = 1.1F * b2_polygonRadius;
    return std::max(least, pixels / pixelsPerMetre / 2 - inset);
}

std::vector<b2Vec2> withoutCloseNeighbours(const std::vector<b2Vec2>& points, bool closed)
{
    std::vector<b2Vec2> kept;
    for (const b2Vec2& point : points) {
        if (kept.empty() || b2Distance(kept.back(), point) > shortestEdge) kept.push_back(point);
    }
    while (closed && kept.size() > 1 && b2Distance(kept.back(), kept.front()) <= shortestEdge) kept.pop_back();
    return kept;
}

/// Returns true if the corners are clearly convex: for each edge, all the other corners lie on the same side.
bool suitsAPolygon(const std::vector<b2Vec2>& corners)
{
    if (corners.size() < 3 || corners.size() > b2_maxPolygonVertices) return false;
    const float side = b2Cross(corners[1] - corners[0], corners[2] - corners[0]) > 0 ? 1 : -1;
    for (std::size_t edge = 0; edge < corners.size(); ++edge) {
        const b2Vec2 way = corners[(edge + 1) % corners.size()] - corners[edge];
        for (std::size_t ahead = 2; ahead < corners.size(); ++ahead) {
            const b2Vec2 corner = corners[(edge + ahead) % corners.size()] - corners[edge];
            if (side * b2Cross(way, corner) < way.Length() * std::max(shortestEdge, corner.Length() / 1000))
                return false;
        }
    }
    return true;
}

/// Returns the furthest corner in each of eight directions.
std::vector<b2Vec2> extremesOf(const std::vector<b2Vec2>& points)
{
    std::vector<b2Vec2> extremes;
    for (int i = 0; i < b2_maxPolygonVertices; ++i) {
        const b2Vec2 direction = b2Rot(0.01F + static_cast<float>(i) * b2_pi / 4).GetXAxis();
        extremes.push_back(
            *std::ranges::max_element(points, {}, [&](const b2Vec2& point) { return b2Dot(point, direction); }));
    }
    return withoutCloseNeighbours(extremes, true);
}

}  // namespace

void addFixtures(b2Body& body, const Shape& shape, Vec2 size, float friction)
{
    const auto add = [&](const b2Shape& piece) {
        b2FixtureDef definition;
        definition.shape = &piece;
        definition.density = 1;
        definition.friction = friction;
        body.CreateFixture(&definition);
    };
    const b2Vec2 half{insetHalf(size.x), insetHalf(size.y)};
    std::vector<b2Vec2> points;
    points.reserve(shape.points.size());
    for (const Vec2 point : shape.points) points.emplace_back((2 * point.x - 1) * half.x, (2 * point.y - 1) * half.y);
    points = withoutCloseNeighbours(points, shape.closed);

    const bool isPolygon = shape.closed && suitsAPolygon(points);
    if (!isPolygon && points.size() > 1 && body.GetType() != b2_dynamicBody) {
        if (shape.closed) points.push_back(points.front());
        for (std::size_t i = 1; i < points.size(); ++i) {
            b2EdgeShape edge;
            edge.SetTwoSided(points[i - 1], points[i]);
            add(edge);
        }
        return;
    }
    if (!isPolygon && !points.empty()) points = extremesOf(points);
    b2PolygonShape polygon;
    if (suitsAPolygon(points)) {
        polygon.Set(points.data(), static_cast<int32>(points.size()));
    } else {
        polygon.SetAsBox(half.x, half.y);
    }
    add(polygon);
}

std::vector<Vec2> cornersOf(const b2Body& body, bool closed)
{
    std::vector<Vec2> corners;
    const auto add = [&](const b2Vec2& point) { corners.push_back(toPixels(body.GetWorldPoint(point))); };
    if (body.GetFixtureList()->GetType() == b2Shape::e_polygon) {
        const auto& polygon = static_cast<const b2PolygonShape&>(*body.GetFixtureList()->GetShape());
        corners.reserve(static_cast<std::size_t>(polygon.m_count));
        std::for_each_n(std::begin(polygon.m_vertices), polygon.m_count, add);
        return corners;
    }
    // Box2D lists the newest first.
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        const auto& edge = static_cast<const b2EdgeShape&>(*fixture->GetShape());
        if (corners.empty()) add(edge.m_vertex2);
        add(edge.m_vertex1);
    }
    const std::vector<Vec2> wayBack(corners.rbegin(), corners.rend());
    if (!closed) corners.insert(corners.end(), wayBack.begin(), wayBack.end());
    return corners;
}

}  // namespace broadscope
