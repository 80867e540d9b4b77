#include "core/analysis/audit.h"
#include "core/formats/load_level.h"
#include "core/formats/native/frame_writer.h"
#include "core/formats/native/level_writer.h"
#include "core/history/history.h"
#include "core/history/recorded_run.h"
#include "core/history/run_summary.h"
#include "core/level/edits/create.h"
#include "core/level/edits/remove.h"
#include "core/level/generated_scene.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class HistoryTest : public QObject {
    Q_OBJECT

    static bool sameState(const FrameState& a, const FrameState& b) { return a == b; }
    static bool carryOn(double /*done*/) { return true; }

    /// A sitting with keys held and every kind of edit, paused and not. Returns each frame as it was last seen.
    static std::vector<FramePtr> busySitting(RecordedRun& run, Level& level)
    {
        const auto edit = [&](Edit made) {
            run.apply(made);
            swapInto(level, made);
            return made;
        };
        std::vector<FramePtr> frames;
        Edit undo;
        for (FrameNumber number = 0; number < 240; ++number) {
            if (number == 20)
                edit(addObjects(level, newObject(level, typeAt(1), Role::Chaser), std::array{Box{300, 500, 20, 20}})
                         ->edit);
            if (number == 40) undo = edit(removeItems(level, {level.find("hero")->key}));
            if (number == 60) edit(undo);
            if (number == 80) edit(removeType(level, typeAt(2), typeAt(1)));
            if (number == 100) {
                Edit renaming{.setup = level.setup, .forcedCells = {{typeAt(0), typeAt(1)}}};
                renaming.setup->weapons[0].id = "turret";
                renaming.setup->faults = {FaultKind::FirstReaderClears};
                LevelObject hero = *level.find("hero");
                hero.id = "heroine";
                hero.box.y = 300;
                renaming.put(hero);
                edit(renaming);
                run.place(level.find("enemy-1")->key, {400, 100});
            }
            if (number == 20 || number == 100) run.retest();
            frames.push_back(run.frame());
            run.step({{.left = number % 90 > 60,
                       .right = number % 90 < 40,
                       .up = number % 50 == 9,
                       .fire = number % 30 < 20},
                      number > 150 && number < 160 ? std::vector{level.objects[0].key} : std::vector<Key>()});
        }
        return frames;
    }

    static Level shapesSample() { return loadLevel(sourceFolder() / "tests/samples/level-v2.json")->level; }

    /// A sitting in which objects gain, change and lose true shapes. Returns each frame as it was last seen.
    static std::vector<FramePtr> reshapingSitting(RecordedRun& run, Level& level)
    {
        const auto edit = [&](Edit made) {
            run.apply(made);
            swapInto(level, made);
        };
        const auto reshape = [&](const char* id, const TrueShape& shape, shapes::Pose pose, float spin) {
            LevelObject object = *level.find(std::string_view(id));
            object.spin = spin;
            object.setShape(shape, pose);
            Edit made;
            made.put(object);
            edit(made);
        };
        const TrueShape cart = level.find("cart")->trueShape;
        std::vector<FramePtr> frames;
        for (FrameNumber number = 0; number < 200; ++number) {
            if (number == 15) reshape("ball", cart.scaledBy({1.0F / 3, 0.7F}), {{100.1F, 50}, 33.3F}, 77);
            if (number == 30) reshape("plank", {}, {}, 0);
            if (number == 44) reshape("ledge", cart, {{300, 200}, -10}, -400);
            if (number == 44) run.retest();
            if (number == 50) edit(removeItems(level, {level.find("ramp")->key}));
            if (number == 61) run.place(level.find("cart")->key, {290.5F, 190});
            if (number == 70) {
                Edit armed{.setup = level.setup};
                armed.setup->weapons[0].setShape(cart.scaledBy({0.2F, 0.2F}));
                edit(armed);
            }
            frames.push_back(run.frame());
            run.step({{.right = number % 90 < 40, .up = number % 50 == 9}});
        }
        return frames;
    }

    static bool sameShapes(const Frame& a, const Frame& b)
    {
        for (Slot slot = 0; slot < a.objects.size() && a.poses == b.poses; ++slot) {
            if (a.trueShapeIn(slot) != nullptr && *a.trueShapeIn(slot) != *b.trueShapeIn(slot)) return false;
        }
        return a.poses == b.poses && a.rejected == b.rejected;
    }

private Q_SLOTS:
    void packedFramesKeepTheirShapesAndPoses()
    {
        Level level = shapesSample();
        RecordedRun run(level);
        std::vector<FramePtr> frames = reshapingSitting(run, level);
        QVERIFY(std::ranges::any_of(frames, [](const FramePtr& frame) { return !frame->rejected.empty(); }));
        QVERIFY(!sameShapes(*frames[14], *frames[16]));
        for (; frames.size() < 330; run.step({})) frames.push_back(run.frame());
        History history;
        for (const FramePtr& frame : frames) history.add(frame);
        Random random(1);
        for (std::size_t i = 0; i < 600; ++i) {
            const std::size_t number = i < 330 ? 329 - i : random.below(330);
            const FramePtr found = history.at(static_cast<FrameNumber>(number));
            QVERIFY(sameState(*found, *frames[number]) && sameShapes(*found, *frames[number]));
        }
    }

    void editsOfShapesAreSavedReplayedAndResumedExactly()
    {
        Level level = shapesSample();
        RecordedRun run(level);
        const std::vector<FramePtr> frames = reshapingSitting(run, level);
        const std::string saved = writeLevel(run.asLevel());
        const Level loaded = parseLevel(saved, "run.json")->level;
        QCOMPARE(writeLevel(loaded), saved);
        QVERIFY(withRecordedEdits(loaded).objects == level.objects);
        Run replay(loaded);
        for (const FramePtr& frame : frames) {
            QCOMPARE(writeFrameLine(replay.frame()), writeFrameLine(*frame));
            QVERIFY2(sameShapes(replay.frame(), *frame), std::to_string(frame->number).c_str());
            replay.step();
        }
        for (const std::size_t number : {150U, 40U}) {
            QVERIFY(run.resumeFrom(static_cast<FrameNumber>(number), carryOn));
            QVERIFY(sameState(*run.frame(), *frames[number]) && sameShapes(*run.frame(), *frames[number]));
        }
        run.step({});
        const Slot ledge = run.frame()->slotOf(objectIn(*run.frame(), "ledge").identity).value();
        QVERIFY(*run.frame()->trueShapeIn(ledge) == level.find("cart")->trueShape);
    }

    void seekingToAnyFrameEqualsForwardPlay()
    {
        for (const char* name : {"platform-shooter", "asteroid-field", "faults/double-free"}) {
            Level level = demo(name);
            RecordedRun run(level);
            std::vector<FramePtr> frames;
            if (name[0] == 'p') frames = busySitting(run, level);
            for (; frames.size() < 300; run.step({})) frames.push_back(run.frame());
            History history;
            for (const FramePtr& frame : frames) history.add(frame);
            Random random(1);
            for (std::size_t i = 0; i < 900; ++i) {
                const std::size_t number = i < 300 ? 299 - i : (i < 600 ? i - 300 : random.below(300));
                const FramePtr found = history.at(static_cast<FrameNumber>(number));
                QVERIFY(sameState(*found, *frames[number]) && found->phaseTimes == frames[number]->phaseTimes);
                QVERIFY(static_cast<const FrameContext&>(*found) == *frames[number]);
            }
            QVERIFY(!history.at(10)->queries && history.at(290)->queries);
            QCOMPARE(run.replayTo(110, carryOn)->queries->entries, frames[110]->queries->entries);
        }
    }

    void everyStrategysSnapshotComesBack()
    {
        for (const BroadPhaseSettings& settings : everyStrategy()) {
            Run run(withSettings(demo("platform-shooter"), settings));
            History history;
            std::vector<FramePtr> frames;
            for (int i = 0; i < 160; ++i, run.step())
                history.add(frames.emplace_back(std::make_shared<Frame>(run.frame())));
            for (const FramePtr& frame : frames)
                QVERIFY2(sameState(*history.at(frame->number), *frame), describe(settings).c_str());
        }
    }

    /// Frames this large are packed on another thread.
    void largeFramesComeBackAndTakeFewBytesAnObject()
    {
        for (const Strategy strategy : {Strategy::Grid, Strategy::Packed}) {
            Level level = generateScene(SceneKind::Swarm, 2500).asLevel();
            level.setup.broadPhase.strategy = strategy;
            RecordedRun run(level);
            History history(std::size_t{16} << 20U);
            std::vector<FramePtr> frames;
            for (int i = 0; i < 60; ++i, run.step({})) {
                history.add(frames.emplace_back(run.frame()));
                if (i % 20 != 7) continue;
                run.apply(i < 40 ? removeItems(level, {keyAt(frames.size())})
                                 : addObjects(level, level.objects[0], std::array{Box{9, 9, 5, 5}})->edit);
                run.retest();
                history.add(frames.back() = run.frame());
            }
            std::size_t bytes = 0;
            for (FrameNumber number = 59; number >= 0; --number) {
                QVERIFY(sameState(*history.at(number), *frames[static_cast<std::size_t>(number)]));
                bytes += history.stored(number).packed.get().size();
            }
            // Ten seconds of 100,000 objects fit the usual budget at 7.8 bytes each.
            if (strategy == Strategy::Packed)
                QVERIFY2(bytes < frames.size() * 2500 * 7, qPrintable(QString::number(bytes)));
        }
    }

    void aReplayThatRecordsOnlyItsEndGivesTheSameFrames()
    {
        for (const char* name : {"platform-shooter", "asteroid-field", "faults/first-reader-clears"}) {
            Level level = demo(name);
            RecordedRun run(level);
            std::vector<FramePtr> frames;
            if (name[0] == 'p') frames = busySitting(run, level);
            for (; frames.size() < 260; run.step({})) frames.push_back(run.frame());
            for (const std::size_t number : {1U, 2U, 20U, 21U, 22U, 42U, 62U, 100U, 101U, 155U}) {
                const FramePtr again = run.replayTo(static_cast<FrameNumber>(number), carryOn, frames[number - 1]);
                QVERIFY2(sameState(*again, *frames[number]), qPrintable(QString("%1, frame %2").arg(name).arg(number)));
                QCOMPARE(again->queries->entries, frames[number]->queries->entries);
            }
            QVERIFY(run.resumeFrom(245, carryOn, frames[244]));
            for (std::size_t number = 245; number < 260; ++number, run.step({}))
                QVERIFY(sameState(*run.frame(), *frames[number]));
        }
    }

    void theBudgetHoldsAndTheOldestFramesGo()
    {
        Run run(demo("asteroid-field"));
        History history(250'000);
        for (int i = 0; i < 1000; ++i) {
            history.add(std::make_shared<Frame>(run.frame()));
            QVERIFY(history.bytesUsed() <= history.budget());
            run.step();
        }
        QVERIFY(history.first() > 500 && history.last() == 999);
        QCOMPARE(history.at(history.first())->number, history.first());
    }

    /// Twenty seconds of it, in a thirtieth of the budget. The benchmark runs all ten minutes.
    void aThousandObjectsFitTheBudgetAtTheirRate()
    {
        Level level = levelOf("'world': {'bounds': [0, 0, 1600, 1200], 'edges': 'bounce'}, 'types': [{'name': 't'}], "
                              "'interactions': [['t', 't']]");
        Random random(2);
        for (int i = 0; i < 1000; ++i) {
            level.add({.id = std::to_string(i),
                       .box = {random.between(0, 1580), random.between(0, 1180), 16, 16},
                       .velocity = i % 5 == 0 ? Vec2{random.between(-120, 120), random.between(-120, 120)} : Vec2{}});
        }
        RecordedRun run(level);
        History history(History::usualBudget / 30);
        for (int i = 0; i < 1200; ++i, run.step({})) history.add(run.frame());
        QCOMPARE(history.first(), 0);
    }

    void aSavedRunReplaysIdentically()
    {
        Level level = demo("platform-shooter");
        RecordedRun run(level);
        const std::vector<FramePtr> frames = busySitting(run, level);
        const std::string saved = writeLevel(run.asLevel());
        const auto loaded = parseLevel(saved, "run.json");
        QVERIFY2(static_cast<bool>(loaded), loaded ? "" : loaded.error().text().c_str());
        QVERIFY(loaded->notes.empty());
        QCOMPARE(writeLevel(loaded->level), saved);
        QCOMPARE(writeLevel(withRecordedEdits(loaded->level)), writeLevel(level));
        Run replay(loaded->level);
        for (const FramePtr& frame : frames) {
            QCOMPARE(writeFrameLine(replay.frame()), writeFrameLine(*frame));
            QVERIFY(
                std::ranges::equal(replay.frame().objects, frame->objects, {}, &FrameObject::box, &FrameObject::box));
            replay.step();
        }
    }

    void resumingReplaysTheInputsAndKeepsLaterEdits()
    {
        Level level = demo("platform-shooter");
        RecordedRun run(level);
        const std::vector<FramePtr> frames = busySitting(run, level);
        QVERIFY(!run.resumeFrom(50, [](double done) { return done < 0.5; }));
        QCOMPARE(run.frame()->number, 240);
        QVERIFY(run.resumeFrom(130, carryOn));
        QVERIFY(sameState(*run.frame(), *frames[130]) && !run.hasUntestedEdits());
        QVERIFY(run.resumeFrom(30, carryOn));
        QVERIFY(sameState(*run.frame(), *frames[30]) && run.hasUntestedEdits());
        run.step({});
        QVERIFY(*run.frame()->setup == level.setup);
        QVERIFY(objectIn(*run.frame(), "heroine").active);
        QVERIFY(sameState(*run.replayTo(31, carryOn), *run.frame()));
    }

    void aDamagedRecordingIsRefusedOrRuns()
    {
        const std::string sample = *readFile(sourceFolder() / "tests/samples/run-v1.json");
        Random random(5);
        int refused = 0;
        for (int i = 0; i < 1500; ++i) {
            std::string bytes = sample;
            const std::size_t digit = bytes.find_first_of("0123456789", random.below(bytes.size()));
            if (digit != std::string::npos) bytes[digit] = static_cast<char>('0' + random.below(10));
            const auto loaded = parseLevel(bytes, "run.json");
            refused += loaded ? 0 : 1;
            if (loaded) QCOMPARE(Run(loaded->level).step(12).number, 12);
        }
        QVERIFY(refused > 0);
    }

    void theSummaryKnowsEachLifeAndForgetsAReplacedFuture()
    {
        RecordedRun run(demo("faults/stale-contacts"));
        RunSummary summary;
        for (int i = 0; i <= 100; ++i, run.step({}))
            summary.add(*run.frame(), i < 90 ? std::optional(audit(*run.frame())) : std::nullopt);
        const Key gun = run.frame()->pools[0].weapon;
        const RunSummary::Life first = summary.livesOf(gun).at(0);
        QCOMPARE(first.born, 1);
        QCOMPARE(first.died, 47);
        QCOMPARE(first.why, Retirement::Hit);
        QCOMPARE(run.frame()->nameOf(first.contacts.at(0)), "wall");
        QCOMPARE(summary.livesOf(gun).at(3).died, 61);
        QCOMPARE(summary.log().findings().size(), 2U);
        QCOMPARE(summary.unchecked(), (std::vector<FrameRange>{{90, 100}}));

        QVERIFY(run.resumeFrom(30, carryOn));
        summary.add(*run.frame(), audit(*run.frame()));
        QCOMPARE(summary.range(), (FrameRange{0, 30}));
        QCOMPARE(summary.livesOf(gun).size(), 2U);
        QVERIFY(!summary.livesOf(gun)[0].died && summary.log().findings().empty() && summary.unchecked().empty());
    }
};

BROADSCOPE_SUITE(HistoryTest)

}  // namespace broadscope::test

#include "history_test.moc"
