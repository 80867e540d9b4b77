#include "core/base/text.h"
#include "tests/app/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/ui/user.h"

#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QStatusBar>
#include <QTreeView>

namespace broadscope::test {

/// What the window and `render` show of a version 2 trace.
class CapturedGameTest : public QObject {
    Q_OBJECT

    static constexpr int sceneFrames = 20;

    /// A game in metres, with y up. The hero runs right along the floor, and takes the coin on frame 12.
    static std::string scene(const std::string& scale = "'pixelsPerUnit': 32")
    {
        return engineTraceText(
            "'yUp': true, 'margin': 0.02, 'events': ['begin'], " + scale, sceneFrames, [](int number) {
                const std::string shared = "'queries': [{'ray': [0, 6, 12, 6], 'hit': 7}], "
                                           "'draw': [{'line': [0, 7, 4, 7], 'colour': '#00ff00'}], ";
                if (number == 0) {
                    return shared + R"('objects': [
                    {'id': 1, 'type': 'floor', 'body': 'static', 'at': [6, -0.5], 'shape': {'rect': [12, 1]}},
                    {'id': 2, 'type': 'player', 'name': '<i>hero', 'body': 'dynamic', 'at': [1, 1],
                     'shape': {'circle': 0.5}, 'velocity': [30, 0], 'values': {'health': 3, 'state': 'run'}},
                    {'id': 3, 'type': 'coin', 'body': 'static', 'sensor': true, 'at': [7.7, 1], 'shape': {'circle': 0.4}},
                    {'id': 4, 'type': 'crate', 'body': 'dynamic', 'at': [2, 4], 'shape': {'rect': [1, 1]},
                     'drawn': [1.25, 3.25, 1.5, 1.5]},
                    {'id': 5, 'type': 'crate', 'body': 'dynamic', 'asleep': true, 'at': [4, 4], 'shape': {'rect': [1, 1]}},
                    {'id': 6, 'type': 'crate', 'body': 'dynamic', 'off': 'disabled', 'at': [6, 4], 'shape': {'rect': [1, 1]}},
                    {'id': 7, 'type': 'crate', 'body': 'static', 'at': [10, 6], 'shape': {'rect': [1, 1]}}])";
                }
                std::string frame = shared + "'keep': true, 'objects': [{'id': 2, 'at': [" +
                                    std::to_string(1 + number * 0.5) + ", 1]}]";
                if (number == 12) {
                    frame += ", 'pairs': [[2, 3]], 'events': [{'begin': [2, 3]}], "
                             "'contacts': [{'pair': [2, 3], 'normal': [0, 1], 'points': [[7.4, 1]]}]";
                }
                return frame + (number == 13 ? ", 'gone': [3]" : "");
            });
    }

    /// Returns where a point of the scene is in the frame.
    static Vec2 metres(float x, float y) { return {32 * x, -32 * y}; }

    /// Windows cannot replace a trace that is open.
    static QString freshName(const User& user)
    {
        QString name = "game.jsonl";
        while (QFile::exists(user.path(name))) name.prepend('_');
        return name;
    }

    static bool open(User& user, const std::string& trace)
    {
        user.pickFile(user.write(freshName(user), trace));
        user.key(Qt::Key_O, Qt::ControlModifier);
        const auto isRead = [&] {
            const ui::RunView& view = user.session().playback.view();
            return view.frame != nullptr && view.trace && !view.trace->read;
        };
        const bool opened = QTest::qWaitFor(isRead, 60'000);
        user.settle();
        return opened;
    }

    static QImage pixelsAt(const User& user, Vec2 point, int reach = 2)
    {
        ui::Canvas& canvas = user.window().canvas();
        const QPoint middle = canvas.camera().toScreen(point).toPoint();
        return canvas.grab().toImage().copy(QRect(middle, middle).adjusted(-reach, -reach, reach, reach));
    }

    static bool isBlank(const User& user, Vec2 point, int reach = 2)
    {
        const QImage seen = pixelsAt(user, point, reach);
        QImage blank = seen;
        blank.fill(ui::Theme::of(QApplication::palette()).world);
        return seen == blank;
    }

    static QStringList rowsOf(const QAbstractItemModel& model, const QModelIndex& parent = {})
    {
        QStringList rows;
        for (int row = 0; row < model.rowCount(parent); ++row) {
            QStringList cells;
            for (int column = 0; column < model.columnCount(parent); ++column)
                cells << model.index(row, column, parent).data().toString();
            rows << cells.join('|') << rowsOf(model, model.index(row, 0, parent));
        }
        return rows;
    }

    static std::string listed(const User& user, const QString& view)
    {
        return rowsOf(*dynamic_cast<QTreeView&>(user.widget(view)).model()).join("; ").toStdString();
    }

    /// Returns those of the panels that depend on a game's data which are open, as a tab or otherwise.
    static std::string optionalPanels(const User& user)
    {
        QStringList open;
        for (const char* name : {"Bullet pools", "Events", "Node", "Plots", "Pool lanes"}) {
            if (!user.window().findChild<QDockWidget*>(name)->isHidden()) open << name;
        }
        return open.join(", ").toStdString();
    }

    static std::string statusLine(const User& user)
    {
        QStringList texts;
        for (const QLabel* label : user.window().statusBar()->findChildren<QLabel*>()) texts << label->text();
        return texts.join('\n').toStdString();
    }

private Q_SLOTS:
    void eachKindOfBodyLooksDifferent()
    {
        User user;
        QVERIFY(open(user, scene()));
        const auto inside = [&](float x, float y) { return pixelsAt(user, metres(x + 0.3F, y + 0.3F), 0).pixel(0, 0); };
        const QSet<QRgb> crates{inside(2, 4), inside(4, 4), inside(6, 4), inside(10, 6)};
        QCOMPARE(crates.size(), 4);
        QVERIFY(isBlank(user, metres(6, 4)));
        QVERIFY(!isBlank(user, metres(6.5F, 4)));
        // The hero is drawn as a circle, and not as its bounds.
        QVERIFY(!isBlank(user, metres(1, 1.3F)));
        QVERIFY(isBlank(user, metres(1.47F, 1.47F), 0));
    }

    void eachOverlayHasItsKey_data()
    {
        QTest::addColumn<Qt::Key>("key");
        QTest::addColumn<float>("x");
        QTest::addColumn<float>("y");
        QTest::newRow("trail") << Qt::Key_T << 4.0F << 1.0F;
        QTest::newRow("ray") << Qt::Key_Y << 5.0F << 6.0F;
        QTest::newRow("drawing") << Qt::Key_D << 2.0F << 7.0F;
        QTest::newRow("sprite") << Qt::Key_P << 2.0F << 4.75F;
    }

    void eachOverlayHasItsKey()
    {
        QFETCH(const Qt::Key, key);
        QFETCH(const float, x);
        QFETCH(const float, y);
        User user;
        QVERIFY(open(user, scene()));
        user.key(Qt::Key_Minus, Qt::ControlModifier);
        user.step(10);
        QVERIFY(!isBlank(user, metres(x, y), 3));
        user.key(key, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(isBlank(user, metres(x, y), 3));
    }

    void aNormalPointsTheWayThatTheGameMeant()
    {
        User user;
        QVERIFY(open(user, scene()));
        user.step(12);
        const Vec2 above = metres(7.4F, 1) - Vec2{0, user.pixels(20)};
        const Vec2 below = metres(7.4F, 1) + Vec2{0, user.pixels(20)};
        const QImage aboveBefore = pixelsAt(user, above);
        const QImage belowBefore = pixelsAt(user, below);
        user.key(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(pixelsAt(user, above) != aboveBefore);
        QCOMPARE(pixelsAt(user, below), belowBefore);
    }

    void theTreeSearchesAndSharesItsSelection()
    {
        User user;
        QVERIFY(open(user, scene()));
        VERIFY_CONTAINS(listed(user, "Objects"),
                        "crate|4; crate 4|dynamic; crate 5|asleep; crate 6|off; crate 7|static");

        user.key(Qt::Key_F, Qt::ControlModifier);
        user.type("CRATE asleep");
        QCOMPARE(listed(user, "Objects"), "crate|1; crate 5|asleep");
        user.enter("Search the objects", "hero, coin");
        QCOMPARE(user.selected(), "2 3");
        VERIFY_CONTAINS(user.textIn("Game"), "&lt;i&gt;hero");
        VERIFY_CONTAINS(user.textIn("Game"), "30, 0");
        user.enter("Search the objects", "dragon");
        VERIFY_CONTAINS(user.status(), "No object in this frame matches");

        user.enter("Search the objects", "");
        user.clickItem("Objects", 3);
        QCOMPARE(user.selected(), "4 5 6 7");
        user.click(metres(7.7F, 1));
        const auto& tree = dynamic_cast<QTreeView&>(user.widget("Objects"));
        QCOMPARE(tree.selectionModel()->selectedRows().value(0).data().toString(), "coin 3");

        user.step(13);
        QVERIFY(listed(user, "Objects").find("coin") == std::string::npos);
        VERIFY_CONTAINS(user.textIn("Game"), "Not in this frame");
    }

    void theEventLogFollowsTheSelectionAndLeadsToItsFrames()
    {
        User user;
        QVERIFY(open(user, scene()));
        user.showTab("Events");
        user.click(metres(2, 4));
        QCOMPARE(listed(user, "Events"), "");
        VERIFY_CONTAINS(user.textIn("Events"), "Nothing has happened to the selection");
        user.click(metres(7.7F, 1));
        QCOMPARE(listed(user, "Events"),
                 "Frame 12|Pair starts|<i>hero and coin 3; Frame 12|Begin event|<i>hero and coin 3; "
                 "Frame 13|Leaves|coin 3; Frame 13|Pair ends|<i>hero and coin 3");
        user.clickItem("Events", 1);
        QCOMPARE(user.frame().number, 12);
    }

    void thePlotsShowTheSelectionsNumbersAndScrub()
    {
        User user;
        QVERIFY(open(user, scene()));
        user.showTab("Plots");
        user.click(metres(1, 1));
        QWidget& plots = user.widget("Plots");
        for (const char* name : {"velocity x", "velocity y", "health"})
            VERIFY_CONTAINS(plots.accessibleDescription().toStdString(), name);
        QVERIFY(!plots.accessibleDescription().contains("state"));
        user.clickOn(plots, QPoint(plots.width() - 20, 30));
        QVERIFY(user.frame().number > sceneFrames / 2);
    }

    void onlyPanelsAndOverlaysWithDataAreOffered()
    {
        User user;
        QVERIFY(open(user, traceText("", {"'objects': [{'id': 1, 'box': [0, 0, 9, 9]}]"})));
        QCOMPARE(optionalPanels(user), "");
        QVERIFY(user.shows("Objects") && !user.shows("Trails") && !user.shows("Queries"));
        QVERIFY(open(user, traceText("'nodeSize': 32", {"'objects': [{'id': 1, 'box': [0, 0, 9, 9]}]"})));
        QCOMPARE(optionalPanels(user), "Node");

        // A level comes between, so that the layout is saved and restored.
        user.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!user.shows("Objects"));
        QVERIFY(open(user, scene()));
        QCOMPARE(optionalPanels(user), "Events, Plots");
        QVERIFY(user.shows("Trails") && user.shows("Timeline plots"));

        user.menu({"View", "Panels", "Plots"});
        QVERIFY(open(user, traceText("", {""})));
        QVERIFY(open(user, scene()));
        QCOMPARE(optionalPanels(user), "Events");
    }

    void aGameInMetresFillsTheViewAndGivesItsOwnCoordinates_data()
    {
        QTest::addColumn<float>("scale");
        QTest::newRow("32 pixels a metre") << 32.0F;
        QTest::newRow("1 pixel a metre") << 1.0F;
        QTest::newRow("tiny") << 0.05F;
    }

    void aGameInMetresFillsTheViewAndGivesItsOwnCoordinates()
    {
        QFETCH(const float, scale);
        User user;
        QVERIFY(open(user, scene("'pixelsPerUnit': " + std::to_string(scale))));
        const ui::Camera& camera = user.window().canvas().camera();
        const QRectF floor = camera.toScreen(user.seen("1").box);
        QVERIFY(floor.width() > camera.viewport().width() / 2);
        QVERIFY(camera.viewport().contains(floor));
        QVERIFY(floor.top() > camera.toScreen(user.seen("7").box).bottom());
        // Qt drops a move to where the last row left the pointer.
        user.hover({});
        user.hover(Vec2{4.25F, -4.25F} * scale);
        VERIFY_CONTAINS(statusLine(user), "crate 5 · 4.2");
        VERIFY_CONTAINS(statusLine(user), ", 4.2");
    }

    void aGameThatStartsEmptyIsFramedWhenItsObjectsCome()
    {
        User user;
        QVERIFY(open(user, engineTraceText("", 2, [](int number) {
                         return number == 0 ? ""
                                            : "'objects': [{'id': 1, 'at': [9000, 9000], 'shape': {'circle': 20}}]";
                     })));
        user.step(1);
        QVERIFY(user.window().canvas().camera().visible().contains({9000, 9000}));
    }

    void renderDrawsWhatTheWindowDoes()
    {
        const Program program;
        program.write("game.jsonl", scene());
        const auto render = [&](const QString& flags) {
            const int status = program.run("render game.jsonl --frame 10 -o out.png " + flags).status;
            return status == 0 ? QImage(program.path("out.png")) : QImage();
        };
        const QImage plain = render("--overlays none");
        QVERIFY(!plain.isNull());
        for (const char* flags :
             {"--overlays trails", "--overlays queries", "--overlays sprites", "--overlays none --select <i>hero"}) {
            const QImage drawn = render(flags);
            QVERIFY2(!drawn.isNull() && drawn != plain, flags);
        }
        VERIFY_CONTAINS(program.run("render game.jsonl --frame 50 -o out.png").err, "it ends at frame 19");
    }
};

BROADSCOPE_SUITE(CapturedGameTest)

}  // namespace broadscope::test

#include "captured_game_test.moc"
