#include "core/base/random.h"
#include "core/capture/trace_writer.h"
#include "core/level/problems.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

namespace broadscope::test {

class PileTest : public QObject {
    Q_OBJECT

    static void addBoxes(TraceFrame& frame, int count, const std::function<Box()>& box, std::uint32_t type = 0)
    {
        for (int index = 0; index < count; ++index)
            frame.objects.push_back({std::to_string(frame.objects.size()), type, box()});
    }

    static std::vector<Finding> findingsOf(TraceFrame frame, const TraceHeader& header = {})
    {
        std::string bytes = writeRecord(header, TraceForm::Binary);
        for (frame.types = {"shot", "wall"}; frame.number < 3; ++frame.number)
            bytes += writeRecord(frame, TraceForm::Binary);
        return checkOf(bytes).log.findings();
    }

    static Box parked() { return {0, 0, 4, 4}; }

    static Level piledLevel(int count, bool interacts = true)
    {
        Level level = levelOf("'types': [{'name': 't'}, {'name': 'u'}]");
        level.setup.matrix.set({typeAt(0), typeAt(interacts ? 0 : 1)}, true);
        for (int index = 0; index < count; ++index)
            level.add(LevelObject{.id = "b" + std::to_string(index), .box = {30, 40, 4, 4}});
        return level;
    }

private Q_SLOTS:
    void aPileIsOneFindingAndHidesNoOtherMiss()
    {
        TraceFrame frame;
        addBoxes(frame, 5000, parked);
        addBoxes(frame, 2, [] { return Box{300, 300, 8, 8}; });
        const std::vector<Finding> findings = findingsOf(frame);
        QCOMPARE(findings.size(), 2U);
        QCOMPARE(spelled({findings[0]}), "missed 5000 5001 0-2");
        QVERIFY(findings[1].kind == FindingKind::Pile && findings[1].lastFrame == 2);
        VERIFY_CONTAINS(findings[1].message, "5,000 objects, such as \"0\", lie in a pile at (0, 0)");
    }

    void aLoosePileOfManySizesIsOneFindingToo()
    {
        Random random(2);
        TraceFrame frame;
        addBoxes(frame, 3000, [&] {
            return Box{random.between(-2, 2), random.between(-2, 2), random.between(5, 40), random.between(5, 40)};
        });
        const std::vector<Finding> findings = findingsOf(frame);
        QCOMPARE(findings.size(), 1U);
        VERIFY_CONTAINS(findings[0].message, "3,000 objects");
    }

    void bulletsParkedOnAWallAreAPile()
    {
        TraceFrame frame;
        addBoxes(frame, 500, parked);
        const TraceHeader header{.interactions = std::vector<NamePair>{{"shot", "wall"}}};
        QCOMPARE(spelled(findingsOf(frame, header)), "");
        addBoxes(
            frame, 1,
            [] {
                return Box{0, 0, 640, 16};
            },
            1);
        const std::vector<Finding> findings = findingsOf(frame, header);
        QVERIFY(findings.size() == 1 && findings[0].kind == FindingKind::Pile);
    }

    void aCrowdThatIsReportedOrMaskedIsNoPile()
    {
        TraceFrame frame;
        addBoxes(frame, 60, parked);
        TraceFrame masked = frame;
        for (TraceObject& object : masked.objects) object.filter = CollisionFilter{1, 0};
        QCOMPARE(spelled(findingsOf(masked)), "");

        for (const TraceObject& a : frame.objects) {
            for (const TraceObject& b : frame.objects) {
                if (a.id < b.id && !(a.id == "7" && b.id == "8")) frame.pairs.emplace_back(a.id, b.id);
            }
        }
        QCOMPARE(spelled(findingsOf(frame)), "missed 7 8 0-2");
    }

    void aPileInALevelIsAProblem()
    {
        const auto pilesIn = [](const Level& level) {
            return std::ranges::count(findProblems(level), ProblemKind::Pile, &Problem::kind);
        };
        QCOMPARE(pilesIn(piledLevel(300)), 1);
        QCOMPARE(pilesIn(piledLevel(300, false)), 0);
        QCOMPARE(pilesIn(piledLevel(30)), 0);
    }

    void aLevelPastThePairLimitSaysWhereThePileIs()
    {
        std::string message;
        try {
            const Simulation simulation(piledLevel(5000));
        } catch (const std::length_error& error) {
            message = error.what();
        }
        VERIFY_CONTAINS(message, "frame 0 has more pairs than the limit of 2,050,000");
        VERIFY_CONTAINS(message, "at (30, 40) overlaps 4,999 others");
    }
};

BROADSCOPE_SUITE(PileTest)

}  // namespace broadscope::test

#include "pile_test.moc"
