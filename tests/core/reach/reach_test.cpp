#include "core/reach/cost_map.h"
#include "core/reach/jump_arc.h"
#include "core/reach/reach.h"
#include "core/reach/route_run.h"
#include "tests/support/shaped_level.h"
#include "tests/support/suite.h"

#include <set>

namespace broadscope::test {

class ReachTest : public QObject {
    Q_OBJECT

    static std::string box(const QString& type, const QString& id, const Box& at, const QString& more = {})
    {
        QFETCH_GLOBAL(bool, bodies);
        const bool isStatic = bodies && (type == "wall" || type == "ledge") && !more.contains("body");
        return QString(", {'id': '%1', 'type': '%2', 'box': [%3, %4, %5, %6]%7%8}")
            .arg(id, type, QString::number(at.x), QString::number(at.y), QString::number(at.width),
                 QString::number(at.height), more, isStatic ? ", 'body': 'static'" : "")
            .toStdString();
    }

    /// Returns a level of 960 by 480. The player is 20 by 30 and runs 3 px a step, and from the side it jumps 80 px.
    static Level levelWith(const std::string& objects, const QString& behaviour = "'platform-player', 'jump': 80")
    {
        QFETCH_GLOBAL(bool, bodies);
        return shapedLevelOf(
            QString(
                "'world': {'bounds': [0, 0, 960, 480], 'gravity': [0, 1200]}, 'types': [{'name': 'player'}, "
                "{'name': 'wall', 'role': 'solid'}, {'name': 'ladder', 'role': 'ladder'}, {'name': 'spike', 'role': "
                "'hazard'}, {'name': 'coin', 'role': 'pickup'}, {'name': 'ledge', 'role': 'one-way'}, {'name': "
                "'door', 'role': 'door'}], 'interactions': [['player', 'wall'], ['player', 'ladder'], ['player', "
                "'spike'], ['player', 'coin'], ['player', 'ledge'], ['player', 'door']], 'objects': [{'id': 'p', "
                "'type': 'player', 'box': [40, 290, 20, 30], 'body': '%1', 'behaviour': {'speed': 180, 'kind': %2}}")
                .arg(bodies ? "dynamic" : "none", behaviour)
                .toStdString() +
            box("wall", "west", {0, 0, 16, 480}) + box("wall", "east", {944, 0, 16, 480}) + objects + ']');
    }

    static std::string floorTo(float end) { return box("wall", "floor", {16, 320, end - 16, 160}); }

    /// Returns the ids that are reached, and then the kind of each finding and hint.
    static std::string outcomeOf(const Level& level)
    {
        const Result<Reach> reach = findReach(level);
        std::string text;
        for (const Reach::Reached& reached : reach->reached) {
            const bool replays =
                runGetsTo(runOfRoute(level, *reach, reached.route, reached.target).level, reached.target);
            text += level.idOf(reached.target) + (replays ? " " : " (its route fails) ");
        }
        for (const Key key : reach->undecided) text += level.idOf(key) + "? ";
        for (const ReachFinding& finding : reach->findings) (text += nameOf(finding.kind)) += ' ';
        for (const ReachFinding& hint : reach->hints) (text += nameOf(hint.kind)) += ' ';
        return text.substr(0, text.size() - 1);
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("bodies");
        QTest::addRow("with bodies") << true;
        QTest::addRow("without bodies") << false;
    }

    void whatLiesBehindDoorsThatWereNotSearchedIsUndecided()
    {
        const auto isUndecidedWith = [](int doors) {
            // Each door is in a sealed cell of its own, and the coin is in another.
            std::string objects = floorTo(944) + box("coin", "c", {25, 20, 8, 8});
            for (int line = 0; line <= 18; ++line)
                objects += box("wall", QString("v%1").arg(line), {10 + 50 * static_cast<float>(line), 0, 10, 260});
            for (int line = 0; line <= 5; ++line)
                objects += box("wall", QString("h%1").arg(line), {16, 50 * static_cast<float>(line), 904, 10});
            for (int cell = 1; cell <= doors; ++cell) {
                const int row = cell / 18;
                objects += box("door", QString("d%1").arg(cell),
                               {36 + 50 * static_cast<float>(cell % 18), 26 + 50 * static_cast<float>(row), 8, 8},
                               ", 'source': {'layer': 'doors', 'leadsTo': 'cave'}");
            }
            const Level level = levelWith(objects);
            return std::ranges::count(findReach(level)->undecided, level.find("c")->key) == 1;
        };
        QVERIFY(!isUndecidedWith(3));
        QVERIFY(isUndecidedWith(70));
    }

    void aLedgeIsReachedOnlyIfAJumpGetsThere()
    {
        const auto withLedgeAt = [](float height) {
            return floorTo(944) + box("wall", "step", {600, 320 - height, 344, height}) +
                   box("coin", "c", {900, 300 - height, 8, 8});
        };
        const float jump = jumpArcsOf(levelWith(floorTo(944))).at(0).height;
        QVERIFY(std::abs(jump - 80) < 5);
        QCOMPARE(outcomeOf(levelWith(withLedgeAt(jump - 2))), "c");
        QCOMPARE(outcomeOf(levelWith(withLedgeAt(jump + 2))), "unreachable");
        QCOMPARE(outcomeOf(levelWith(withLedgeAt(jump + 60), "'platform-player', 'jump': 80, 'extraJumps': 1")), "c");
        VERIFY_CONTAINS(findReach(levelWith(withLedgeAt(jump + 25)))->findings.at(0).message, "The best jump falls 2");
    }

    /// The widest gap that can be crossed is found by trying a jump on every frame.
    void theWidestGapIsCrossedAndAWiderOneIsNot()
    {
        const auto withGap = [](float gap) {
            return levelWith(floorTo(300) + box("wall", "far", {300 + gap, 320, 644 - gap, 160}) +
                             box("spike", "s", {300, 460, gap, 20}) + box("door", "d", {900, 290, 16, 30}));
        };
        const auto canCross = [](const Level& level) {
            for (int runUp = 80; runUp < 96; ++runUp) {
                Run run(level);
                run.step(runUp, {{.right = true}});
                run.step(30, {{.right = true, .up = true}});
                run.step(80, {{.right = true}});
                if (run.object("p").box.x > 550) return true;
            }
            return false;
        };
        float gap = 140;
        QVERIFY(canCross(withGap(gap)));
        while (canCross(withGap(gap + 2))) gap += 2;
        QCOMPARE(outcomeOf(withGap(gap - 3)), "d");
        QCOMPARE(outcomeOf(withGap(gap + 6)), "unreachable");
    }

    void aPitIsATrapUnlessSomethingLeadsOut()
    {
        const std::string pit =
            floorTo(400) + box("wall", "bottom", {400, 460, 80, 20}) + box("wall", "far", {480, 320, 464, 160});
        QCOMPARE(outcomeOf(levelWith(pit)), "trap");
        QVERIFY((Box{400, 400, 80, 60}).contains(findReach(levelWith(pit))->findings.at(0).where));
        QCOMPARE(outcomeOf(levelWith(pit + box("spike", "s", {400, 452, 20, 8}))), "");
        QCOMPARE(outcomeOf(levelWith(pit + box("ladder", "l", {400, 320, 20, 140}))), "");
        QCOMPARE(outcomeOf(levelWith(pit + box("ledge", "l", {400, 390, 30, 6}))), "");
        QCOMPARE(outcomeOf(levelWith(pit + box("door", "d", {440, 430, 16, 30}))), "d");
    }

    void aHoleLetsThePlayerFallOutAndANarrowOneIsAHint()
    {
        const auto withHole = [](float width) {
            return levelWith(floorTo(400) + box("wall", "far", {400 + width, 320, 544 - width, 160}));
        };
        QCOMPARE(outcomeOf(withHole(64)), "falls-out");
        QVERIFY(std::abs(findReach(withHole(64))->findings.at(0).where.x - 432) < 32);
        QCOMPARE(outcomeOf(withHole(24)), "falls-out");
        QCOMPARE(outcomeOf(withHole(18)), "narrow-gap");
        QCOMPARE(outcomeOf(withHole(8)), "");
    }

    void aLipAndAStartInAWallAreHints()
    {
        QCOMPARE(outcomeOf(levelWith(floorTo(400) + box("wall", "far", {400, 319, 544, 161}))), "snag");
        VERIFY_CONTAINS(outcomeOf(levelWith(floorTo(944) + box("wall", "rock", {30, 305, 60, 15}))), "start-in-wall");
    }

    void whatOnlyALiftLeadsToIsUndecided()
    {
        QFETCH_GLOBAL(bool, bodies);
        const std::string lift = box("wall", "lift", {500, 300, 60, 8},
                                     QString(", 'body': '%1', 'behaviour': {'kind': 'patrol', 'to': [0, -200]}")
                                         .arg(bodies ? "kinematic" : "none"));
        QCOMPARE(outcomeOf(levelWith(floorTo(944) + lift + box("coin", "high", {520, 40, 8, 8}) +
                                     box("coin", "far", {100, 40, 8, 8}))),
                 "high? unreachable");
    }

    void aGuessedStartOrAnotherWayInLeavesThingsUndecided()
    {
        Level level =
            levelWith(floorTo(944) + box("wall", "divide", {500, 0, 16, 320}) + box("coin", "c", {700, 300, 8, 8}));
        QCOMPARE(outcomeOf(level), "unreachable");
        level.objects[0].guessed = Guessed::Start;
        QCOMPARE(outcomeOf(level), "c?");
        level.objects[0].guessed.reset();
        level.setup.exits.push_back({{600, 0, 100, 1}, "Above", {}});
        QCOMPARE(outcomeOf(level), "c?");
    }

    /// The expected coins come from a flood fill of a maze's cells.
    void aTopDownMazeAgreesWithAFloodFill()
    {
        constexpr int columns = 23;
        constexpr int rows = 12;
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            Random random(seed);
            std::set<std::pair<int, int>> open;
            std::string objects = box("wall", "north", {0, -16, 960, 16}) + box("wall", "south", {0, 480, 960, 16});
            for (int cell = 0; cell < columns * rows; ++cell) {
                const std::pair place(cell % columns, cell / columns);
                const Box at{16.0F + 40.0F * static_cast<float>(place.first), 40.0F * static_cast<float>(place.second),
                             40, 40};
                const bool isWall = random.next() % 100 < 36 && (place.first > 1 || std::abs(place.second - 7) > 1);
                if (!isWall) open.insert(place);
                objects += box(isWall ? "wall" : "coin", QString("%1,%2").arg(place.first).arg(place.second),
                               isWall ? at : at.grownBy(-16));
            }
            std::set<std::string> wanted;
            for (std::vector<std::pair<int, int>> waiting{{0, 7}}; !waiting.empty();) {
                const auto [column, row] = waiting.back();
                waiting.pop_back();
                if (open.erase({column, row}) == 0) continue;
                wanted.insert(std::to_string(column) + ',' + std::to_string(row));
                waiting.insert(waiting.end(),
                               {{column + 1, row}, {column - 1, row}, {column, row + 1}, {column, row - 1}});
            }
            const Level level = levelWith(objects, "'top-down-player'");
            const Result<Reach> reach = findReach(level);
            std::set<std::string> found;
            for (const Reach::Reached& reached : reach->reached) found.insert(level.idOf(reached.target));
            QVERIFY(found == wanted);
            QCOMPARE(reach->findings.size(), open.size());
        }
    }

    /// Random play in the whole level must never touch a coin that the search has called unreachable.
    void randomLevelsAgreeWithRandomPlay()
    {
        std::size_t taken = 0;
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            Random random(seed);
            const auto upTo = [&random](unsigned most) { return static_cast<float>(random.next() % most); };
            std::string objects = floorTo(944);
            for (int index = 0; index < 14; ++index) {
                objects += box(index % 3 == 0 ? "ledge" : "wall", QString("w%1").arg(index),
                               {90 + upTo(800), 40 + upTo(260), 24 + upTo(70), 8 + upTo(30)});
                objects += box("coin", QString("c%1").arg(index), {30 + upTo(900), 20 + upTo(280), 8, 8});
            }
            const Level level = levelWith(objects, seed % 2 == 0 ? "'platform-player', 'jump': 80"
                                                                 : "'platform-player', 'jump': 80, 'jumpRelease': 0.5");
            QVERIFY(outcomeOf(level).find("fails") == std::string::npos);
            Run run(level);
            for (int press = 0; press < 1500; ++press) {
                const bool goesLeft = random.next() % 3 < (press / 150 % 2 == 0 ? 1U : 2U);
                run.step(3 + static_cast<int>(upTo(20)), {{.left = goesLeft, .right = !goesLeft, .up = upTo(2) > 0}});
            }
            const Result<Reach> reach = findReach(level);
            for (const ReachFinding& finding : reach->findings) {
                if (finding.kind != ReachKind::Unreachable) continue;
                QVERIFY2(run.object(level.idOf(finding.objects.at(0))).active, finding.message.c_str());
            }
            for (const Reach::Reached& reached : reach->reached)
                taken += run.object(level.idOf(reached.target)).active ? 0U : 1U;
        }
        QVERIFY(taken > 10);
    }

    void theCostliestPlaceIsWhereTheCrowdIs()
    {
        std::string crowd = floorTo(944);
        for (int index = 0; index < 40; ++index) crowd += box("coin", QString("c%1").arg(index), {710, 280, 4, 4});
        const Level level = levelWith(crowd);
        const CostMap costs = measureCosts(level, findReach(level)->area).value_or(CostMap());
        QVERIFY(costs.places.at(0).box.grownBy(64).contains({712, 282}));
        QVERIFY(costs.places.at(0).tests >= 40);
        QVERIFY(summaryOf(costs, 30) != summaryOf(costs, 300));
    }

    void itCanBeCancelledAndNeedsAPlayer()
    {
        VERIFY_CONTAINS(findReach(levelWith(floorTo(944)), [](double /*done*/) { return false; }).error().cause,
                        "cancelled");
        VERIFY_CONTAINS(findReach(levelOf("'objects': []")).error().cause, "has no player");
    }
};

BROADSCOPE_SUITE(ReachTest)

}  // namespace broadscope::test

#include "reach_test.moc"
