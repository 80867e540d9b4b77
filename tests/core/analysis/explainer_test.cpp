#include "core/analysis/explainer.h"
#include "core/analysis/node_report.h"
#include "core/analysis/walk.h"
#include "core/experiments/check_run.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class ExplainerTest : public QObject {
    Q_OBJECT

    static Explanation why(const Frame& frame, const std::string& a, const std::string& b)
    {
        return explain(frame, frame.identityNamed(a).value(), frame.identityNamed(b).value());
    }

private Q_SLOTS:
    void aQuadtreeThatHasSplitSaysWhichSquareWasNotReached()
    {
        Level level = levelOf(
            "'interactions': [['t', 't']], 'broadphase': {'strategy': 'quadtree'}, 'objects': ["
            "{'id': 'a', 'type': 't', 'box': [10, 10, 8, 8]}, {'id': 'b', 'type': 't', 'box': [400, 400, 8, 8]}]");
        for (int more = 0; more < 7; ++more) level.add({.id = std::to_string(more), .box = {100, 100, 8, 8}});
        const Run run(level);
        VERIFY_CONTAINS(explain(run.frame(), run.object("a").identity, run.object("b").identity).cause,
                        "320 px square at");
    }

    void theDecidingStageInASoundRun()
    {
        Level level = levelOf(
            R"('interactions': [['t', 't']], 'weapons': [{'id': 'gun', 'type': 'other', 'every': 0}], 'objects': [
            {'id': 'mover', 'type': 't', 'box': [0, 0, 10, 10], 'velocity': [1200, 0]}, {'id': 'hit', 'type': 't', 'box': [27, 3, 10, 10]},
            {'id': 'jumped', 'type': 't', 'box': [12, 0, 2, 10]}, {'id': 'near', 'type': 't', 'box': [20, 10, 5, 5]},
            {'id': 'far', 'type': 't', 'box': [500, 0, 10, 10]}, {'id': 'twin', 'type': 't', 'box': [505, 0, 10, 10]},
            {'id': 'off', 'type': 't', 'box': [20, 0, 10, 10], 'active': false}, {'id': 'alien', 'type': 'other', 'box': [20, 0, 10, 10]}])");
        for (const BroadPhaseSettings& settings : everyStrategy()) {
            level.setup.broadPhase = settings;
            const FramePtr frame = frameOf(level, 1);
            const auto stage = [&](const char* a, const char* b) {
                return std::string(nameOf(why(*frame, a, b).stage));
            };
            QCOMPARE(stage("mover", "off"), "inactive");
            QCOMPARE(stage("mover", "gun#3"), "inactive");
            QCOMPARE(stage("mover", "alien"), "matrix");
            QCOMPARE(stage("mover", "jumped"), "tunnelled");
            QCOMPARE(stage("hit", "far"), "still");
            QCOMPARE(stage("far", "mover"),
                     settings.strategy == Strategy::Brute || settings.strategy == Strategy::Quadtree ? "overlap"
                                                                                                     : "cells");
            QCOMPARE(stage("mover", "near"), "overlap");
            QCOMPARE(stage("mover", "hit"), "reported");
            QCOMPARE(stage("far", "twin"), "reported");
            QCOMPARE(why(*frame, "mover", "hit").summary,
                     "mover and hit overlap by 3 × 7 px, and the pair was reported.");
            QVERIFY(why(*frame, "mover", "alien").overlapping && !why(*frame, "mover", "alien").wrong);
        }
    }

    void eachMissIsTracedToItsMistake_data()
    {
        QTest::addColumn<QString>("stage");
        QTest::addColumn<QString>("words");
        QTest::newRow("first-reader-clears") << "pcl"
                                             << "none may clear its flag";
        QTest::newRow("side-neighbours-only") << "pcl"
                                              << "diagonal";
        QTest::newRow("ignore-size") << "cells"
                                     << "barrier is 384 px long among 64 px nodes";
        QTest::newRow("no-wrap-seam") << "cells"
                                      << "seam";
        QTest::newRow("forget-still-pairs") << "still"
                                            << "carried over";
        QTest::newRow("report-twice") << "reported"
                                      << "let only one report";
    }

    void eachMissIsTracedToItsMistake()
    {
        QFETCH(QString, stage);
        QFETCH(QString, words);
        const Level level = demo(std::string("faults/") + QTest::currentDataTag());
        const FindingLog log = checkRun(level, 300);
        const Finding& finding = *std::ranges::find_if(log.findings(), isWrongPair, &Finding::kind);
        const Explanation explanation = explain(*frameOf(level, finding.frame), finding.objects[0], finding.objects[1]);
        QVERIFY(explanation.wrong && explanation.overlapping);
        QCOMPARE(std::string(nameOf(explanation.stage)), stage.toStdString());
        VERIFY_CONTAINS(explanation.message(), words.toStdString());
    }

    /// The story must not drift from the engine: a pair gets as far as the overlap test exactly when it was tested.
    void theLadderAgreesWithTheTestsThatWereMade()
    {
        std::vector<Level> levels;
        for (const Faults& faults :
             {Faults{}, {FaultKind::FirstReaderClears}, {FaultKind::SideNeighboursOnly, FaultKind::IgnoreSize}})
            levels.emplace_back(demo("platform-shooter")).setup.faults = faults;
        for (const Strategy strategy : {Strategy::Sweep, Strategy::Box2dTree}) {
            for (const char* name : {"platform-shooter", "asteroid-field"})
                levels.push_back(withSettings(demo(name), {.strategy = strategy}));
        }
        for (const Level& level : levels) {
            Run run(level);
            for (int i = 0; i < 12; ++i) {
                const Frame& frame = run.step(23);
                std::set<std::pair<Slot, Slot>> tested;
                for (const PairTestLog::Entry& entry : frame.queries->entries) {
                    if (entry.tested)
                        tested.emplace(std::min(entry.querier, *entry.tested), std::max(entry.querier, *entry.tested));
                }
                for (Slot a = 0; a < frame.objects.size(); ++a) {
                    for (Slot b = a + 1; b < frame.objects.size(); ++b) {
                        if (!frame.objects[a].isPresent() || !frame.objects[b].isPresent()) continue;
                        const Explanation said = explain(frame, frame.objects[a].identity, frame.objects[b].identity);
                        QVERIFY2((said.ladder[5].verdict != Explanation::Rung::Verdict::NotReached) ==
                                     tested.contains({a, b}),
                                 said.message().c_str());
                    }
                }
            }
        }
    }

    void theNodeReportTellsWhoWhenAndWhy()
    {
        const auto reportOn = [](const Frame& frame, NodeKey key) {
            std::string text;
            for (const NodeFact& fact : reportOnNode(frame, key)) text += fact.heading + ": " + fact.text + '\n';
            return text;
        };
        Level level = levelOf(
            R"('interactions': [['t', 't']], 'objects': [{'id': 'a', 'type': 't', 'box': [10, 10, 4, 4], 'velocity': [6, 0]},
            {'id': 'b', 'type': 't', 'box': [57, 30, 4, 4], 'velocity': [60, 0]}])");
        QCOMPARE(
            reportOn(*frameOf(level, 8), {0, 0}),
            "Node (0, 0) holds: a\nLast dirtied: b left it at frame 5.\nCached PCLs that depend on it: (0, 0), (1, 0)\n"
            "Its PCL: A hit: reused this frame. Its age is 3 frames.\nLast rebuilt because: b left (0, 0) at frame 5.\n"
            "Rebuilds: 2, of which 1 changed nothing\nCached content, which is true: a, b\n");
        VERIFY_CONTAINS(reportOn(*frameOf(demo("faults/skip-empty-nodes"), 80), {4, 2}), "It should not have: runaway");
    }

    void aWalkVisitsEveryPhaseQueryAndTestInOrder()
    {
        const FramePtr frame = frameOf(
            levelOf(
                R"('interactions': [['t', 't']], 'objects': [{'id': 'a', 'type': 't', 'box': [0, 0, 9, 9], 'velocity': [60, 0]},
            {'id': 'b', 'type': 't', 'box': [5, 5, 9, 9]}, {'id': 'c', 'type': 't', 'box': [70, 5, 9, 9]}])"),
            2);
        std::string story;
        for (const WalkStop& stop : walkThrough(*frame))
            story += (stop.entry ? describe(*frame, stop) : std::string(nameOf(stop.phase))) + "; ";
        QCOMPARE(story, "inputs and script; weapons fire; move and edges; file in the grid; find pairs; a reuses the "
                        "PCL of (0, 0), with 3 members, and makes 2 tests; "
                        "a against b: a pair; a against c: no pair; reactions; retire bullets; ");
    }
};

BROADSCOPE_SUITE(ExplainerTest)

}  // namespace broadscope::test

#include "explainer_test.moc"
