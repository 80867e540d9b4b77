#include "tests/core/shapes/random_shapes.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class NarrowPhaseTest : public QObject {
    Q_OBJECT

    using Collider = shapes::Collider;
    using Placed = shapes::PlacedShape;
    using Pose = shapes::Pose;

    /// Box2D works in floats.
    static constexpr float tolerance = 2e-3F;

    static bool isNear(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y) < 1e-4F; }

    /// Returns the gap between a point and a shape.
    static float gapTo(Vec2 point, const DescribedShape& shape, Pose pose)
    {
        return referenceGap({Collider::circle(0), {point, point}}, {}, shape, pose);
    }

    static Pose between(Pose from, Pose to, float time)
    {
        return {from.at + (to.at - from.at) * time, from.angle + (to.angle - from.angle) * time};
    }

    static double areaOf(std::span<const shapes::Point> corners)
    {
        double twice = 0;
        for (std::size_t index = 0; index < corners.size(); ++index)
            twice += cross(corners[index], corners[(index + 1) % corners.size()]);
        return twice / 2;
    }

    template <typename Call>
    static std::string refusalOf(Call call)
    {
        try {
            call();
        } catch (const std::invalid_argument& error) {
            return error.what();
        }
        return {};
    }

private Q_SLOTS:
    void anglesMatchTheLibrarysSineAndCosine()
    {
        for (int step = -20'000; step <= 20'000; ++step) {
            const double degrees = step * 0.0625 + step / 7e5;
            const long double radians = static_cast<long double>(degrees) * std::numbers::pi_v<long double> / 180;
            const shapes::Point axis = shapes::Transform::axisAt(degrees);
            QVERIFY(std::abs(static_cast<long double>(axis.x) - std::cos(radians)) < 4e-15L);
            QVERIFY(std::abs(static_cast<long double>(axis.y) - std::sin(radians)) < 4e-15L);
        }
        QVERIFY(shapes::Transform::axisAt(-90) == (shapes::Point{0, -1}));
        QVERIFY(shapes::Transform::axisAt(360e12 + 180) == (shapes::Point{-1, 0}));
        QVERIFY(std::isnan(shapes::Transform::axisAt(std::numeric_limits<double>::infinity()).x));
    }

    void distancesAgreeWithBox2d()
    {
        Random random(1);
        int apart = 0;
        int overlapping = 0;
        for (int round = 0; round < 6000; ++round) {
            const DescribedShape a = randomShape(random, 20);
            const DescribedShape b = randomShape(random, random.chance(0.2F) ? 3 : 20);
            const Pose poseOfA = randomPose(random, 15);
            const Pose poseOfB = randomPose(random, 15);
            const Placed one(a.collider, poseOfA);
            const Placed other(b.collider, poseOfB);
            const float gap = referenceGap(a, poseOfA, b, poseOfB);
            const shapes::Contact nearest = shapes::nearestApproach(one, other);
            QCOMPARE(overlaps(one, other), shapes::contactBetween(one, other).has_value());
            QCOMPARE(overlaps(one, other), overlaps(other, one));
            if (gap > tolerance) {
                ++apart;
                QVERIFY(!overlaps(one, other));
                QVERIFY(std::abs(gap + nearest.depth) < tolerance);
                QVERIFY(std::abs(gapTo(nearest.points[0], a, poseOfA) - gap / 2) < 0.05F);
            } else if (gap <= 0) {
                overlapping += overlaps(one, other) ? 1 : 0;
                QVERIFY(nearest.depth > -tolerance);
                QVERIFY(gap > -tolerance || overlaps(one, other));
            }
        }
        QVERIFY(apart > 1000 && overlapping > 1000);
    }

    void theDepthIsTheShortestMoveThatPartsTwoConvexShapes()
    {
        Random random(2);
        for (int found = 0; found < 500;) {
            const DescribedShape a = randomShape(random, 20);
            const DescribedShape b = randomShape(random, 20);
            const Pose poseOfA = randomPose(random, 8);
            const Pose poseOfB = randomPose(random, 8);
            const auto contact = shapes::contactBetween({a.collider, poseOfA}, {b.collider, poseOfB});
            if (!contact || contact->depth < 0.2F || a.collider.pieceCount() + b.collider.pieceCount() > 2) continue;
            ++found;
            const auto gapAfter = [&](Vec2 move) {
                return referenceGap(a, poseOfA, b, {poseOfB.at + move, poseOfB.angle});
            };
            QVERIFY(std::abs(gapAfter(contact->normal * (contact->depth + 1)) - 1) < tolerance);
            for (int degrees = 0; degrees < 360; degrees += 10)
                QVERIFY(gapAfter(shapes::Transform::axisAt(degrees).rounded() * (contact->depth - 0.1F)) < tolerance);
        }
    }

    void touchingIsNoOverlapEvenFarFromTheOrigin()
    {
        const Collider square = Collider::rect({16, 16});
        const Collider ball = Collider::circle(8);
        for (const float x : {0.0F, 1000.0F, -1'000'000.0F}) {
            for (const float angle : {0.0F, 90.0F, -180.0F, 630.0F}) {
                const Placed first(square, {{x, x}, angle});
                for (const Collider* const second : {&square, &ball}) {
                    QVERIFY(!overlaps(first, {*second, {{x + 16, x + 3}}}));
                    const auto contact = shapes::contactBetween(first, {*second, {{x + 15.875F, x + 3}}});
                    QVERIFY(contact && contact->depth == 0.125F && contact->normal == (Vec2{1, 0}));
                }
                QVERIFY(!overlaps(first, Placed(Box{x + 8, x, 4, 4})));
                QVERIFY(overlaps(first, Placed(Box{x + 7.875F, x, 4, 4})));
            }
        }
    }

    void parallelEdgesTouchAtTwoPointsAndACornerAtOne()
    {
        const Collider floor = Collider::rect({100, 10});
        const Collider crate = Collider::rect({10, 10});
        const shapes::Contact flat = shapes::contactBetween({floor, {}}, {crate, {{48, -9}}}).value();
        QCOMPARE(flat.pointCount, 2U);
        QVERIFY(flat.depth == 1 && flat.normal == (Vec2{0, -1}));
        const auto [left, right] = std::ranges::minmax(flat.points, {}, &Vec2::x);
        QVERIFY(isNear(left, {43, -4.5F}) && isNear(right, {50, -4.5F}));

        const shapes::Contact corner = shapes::contactBetween({floor, {}}, {crate, {{0, -12}, 45}}).value();
        QCOMPARE(corner.pointCount, 1U);
        QVERIFY(isNear(corner.points[0], {0, -5 + corner.depth / 2}));
    }

    void aPolygonHasAnInsideAndAChainHasNone()
    {
        const std::vector<Vec2> cup{{0, 0}, {10, 0}, {10, 30}, {30, 30}, {30, 0}, {40, 0}, {40, 40}, {0, 40}};
        const Collider polygon = Collider::polygon(cup);
        const Collider loop = Collider::chain(cup, true);
        // These points include some that lie on the cuts between the polygon's convex pieces.
        for (int x = -1; x <= 41; ++x) {
            for (int y = -1; y <= 41; ++y) {
                const Placed point(Box{static_cast<float>(x), static_cast<float>(y), 0, 0});
                const bool inside = x > 0 && x < 40 && y > 0 && y < 40 && (x < 10 || x > 30 || y > 30);
                QCOMPARE(overlaps(point, {polygon, {}}), inside);
                QVERIFY(!overlaps(point, {loop, {}}));
            }
        }
        QVERIFY(overlaps(Placed(Box{-1, 5, 2, 2}), {loop, {}}));
    }

    void convexPartsCoverTheirPolygonExactly()
    {
        Random random(3);
        std::vector<std::vector<Vec2>> polygons;
        while (polygons.size() < 500) {
            if (const DescribedShape shape = randomShape(random, 20); shape.hasInside) polygons.push_back(shape.points);
        }
        std::vector<Vec2>& hills = polygons.emplace_back(std::vector<Vec2>{{9997, 100}, {0, 100}});
        for (int x = 0; hills.size() < Collider::mostPoints; ++x)
            hills.push_back({static_cast<float>(x), static_cast<float>(random.below(9))});

        for (const std::vector<Vec2>& corners : polygons) {
            const Collider collider = Collider::polygon(corners);
            shapes::Outline outline;
            for (const Vec2 corner : corners) outline.push_back(shapes::Point::of(corner));
            double area = 0;
            for (std::size_t index = 0; index < collider.pieceCount(); ++index) {
                const std::span points = collider.piece(index).points;
                for (std::size_t at = 0; at < points.size(); ++at) {
                    const shapes::Point next = points[(at + 1) % points.size()];
                    QVERIFY(cross(next - points[at], points[(at + 2) % points.size()] - next) > 0);
                }
                area += areaOf(points);
            }
            QVERIFY(std::abs(area - std::abs(areaOf(outline))) < 1e-6);
        }
    }

    void theTimeOfImpactIsTheFirstOverlap()
    {
        Random random(4);
        int hits = 0;
        int passedThrough = 0;
        for (int round = 0; round < 400; ++round) {
            const DescribedShape a = randomShape(random, 10);
            const DescribedShape b = randomShape(random, 20);
            const auto laterPose = [&](Pose from, float spread) {
                return Pose{randomPose(random, spread).at,
                            from.angle + (random.chance(0.5F) ? 0 : random.between(-170, 170))};
            };
            const Pose startOfA = randomPose(random, 70);
            const Pose endOfA = laterPose(startOfA, 70);
            const Pose startOfB = randomPose(random, 10);
            const Pose endOfB = laterPose(startOfB, 10);
            const auto gapAt = [&](float time) {
                return referenceGap(a, between(startOfA, endOfA, time), b, between(startOfB, endOfB, time));
            };
            const auto impact = shapes::firstImpact({a.collider, endOfA, startOfA}, {b.collider, endOfB, startOfB});
            for (int sample = 0; sample < 100; ++sample) {
                const float time = static_cast<float>(sample) / 100;
                if (impact && time >= impact->time) break;
                QVERIFY(gapAt(time) > -0.01F);
                QVERIFY(shapes::nearestApproach({a.collider, between(startOfA, endOfA, time)},
                                                {b.collider, between(startOfB, endOfB, time)})
                            .depth < 0.01F);
            }
            if (!impact) continue;
            QVERIFY(gapAt(impact->time) < tolerance);
            ++hits;
            passedThrough += gapAt(1) > 0 ? 1 : 0;
        }
        QVERIFY(hits > 80 && passedThrough > 40);
    }

    void slidingAlongAWallIsNoImpact()
    {
        const Collider wall = Collider::rect({1000, 10});
        const Collider ball = Collider::circle(5);
        QVERIFY(!shapes::firstImpact({ball, {{400, -10}, 170}, {{-400, -10}, 0}}, {wall, {}}));
        const auto impact = shapes::firstImpact({ball, {{0, 90}}, {{0, -110}}}, {wall, {}});
        QVERIFY(impact && std::abs(impact->time - 0.5F) < 1e-5F && impact->normal == (Vec2{0, 1}));
    }

    void aRayStopsWhereItFirstMeetsTheShape()
    {
        Random random(5);
        int hits = 0;
        for (int round = 0; round < 3000; ++round) {
            const DescribedShape shape = randomShape(random, 20);
            const Pose pose = randomPose(random, 5);
            const Vec2 from = randomPose(random, 40).at;
            const Vec2 to = randomPose(random, 40).at;
            const auto gapUpTo = [&](Vec2 end) {
                return referenceGap({Collider::circle(0), {from, end}}, {}, shape, pose);
            };
            const auto hit = shapes::castRay({shape.collider, pose}, from, to);
            if (gapTo(from, shape, pose) < tolerance) {
                QVERIFY(!hit || hit->fraction < 0.01F);
            } else if (hit) {
                ++hits;
                QVERIFY(std::abs(gapUpTo(hit->point)) < tolerance);
                QVERIFY(std::abs(gapTo(hit->point, shape, pose)) < tolerance);
                QVERIFY(gapUpTo(from + (to - from) * (hit->fraction * 0.99F)) > 0);
                QVERIFY(hit->normal.x * (to.x - from.x) + hit->normal.y * (to.y - from.y) <= 0);
            } else {
                QVERIFY(gapUpTo(to) > 0);
            }
        }
        QVERIFY(hits > 400);
    }

    void aBadShapeIsRefusedWithTheCause()
    {
        const std::vector<Vec2> bow{{0, 0}, {10, 10}, {10, 0}, {0, 10}};
        QCOMPARE(refusalOf([&] { Collider::polygon(bow); }),
                 "broadscope: the polygon crosses itself: the edge from corner 0 meets the edge from corner 2");
        QCOMPARE(refusalOf([] { Collider::circle(-1); }), "broadscope: the radius is -1; it must be 0 or more");
        QCOMPARE(refusalOf([] { Collider::chain(std::vector<Vec2>(10'001)); }),
                 "broadscope: the chain has 10,001 points; it must have from 2 to 10,000");
        QVERIFY(!refusalOf([] { Collider::capsule({}, {std::nanf(""), 0}, 1); }).empty());
        QVERIFY(!refusalOf([] { Collider::rect({-1, 4}); }).empty());
        QVERIFY(!refusalOf([] { Collider::compound(std::vector(257, Collider::circle(1))); }).empty());
    }
};

BROADSCOPE_SUITE(NarrowPhaseTest)

}  // namespace broadscope::test

#include "narrow_phase_test.moc"
