#include "core/experiments/tune.h"
#include "core/level/generated_scene.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

/// Times are never asserted. The choice among them is tested on made-up ones.
class TuneTest : public QObject {
    Q_OBJECT

    static bool goOn(double /*done*/) { return true; }

    static Tuning recommended(const BroadPhaseSettings& current,
                              const std::vector<std::pair<BroadPhaseSettings, float>>& times)
    {
        Tuning tuning{.current = current};
        for (const auto& [settings, time] : times) tuning.trials.push_back({settings, {time}});
        recommend(tuning);
        return tuning;
    }

    static PoolAdvice adviceOn(const std::string& weapon)
    {
        const Level level =
            levelOf("'weapons': [{'id': 'gun', 'type': 'shot', 'at': [0, 100], 'body': 'none', " + weapon + "}]");
        return advisePools(level, 600, goOn).value().at(0);
    }

private Q_SLOTS:
    void everyStrategyAndRungIsTriedWithTheWorkThatARunCounts()
    {
        Level level = generateScene(SceneKind::Swarm, 200).asLevel();
        level.setup.faults = {FaultKind::ReportTwice};
        std::vector<double> progress;
        const Tuning tuning = tune(level, 10, [&](double done) { return progress.push_back(done), true; }).value();
        QVERIFY(std::ranges::is_sorted(progress) && progress.back() <= 1 && progress.back() > 0.5);
        QVERIFY(std::ranges::is_sorted(tuning.trials, {}, &Trial::meanTime));
        QVERIFY(tuning.trialOf(tuning.current) != nullptr && tuning.trialOf(tuning.recommended) != nullptr);
        std::set<Strategy> strategies;
        std::set<PclRung> rungs;
        for (const Trial& trial : tuning.trials) {
            strategies.insert(trial.settings.strategy);
            rungs.insert(trial.settings.pcl);
            Run run(withSettings(level, trial.settings));
            Count tests = 0;
            Count pairs = 0;
            for (std::size_t frame = 0; frame < trial.times.size(); ++frame) {
                tests += run.step().counts.overlapTests;
                pairs += run.frame().pairs.size();
            }
            QCOMPARE(trial.totals.overlapTests, tests);
            QCOMPARE(trial.totals.pairsFound, pairs);
        }
        QCOMPARE(strategies.size(), namesOf(Strategy{}).size());
        QCOMPARE(rungs.size(), namesOf(PclRung{}).size());
        QCOMPARE(std::ranges::count(tuning.asCsv(), '\n'), std::ssize(tuning.trials) + 1);
    }

    void aLevelThatNeedsNoTuningIsLeftAsItIs()
    {
        const BroadPhaseSettings current{.cellSize = 100};
        const Tuning tuning = recommended(
            current, {{current, 0.05F}, {{.cellSize = 32}, 0.01F}, {{.strategy = Strategy::Packed}, 0.001F}});
        Setup setup{.broadPhase = current};
        tuning.applyTo(setup);
        QVERIFY(setup.broadPhase == current);
        QCOMPARE(tuning.reasons.size(), 1U);
        QVERIFY(tuning.reasons[0].starts_with("Keep grid, 100 px nodes"));
        VERIFY_CONTAINS(tuning.reasons[0], "does not need tuning");
    }

    void itCanBeCancelledAndTakesAnEmptyLevel()
    {
        int calls = 0;
        QVERIFY(!tune(demo("bullet-storm"), 600, [&](double /*done*/) { return ++calls < 50; }));
        QCOMPARE(calls, 50);
        QVERIFY(!tune({}, 0, goOn).value().reasons.empty());
    }

    void onlyAClearGainIsRecommended()
    {
        const BroadPhaseSettings now;
        const BroadPhaseSettings finer{.cellSize = 32};
        const BroadPhaseSettings linked{.cellSize = 32, .pcl = PclRung::Linked};
        const BroadPhaseSettings sweep{.strategy = Strategy::Sweep};
        const Tuning close = recommended(now, {{now, 1}, {finer, 0.95F}, {sweep, 0.94F}});
        QVERIFY(close.recommended == now);
        VERIFY_CONTAINS(close.reasons.at(0), "Keep grid, 64 px nodes");
        QVERIFY(recommended(now, {{now, 1}, {finer, 0.5F}, {linked, 0.49F}, {sweep, 2}}).recommended == finer);
        QVERIFY(recommended(now, {{now, 1}, {finer, 0.5F}, {linked, 0.3F}, {sweep, 2}}).recommended == linked);
        const Tuning other = recommended(now, {{now, 1}, {finer, 0.5F}, {sweep, 0.25F}});
        QVERIFY(other.recommended == (BroadPhaseSettings{Strategy::Sweep, 32}));
        VERIFY_CONTAINS(other.reasons.at(0),
                        "Use sweep: it finds the pairs in 0.250 ms a frame, 4 times as fast as now");
        VERIFY_CONTAINS(other.reasons.at(1), "For a grid, use 32 px nodes");
    }

    void aPoolIsSizedByWhatItWouldHoldIfNothingWereRefused()
    {
        // 64 frames to cross the view, and a shot on every fourth.
        const PoolAdvice small = adviceOn("'velocity': [600, 0], 'every': 4, 'capacity': 5");
        QCOMPARE(std::pair(small.needed, small.recommended), std::pair(16U, 21U));
        VERIFY_CONTAINS(describe(small), "5 slots will refuse shots");
        QCOMPARE(adviceOn("'velocity': [600, 0], 'every': 4, 'capacity': 500").recommended, 21U);
        QCOMPARE(adviceOn("'velocity': [600, 0], 'every': 4, 'capacity': 18").recommended, 18U);
        QCOMPARE(adviceOn("'velocity': [600, 0], 'every': 0, 'cooldown': 8, 'capacity': 2").needed, 8U);
        QCOMPARE(adviceOn("'velocity': [600, 0], 'every': 0, 'cooldown': 8, 'capacity': 99").recommended, 99U);
        const PoolAdvice endless = adviceOn("'velocity': [0, 0], 'every': 4, 'capacity': 5");
        QCOMPARE(endless.recommended, 5U);
        VERIFY_CONTAINS(endless.reason, "lifetime");
    }
};

BROADSCOPE_SUITE(TuneTest)

}  // namespace broadscope::test

#include "tune_test.moc"
