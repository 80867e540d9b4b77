#include "core/analysis/explainer.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/capture/game_motion.h"
#include "core/capture/trace_writer.h"
#include "core/experiments/check_run.h"
#include "core/experiments/tune.h"
#include "core/formats/load_level.h"
#include "core/formats/native/level_writer.h"
#include "core/history/run_summary.h"
#include "tests/support/made_up_files.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QTemporaryDir>

#include <fstream>

namespace broadscope::test {

class TraceAuditTest : public QObject {
    Q_OBJECT

    static bool goOn(double /*done*/) { return true; }

    /// Returns a frame's list of two objects. Each argument is a box, optionally followed by more members.
    static std::string two(const std::string& a, const std::string& b, const std::string& rest = "")
    {
        return "'objects': [{'id': 'a', 'type': 'x', 'box': " + a + "}, {'id': 'b', 'type': 'y', 'box': " + b + "}]" +
               (rest.empty() ? "" : ", " + rest);
    }

    static std::string asTrace(const Level& level, FrameNumber last, TraceForm form = TraceForm::Binary)
    {
        std::string bytes;
        writeRunAsTrace(
            level, last, form, [&](std::string_view more) { return !(bytes += more).empty(); }, goOn);
        return bytes;
    }

    /// Simulates a game with drifting boxes, which fails to report the pairs that `loses` picks.
    static std::string gameThat(const std::function<bool(const TraceObject&, const TraceObject&)>& loses)
    {
        Random random(5);
        TraceFrame frame{.types = {"thing"}};
        std::vector<Vec2> speeds;
        for (int index = 0; index < 150; ++index) {
            const float side = index % 50 == 1 ? 90 : 16;
            const float speed = index % 4 == 0 ? 0 : index % 10 == 3 ? 14 : 0.7F;
            frame.objects.push_back({std::to_string(index),
                                     0,
                                     {random.between(-90, 400), random.between(-90, 400), side, side},
                                     {},
                                     index % 7 == 0 ? CollisionFilter{2, 2} : CollisionFilter{1, 3}});
            speeds.push_back(Vec2{random.between(-1, 1), random.between(-1, 1)} * speed);
        }
        std::string bytes = writeRecord(TraceHeader{}, TraceForm::Binary);
        for (; frame.number < 60; ++frame.number, frame.pairs.clear()) {
            for (std::size_t i = 0; i < speeds.size(); ++i) {
                TraceObject& object = frame.objects[i];
                object.from = object.box.position();
                object.box = object.box.movedTo(object.box.position() + speeds[i]);
                for (const TraceObject& other : std::span(frame.objects).first(i)) {
                    if (overlaps(object.box, other.box) && !loses(object, other))
                        frame.pairs.emplace_back(object.id, other.id);
                }
            }
            bytes += writeRecord(frame, TraceForm::Binary);
        }
        return bytes;
    }

    static std::string commonestCause(const std::string& bytes)
    {
        const RunCheck check = checkOf(bytes);
        std::map<std::string, int> votes;
        for (const Finding& finding : check.log.findings()) {
            if (const auto cause = finding.traits ? check.patterns.causeOf(*finding.traits) : std::nullopt)
                ++votes[std::string(nameOf(cause->kind))];
        }
        return votes.empty() ? ""
                             : std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
    }

    [[nodiscard]] std::filesystem::path fileOf(const std::string& bytes) const
    {
        std::filesystem::path path = m_folder.filePath("game.trace").toStdString();
        std::ofstream(path, std::ios::binary) << bytes;
        return path;
    }

    QTemporaryDir m_folder;

private Q_SLOTS:
    void findings_data()
    {
        QTest::addColumn<std::string>("trace");
        QTest::addColumn<std::string>("expected");
        const auto row = [](const char* name, const std::string& header, const std::vector<std::string>& frames,
                            const std::string& expected) {
            QTest::newRow(name) << traceText(header, frames) << expected;
        };
        const std::string box = "[0, 0, 10, 10]";
        const std::string over = "[5, 5, 10, 10]";
        const std::string beside = "[10, 0, 10, 10]";
        const std::string far = "[50, 0, 10, 10]";
        const std::string paired = "'pairs': [['b', 'a']]";
        const std::string both = "'pairs': [['b', 'a'], ['a', 'b']]";

        row("sound", "", {two(box, over, paired), two(box, far, "")}, "");
        row("a lasting miss", "", {two(box, over), two(box, over)}, "missed a b 0-1");
        row("ghost", "", {two(box, far, paired)}, "ghost a b 0-0");
        row("candidates", "'pairsAre': 'candidates'", {two(box, far, paired), two(box, over)}, "missed a b 1-1");
        row("twice", "", {two(box, over, both)}, "duplicate a b 0-0");
        row("both directions", "'bothDirections': true", {two(box, over, both)}, "");
        row("an edge is no pair", "", {two(box, beside), two(box, beside, paired)}, "ghost a b 1-1");
        row("an edge is one", "'sharedEdges': true", {two(box, beside), two(box, beside, paired)}, "missed a b 0-0");
        row("rounding", "",
            {two("[0.1, 0, 0.2, 1]", "[0.3, 0, 1, 1]"), two("[0.1, 0, 0.2, 1]", "[0.3, 0, 1, 1]", paired)}, "");
        row("rounding far out", "", {two("[1000000, 0, 10.001, 1]", "[1000010, 0, 1, 1]", paired)}, "");
        row("interactions change", "'interactions': []",
            {two(box, over), two(box, over, "'interactions': [['y', 'x']]"), two(box, over)}, "missed a b 1-2");
        row("masks refuse", "", {two(box + ", 'category': 1, 'mask': 1", over + ", 'category': 2, 'mask': 2")}, "");
        const std::string oneSided = two(box + ", 'category': 1, 'mask': 2", over + ", 'category': 2, 'mask': 2");
        row("one mask accepts", "", {oneSided}, "missed a b 0-0");
        row("both must", "'masks': 'both'", {oneSided}, "");
        row("ignored", "", {two(box, over, "'ignored': [['a', 'b', 'shooter']]")}, "");
        row("y up", "'yUp': true, 'pixelsPerUnit': 32", {two("[0, 0, 1, 4]", "[0, 3, 1, 0.5]")}, "missed a b 0-0");
        row("seam", "'world': {'bounds': [0, 0, 55, 55], 'edges': 'wrap'}", {two(box, far)}, "missed a b 0-0");

        const std::string before = two("[-40, 2, 4, 4]", box);
        row("tunnelled", "", {before, two("[40, 2, 4, 4]", box)}, "tunnelled a b 1-1");
        row("swept", "'types': [{'name': 'x', 'swept': true}]", {before, two("[40, 2, 4, 4]", box)}, "missed a b 1-1");
        row("jumped", "", {before, two("[40, 2, 4, 4], 'jumped': true", box)}, "");
        row("no path over a gap", "", {before, "'frame': 4, " + two("[40, 2, 4, 4]", box)}, "");
        row("no path over a restart", "", {before, "'frame': 0, " + two("[40, 2, 4, 4]", box)}, "");

        row("NaN", "", {two("[NaN, 0, 1, 1]", box, paired), two("[-inf, 0, 1, 1]", box)}, "bad-box a 0-1");
        row("negative size", "", {two("[0, 0, -1, 1]", box)}, "bad-box a 0-0");
        row("repeated id", "", {"'objects': [{'id': 7, 'box': [0, 0, 1, 1]}, {'id': '7', 'box': [0, 0, 1, 1]}]"},
            "repeated-id 7 0-0");
        row("unknown id", "", {two(box, far, "'pairs': [['a', 9]]")}, "unknown-id 9 0-0");
        const std::string fire = two(box, far, "'pools': [{'pool': 'gun', 'fire': 0, 'id': 'a'}]");
        const std::string free = two(box, far, "'pools': [{'pool': 'gun', 'free': 0}]");
        row("a slot's life", "", {fire, free, fire}, "");
        row("freed twice", "", {fire, free, free}, "double-free a 2-2");
    }

    void findings()
    {
        QFETCH(std::string, trace);
        QFETCH(std::string, expected);
        QCOMPARE(spelled(checkOf(trace).log.findings()), expected);
        QCOMPARE(spelled(checkOf(inForm(recordsOf(trace), TraceForm::Binary)).log.findings()), expected);
    }

    void framesGoOnCountingOverGapsAndRestarts()
    {
        const std::string run = traceText("", {"'frame': 10", "'frame': 14"});
        const std::vector<FramePtr> frames = framesIn(run + run);
        QCOMPARE(frames.at(1)->game->droppedBefore, 3);
        QVERIFY(frames.at(2)->game->restarted);
        QCOMPARE(frames.at(2)->number, 15);
        QCOMPARE(frames.at(3)->number, 19);
    }

    void theLikelyCauseIsReadFromThePattern()
    {
        using Object = const TraceObject&;
        QCOMPARE(commonestCause(gameThat([](Object, Object) { return false; })), "");
        QCOMPARE(commonestCause(gameThat([](Object a, Object b) {
                     return std::max(a.box.width, b.box.width) > 50 && length(a.box.centre() - b.box.centre()) > 32;
                 })),
                 "large objects");
        QCOMPARE(commonestCause(gameThat([](Object a, Object b) { return std::min(a.box.x, b.box.x) < 0; })),
                 "negative coordinates");
        QCOMPARE(commonestCause(gameThat(
                     [](Object a, Object b) { return !overlaps(a.box.movedTo(*a.from), b.box.movedTo(*b.from)); })),
                 "speed");
        QCOMPARE(commonestCause(gameThat([](Object a, Object b) { return acceptancesOf(a.filter, b.filter) < 2; })),
                 "masks that disagree");
        QCOMPARE(commonestCause(gameThat([](Object a, Object b) {
                     const auto nodeOf = [](Object it) {
                         return std::pair(std::floor(it.box.centre().x / 64), std::floor(it.box.centre().y / 64));
                     };
                     return nodeOf(a) != nodeOf(b);
                 })),
                 "node borders");
    }

    void whySaysWhatTheTraceCannotTell()
    {
        const std::vector<FramePtr> frames = framesIn(traceText(
            "'nodeSize': 32",
            {two("[0, 0, 10, 10]", "[90, 0, 10, 10]", "'pcls': [{'node': [0, 0], 'members': ['a'], 'rebuilt': true}]"),
             two("[0, 0, 10, 10]", "[5, 0, 10, 10], 'jumped': true", "'pcls': [{'node': [0, 0], 'members': ['a']}]"),
             "'objects': [{'id': 'a', 'box': [0, 0, 1, 1]}]"}));
        const Identity a = *frames[0]->identityNamed("a");
        const Identity b = *frames[0]->identityNamed("b");
        QCOMPARE(explain(*frames[0], a, b).stage, DecidingStage::Overlap);
        QCOMPARE(explain(*frames[1], a, b).stage, DecidingStage::Pcl);
        VERIFY_CONTAINS(explain(*frames[1], a, b).message(), "which came at frame 1, after its last rebuild");
        VERIFY_CONTAINS(explain(*frames[2], a, b).message(), "cannot tell whether it was inactive");

        const FramePtr bare = framesIn(traceText("", {two("[0, 0, 10, 10]", "[5, 0, 10, 10]")})).at(0);
        VERIFY_CONTAINS(explain(*bare, a, b).message(), "cannot tell which step of the game's search lost the pair");
    }

    void aPairThatTheGamesPclHasIsNotBlamedOnItsGrid()
    {
        const FramePtr frame =
            framesIn(traceText("'nodeSize': 32", {two("[0, 0, 10, 10]", "[5, 0, 10, 10]",
                                                      "'pcls': [{'node': [0, 0], 'members': ['a', 'b']}]")}))
                .at(0);
        VERIFY_CONTAINS(explain(*frame, *frame->identityNamed("a"), *frame->identityNamed("b")).message(),
                        "it was lost later");
    }

    void withYUpACentreOnABorderIsInTheGamesOwnRow()
    {
        const FramePtr frame =
            framesIn(traceText("'nodeSize': 2, 'yUp': true", {two("[0, 1, 2, 2]", "[0, -1, 2, 2]")})).at(0);
        QCOMPARE(frame->grid->layout.nodeAt(objectIn(*frame, "a").box.centre()).row, -2);
        QCOMPARE(frame->grid->layout.nodeAt(objectIn(*frame, "b").box.centre()).row, -1);
    }

    void poolLanesOutlastGapsAndRestarts()
    {
        const std::string fire = "'pools': [{'pool': 'gun', 'fire': 0}]";
        const std::vector<FramePtr> frames =
            framesIn(traceText("", {fire, "'frame': 5, " + fire, "'frame': 0, " + fire,
                                    "'frame': 1, 'pools': [{'pool': 'gun', 'free': 0, 'why': 'hit'}]"}));
        RunSummary summary;
        for (const FramePtr& frame : frames) summary.add(*frame, {});
        const auto& lives = summary.livesOf(frames[0]->pools.at(0).weapon);
        QCOMPARE(lives.size(), 3U);
        QVERIFY(lives[0].untold && lives[0].died == 0 && lives[1].untold && lives[1].died == 5);
        QVERIFY(!lives[2].untold && lives[2].why == Retirement::Hit);
    }

    void aRunBecomesATraceAndThenALevelWithTheSamePairs_data()
    {
        QTest::addColumn<std::string>("name");
        for (const char* name : {"platform-shooter", "asteroid-field", "bullet-storm"})
            QTest::newRow(name) << std::string(name);
    }

    void aRunBecomesATraceAndThenALevelWithTheSamePairs()
    {
        QFETCH(std::string, name);
        const std::string bytes = asTrace(demo(name), 120);
        const std::vector<FramePtr> frames = framesIn(bytes);
        QVERIFY(std::ranges::none_of(checkOf(bytes).log.findings(), isError, &Finding::kind));
        Run original(demo(name));
        for (const FramePtr& frame : frames) {
            QCOMPARE(spelled(*frame, frame->pairs), original.pairs());
            if (!frame->pools.empty()) QCOMPARE(frame->pools[0].counts.fired, original.pool().fired);
            original.step();
        }

        MadeUpFiles saved{};
        saved.bytes["range.json"] = writeLevel(*levelFromTrace(fileOf(bytes), {40, 100}, goOn));
        Run sandbox(saved.level("range.json"));
        std::size_t pairs = 0;
        for (const FramePtr& frame : std::span(frames).subspan(41, 60)) {
            sandbox.step();
            QCOMPARE(sandbox.pairs(), replaced(spelled(*frame, frame->pairs), "#", "-"));
            pairs += frame->pairs.size();
        }
        QVERIFY(pairs > 0);
    }

    void aFaultyRunsTraceHasItsMisses()
    {
        const Level level = demo("faults/side-neighbours-only");
        const std::string expected = spelled(checkRun(level, 200).findings());
        VERIFY_CONTAINS(expected, "missed");
        QCOMPARE(spelled(checkOf(asTrace(level, 200, TraceForm::JsonLines)).log.findings()), expected);
    }

    void tuningReplaysTheGamesMotion()
    {
        const std::string bytes = gameThat([](const TraceObject&, const TraceObject&) { return false; });
        const Tuning tuning = tuneTrace(fileOf(bytes), std::nullopt, goOn)->value();
        QCOMPARE(tuning.frames, 59);
        QVERIFY(!tuning.currentIsKnown);
        QVERIFY(tuning.recommended.cellSize >= 8 && tuning.recommended.cellSize <= 256);
        std::set<Strategy> tried;
        for (const Trial& trial : tuning.trials) tried.insert(trial.settings.strategy);
        QCOMPARE(tried.size(), namesOf(Strategy{}).size());
        QVERIFY(!*tuneTrace(fileOf(bytes), std::nullopt, [](double /*done*/) { return false; }));
    }
};

BROADSCOPE_SUITE(TraceAuditTest)

}  // namespace broadscope::test

#include "trace_audit_test.moc"
