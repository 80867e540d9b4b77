#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/ui/user.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QTableView>
#include <QTextBrowser>
#include <QTextDocumentFragment>

namespace broadscope::test {

class ShellTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void at1366By768TheCanvasKeepsHalfAndNoControlIsCutOff()
    {
        User user;
        user.load(demo("platform-shooter"));
        for (const Qt::Key workspace : {Qt::Key_F5, Qt::Key_F6, Qt::Key_F8}) {
            user.key(workspace);
            QCOMPARE(user.window().size(), QSize(1366, 768));
            const QSize canvas = user.window().canvas().size();
            // A lesson's text needs a wider column.
            const double share = workspace == Qt::Key_F8 ? 0.44 : 0.5;
            QVERIFY2(canvas.width() * canvas.height() >= share * 1366 * 768,
                     qPrintable(QString("%1 x %2").arg(canvas.width()).arg(canvas.height())));
            for (int tool = Qt::Key_0; tool <= (workspace == Qt::Key_F8 ? Qt::Key_1 : Qt::Key_9); ++tool) {
                user.key(static_cast<Qt::Key>(tool));
                for (const QWidget* overflow : user.window().findChildren<QWidget*>("qt_toolbar_ext_button"))
                    QVERIFY2(
                        !overflow->isVisible(),
                        qPrintable(
                            QString("%1, with tool %2").arg(overflow->parent()->objectName()).arg(tool - Qt::Key_0)));
                QCOMPARE(user.window().canvas().size(), canvas);
            }
        }
    }

    void aWorkspaceShowsOnlyItsOwnPanelsAndHasRoomForTheRest()
    {
        User user;
        for (const Qt::Key workspace : {Qt::Key_F8, Qt::Key_F6, Qt::Key_F8}) user.key(workspace);
        auto* problems = user.window().findChild<QDockWidget*>("Problems");
        QVERIFY(problems->isHidden());
        user.menu({"View", "Panels", "Problems"});
        QCOMPARE(user.window().dockWidgetArea(problems), Qt::RightDockWidgetArea);
        user.key(Qt::Key_F6);
        QVERIFY(!user.shows("Lesson"));
    }

    void everyDockKeepsTheNameThatSavedLayoutsKnowItBy()
    {
        const User user;
        for (const char* name : {"Types", "Interactions", "Reactions", "Work this frame", "Inspector", "Outline",
                                 "Problems", "Bullet pools", "Why?", "Node", "Faults", "Findings", "Game", "Timeline",
                                 "Pool lanes", "Inside the frame", "Breakpoints", "Lesson"})
            QVERIFY2(user.window().findChild<QDockWidget*>(name) != nullptr, name);
    }

    void aPanelAndItsCommandsAreOfferedOnlyForASourceThatSuitsIt()
    {
        User user;
        const auto isOffered = [&](const QString& name) {
            const auto* action = user.window().findChild<QAction*>(name);
            return action->isVisible() && action->isEnabled();
        };
        QVERIFY(isOffered("Inspector panel") && isOffered("Step inside the frame") && !isOffered("Game panel"));

        user.pickFile(user.write("game.jsonl", traceText("", {""})));
        user.key(Qt::Key_O, Qt::ControlModifier);
        QVERIFY(!isOffered("Inspector panel") && !isOffered("Step inside the frame") && isOffered("Game panel"));
        QVERIFY(isOffered("Findings panel"));
    }

    void theCourseOpensFromACapturedGame()
    {
        User user;
        user.menu({"Game", "Open a recorded bug"});
        QVERIFY(!user.session().playback.source().can.edit);
        user.key(Qt::Key_F8);
        QVERIFY(user.session().playback.source().can.edit);
        QVERIFY(user.window().findChild<QDockWidget*>("Lesson")->isVisible());
    }

    void noTwoCommandsShareAShortcut()
    {
        User user;
        std::map<QKeySequence, QString> taken;
        for (const QAction* action : user.window().findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                // Each strategy's own overlay has this one, and only one of them is on offer at a time.
                if (keys == QKeySequence("Ctrl+1")) continue;
                QVERIFY2(taken.emplace(keys, action->text()).second,
                         qPrintable(action->text() + " and " + taken[keys]));
            }
        }
        QVERIFY(taken.size() > 40);
    }

    void layoutThemeAndOverlaysAreRememberedAndTheLayoutResets()
    {
        {
            User user;
            user.clickOn("Design");
            user.menu({"View", "Panels", "Types"});
            user.menu({"View", "Theme", "Light"});
            user.clickOn("Cost");
            user.key(Qt::Key_Q, Qt::ControlModifier);
        }
        User user(User::Memory::Kept);
        QVERIFY(!ui::Theme::of(QApplication::palette()).dark);
        QVERIFY(dynamic_cast<QAbstractButton&>(user.widget("Cost")).isChecked());
        QVERIFY(!user.shows("Types") && !user.shows("Work this frame"));
        user.clickOn("Debug");
        QVERIFY(user.shows("Types") && user.shows("Work this frame"));
        user.clickOn("Design");
        user.menu({"View", "Reset layout"});
        QVERIFY(user.shows("Types"));
    }

    void whatDoesNotFitABarIsBehindAButtonThatShows()
    {
        User user;
        user.load(demo("platform-shooter"));
        user.key(Qt::Key_F8);
        user.key(Qt::Key_F8, Qt::ShiftModifier);
        user.menu({"View", "Panels", "Inspector"});
        const QImage button = user.widget("More overlays").grab().toImage();
        int brightest = 0;
        for (int y = 0; y < button.height(); ++y) {
            for (int x = 0; x < button.width(); ++x) brightest = std::max(brightest, qGray(button.pixel(x, y)));
        }
        QVERIFY(brightest > 150);
        QVERIFY(!user.shows("Legend"));
        user.pickFromMenu({"Legend"});
        user.clickOn("More overlays");
        QVERIFY(std::ranges::any_of(QApplication::topLevelWidgets(), [](const QWidget* window) {
            return window->isVisible() && window->windowTitle().contains("Legend");
        }));
    }

    void tabReachesEveryPartAndEachHasAName()
    {
        User user;
        user.load(demo("platform-shooter"));
        QStringList names;
        for (int i = 0; i < 150; ++i) {
            user.key(Qt::Key_Tab);
            const QWidget* focused = QApplication::focusWidget();
            const auto* button = qobject_cast<const QAbstractButton*>(focused);
            const QString name =
                button != nullptr && !button->text().isEmpty() ? button->text() : focused->accessibleName();
            QVERIFY2(!name.isEmpty(), focused->metaObject()->className());
            names << name;
            if (name == "Canvas") break;
        }
        qsizetype last = -1;
        for (const char* part :
             {"World x", "Select", "Strategy", "Types", "Interaction matrix", "Active", "Nodes", "Canvas"}) {
            QVERIFY2(names.indexOf(part) > last, qPrintable(part + (" is out of order in " + names.join(", "))));
            last = names.indexOf(part);
        }
    }

    void theShortcutSheetListsEveryShortcutAndNoneIsUsedTwice()
    {
        User user;
        user.menu({"Help", "Shortcuts"});
        const QString sheet = user.window().findChild<QTextBrowser*>()->toPlainText();
        QSet<QKeySequence> used;
        for (const QAction* action : user.window().findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->isVisible() ? action->shortcuts() : QList<QKeySequence>()) {
                QVERIFY2(!used.contains(keys), qPrintable(keys.toString()));
                used << keys;
            }
            if (!action->shortcut().isEmpty())
                QVERIFY2(sheet.contains(action->shortcut().toString() + '\n' + action->objectName()),
                         qPrintable(action->text()));
        }
        QVERIFY(used.size() > 40);
    }

    void namesFromFilesStayText()
    {
        User user("'interactions': [['<h1>a&b', '<h1>a&b']], 'objects': [{'id': '<h1>a&b', 'type': '<h1>a&b', 'box': "
                  "[900, 0, 32, 32]}]");
        user.click({916, 16});
        user.key(Qt::Key_T, Qt::ControlModifier);
        user.showTab("Problems");
        QTRY_VERIFY(user.shows("1 problem"));
        int shown = 0;
        for (const QLabel* label : user.window().findChildren<QLabel*>()) {
            if (!label->text().contains("<h1>")) continue;
            QCOMPARE(label->textFormat(), Qt::PlainText);
            ++shown;
        }
        QVERIFY(shown > 0);
        for (const QTableView* view : user.window().findChildren<QTableView*>()) {
            const QString tip = view->model()->index(0, 0).data(Qt::ToolTipRole).toString();
            if (tip.contains("h1"))
                VERIFY_CONTAINS(QTextDocumentFragment::fromHtml(tip).toPlainText().toStdString(), "<h1>a&b");
        }
    }
};

BROADSCOPE_SUITE(ShellTest)

}  // namespace broadscope::test

#include "shell_test.moc"
