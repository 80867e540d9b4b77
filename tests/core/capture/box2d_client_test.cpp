#include "core/analysis/explainer.h"
#include "core/capture/client/broadscope_box2d.h"
#include "core/experiments/tune.h"
#include "core/frame/engine_state.h"
#include "core/frame/frame.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QTemporaryDir>

#include <functional>

namespace broadscope::test {

/// Records small worlds of the real Box2D through its adapter.
class Box2dClientTest : public QObject {
    Q_OBJECT

    struct AnsweringFilter : b2ContactFilter {
        bool answer = true;

        bool ShouldCollide(b2Fixture* /*a*/, b2Fixture* /*b*/) override { return answer; }
    };

    static b2Body* addCrate(b2World& world, float x, uint16 category = 1, uint16 mask = 0xffff, int16 group = 0)
    {
        b2BodyDef body;
        body.type = b2_dynamicBody;
        body.position.Set(x, 0);
        b2PolygonShape shape;
        shape.SetAsBox(0.5F, 0.5F);
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.filter.categoryBits = category;
        fixture.filter.maskBits = mask;
        fixture.filter.groupIndex = group;
        b2Body* crate = world.CreateBody(&body);
        crate->CreateFixture(&fixture);
        return crate;
    }

    [[nodiscard]] std::string path() const { return m_folder.filePath("world.bstrace").toStdString(); }

    [[nodiscard]] std::string record(b2World& world, const std::function<void(int)>& beforeStep = {}) const
    {
        bsc_capture* capture = bsc_open_box2d(path().c_str());
        for (int frame = 0; frame < 10; ++frame) {
            if (beforeStep) beforeStep(frame);
            world.Step(1.0F / 60, 8, 3);
            bsc_box2d(capture, world);
        }
        bsc_close(capture);
        return bytesOf(path());
    }

    /// Explains the two objects with the lowest x, or the two with the highest.
    static Explanation whyOn(const std::string& bytes, std::size_t frameNumber, bool leftmost = true)
    {
        const FramePtr frame = framesIn(bytes).at(frameNumber);
        std::vector<FrameObject> objects = frame->objects;
        std::ranges::sort(objects, {}, [&](const FrameObject& each) { return leftmost ? each.box.x : -each.box.x; });
        return explain(*frame, objects.at(0).identity, objects.at(1).identity, nullptr, checkOf(bytes).log.findings());
    }

    static std::vector<Finding> faultsIn(const std::string& bytes)
    {
        std::vector<Finding> findings = checkOf(bytes).log.findings();
        std::erase_if(findings, [](const Finding& each) { return each.severity() == Severity::Note; });
        return findings;
    }

    QTemporaryDir m_folder;

private Q_SLOTS:
    void aDestroyedJointLeavesAMissThatRefilterMends()
    {
        b2World world({0, 0});
        b2WeldJointDef weld;
        weld.Initialize(addCrate(world, 0), addCrate(world, 0.6F), {0, 0});
        b2Joint* joint = world.CreateJoint(&weld);
        const std::string bytes = record(world, [&](int frame) {
            if (frame == 3) world.DestroyJoint(joint);
            if (frame == 7) weld.bodyA->GetFixtureList()->Refilter();
        });
        QCOMPARE(std::get<TraceHeader>(recordsOf(bytes).at(0)).version(), 2);
        VERIFY_CONTAINS(whyOn(bytes, 2).remedy, "`collideConnected`");

        const std::vector<Finding> faults = faultsIn(bytes);
        QCOMPARE(faults.size(), 1U);
        const Finding& miss = faults[0];
        QCOMPARE(std::pair(miss.frame, miss.lastFrame), (std::pair<FrameNumber, FrameNumber>(3, 7)));
        QVERIFY(miss.cause.value().name == "broad-phase" && !miss.traits);
        const Explanation why = whyOn(bytes, 5);
        QCOMPARE(why.stage, DecidingStage::BroadPhase);
        VERIFY_CONTAINS(why.remedy, "destroy a joint");
        VERIFY_CONTAINS(why.remedy, "Refilter");
        QVERIFY(whyOn(bytes, 8).reported);
    }

    void aPositiveGroupOverrulesMasksOnlyWithinItself()
    {
        b2World world({0, 0});
        addCrate(world, 0, 1, 0, 3);
        addCrate(world, 0.9F, 2, 0, 3);
        addCrate(world, 1.5F);
        const std::string bytes = record(world);
        QCOMPARE(spelled(faultsIn(bytes)), "");
        const Explanation fellows = whyOn(bytes, 0);
        QVERIFY(fellows.reported && !fellows.diagnosis);
        QVERIFY(std::ranges::count(fellows.ladder, Explanation::Rung::Verdict::Stopped, &Explanation::Rung::verdict) ==
                0);
        VERIFY_CONTAINS(whyOn(bytes, 0, false).remedy, "maskBits");
    }

    void masksThatDecideAreNamedAsTheCause()
    {
        b2World world({0, 0});
        addCrate(world, 0, 1, 1);
        addCrate(world, 0.6F, 4);
        const Explanation why = whyOn(record(world), 0);
        QVERIFY(why.diagnosis.value().name == "mask");
        VERIFY_CONTAINS(why.remedy, "lack 0x4, which is in the `categoryBits`");
    }

    void aContactFilterHasTheLastWord()
    {
        for (const bool accepts : {true, false}) {
            b2World world({0, 0});
            AnsweringFilter filter;
            filter.answer = accepts;
            world.SetContactFilter(&filter);
            addCrate(world, 0, 1, accepts ? 0 : 1);
            addCrate(world, 0.6F);
            const Explanation why = whyOn(record(world), 0);
            QCOMPARE(why.reported, accepts);
            QCOMPARE(why.diagnosis.has_value(), !accepts);
            if (!accepts) VERIFY_CONTAINS(why.remedy, "ShouldCollide");
        }
    }

    void aTypeEndsWithItsBody()
    {
        b2World world({0, 0});
        bsc_capture* capture = bsc_open_box2d(path().c_str());
        b2Body* coin = addCrate(world, 0);
        bsc_box2d_type(capture, coin, "coin");
        for (int frame = 0; frame < 2; ++frame) {
            world.Step(1.0F / 60, 8, 3);
            bsc_box2d(capture, world);
            world.DestroyBody(coin);
            QCOMPARE(addCrate(world, 0), coin);
        }
        bsc_close(capture);
        const std::vector<FramePtr> frames = framesIn(bytesOf(path()));
        QCOMPARE(frames.at(0)->engine->objects.at(0).sent->type, "coin");
        QCOMPARE(frames.at(1)->engine->objects.at(0).sent->type, "dynamic");
        QVERIFY(frames[0]->objects.at(0).identity != frames[1]->objects.at(0).identity);
    }

    void aPlainCaptureAndTheGamesOwnBoxesStillServe()
    {
        bsc_options options{};
        options.candidates = 1;
        bsc_capture* capture = bsc_open(path().c_str(), &options);
        {
            b2World world({0, 0});
            addCrate(world, 0, 1, 1);
            addCrate(world, 0.6F, 4);
            for (int frame = 0; frame < 4; ++frame) {
                world.Step(1.0F / 60, 8, 3);
                bsc_box(capture, 1000, "camera", -5, -5, 10, 10);
                bsc_box2d(capture, world);
            }
        }
        // The world has gone first.
        bsc_close(capture);
        QCOMPARE(spelled(faultsIn(bytesOf(path()))), "");
        QVERIFY(whyOn(bytesOf(path()), 3, false).diagnosis.value().name == "mask");
    }

    void tuneLeavesBox2dItsOwnTree()
    {
        b2World world({0, 0});
        addCrate(world, 0);
        QVERIFY(!record(world).empty());
        const Tuning tuning = tuneTrace(path(), std::nullopt, [](double /*done*/) { return true; })->value();
        QCOMPARE(tuning.recommended.strategy, Strategy::Box2dTree);
        VERIFY_CONTAINS(tuning.reasons.at(0), "has its own broad phase");
    }
};

BROADSCOPE_SUITE(Box2dClientTest)

}  // namespace broadscope::test

#include "box2d_client_test.moc"
