#include "core/base/text.h"
#include "core/capture/game_motion.h"
#include "core/experiments/tune.h"
#include "core/formats/native/level_writer.h"
#include "tests/support/made_up_files.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QTemporaryDir>

#include <fstream>

namespace broadscope::test {

/// Makes levels of version 2 traces, and tunes them.
class GameMotionTest : public QObject {
    Q_OBJECT

    static bool goOn(double /*done*/) { return true; }

    [[nodiscard]] std::filesystem::path traceFile(const std::string& header,
                                                  const std::vector<std::string>& frames) const
    {
        std::filesystem::path path = m_folder.filePath("game.jsonl").toStdString();
        std::ofstream(path) << replaced(traceText(header, frames), "\"version\": 1", "\"version\": 2");
        return path;
    }

    /// Returns the level as it is after saving and loading.
    Level imported(const std::string& header, const std::vector<std::string>& frames)
    {
        m_notes.clear();
        MadeUpFiles saved{};
        saved.bytes["game.json"] = writeLevel(*levelFromTrace(traceFile(header, frames), allFrames, goOn, &m_notes));
        return saved.level("game.json");
    }

    /// Returns a frame of boxes that all overlap. Each text is an id and then more keys.
    static std::string heapOf(const std::vector<std::string>& objects)
    {
        std::string frame;
        for (const std::string& object : objects) frame += ", {'box': [0, 0, 9, 9], 'id': " + object + '}';
        return "'objects': [" + frame.substr(2) + ']';
    }

    static Tuning advised(const std::vector<std::pair<BroadPhaseSettings, float>>& times, bool gridIsKnown)
    {
        Tuning tuning{.currentIsKnown = gridIsKnown};
        for (const auto& [settings, time] : times) tuning.trials.push_back({settings, {time}});
        recommend(tuning);
        adviseGame(tuning, 16);
        return tuning;
    }

    QTemporaryDir m_folder;
    std::vector<Diagnostic> m_notes;

private Q_SLOTS:
    void anObjectIsActiveOnlyWhileItIsOn()
    {
        Run run(imported("", {heapOf({"'a'", "'b', 'off': 'pooled'", "'c', 'off': 'unused'"}),
                              "'keep': true, 'objects': [{'id': 'b', 'off': null}]",
                              "'keep': true, 'objects': [{'id': 'a', 'off': 'dead'}]"}));
        QCOMPARE(run.level().objects.size(), 3U);
        QCOMPARE(run.pairs(), "");
        run.step();
        QCOMPARE(run.pairs(), "a+b");
        run.step();
        QCOMPARE(run.pairs(), "");
        QVERIFY(!run.object("a").active && !run.object("c").active && m_notes.empty());
    }

    void groupsAndKindsOfBodyDecideThePairs()
    {
        const auto pairsOf = [&](const std::vector<std::string>& objects) {
            return Run(imported("'masks': 'both', 'never': [['static', 'static']]", {heapOf(objects)})).pairs();
        };
        QCOMPARE(pairsOf({"'a', 'group': -1", "'b', 'group': -1", "'c', 'group': -2"}), "a+c b+c");
        QCOMPARE(pairsOf({"'a', 'group': 1, 'mask': 0", "'b', 'group': 1, 'mask': 0", "'c', 'mask': 1"}), "a+b");
        QCOMPARE(pairsOf({"'a', 'body': 'static'", "'b', 'body': 'static'", "'c', 'body': 'dynamic'"}), "a+c b+c");
        QCOMPARE(pairsOf({"'a', 'body': 'static'", "'b', 'body': 'static', 'never': []"}), "a+b");
        QCOMPARE(pairsOf({"'a', 'sensor': true, 'blind': ''", "'b'", "'c', 'sensor': true"}), "a+c b+c");
    }

    void aShapeIsKeptUnlessItTurns()
    {
        Run run(imported("'yUp': true, 'pixelsPerUnit': 10",
                         {R"('objects': [{'id': 'ramp', 'shape': {'polygon': [[0, 0], [8, 0], [8, 8]]}},
                             {'id': 'ball', 'shape': {'circle': 1}, 'at': [1, 6]},
                             {'id': 'plank', 'shape': {'rect': [4, 1]}, 'at': [30, 0], 'angle': 30},
                             {'id': 'fan', 'shape': {'rect': [4, 1]}, 'at': [60, 0]}])",
                          R"('keep': true, 'objects': [{'id': 'ball', 'at': [5, 6], 'angle': 90},
                             {'id': 'plank', 'at': [31, 0]}, {'id': 'fan', 'angle': 90}])"}));
        for (const LevelObject& object : run.level().objects) QCOMPARE(!object.trueShape, object.id == "fan");
        QCOMPARE(m_notes.size(), 1U);
        VERIFY_CONTAINS(m_notes[0].cause, "1 object became its bounding box: \"fan\"");
        QCOMPARE(run.pairs(), "");
        run.step();
        QCOMPARE(run.pairs(), "ball+ramp");
        QVERIFY(length(run.object("plank").box.centre() - Vec2{310, 0}) < 0.01F);
        QVERIFY(length(run.object("fan").box.size() - Vec2{10, 40}) < 0.01F);
    }

    void whatTypesCannotHoldGetsANote()
    {
        imported("", {heapOf({"'a', 'partOf': 'car'", "'b', 'partOf': 'car'"})});
        VERIFY_CONTAINS(m_notes.at(0).cause, "the pieces of one body");
        std::vector<std::string> crowd;
        for (std::size_t group = 1; group <= limits::types + 1; ++group)
            crowd.push_back(std::to_string(group) + ", 'group': -" + std::to_string(group));
        QCOMPARE(imported("", {heapOf(crowd)}).objects.size(), crowd.size());
        VERIFY_CONTAINS(m_notes.at(0).cause, "more than 256 types");
    }

    void anEngineIsAdvisedNoStrategy()
    {
        const std::string frame = heapOf({"'a'", "'b'", "'c', 'off': ''"});
        const Tuning tuning =
            tuneTrace(traceFile("'engine': 'Godot 4.3'", {frame, frame}), std::nullopt, goOn)->value();
        QVERIFY(!tuning.hasRecommendation());
        VERIFY_CONTAINS(tuning.reasons.at(0), "\"Godot 4.3\", has its own broad phase");
        QCOMPARE(tuning.reasons.at(1), "An average frame has 2 objects, with 0 moving.");
        QCOMPARE(tuning.reasons.size(), 2U);
    }

    void aHomeMadeGameIsToldWhatKindOfSearchIsQuicker()
    {
        const BroadPhaseSettings grid;
        const BroadPhaseSettings sweep{.strategy = Strategy::Sweep};
        const Tuning slow = advised({{grid, 2}, {{.cellSize = 32}, 1}, {sweep, 0.5F}}, true);
        VERIFY_CONTAINS(slow.reasons.at(0), "calls \"sweep\". Objects are kept sorted along one axis");
        VERIFY_CONTAINS(slow.reasons.at(0), "against 2.00 ms for a grid like the game's own");
        VERIFY_CONTAINS(slow.reasons.at(1), "nodes of 32 px, or 2 in the game's own units");
        VERIFY_CONTAINS(advised({{grid, 1}, {sweep, 2}}, true).reasons.at(0), "A grid like the game's own suits");
        VERIFY_CONTAINS(advised({{grid, 0.001F}, {{.strategy = Strategy::Brute}, 0.002F}}, false).reasons.at(0),
                        "would gain little");
    }
};

BROADSCOPE_SUITE(GameMotionTest)

}  // namespace broadscope::test

#include "game_motion_test.moc"
