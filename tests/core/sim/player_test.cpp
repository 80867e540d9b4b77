#include "core/shapes/narrow_phase.h"
#include "tests/support/shaped_level.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace broadscope::test {

/// Tries a platform player of each form, with and without a body, on ground of each form.
class PlayerTest : public QObject {
    Q_OBJECT

    static constexpr float floorY = 448;
    static constexpr Inputs right{{.right = true}};
    static constexpr Inputs left{{.left = true}};

    /// Returns the level of the present row. The player is 20 by 30, runs 3 px a step and jumps 80 px. It starts with
    /// its top-left corner at (100, 418). Each of `grounds` is the members of an object, which gets the id g1, g2 and
    /// so on.
    static Level levelWith(const QStringList& grounds, const QString& groundRole = "solid")
    {
        QFETCH(QString, player);
        QFETCH(QString, groundBody);
        QString objects = "{'id': 'p', 'type': 'player', " + player +
                          ", 'behaviour': {'kind': 'platform-player', 'speed': 180, 'jump': 80}}";
        for (int index = 0; index < grounds.size(); ++index) {
            const bool moves = grounds[index].contains("velocity") || grounds[index].contains("behaviour");
            objects += QString(", {'id': 'g%1', 'type': 'ground', 'body': '%2', %3}")
                           .arg(index + 1)
                           .arg(moves && groundBody != "none" ? "kinematic" : groundBody, grounds[index]);
        }
        const QString members = "'world': {'bounds': [0, 0, 2000, 900], 'gravity': [0, 1200]}, "
                                "'types': [{'name': 'player'}, {'name': 'ground', 'role': '%1'}], "
                                "'interactions': [['player', 'ground']], "
                                "'reactions': [{'between': ['player', 'ground'], 'do': 'block'}], 'objects': [%2]";
        return shapedLevelOf(members.arg(groundRole, objects).toStdString());
    }

    /// Adds a row for each form of player, each choice of bodies and each variant, which the test gives a meaning.
    static void addRows(const QStringList& variants)
    {
        QTest::addColumn<QString>("player");
        QTest::addColumn<QString>("groundBody");
        QTest::addColumn<QString>("variant");
        for (const auto& [name, form] :
             {std::pair{"box", "'box': [100, 418, 20, 30]"},
              {"rect", "'at': [110, 433], 'shape': {'rect': [20, 30]}"},
              {"capsule", "'at': [110, 433], 'shape': {'capsule': [[0, -5], [0, 5]], 'radius': 10}"}}) {
            for (const auto& [body, ground] : {std::pair{"none", "none"}, {"dynamic", "static"}, {"dynamic", "none"}}) {
                for (const QString& variant : variants) {
                    QTest::addRow("%s, bodies %s and %s, %s", name, body, ground, qPrintable(variant))
                        << QString("%1, 'body': '%2'").arg(form, body) << ground << variant;
                }
            }
        }
    }

    static QString block(const QString& form, const Box& box)
    {
        if (form == "boxes")
            return QString("'box': [%1, %2, %3, %4]")
                .arg(double{box.x})
                .arg(double{box.y})
                .arg(double{box.width})
                .arg(double{box.height});
        const QString shape = form == "rects"     ? "{'rect': [%3, %4]}"
                              : form == "rounded" ? "{'rect': [%3, %4], 'radius': 3}"
                                                  : "{'chain': [[-%3, -%4], [%3, -%4]]}";
        const Vec2 size = form == "rects" ? box.size() : form == "rounded" ? box.size() - Vec2{6, 6} : box.size() / 2;
        return ("'at': [%1, %2], 'shape': " + shape)
            .arg(double{box.centre().x})
            .arg(double{box.centre().y})
            .arg(double{size.x})
            .arg(double{size.y});
    }

    static QString floor() { return block("boxes", {0, floorY, 2000, 32}); }
    static double riseAt(double degrees) { return std::tan(degrees * std::numbers::pi / 180); }

    /// Returns a hill on the floor. It rises from x = 200 to 440, is flat until 540, and falls until 780.
    static QStringList hill(const QString& form, double degrees)
    {
        const double top = floorY - 240 * riseAt(degrees);
        if (form != "rects") {
            return {floor(),
                    QString("'shape': {'%1': [[200, 448], [440, %2], [540, %2], [780, 448]]}").arg(form).arg(top)};
        }
        const double radians = degrees * std::numbers::pi / 180;
        const QString plank = QString("'at': [%3, %1], 'angle': %4, 'shape': {'rect': [%2, 16], 'centre': [0, 8]}")
                                  .arg((top + floorY) / 2, 0, 'f', 4)
                                  .arg(240 / std::cos(radians), 0, 'f', 4);
        return {floor(), plank.arg(320).arg(-degrees), plank.arg(660).arg(degrees),
                block("rects", {440, static_cast<float>(top), 100, 16})};
    }

    /// A level in play. It looks at objects after the step's reactions, where a frame shows them before.
    class Play {
    public:
        explicit Play(Level level) : m_simulation(std::move(level)) {}

        void step(int frames = 1, const Inputs& inputs = {})
        {
            for (int frame = 0; frame < frames; ++frame) m_simulation.step(inputs);
        }

        [[nodiscard]] Box player() const { return objects().inSlot(0).box; }
        [[nodiscard]] Box firstGround() const { return objects().inSlot(1).box; }

        /// Returns how far the player is from the nearest ground. It is negative inside.
        [[nodiscard]] float gap() const
        {
            float gap = 1000;
            for (Slot slot = 1; slot < objects().slotCount(); ++slot)
                gap = std::min(
                    gap, -shapes::nearestApproach(objects().placedShapeIn(0), objects().placedShapeIn(slot)).depth);
            return gap;
        }

        [[nodiscard]] QByteArray where() const
        {
            return "frame " + QByteArray::number(m_simulation.state().frame) + ": x " + QByteArray::number(player().x) +
                   ", bottom " + QByteArray::number(player().bottom());
        }

    private:
        [[nodiscard]] const ObjectStore& objects() const { return m_simulation.state().objects(); }

        Simulation m_simulation;
    };

    /// Jumps, waits until it has landed, and returns how high the player rose.
    static float jump(Play& run, Buttons held = {})
    {
        const float start = run.player().y;
        float highest = start;
        for (int step = 0; step < 60; ++step) {
            held.up = step == 0;
            run.step(1, {held});
            highest = std::min(highest, run.player().y);
        }
        return start - highest;
    }

private Q_SLOTS:
    void itCrossesAHillAtFullSpeedWithoutLeavingTheGround_data() { addRows({"polygon", "chain", "rects"}); }
    void itCrossesAHillAtFullSpeedWithoutLeavingTheGround()
    {
        QFETCH(QString, variant);
        for (const double degrees : {10, 35, 50}) {
            Play run(levelWith(hill(variant, degrees)));
            run.step(5);
            for (int step = 0; step < 480; ++step) {
                run.step(1, step < 240 ? right : left);
                const auto wanted = static_cast<float>(100 + 3 * std::min(step + 1, 479 - step));
                QVERIFY2(std::abs(run.gap()) < 3 && std::abs(run.player().x - wanted) < 10,
                         QByteArray::number(degrees) + " degrees, " + run.where());
            }
        }
    }

    void itStandsJumpsAndLandsOnASlope_data() { addRows({"polygon", "chain", "rects"}); }
    void itStandsJumpsAndLandsOnASlope()
    {
        QFETCH(QString, variant);
        for (const double degrees : {20, 50}) {
            Play run(levelWith(hill(variant, degrees)));
            run.step(65, right);
            run.step(2);
            const Vec2 spot = run.player().position();
            QVERIFY2(spot.x > 280, run.where());
            run.step(120);
            QVERIFY2(length(run.player().position() - spot) < 0.5F, run.where());
            QVERIFY2(std::abs(jump(run) - 80) < 2, run.where());
            QVERIFY2(length(run.player().position() - spot) < 4, run.where());
        }
    }

    void itCannotWalkOrJumpUpASteeperSlope_data() { addRows({"polygon", "chain", "rects"}); }
    void itCannotWalkOrJumpUpASteeperSlope()
    {
        QFETCH(QString, variant);
        for (const double degrees : {52, 60}) {
            Play run(levelWith(hill(variant, degrees)));
            run.step(90, right);
            QVERIFY2(run.player().right() > 195 && run.player().bottom() > floorY - 3, run.where());
            for (int step = 0; step < 200; ++step) {
                run.step(1, {{.right = true, .up = true}});
                QVERIFY2(run.player().bottom() > floorY - 100, run.where());
            }
            run.step(240);
            QVERIFY2(run.player().bottom() > floorY - 3, run.where());
        }
    }

    void itDoesNotCatchOnTheSeamsOfAFloor_data() { addRows({"boxes", "rects", "chains"}); }
    void itDoesNotCatchOnTheSeamsOfAFloor()
    {
        QFETCH(QString, variant);
        QStringList tiles;
        for (int column = 0; column < 50; ++column)
            tiles << block(variant, {16 * static_cast<float>(column), floorY, 16, 16});
        Play run(levelWith(tiles));
        run.step(5);
        for (int step = 0; step < 400; ++step) {
            const float before = run.player().x;
            // It runs out, and hops back. Box2D may lose a part of the step in which a body lands.
            run.step(1, {{.left = step >= 200, .right = step < 200, .up = step >= 200 && step % 47 == 0}});
            QVERIFY2(std::abs(std::abs(run.player().x - before) - 3) < (step < 200 ? 0.1F : 1), run.where());
            QVERIFY2(step >= 200 || std::abs(run.player().bottom() - floorY) < 1, run.where());
        }
    }

    void itDoesNotCatchOnTheSeamsOfAWall_data() { addRows({"boxes", "rects"}); }
    void itDoesNotCatchOnTheSeamsOfAWall()
    {
        QFETCH(QString, variant);
        QStringList tiles{floor()};
        for (int row = 1; row < 12; ++row)
            tiles << block(variant, {160, floorY - 16 * static_cast<float>(row), 16, 16});
        Play run(levelWith(tiles));
        run.step(30, right);
        for (int attempt = 0; attempt < 2; ++attempt) {
            const float height = jump(run, {.right = true});
            QVERIFY2(std::abs(height - 80) < 2, QByteArray::number(height) + " high, " + run.where());
            QVERIFY2(length(Vec2{run.player().right() - 160, run.player().bottom() - floorY}) < 1.5F, run.where());
        }
    }

    void itRidesAMovingPlatform_data() { addRows({"boxes", "rounded", "one-way boxes", "one-way chains"}); }
    void itRidesAMovingPlatform()
    {
        QFETCH(QString, variant);
        for (const char* to : {"[120, 0]", "[0, -120]", "[0, 120]", "[-90, 80]"}) {
            // The platform turns back at each end of its patrol.
            const QString platform = block(variant.section(' ', -1), {60, floorY, 100, 12}) +
                                     QString(", 'behaviour': {'kind': 'patrol', 'speed': 90, 'to': %1}").arg(to);
            Play run(levelWith({platform}, variant.startsWith("one-way") ? "one-way" : "solid"));
            run.step(20);
            const auto seat = [&] { return run.player().position() - run.firstGround().position(); };
            const Vec2 first = seat();
            for (int step = 0; step < 330; ++step) {
                run.step();
                QVERIFY2(std::abs(seat().x - first.x) < 4 && std::abs(run.gap()) < 4, to + (", " + run.where()));
            }
            QVERIFY2(jump(run) > 70, to + (", " + run.where()));
        }
    }

    void itJumpsThroughAOneWayPlatformAndStandsOnIt_data() { addRows({"boxes", "rounded", "chains"}); }
    void itJumpsThroughAOneWayPlatformAndStandsOnIt()
    {
        QFETCH(QString, variant);
        for (const bool byRole : {false, true}) {
            const QString ledge = block(variant, {60, floorY - 60, 100, 12}) + (byRole ? "" : ", 'oneWay': true");
            Play run(levelWith({floor(), ledge}, byRole ? "one-way" : "solid"));
            run.step(5);
            QVERIFY2(std::abs(jump(run) - 80) < 2, run.where());
            run.step(60);
            QVERIFY2(std::abs(run.player().bottom() - (floorY - 60)) < 1, run.where());
            QVERIFY2(std::abs(run.player().x - 100) < 0.5F, run.where());
            QVERIFY2(std::abs(jump(run) - 80) < 2, run.where());
            run.step(60, right);
            QVERIFY2(std::abs(run.player().bottom() - floorY) < 1 && run.player().x > 275, run.where());
        }
    }

    void itFallsBackThroughAOneWayPlatformThatItDoesNotClear_data() { addRows({"boxes", "rounded", "chains"}); }
    void itFallsBackThroughAOneWayPlatformThatItDoesNotClear()
    {
        QFETCH(QString, variant);
        for (const float height : {84.0F, 88.0F, 95.0F, 105.0F}) {
            Play run(levelWith({floor(), block(variant, {60, floorY - height, 100, 12})}, "one-way"));
            run.step(5);
            QVERIFY2(std::abs(jump(run) - 80) < 2, QByteArray::number(height) + ", " + run.where());
            QVERIFY2(std::abs(run.player().bottom() - floorY) < 1, QByteArray::number(height) + ", " + run.where());
        }
    }

    void itWalksThroughAOneWayPlatformFromTheSide_data() { addRows({"boxes", "rounded", "chains"}); }
    void itWalksThroughAOneWayPlatformFromTheSide()
    {
        QFETCH(QString, variant);
        for (const float height : {12.0F, 20.0F, 35.0F}) {
            Play run(levelWith({floor(), block(variant, {160, floorY - height, 100, 12})}, "one-way"));
            run.step(5);
            for (int step = 1; step <= 70; ++step) {
                run.step(1, right);
                QVERIFY2(length(run.player().position() - Vec2{100 + 3 * static_cast<float>(step), 418}) < 1,
                         QByteArray::number(height) + ", " + run.where());
            }
        }
    }

    void itPushesALooseBody_data() { addRows({"{'circle': 12}", "{'rect': [24, 24]}"}); }
    void itPushesALooseBody()
    {
        QFETCH(QString, variant);
        Level level = levelWith({"'at': [160, 436], 'shape': " + variant, block("chains", {0, floorY, 2000, 0})});
        level.objects[1].body = BodyKind::Dynamic;
        level.objects[2].body = BodyKind::Static;
        level.setup.matrix.set({typeAt(1), typeAt(1)}, true);
        Play run(level);
        run.step(120, right);
        QVERIFY2(run.player().x > 250 && run.firstGround().x > run.player().x, run.where());
    }

    void aLongFallEndsOnAThinPlatform_data() { addRows({"solid", "one-way"}); }
    void aLongFallEndsOnAThinPlatform()
    {
        QFETCH(QString, variant);
        for (const float y : {840.0F, 845.0F, 851.0F}) {
            Play run(levelWith({block("chains", {60, y, 100, 12})}, variant));
            run.step(80);
            QVERIFY2(std::abs(run.player().bottom() - y) < 1, run.where());
        }
    }
};

BROADSCOPE_SUITE(PlayerTest)

}  // namespace broadscope::test

#include "player_test.moc"
