#include "core/physics/shape_fixtures.h"

#include "core/physics/box2d_body.h"

#include <box2d/b2_distance.h>

namespace broadscope {

namespace {

using shapes::Outline;
using shapes::Point;

/// The skin round a dynamic body's polygons, in pixels. Other bodies have none, so that no gaps open between the pieces
/// of a floor. With only Box2D's usual skin between them, a resting body would count as an impact on every step, and
/// never sleep.
constexpr double skinPixels = 1.5 * double{b2_polygonRadius} * pixelsPerMetre;
/// A dynamic body is this many pixels smaller than its shape, so that what it rests on is a pair with it.
constexpr double allowance = skinPixels / 10;
/// Half the least thickness of a dynamic body's polygon, in pixels. Box2D asserts that it has an area.
constexpr double thinnest = 0.125;

b2Vec2 metresOf(Point pixels)
{
    return toMetres(pixels.rounded());
}

double areaOf(std::span<const Point> corners)
{
    double twice = 0;
    for (std::size_t index = 2; index < corners.size(); ++index)
        twice += cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
    return twice / 2;
}

/// Returns a convex polygon with each side moved inward. It is empty if nothing is left.
Outline insetBy(std::span<const Point> corners, double distance)
{
    Outline left(corners.begin(), corners.end());
    // So many sides make a curve, and a sample of them is as good.
    const std::size_t stride = corners.size() / 64 + 1;
    for (std::size_t side = 0; side < corners.size(); side += stride) {
        const Point normal = shapes::outwardNormal(corners[(side + 1) % corners.size()] - corners[side]);
        const auto heightOf = [&](Point point) { return dot(point - corners[side], normal) + distance; };
        Outline clipped;
        for (std::size_t index = 0; index < left.size(); ++index) {
            const Point from = left[index];
            const Point to = left[(index + 1) % left.size()];
            if (heightOf(from) <= 0) clipped.push_back(from);
            if (heightOf(from) * heightOf(to) < 0)
                clipped.push_back(from + (to - from) * (heightOf(from) / (heightOf(from) - heightOf(to))));
        }
        left = std::move(clipped);
    }
    return left;
}

/// Returns the rectangle that reaches `half` to each side of a segment.
Outline strip(Point from, Point to, double half)
{
    const Point side = shapes::outwardNormal(to - from) * half;
    return {from + side, to + side, to - side, from - side};
}

class FixtureBuilder {
public:
    FixtureBuilder(b2Body& body, float friction)
        : m_body(body), m_friction(friction), m_dynamic(body.GetType() == b2_dynamicBody)
    {}

    void add(const shapes::Convex& piece)
    {
        const std::span<const Point> points = piece.points;
        if (points.size() > 2) addPolygon(points);
        if (points.size() == 2 && piece.radius == 0) addSegment(points[0], points[1]);
        if (points.size() > 1 && piece.radius == 0) return;
        for (const Point point : points) addCircle(point, piece.radius);
        const std::size_t sides = points.size() > 2 ? points.size() : points.size() - 1;
        for (std::size_t side = 0; side < sides; ++side)
            addPolygon(strip(points[side], points[(side + 1) % points.size()], piece.radius));
    }

private:
    void addFixture(const b2Shape& shape, bool hasMass = true)
    {
        b2FixtureDef definition;
        definition.shape = &shape;
        definition.friction = m_friction;
        // With a density in the definition, Box2D would add up the whole body's mass again for every fixture.
        m_body.CreateFixture(&definition)->SetDensity(hasMass ? 1 : 0);
    }

    void addCircle(Point centre, double radius)
    {
        b2CircleShape circle;
        circle.m_p = metresOf(centre);
        circle.m_radius =
            static_cast<float>((m_dynamic ? std::max(skinPixels, radius - allowance) : radius) / pixelsPerMetre);
        addFixture(circle);
    }

    void addSegment(Point from, Point to)
    {
        if (length(to - from) < 2 * thinnest) return addCircle((from + to) * 0.5, 0);
        // Edges have no mass, and pass through each other.
        if (m_dynamic) return addFan(strip(from, to, thinnest));
        b2EdgeShape edge;
        edge.SetTwoSided(metresOf(from), metresOf(to));
        edge.m_radius = 0;
        addFixture(edge);
    }

    void addPolygon(std::span<const Point> corners)
    {
        const Outline inset =
            m_dynamic ? insetBy(corners, skinPixels + allowance) : Outline(corners.begin(), corners.end());
        Outline kept;
        for (const Point point : inset) {
            if (kept.empty() || std::min(length(point - kept.back()), length(point - kept.front())) > thinnest)
                kept.push_back(point);
        }
        if (areaOf(kept) > 4 * thinnest * thinnest) return addFan(kept);

        // A sliver is the line between its two ends.
        const auto furthestFrom = [&](Point from) {
            return *std::ranges::max_element(corners, {}, [&](Point point) { return length(point - from); });
        };
        const Point end = furthestFrom(corners[0]);
        addSegment(end, furthestFrom(end));
    }

    /// Adds a convex polygon as a fan of Box2D's. They are filled in by hand, as `b2PolygonShape::Set` would weld
    /// corners that are near each other.
    void addFan(const Outline& corners)
    {
        constexpr std::size_t most = b2_maxPolygonVertices;
        for (std::size_t first = 1; first + 1 < corners.size(); first += most - 2) {
            Outline part{corners[0]};
            for (std::size_t index = first; index < corners.size() && part.size() < most; ++index)
                part.push_back(corners[index]);
            b2PolygonShape polygon;
            polygon.m_count = static_cast<int32>(part.size());
            polygon.m_radius = m_dynamic ? static_cast<float>(skinPixels / pixelsPerMetre) : 0;
            Point sum;
            for (std::size_t index = 0; index < part.size(); ++index) {
                const Vec2 normal = shapes::outwardNormal(part[(index + 1) % part.size()] - part[index]).rounded();
                std::span(polygon.m_vertices)[index] = metresOf(part[index]);
                std::span(polygon.m_normals)[index] = {normal.x, normal.y};
                sum = sum + part[index];
            }
            polygon.m_centroid = metresOf(sum * (1 / static_cast<double>(part.size())));
            addFixture(polygon, areaOf(part) > thinnest * thinnest);
        }
    }

    b2Body& m_body;
    float m_friction;
    bool m_dynamic;
};

}  // namespace

void addShapeFixtures(b2Body& body, const shapes::Collider& collider, float friction)
{
    FixtureBuilder builder(body, friction);
    for (std::size_t index = 0; index < collider.pieceCount(); ++index) builder.add(collider.piece(index));
    if (body.GetType() != b2_dynamicBody) return;

    // A small shape far from its origin has an inertia that floats cannot tell from zero, and Box2D asserts on that.
    float mass = 0;
    float inertia = 0;
    b2Vec2 moment{0, 0};
    for (const b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr; fixture = fixture->GetNext()) {
        if (fixture->GetDensity() == 0) continue;
        b2MassData part{};
        fixture->GetMassData(&part);
        mass += part.mass;
        inertia += part.I;
        moment += part.mass * part.center;
    }
    const b2Vec2 centre = mass > 0 ? (1 / mass) * moment : moment;
    const b2MassData whole{mass, centre, std::max(inertia, 1.001F * mass * centre.LengthSquared())};
    body.SetMassData(&whole);
}

std::vector<Vec2> cornersOf(const b2Fixture& fixture)
{
    std::vector<Vec2> corners;
    const auto add = [&](const b2Vec2& point) { corners.push_back(toPixels(fixture.GetBody()->GetWorldPoint(point))); };
    if (fixture.GetType() == b2Shape::e_circle) {
        const auto& circle = static_cast<const b2CircleShape&>(*fixture.GetShape());
        constexpr int sides = 16;
        for (int side = 0; side < sides; ++side)
            add(circle.m_p + circle.m_radius * b2Rot(static_cast<float>(side) * 2 * b2_pi / sides).GetXAxis());
        return corners;
    }
    b2DistanceProxy proxy;
    proxy.Set(fixture.GetShape(), 0);
    std::for_each_n(proxy.m_vertices, proxy.m_count, add);
    return corners;
}

}  // namespace broadscope
