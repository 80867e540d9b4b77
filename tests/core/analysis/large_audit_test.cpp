#include "core/analysis/audit.h"
#include "core/analysis/near_pairs.h"
#include "core/analysis/oracle.h"
#include "core/experiments/check_run.h"
#include "core/level/generated_scene.h"
#include "core/sources/simulation_source.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

/// The ways in which the audit saves time on large levels, against doing without them.
class LargeAuditTest : public QObject {
    Q_OBJECT

    /// Returns a level in which most objects are still, and many of those overlap.
    static Level mostlyStill(std::size_t objects, Edges edges)
    {
        Level level = generateScene(SceneKind::Mixed, objects).asLevel();
        level.setup.space.edges = edges;
        level.setup.broadPhase.cellSize = 16;
        Random random(3);
        for (LevelObject& object : level.objects) {
            object.velocity = object.velocity * (random.chance(0.9F) ? 0.0F : 6.0F);
            if (random.chance(0.1F))
                object.setShape(TrueShape(ShapePart{.kind = ShapePart::Kind::Rect, .size = {30, 4}}),
                                {object.box.centre(), 30});
            if (object.trueShape && random.chance(0.2F)) object.spin = 200;
        }
        return level;
    }

    static std::vector<std::string> aboutPairs(const std::vector<Finding>& findings)
    {
        std::vector<std::string> messages;
        for (const Finding& finding : findings) {
            if (finding.kind == FindingKind::Missed || finding.kind == FindingKind::Ghost ||
                finding.kind == FindingKind::Tunnelled)
                messages.push_back(finding.message);
        }
        return messages;
    }

    /// Damages a frame in the ways that no deliberate fault does.
    static void damage(Frame& frame)
    {
        if (frame.number % 5 == 2 && !frame.pairs.empty())
            frame.pairs.erase(frame.pairs.begin() + std::ssize(frame.pairs) / 2);
        if (frame.number % 7 >= 4)
            frame.pairs.insert(frame.pairs.begin(), {frame.objects[0].identity, frame.objects[1].identity, 0, 1});
        // An object that moves without the engine knowing.
        if (frame.number % 6 == 3) frame.objects[5].from = (frame.objects[5].box = frame.objects[9].box).position();
    }

private Q_SLOTS:
    void everyPairThatMeetsIsNear()
    {
        for (const Edges edges : {Edges::Open, Edges::Wrap}) {
            Level level = mostlyStill(620, edges);
            level.objects[3].moveBy({edges == Edges::Open ? 9e6F : -700.0F, -650});
            level.add({.id = "tall", .box = {100, -3000, 2, 9000}});
            Run run(std::move(level));
            const Frame& frame = run.step(9);
            NearPairFilter filter;
            for (const FrameObject& object : frame.objects) filter.changed.push_back(object.moved);
            const auto nearPairsBy = [&](const NearPairFilter& chosen) {
                std::multiset<std::pair<Slot, Slot>> found;
                forEachNearPair(frame, chosen, [&](Slot a, Slot b) { return found.emplace(a, b) != found.end(); });
                return found;
            };
            const auto all = nearPairsBy({});
            const auto changed = nearPairsBy(filter);
            std::size_t meeting = 0;
            for (Slot b = 0; b < frame.objects.size(); ++b) {
                for (Slot a = 0; a < b; ++a) {
                    QCOMPARE(changed.contains({a, b}),
                             all.contains({a, b}) && (filter.changed[a] || filter.changed[b]));
                    if (overlapOn(frame, a, b).onTheWay == OverlapResult::Certainty::No) continue;
                    ++meeting;
                    QVERIFY(edges == Edges::Open ? all.count({a, b}) == 1 : all.contains({a, b}));
                }
            }
            QVERIFY(meeting > 200 && all.size() < 4 * meeting);
        }
    }

    void reusingStillObjectsFindsWhatAFreshAuditDoes()
    {
        for (const Faults& faults : {Faults{},
                                     {FaultKind::ForgetStillPairs},
                                     {FaultKind::IgnoreSize, FaultKind::StaleBounds, FaultKind::OneSidedAxes}}) {
            Level level = mostlyStill(400, faults.empty() ? Edges::Wrap : Edges::Bounce);
            level.setup.faults = faults;
            Run run(std::move(level));
            Auditor auditor;
            std::size_t findings = 0;
            for (int i = 0; i < 40; ++i, run.step()) {
                const auto frame = std::make_shared<Frame>(run.frame());
                damage(*frame);
                const std::vector<std::string> expected = aboutPairs(audit(*frame));
                QVERIFY2(aboutPairs(auditor.audit(frame)) == expected, qPrintable(QString("frame %1").arg(i)));
                findings += expected.size();
            }
            QVERIFY(findings > 20);
        }
    }

    void auditingOnAnotherThreadFindsTheSame()
    {
        Level level = mostlyStill(2200, Edges::Bounce);
        level.setup.faults = {FaultKind::SideNeighboursOnly};
        const Result<RunCheck> check = checkFrames(*streamLevel(level, Detail::Full), {0, 20});
        QCOMPARE(check->frames, (FrameRange{0, 20}));
        const FindingLog expected = checkRun(level, 20);
        QVERIFY(!expected.findings().empty());
        QVERIFY(
            std::ranges::equal(check->log.findings(), expected.findings(), {}, &Finding::message, &Finding::message));
    }
};

BROADSCOPE_SUITE(LargeAuditTest)

}  // namespace broadscope::test

#include "large_audit_test.moc"
