#include "core/analysis/explainer.h"
#include "core/analysis/shape_oracle.h"
#include "core/experiments/check_run.h"
#include "core/experiments/shrink.h"
#include "tests/core/shapes/random_shapes.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class ShapeOracleTest : public QObject {
    Q_OBJECT

    using Collider = shapes::Collider;
    using Placed = shapes::PlacedShape;
    using Pose = shapes::Pose;
    using Certainty = oracle::Certainty;

    /// Box2D works in floats.
    static constexpr double tolerance = 2e-3;

    static Level shapesLevel(const std::string& objects)
    {
        return levelOf("'version': 2, 'interactions': [['t', 't']], 'objects': [" + objects + "]");
    }

    static Explanation why(const Level& level, FrameNumber number, const std::string& a, const std::string& b)
    {
        const FramePtr frame = frameOf(level, number);
        return explain(*frame, frame->identityNamed(a).value(), frame->identityNamed(b).value());
    }

    static Level tumblingLevel(unsigned seed)
    {
        Random random(seed);
        Level level =
            levelOf("'types': [{'name': 'slow'}, {'name': 'fast', 'swept': true}], 'world': {'bounds': [0, 0, "
                    "300, 200]}, 'interactions': [['slow', 'slow'], ['slow', 'fast']]");
        level.setup.space.edges = static_cast<Edges>(seed % 3);
        level.setup.broadPhase = everyStrategy()[random.below(everyStrategy().size())];
        for (std::size_t index = 0; index < 24; ++index) {
            const DescribedShape described = randomShape(random, 20);
            const float speed = index % 4 == 0 ? 1500 : 100;
            LevelObject object{.id = std::to_string(index),
                               .type = typeAt(index % 4 == 0 ? 1 : 0),
                               .box = {random.between(0, 300), random.between(0, 200), 12, 9},
                               .velocity = {random.between(-speed, speed), random.between(-speed, speed)}};
            const auto kind =
                described.hasInside && described.points.size() > 2 ? ShapePart::Kind::Polygon : ShapePart::Kind::Chain;
            if (index % 5 != 0) {
                object.setShape(TrueShape({.kind = kind, .points = described.points, .radius = described.radius}),
                                {object.box.position(), random.between(0, 360)});
                object.spin = random.chance(0.7F) ? random.between(-900, 900) : 0;
            }
            level.add(object);
        }
        return level;
    }

private Q_SLOTS:
    void distancesAgreeWithBox2dAndDepthsWithTheEngine()
    {
        Random random(11);
        int apart = 0;
        int overlapping = 0;
        for (int round = 0; round < 5000; ++round) {
            const DescribedShape a = randomShape(random, 20);
            const DescribedShape b = randomShape(random, random.chance(0.2F) ? 3 : 20);
            const Pose poseOfA = randomPose(random, 15);
            const Pose poseOfB = randomPose(random, 15);
            const Placed one(a.collider, poseOfA);
            const Placed other(b.collider, poseOfB);
            const double distance = oracle::gapAt(1, one, other).distance;
            const double reference = referenceGap(a, poseOfA, b, poseOfB);
            if (reference > tolerance) {
                ++apart;
                QVERIFY(std::abs(distance - reference) < tolerance);
                continue;
            }
            QVERIFY(distance < 2 * tolerance);
            if (distance > -tolerance) continue;
            ++overlapping;
            QVERIFY(std::abs(shapes::contactBetween(one, other).value().depth + distance) < tolerance);
        }
        QVERIFY(apart > 1000 && overlapping > 1000);
    }

    void nastyShapesHaveTheirExactDistances()
    {
        const Collider square = Collider::rect({16, 16});
        const Collider line = Collider::capsule({-8, 0}, {8, 0}, 0);
        const Collider dot = Collider::circle(0);
        const Collider sliver =
            Collider::polygon(std::array<Vec2, 5>{{{-8, 0}, {0, 0}, {0, 0}, {8, 0}, {8, 0x1p-10F}}});
        for (const float far : {0.0F, -1'000'000.0F}) {
            const auto distance = [far](const Collider& a, const Collider& b, Vec2 offset, float angle = 0) {
                return oracle::gapAt(1, {a, {{far, far}}}, {b, {Vec2{far, far} + offset, angle}}).distance;
            };
            QCOMPARE(distance(square, square, {16, 3}, 90), 0.0);
            QCOMPARE(distance(square, square, {19, 20}), 5.0);
            QCOMPARE(distance(square, dot, {1, 0}), -7.0);
            QCOMPARE(distance(square, Collider::rect({2, 2}), {0, 0}), -9.0);
            QCOMPARE(distance(line, line, {20, 0}), 4.0);
            QCOMPARE(distance(line, line, {4, 0}), 0.0);
            QCOMPARE(distance(line, line, {0, 6}, 90), -2.0);
            QCOMPARE(distance(dot, dot, {3, 4}), 5.0);
            QCOMPARE(distance(sliver, dot, {0, -2}), 2.0);
        }
    }

    void aPathIsJudgedAsManySamplesOfItAre()
    {
        Random random(12);
        int met = 0;
        int missed = 0;
        for (int round = 0; round < 400; ++round) {
            const DescribedShape a = randomShape(random, 12);
            const DescribedShape b = randomShape(random, 12);
            const Placed one(a.collider, randomPose(random, 30), randomPose(random, 30));
            const Placed other(b.collider, randomPose(random, 30), randomPose(random, 30));
            constexpr int samples = 400;
            double least = oracle::farApart;
            for (int sample = 0; sample <= samples; ++sample) {
                const double time = static_cast<double>(sample) / samples;
                least = std::min(least, oracle::gapAt(time, one, other).distance);
                const oracle::Bounds path = oracle::boundsOfPath(one).grownBy(1e-9);
                const oracle::Bounds then = oracle::boundsAt(time, one);
                QVERIFY(path.low.x <= then.low.x && path.low.y <= then.low.y && path.high.x >= then.high.x &&
                        path.high.y >= then.high.y);
            }
            // Between two samples the distance changes by less than this.
            constexpr double betweenSamples = 0.5;
            if (least < -0.05) QCOMPARE(oracle::comesWithin(one, other, 0), Certainty::Yes);
            if (least > betweenSamples) QCOMPARE(oracle::comesWithin(one, other, 0), Certainty::No);
            ++(least < 0 ? met : missed);
        }
        QVERIFY(met > 50 && missed > 50);
    }

    void tumblingShapesRaiseNoErrorUntilTheNarrowPhaseIsBroken()
    {
        for (unsigned seed = 0; seed < 18; ++seed) {
            Level level = tumblingLevel(seed);
            const FindingLog sound = checkRun(level, 40);
            for (const Finding& finding : sound.findings()) QVERIFY2(!isError(finding.kind), finding.message.c_str());
            level.setup.faults = {FaultKind::OneSidedAxes};
            QVERIFY(std::ranges::count(checkRun(level, 40).findings(), FindingKind::Ghost, &Finding::kind) > 0);
        }
    }

    void whyStopsAtTheShapeStage()
    {
        const Level level = shapesLevel("{'id': 'a', 'type': 't', 'at': [100, 100], 'shape': {'circle': 10}},"
                                        "{'id': 'b', 'type': 't', 'at': [115, 120], 'shape': {'circle': 12}},"
                                        "{'id': 'c', 'type': 't', 'box': [60, 95, 33, 10]}");
        const Explanation apart = why(level, 0, "a", "b");
        QCOMPARE(apart.stage, DecidingStage::Shape);
        QCOMPARE(apart.distance, 3.0F);
        QVERIFY(!apart.overlapping && !apart.reported && !apart.wrong);
        QCOMPARE(apart.ladder.at(5).verdict, Explanation::Rung::Verdict::Passed);
        QCOMPARE(apart.ladder.at(6).verdict, Explanation::Rung::Verdict::Stopped);
        VERIFY_CONTAINS(apart.summary, "are 3 px apart");
        QCOMPARE(why(level, 5, "a", "b").stage, DecidingStage::Shape);

        const Explanation pair = why(level, 0, "a", "c");
        QCOMPARE(pair.stage, DecidingStage::Reported);
        QCOMPARE(pair.distance, -3.0F);
    }

    void eachShapeFaultIsExplainedAndShrunk_data()
    {
        QTest::addColumn<QString>("remedy");
        QTest::newRow("stale-bounds") << "whenever a shape turns";
        QTest::newRow("one-sided-axes") << "edges of both shapes";
    }

    void eachShapeFaultIsExplainedAndShrunk()
    {
        QFETCH(QString, remedy);
        const Level level = demo(std::string("faults/") + QTest::currentDataTag());
        const Finding first = checkRun(level, 600).findings().at(0);
        const Explanation explanation = why(level, first.frame, first.ids[0], first.ids[1]);
        QVERIFY(explanation.wrong);
        VERIFY_CONTAINS(explanation.remedy, remedy.toStdString());

        const Shrunk shrunk = shrink(level, 600, {first.kind}, [](double) { return true; }).value();
        QCOMPARE(shrunk.level.objects.size(), 2U);
        QVERIFY(std::ranges::any_of(shrunk.level.objects, [](const LevelObject& it) { return bool(it.trueShape); }));
        QCOMPARE(checkRun(shrunk.level, shrunk.frames).findings().at(0).kind, first.kind);
    }
};

BROADSCOPE_SUITE(ShapeOracleTest)

}  // namespace broadscope::test

#include "shape_oracle_test.moc"
