#include "core/analysis/audit.h"
#include "core/analysis/oracle.h"
#include "core/experiments/check_run.h"
#include "tests/core/contacts/reference_world.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class AuditTest : public QObject {
    Q_OBJECT

    static std::string kindsIn(const Level& level, FrameNumber frames = 600)
    {
        std::set<FindingKind> kinds;
        const FindingLog log = checkRun(level, frames);
        for (const Finding& finding : log.findings()) kinds.insert(finding.kind);
        std::string text;
        for (const FindingKind kind : kinds) text += (text.empty() ? "" : " ") + std::string(nameOf(kind));
        return text;
    }

    /// The engine's state as a frame that reports no pairs at all.
    static Frame silentFrameOf(const Scene& scene)
    {
        Setup setup{.space = scene.space};
        auto names = std::make_shared<Names>();
        Frame frame;
        for (std::size_t type = 0; type < 4; ++type)
            setup.types.push_back({.swept = scene.swept.contains(typeAt(type))});
        for (Slot slot = 0; slot < scene.objects.slotCount(); ++slot) {
            const Object& object = scene.objects.inSlot(slot);
            frame.objects.push_back({.identity = {keyAt(slot)},
                                     .box = object.box,
                                     .from = object.from,
                                     .type = object.type,
                                     .exists = object.exists,
                                     .active = object.active});
            names->set(keyAt(slot), std::to_string(slot));
        }
        static_cast<FrameContext&>(frame) = {
            .setup = std::make_shared<Setup>(setup), .names = names, .matrix = scene.matrix};
        return frame;
    }

    static Level busyLevel(unsigned seed)
    {
        Random random(seed);
        Level level = levelOf(
            R"('types': [{'name': 'a'}, {'name': 'b'}, {'name': 'shot'}, {'name': 'wall'}], 'view': [20, 20, 500, 400],
            'interactions': [['a', 'a'], ['a', 'b'], ['a', 'wall'], ['b', 'shot'], ['shot', 'wall']],
            'weapons': [{'id': 'gun', 'type': 'shot', 'at': [300, 200], 'every': 2, 'pattern': 'spiral', 'count': 2, 'capacity': 20, 'lifetime': 40, 'stopsOn': ['wall']}])");
        Setup& setup = level.setup;
        setup.space.edges = static_cast<Edges>(seed % 3);
        setup.gravity = {0, random.chance(0.5F) ? 500.0F : 0};
        setup.broadPhase = everyStrategy()[random.below(everyStrategy().size())];
        setup.broadPhase.cellSize = random.between(8, 120);
        setup.broadPhase.filters = {random.chance(0.8F), random.chance(0.8F), random.chance(0.8F), random.chance(0.8F)};
        setup.types[2].swept = random.chance(0.5F);
        setup.reactions[{typeAt(0), typeAt(0)}].kind = static_cast<ReactionKind>(random.below(3));
        setup.reactions[{typeAt(1), typeAt(2)}] = {static_cast<ReactionKind>(random.below(6)), 20};
        Weapon& gun = setup.weapons[0];
        gun.body = random.chance(0.5F) ? BodyKind::Dynamic : BodyKind::None;
        gun.velocity.x = random.between(200, 3000);
        gun.pool.pooled = random.chance(0.7F);
        gun.pool.whenFull = static_cast<WhenFull>(random.below(3));
        for (std::size_t i = 0; i < 50; ++i) {
            const float most = random.chance(0.1F) ? 200 : 24;
            level.add(
                {.id = std::to_string(i),
                 .type = typeAt(std::array{0U, 1U, 3U}[i % 3]),
                 .box = {random.between(-20, 640), random.between(-20, 480), random.between(0, most),
                         random.between(0, most)},
                 .velocity = Vec2{random.between(-400, 400), random.between(-400, 400)} * static_cast<float>(i % 2),
                 .body = static_cast<BodyKind>(random.below(4))});
        }
        setup.viewFollows = random.chance(0.3F) ? std::optional(level.objects[3].key) : std::nullopt;
        return level;
    }

private Q_SLOTS:
    void eachFaultIsNamedWhenOnAndTheAuditIsSilentWhenOff_data()
    {
        QTest::addColumn<QString>("kinds");
        QTest::newRow("first-reader-clears") << "missed stale-pcl";
        QTest::newRow("skip-empty-nodes") << "stale-pcl";
        QTest::newRow("edge-rebuild-storm") << "rebuild-storm";
        QTest::newRow("side-neighbours-only") << "missed";
        QTest::newRow("ignore-size") << "missed";
        QTest::newRow("no-wrap-seam") << "missed";
        QTest::newRow("forget-still-pairs") << "missed";
        QTest::newRow("report-twice") << "duplicate";
        QTest::newRow("stale-contacts") << "stale-contact";
        QTest::newRow("right-edge-only") << "leak pool-exhausted";
        QTest::newRow("double-free") << "double-free";
        QTest::newRow("stale-bounds") << "missed";
        QTest::newRow("one-sided-axes") << "ghost";
        QTest::newRow("seam-snag") << "snag";
    }

    void eachFaultIsNamedWhenOnAndTheAuditIsSilentWhenOff()
    {
        QFETCH(QString, kinds);
        Level level = demo(std::string("faults/") + QTest::currentDataTag());
        QCOMPARE(level.setup.faults, Faults{fromName<FaultKind>(QTest::currentDataTag()).value()});
        QCOMPARE(kindsIn(level), kinds.toStdString());
        level.setup.faults.clear();
        QCOMPARE(kindsIn(level), "");
    }

    void faultsTrulyMisbehave()
    {
        Run doubled(demo("faults/double-free"));
        doubled.step(200);
        QVERIFY(doubled.pool().hit + doubled.pool().live > doubled.pool().fired);
        Run stale(demo("faults/stale-contacts"));
        QCOMPARE(stale.step(300).pools[0].counts.live, 0U);
        Level storm = demo("faults/edge-rebuild-storm");
        QCOMPARE(Run(storm).step(100).counts.pclHits, 0U);
        storm.setup.faults.clear();
        QCOMPARE(Run(storm).step(100).counts.pclRebuilds, 0U);
    }

    void aSoundRunRaisesNoErrorAndNoStorm()
    {
        std::vector<Level> levels{demo("platform-shooter"), demo("asteroid-field"), demo("bullet-storm")};
        for (unsigned seed = 0; seed < 60; ++seed) levels.push_back(busyLevel(seed));
        for (const Level& level : levels) {
            const FindingLog log = checkRun(level, 200);
            for (const Finding& finding : log.findings()) {
                QVERIFY2(!finding.isError() && finding.kind != FindingKind::RebuildStorm &&
                             finding.kind != FindingKind::Snag,
                         (framesOf(finding) + ": " + finding.message).c_str());
            }
        }
    }

    void allTheFaultsAtOnceBreakResultsButNotTheProgram()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            Level level = busyLevel(seed);
            for (const std::string_view name : namesOf(FaultKind{}))
                level.setup.faults.insert(fromName<FaultKind>(name).value());
            QVERIFY(std::ranges::any_of(checkRun(level, 150).findings(), isError, &Finding::kind));
        }
    }

    void theOracleAgreesWithAllPairs()
    {
        for (unsigned seed = 0; seed < 90; ++seed) {
            RandomWorld scene(seed, static_cast<Edges>(seed % 3), {});
            for (int step = 0; step < 20; ++step) {
                scene.meddle();
                scene.world.step();
                const Frame frame = silentFrameOf(scene.world.scene());
                PairSet found;
                for (const Finding& finding : audit(frame)) {
                    if (finding.kind != FindingKind::Missed) continue;
                    const auto idOf = [&](Identity object) {
                        return scene.world.objects().idOf(static_cast<Slot>(object.key));
                    };
                    found.emplace(std::min(idOf(finding.objects[0]), idOf(finding.objects[1])),
                                  std::max(idOf(finding.objects[0]), idOf(finding.objects[1])));
                }
                QVERIFY2(found == referencePairs(scene.world.scene()),
                         qPrintable(QString("seed %1, step %2").arg(seed).arg(step)));
            }
        }
    }

    void aPairThatIsNoneIsAGhost()
    {
        Frame frame = Run(levelOf("'interactions': [['t', 't']], 'objects': [{'id': 'a', 'type': 't', 'box': [0, 0, "
                                  "10, 10]}, {'id': 'b', 'type': 't', 'box': [10, 0, 10, 10]}]"))
                          .frame();
        QVERIFY(audit(frame).empty());
        frame.pairs.push_back({frame.objects[0].identity, frame.objects[1].identity, 0, 1});
        QCOMPARE(audit(frame).at(0).kind, FindingKind::Ghost);
    }

    void tunnellingIsToldFromAGraze()
    {
        const auto passing = [](const std::string& y) {
            const FindingLog log = checkRun(levelOf("'interactions': [['t', 't']], 'objects': [{'id': 'a', 'type': "
                                                    "'t', 'box': [0, 0, 4, 4], 'velocity': [1200, 0]}, "
                                                    "{'id': 'b', 'type': 't', 'box': [22, " +
                                                    y + ", 4, 4], 'velocity': [-1200, 0]}]"),
                                            5);
            return log.findings();
        };
        const Finding headOn = passing("0").at(0);
        QCOMPARE(headOn.kind, FindingKind::Tunnelled);
        QCOMPARE(framesOf(headOn), "frame 1");
        QVERIFY(!headOn.graze);
        QVERIFY(passing("3.5").at(0).graze);
        QVERIFY(passing("4").empty());
    }

    void aFindingThatLastsIsOneEntry()
    {
        const FindingLog log = checkRun(
            levelOf(
                R"('interactions': [['t', 't']], 'faults': ['forget-still-pairs'], 'script': [{'frame': 6, 'deactivate': 'a'}],
            'objects': [{'id': 'b', 'type': 't', 'box': [0, 0, 9, 9]}, {'id': 'a', 'type': 't', 'box': [5, 5, 9, 9]}])"),
            20);
        QCOMPARE(log.findings().size(), 1U);
        QCOMPARE(framesOf(log.findings()[0]), "frames 1 to 5");
        QCOMPARE(log.findings()[0].ids, (std::vector<std::string>{"a", "b"}));
    }
};

BROADSCOPE_SUITE(AuditTest)

}  // namespace broadscope::test

#include "audit_test.moc"
