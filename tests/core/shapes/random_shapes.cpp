#include "tests/core/shapes/random_shapes.h"

#include <box2d/b2_distance.h>

namespace broadscope::test {
namespace {

using Corners = std::vector<b2Vec2>;

Corners placedCorners(const DescribedShape& shape, shapes::Pose pose)
{
    const b2Transform place({pose.at.x, pose.at.y}, b2Rot(pose.angle * b2_pi / 180));
    Corners corners;
    for (const Vec2 point : shape.points) corners.push_back(b2Mul(place, b2Vec2(point.x, point.y)));
    if (shape.hasInside) corners.push_back(corners.front());
    return corners;
}

bool isInsideLoop(const Corners& loop, b2Vec2 point)
{
    bool inside = false;
    for (std::size_t index = 0; index + 1 < loop.size(); ++index) {
        const b2Vec2 from = loop[index];
        const b2Vec2 to = loop[index + 1];
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x))
            inside = !inside;
    }
    return inside;
}

/// Returns corners in the order of their angles about the origin, which makes a polygon that does not cross itself.
std::vector<Vec2> starCorners(Random& random, float size)
{
    std::vector<Vec2> corners;
    const std::uint32_t count = 4 + random.below(9);
    for (std::uint32_t corner = 0; corner < count; ++corner) {
        const float angle =
            (static_cast<float>(corner) + random.between(0, 0.8F)) * 2 * b2_pi / static_cast<float>(count);
        corners.push_back(Vec2{std::cos(angle), std::sin(angle)} * random.between(size / 5, size));
        if (random.chance(0.1F)) corners.push_back(corners.back());
    }
    if (random.chance(0.5F)) std::ranges::reverse(corners);
    return corners;
}

}  // namespace

DescribedShape randomShape(Random& random, float size)
{
    using shapes::Collider;
    const auto somePoint = [&] { return Vec2{random.between(-size, size), random.between(-size, size)} * 0.7F; };
    const float radius = random.chance(0.5F) ? 0 : random.between(0, size / 3);
    const Vec2 first = somePoint();
    const Vec2 half{std::ceil(random.between(0.1F, size * 0.7F)), std::ceil(random.between(0.1F, size * 0.7F))};
    std::vector<Vec2> points;
    switch (random.below(7)) {
    case 0: return {Collider::circle(radius, first), {first, first}, radius};
    case 1: points = {first, somePoint()}; return {Collider::capsule(points[0], points[1], radius), points, radius};
    case 2:
        points = {half * -1, {half.x, -half.y}, half, {-half.x, half.y}};
        return {Collider::rect(half * 2, {}, radius), points, radius, true};
    case 3: points = {half * -1, {0, -half.y}, {half.x, -half.y}, half, half, {-half.x, half.y}, {-half.x, 0}}; break;
    case 4: points = {{-size, 0}, {size, 0}, {first.x, 0.001F}}; break;
    case 5: points = starCorners(random, size); break;
    default:
        points = {first, somePoint(), somePoint(), somePoint()};
        return {Collider::chain(points, false, radius), points, radius};
    }
    return {Collider::polygon(points, radius), points, radius, true};
}

shapes::Pose randomPose(Random& random, float spread)
{
    const Vec2 at{random.between(-spread, spread), random.between(-spread, spread)};
    return {at, random.chance(0.33F) ? 90 * static_cast<float>(random.below(4)) : random.between(-360, 360)};
}

float referenceGap(const DescribedShape& a, shapes::Pose poseOfA, const DescribedShape& b, shapes::Pose poseOfB)
{
    const Corners one = placedCorners(a, poseOfA);
    const Corners other = placedCorners(b, poseOfB);
    float nearest = b2_maxFloat;
    b2DistanceInput input{};
    input.transformA.SetIdentity();
    input.transformB.SetIdentity();
    for (std::size_t edge = 0; edge + 1 < one.size(); ++edge) {
        for (std::size_t otherEdge = 0; otherEdge + 1 < other.size(); ++otherEdge) {
            input.proxyA.Set(&one[edge], 2, 0);
            input.proxyB.Set(&other[otherEdge], 2, 0);
            b2SimplexCache cache{};
            b2DistanceOutput output{};
            b2Distance(&output, &cache, &input);
            nearest = std::min(nearest, output.distance);
        }
    }
    if ((a.hasInside && isInsideLoop(one, other.front())) || (b.hasInside && isInsideLoop(other, one.front())))
        nearest = 0;
    return nearest - a.radius - b.radius;
}

}  // namespace broadscope::test
