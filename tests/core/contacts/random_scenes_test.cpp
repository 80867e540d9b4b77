#include "core/broadphase/funnel.h"
#include "tests/core/contacts/reference_world.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class RandomScenesTest : public QObject {
    Q_OBJECT

    static PairSet asSet(std::span<const Pair> pairs)
    {
        PairSet set;
        for (const Pair& pair : pairs) set.emplace(pair.a, pair.b);
        return set;
    }

    static PairSet without(PairSet all, const PairSet& some)
    {
        for (const auto& pair : some) all.erase(pair);
        return all;
    }

    /// Empty if the world agrees with the reference. `previous` is moved on to this frame.
    static std::string disagreement(const CollisionWorld& world, PairSet& previous)
    {
        const PairSet before = std::exchange(previous, referencePairs(world.scene()));
        const PairSet& now = previous;
        const ContactTracker& contacts = world.contacts();
        if (asSet(contacts.pairs()) != now) return "pairs";
        if (contacts.pairs().size() != now.size()) return "a pair twice";
        if (asSet(contacts.begun()) != without(now, before)) return "begin";
        if (asSet(contacts.ended()) != without(before, now)) return "end";
        if (asSet(contacts.stayed()) != without(now, without(now, before))) return "stay";

        const Funnel funnel = funnelOf(world.scene(), world.counts());
        const std::array stages{funnel.overlapping, funnel.tested, funnel.interacting,
                                funnel.moving,      funnel.active, funnel.allSlots};
        if (!std::ranges::is_sorted(stages)) return "the funnel widens";
        if (world.settings().strategy == Strategy::Brute && funnel.tested != funnel.interacting)
            return "the funnel is not what brute force tests";
        return "";
    }

private Q_SLOTS:
    void everyRungAndFilterAgreesWithTheReference_data()
    {
        QTest::addColumn<int>("strategy");
        int index = 0;
        for (const BroadPhaseSettings& settings : everyStrategy()) QTest::newRow(describe(settings).c_str()) << index++;
    }

    void everyRungAndFilterAgreesWithTheReference()
    {
        QFETCH(int, strategy);
        BroadPhaseSettings settings = everyStrategy().at(static_cast<std::size_t>(strategy));
        std::size_t pairsSeen = 0;
        for (unsigned seed = 0; seed < 16 * 3 * 2; ++seed) {
            settings.filters = {(seed & 1U) == 0, (seed & 2U) == 0, (seed & 4U) == 0, (seed & 8U) == 0};
            RandomWorld scene(seed + 1000U * static_cast<unsigned>(strategy), static_cast<Edges>(seed / 16 % 3),
                              settings);
            PairSet previous;
            for (int frame = 0; frame < 40; ++frame) {
                scene.world.beginStep();
                scene.meddle();
                scene.world.move();
                scene.world.findPairs();
                const std::string wrong = disagreement(scene.world, previous);
                QVERIFY2(wrong.empty(),
                         qPrintable(QString("%1 at seed %2, frame %3").arg(wrong.c_str()).arg(seed).arg(frame)));
                pairsSeen += previous.size();
            }
        }
        QVERIFY(pairsSeen > 10'000);
    }

    void settingsChangeLiveAndPausedEditsAreRetested()
    {
        for (unsigned seed = 0; seed < 60; ++seed) {
            RandomWorld scene(seed, static_cast<Edges>(seed % 3), {});
            PairSet previous;
            for (int search = 0; search < 120; ++search) {
                const bool paused = search % 7 > 4;
                if (search % 4 == 0) scene.retune();
                scene.meddle();
                if (paused) {
                    scene.world.findPairs();
                } else {
                    scene.world.step();
                }
                const std::string wrong = disagreement(scene.world, previous);
                QVERIFY2(wrong.empty(),
                         qPrintable(QString("%1 at seed %2, search %3").arg(wrong.c_str()).arg(seed).arg(search)));
            }
        }
    }

    void anIdThatIsGoneIsRefused()
    {
        CollisionWorld world;
        const ObjectId old = world.objects().create({});
        world.objects().destroy(old);
        const ObjectId fresh = world.objects().create({});
        QCOMPARE(fresh.slot, old.slot);
        QVERIFY(!world.objects().contains(old));
        QVERIFY(!world.objects().contains({}));
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, world.objects().jumpTo(old, {}));
    }
};

BROADSCOPE_SUITE(RandomScenesTest)

}  // namespace broadscope::test

#include "random_scenes_test.moc"
