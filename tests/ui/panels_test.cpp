#include "core/formats/native/level_writer.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/panels/matrix/matrix_panel.h"

#include <QApplication>
#include <QColorDialog>
#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QPushButton>

namespace broadscope::test {

class PanelsTest : public QObject {
    Q_OBJECT

    static constexpr auto scene = R"('interactions': [['a', 'b'], ['b', 'c']], 'objects': [
        {'id': 'one', 'type': 'a', 'box': [80, 80, 32, 32]}, {'id': 'two', 'type': 'b', 'box': [96, 96, 48, 32]},
        {'id': 'three', 'type': 'c', 'box': [300, 300, 16, 16]}])";

    static int cellsOn(const User& user)
    {
        int count = 0;
        forEachCell(user.level().setup.types.size(),
                    [&](TypePair cell) { count += user.frame().matrix.interacts(cell) ? 1 : 0; });
        return count;
    }

private Q_SLOTS:
    void theMatrixShowsEachCellsTestsAndLightsUpItsPairs()
    {
        User user(scene);
        auto* matrix = user.window().findChild<ui::MatrixPanel*>();
        const QPoint cell = matrix->rectOf(user.cell("a", "b")).center();
        QCOMPARE(matrix->indexAt(cell).data().toString(), "1");
        const QImage before = user.window().canvas().grab().toImage();
        user.moveTo(*matrix->viewport(), cell);
        QCOMPARE(user.session().highlight.cell(), user.cell("a", "b"));
        QVERIFY(user.window().canvas().grab().toImage() != before);
        user.hover({500, 400});
        QVERIFY(!user.session().highlight.cell());
    }

    void theMatrixWorksByDraggingByRowsAndByKeyboard()
    {
        User user(scene);
        auto* matrix = user.window().findChild<ui::MatrixPanel*>();
        user.moveTo(*matrix->viewport(), matrix->rectOf(user.cell("a", "c")).center());
        user.pressHere();
        user.moveTo(*matrix->viewport(), matrix->rectOf(user.cell("c", "c")).center());
        user.release();
        QCOMPARE(cellsOn(user), 4);
        QCOMPARE(user.undoSteps(), 1);
        user.clickOn(*matrix->verticalHeader()->viewport(),
                     QPoint(5, matrix->rectOf(user.cell("c", "c")).center().y()));
        QCOMPARE(cellsOn(user), 1);

        user.key(Qt::Key_Home, Qt::ControlModifier);
        user.key(Qt::Key_Right);
        user.key(Qt::Key_Space);
        QCOMPARE(cellsOn(user), 0);
        user.key(Qt::Key_Space, Qt::ShiftModifier);
        QCOMPARE(cellsOn(user), 3);
        user.pickFromMenu({"Bounce"});
        user.key(Qt::Key_Return);
        QCOMPARE(user.level().setup.reactions.at(user.cell("a", "b")).kind, ReactionKind::Bounce);
    }

    void aCellThatAScriptSwitchedCanBeSwitchedBack()
    {
        User user(std::string(scene) + ", 'script': [{'frame': 1, 'interact': ['a', 'b'], 'on': false}]");
        user.step(2);
        QCOMPARE(user.pairs(), "");
        user.clickCell("a", "b");
        QCOMPARE(user.pairs(), "one+two");
    }

    void theMatrixStaysUsableAt64Types()
    {
        Level level;
        for (int i = 0; i < 64; ++i) level.setup.ensureType("type number " + std::to_string(i));
        User user;
        const QSize canvas = user.window().canvas().size();
        user.load(level);
        auto* matrix = user.window().findChild<ui::MatrixPanel*>();
        QVERIFY(matrix->rectOf({}).width() >= 15);
        QCOMPARE(user.window().canvas().size(), canvas);
        user.clickCell("type number 0", "type number 63");
        for (int i = 0; i < 63; ++i) user.key(Qt::Key_Down);
        user.key(Qt::Key_Space);
        QVERIFY(user.frame().matrix.interacts({typeAt(63), typeAt(63)}));
        QVERIFY(matrix->viewport()->rect().contains(matrix->rectOf({typeAt(63), typeAt(63)})));
    }

    void typesAreAddedRenamedAndRecoloured()
    {
        User user(scene);
        user.clickOn("Add type");
        user.type("spike");
        user.key(Qt::Key_Return);
        QCOMPARE(user.level().setup.types.at(3).name, "spike");
        user.key(Qt::Key_F2);
        user.type("a");
        user.key(Qt::Key_Return);
        VERIFY_CONTAINS(user.status(), "already a type called");
        user.pickFromMenu({"Colour"});
        user.onDialog([](QWidget& dialog) {
            dynamic_cast<QColorDialog&>(dialog).setCurrentColor(0x123456);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        auto& types = dynamic_cast<QAbstractItemView&>(user.widget("Types"));
        user.clickOn(*types.viewport(), types.visualRect(types.model()->index(3, 0)).center(), Qt::RightButton);
        QCOMPARE(user.frame().setup->colourOf(typeAt(3)).text(), "#123456");
    }

    void deletingATypeAsksAboutItsObjects()
    {
        for (const int fate : {0, 2}) {
            User user(scene);
            user.onDialog([fate](QWidget& dialog) {
                for (int i = 0; i < fate; ++i) QTest::keyClick(dialog.findChild<QComboBox*>(), Qt::Key_Down);
                QTest::keyClick(&dialog, Qt::Key_Return);
            });
            user.clickOn("Delete type");
            QCOMPARE(user.level().setup.types.size(), 2U);
            QCOMPARE(user.level().objects.size(), fate == 0 ? 2U : 3U);
            QCOMPARE(user.pairs(), fate == 0 ? "" : "one+two");
            user.key(Qt::Key_Z, Qt::ControlModifier);
            QCOMPARE(user.saved(), writeLevel(levelOf(scene)));
            QCOMPARE(user.pairs(), "one+two");
        }
    }

    void theInspectorEditsOneObjectOrMany()
    {
        User user(scene);
        user.click({85, 85});
        user.enter("X", "12,5");
        user.enter("Id", "two");
        VERIFY_CONTAINS(user.status(), "already the id");
        user.enter("Id", "first");
        QCOMPARE(user.seen("first").box.x, 12.5F);
        user.click({308, 308}, Qt::ShiftModifier);
        QCOMPARE(user.widget("Width").findChild<QLineEdit*>()->text(), "");
        user.enter("Width", "32");
        QCOMPARE(user.object("three").box, (Box{300, 300, 32, 16}));
        user.choose("Behaviour", "Patrol");
        user.enter("Speed", "600");
        user.step(1);
        QCOMPARE(user.undoSteps(), 5);
        QCOMPARE(user.object("first").behaviour.speed, 600);
    }

    void whatWasTypedGoesToTheObjectItWasTypedFor()
    {
        User user(scene);
        user.click({85, 85});
        user.clickOn("Height");
        user.key(Qt::Key_A, Qt::ControlModifier);
        user.type("7");
        user.click({308, 308});
        QCOMPARE(user.object("one").box.height, 7);
        QCOMPARE(user.object("three").box.height, 16);
    }

    void theInspectorEditsTheWorldAndWeapons()
    {
        User user(R"('objects': [{'id': 'p', 'type': 't', 'box': [400, 300, 10, 10], 'behaviour': 'top-down-player'}],
            'weapons': [{'id': 'gun', 'type': 't', 'at': [100, 100]}])");
        user.choose("Edges", "Wrap");
        user.enter("View width", "100");
        user.clickOn("Follows the player");
        QCOMPARE(user.frame().view, (Box{355, 0, 100, 480}));
        QVERIFY(user.frame().setup->space.wraps());
        user.click({102, 102});
        user.choose("Pattern", "Ring");
        user.enter("Count", "8");
        user.enter("Owner", "nobody");
        VERIFY_CONTAINS(user.status(), "No object has the id");
        user.enter("Owner", "p");
        user.clickOn("Pooled");
        user.session().playback.step();
        user.settle();
        QCOMPARE(user.frame().pools[0].counts.created, 8U);
        QVERIFY(length(user.seen("gun#1").box.centre() - Vec2{415, 305}) < 0.01F);
    }

    void theOutlineSearchesAHugeLevelAndSharesTheSelection()
    {
        Level level = levelOf("'types': [{'name': 'rock'}, {'name': 'Tree'}]");
        for (std::size_t i = 0; i < 100'000; ++i) {
            level.add({.id = "n" + std::to_string(i),
                       .type = typeAt(i % 2),
                       .box = {static_cast<float>(i % 300) * 20, static_cast<float>(i - i % 300) / 15, 8, 8}});
        }
        User user;
        user.load(std::move(level));
        user.key(Qt::Key_F, Qt::ControlModifier);
        user.type("tree 9999");
        const auto& view = dynamic_cast<QAbstractItemView&>(user.widget("Outline"));
        QCOMPARE(view.model()->rowCount(), 14);
        user.clickItem("Outline", 1);
        QCOMPARE(user.selected(), "n19999");
        user.enter("Search the outline", "rock");
        QCOMPARE(user.session().selection.items().size(), 50'000U);
        user.key(Qt::Key_A, Qt::ControlModifier);
        user.key(Qt::Key_Backspace);
        QCOMPARE(view.model()->rowCount(), 100'000);
        QVERIFY(view.selectionModel()->isRowSelected(2) && !view.selectionModel()->isRowSelected(3));
    }

    void aProblemAppearsSelectsItsObjectsAndIsFixedInOneClick()
    {
        User user(
            R"('interactions': [['b', 'wall']], 'objects': [{'id': 'w', 'type': 'wall', 'box': [300, 0, 40, 400]}],
            'weapons': [{'id': 'gun', 'type': 'b', 'at': [10, 100], 'velocity': [1200, 0], 'body': 'none', 'stopsOn': ['wall']}])");
        user.click({320, 50});
        user.enter("Width", "2");
        QTRY_VERIFY(user.shows("1 problem"));
        user.clickOn("1 problem");
        user.clickOn(*user.window().findChild<QDockWidget*>("Problems")->findChild<QPushButton*>());
        QCOMPARE(user.selected(), "w gun");
        user.clickOn("Make it swept");
        QTRY_VERIFY(!user.shows("1 problem"));
        QVERIFY(user.level().setup.types[1].swept);
    }
};

BROADSCOPE_SUITE(PanelsTest)

}  // namespace broadscope::test

#include "panels_test.moc"
