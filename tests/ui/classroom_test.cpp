#include "core/base/text.h"
#include "core/formats/files.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/panels/structures/diagram_view.h"
#include "ui/theme/theme.h"

#include <QLabel>
#include <QScrollBar>
#include <QStandardPaths>

namespace broadscope::test {

/// Tries what a class uses besides lessons: the pictures of data structures, the scaling plot, and the lab.
class ClassroomTest : public QObject {
    Q_OBJECT

    static constexpr const char* scene = R"('interactions': [['t', 't']], 'objects': [
        {'id': 'a', 'type': 't', 'box': [100, 100, 20, 20], 'velocity': [6, 0]},
        {'id': 'b', 'type': 't', 'box': [150, 100, 20, 20]},
        {'id': 'c', 'type': 't', 'box': [400, 300, 20, 20]}],
        'weapons': [{'id': 'gun', 'type': 'shot', 'at': [10, 400], 'capacity': 3, 'body': 'none'}],
        'script': [{'frame': 3, 'deactivate': 'b'}])";

    static ui::DiagramView& diagramIn(User& user)
    {
        user.key(Qt::Key_T);
        user.showTab("Structures");
        return dynamic_cast<ui::DiagramView&>(user.widget("Diagram"));
    }

    static double luminanceOf(const QColor& colour)
    {
        const auto linear = [](double value) {
            return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
    }

private Q_SLOTS:
    void pointingAtAnEntryMarksItsObjectInEveryStructure()
    {
        User user(scene);
        const ui::DiagramView& view = diagramIn(user);
        for (const auto& [strategy, words, entry] : {std::tuple{"Grid", "nodes", "a"},
                                                     {"Sweep", "sweep", "a"},
                                                     {"Packed", "The rows", "a"},
                                                     {"Quadtree", "quadtree", "a"},
                                                     {"Spatial hash", "hash table", "(1, 1) a"},
                                                     {"Box2D tree", "volume tree", "a"}}) {
            user.choose("Strategy", strategy);
            const auto marksIt = [&, text = entry] {
                view.verticalScrollBar()->setValue(view.verticalScrollBar()->value() + view.rectOf(text).top() - 4);
                user.moveTo(*view.viewport(), {1, 1});
                user.moveTo(*view.viewport(), view.rectOf(text).center());
                return user.session().highlight.pointedAt().slot == user.frame().slotOf({user.object("a").key});
            };
            QTRY_VERIFY(user.textIn("Structures").find(words) != std::string::npos);
            QTRY_VERIFY2(marksIt(), strategy);
        }
        user.pressHere();
        user.release();
        QCOMPARE(user.selected(), "a");
    }

    void theArrayShowsItsSwapThePclItsLinksAndThePoolItsNextSlot()
    {
        User user(scene);
        const ui::DiagramView& view = diagramIn(user);
        user.choose("Structure", "Object array");
        user.step(2);
        user.step(1);
        QTRY_VERIFY(!view.rectOf("⇄ b").isNull());
        QVERIFY(view.rectOf("⇄ b").top() >= view.rectOf("Not visited").top());
        user.choose("Structure", "Pool's free list");
        QVERIFY(!view.rectOf(QString("next: %1").arg(user.frame().pools[0].freeList.back())).isNull());
        user.click({110, 110});
        user.choose("Structure", "One PCL");
        QVERIFY(!view.rectOf("PCL of (1, 1)").isNull() && view.rectOf("→ (1, 1)").isNull());
        user.choose("PCL rung", "PCLs: linked");
        user.step(1);
        QTRY_VERIFY(!view.rectOf("→ (1, 1)").isNull());
    }

    void theScalingPlotFollowsTheTickedStrategies()
    {
        User user(scene);
        user.menu({"Simulation", "Scaling plot"});
        const auto& status = dynamic_cast<QLabel&>(user.widget("Scaling status"));
        user.clickOn("Brute force");
        QTRY_VERIFY_WITH_TIMEOUT(status.text().startsWith("Measured"), 120'000);
        const QImage before = user.widget("Box tests in a frame").grab().toImage();
        user.clickOn("Quadtree");
        QTRY_VERIFY_WITH_TIMEOUT(status.text().startsWith("Measured"), 120'000);
        QVERIFY(user.widget("Box tests in a frame").grab().toImage() != before);
    }

    void myProgramOpensAtItsSmallestFailureAndRunsAgainWhenSaved()
    {
        if (QStandardPaths::findExecutable("python3").isEmpty()) QSKIP("Python is not installed.");
        const std::string sound = *readFile(sourceFolder() / "tests/programs/student.py");
        const auto says = [](const User& user, const char* words) {
            return user.banner(ui::Banners::Topic::Grade).find(words) != std::string::npos;
        };
        User user;
        user.pickFile(QString::fromStdString((sourceFolder() / "tests/samples/lab/assignment-v1.json").string()));
        user.pickFile(user.write("mine.py", replaced(sound, "else \"\"", "else \"positive-only\"")));
        user.menu({"Learn", "Choose an assignment"});
        QTRY_VERIFY_WITH_TIMEOUT(says(user, "Look left."), 60'000);
        QTRY_COMPARE(user.session().selection.items().size(), 2U);
        QCOMPARE(user.frame().objects.size(), 2U);
        QCOMPARE(user.session().playback.view().findings.at(0).kind, FindingKind::Missed);
        QVERIFY(!user.write("mine.py", sound).isEmpty());
        QTRY_VERIFY_WITH_TIMEOUT(says(user, "mine.py passes"), 60'000);
        user.clickOn("Next scene");
        QVERIFY(says(user, "crowd"));
    }

    void gridLinesHaveAContrastOfThree()
    {
        for (const ui::Theme* theme : {&ui::Theme::darkTheme(), &ui::Theme::lightTheme()}) {
            for (const QColor& ground : {theme->world, theme->canvas}) {
                const double ratio = (luminanceOf(theme->gridLine) + 0.05) / (luminanceOf(ground) + 0.05);
                QVERIFY(std::max(ratio, 1 / ratio) >= 3);
            }
        }
    }
};

BROADSCOPE_SUITE(ClassroomTest)

}  // namespace broadscope::test

#include "classroom_test.moc"
