#include "core/level/generated_scene.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class HeavyLevelsTest : public QObject {
    Q_OBJECT

    /// Gives up part-way through the search of every third frame.
    struct Impatient final : StepObserver {
        void frameBegins(const Simulation& simulation) override
        {
            queriesLeft = simulation.state().frame % 3 == 1 ? 50 : -1;
        }

        void queryBegins(Slot /*querier*/) override
        {
            if (--queriesLeft != 0) return;
            ++abandoned;
            throw SearchAbandoned();
        }

        int queriesLeft = -1;
        int abandoned = 0;
    };

private Q_SLOTS:
    void afterAnAbandonedSearchTheRunGoesOnAsItWouldHave()
    {
        for (const BroadPhaseSettings& settings : everyStrategy()) {
            const Level level = withSettings(generateScene(SceneKind::Swarm, 400).asLevel(), settings);
            Impatient observer;
            Simulation interrupted(level, &observer);
            Simulation steady(level);
            for (int frame = 0; frame < 12; ++frame) {
                interrupted.step();
                steady.step();
                const ContactTracker& got = interrupted.state().world.contacts();
                const ContactTracker& wanted = steady.state().world.contacts();
                QVERIFY(!wanted.pairs().empty() && std::ranges::equal(got.pairs(), wanted.pairs()));
                QVERIFY(std::ranges::equal(got.begun(), wanted.begun()) &&
                        std::ranges::equal(got.ended(), wanted.ended()));
                QVERIFY(interrupted.state().world.settings() == settings);
            }
            QCOMPARE(observer.abandoned, 4);
        }
    }

    void aHugePoolMakesItsLaterBodiesWhenTheyAreFired()
    {
        Run run(levelOf("'interactions': [['shot', 'wall']], 'objects': [{'id': 'w', 'type': 'wall', 'box': [100, 0, "
                        "10, 400], 'body': 'static'}], 'weapons': [{'id': 'idle', 'type': 'shot', 'capacity': 100000, "
                        "'every': 0}, {'id': 'gun', 'type': 'shot', 'at': [0, 50], 'shots': 1, 'stopsOn': ['wall']}]"));
        run.step();
        QCOMPARE(run.frame().bodies.size(), 2U);
        run.step(11);
        QCOMPARE(run.pool(1).hit, 1U);
    }
};

BROADSCOPE_SUITE(HeavyLevelsTest)

}  // namespace broadscope::test

#include "heavy_levels_test.moc"
