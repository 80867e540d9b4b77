#include "core/base/text.h"
#include "core/formats/native/level_writer.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/ui/user.h"
#include "ui/capture/capture_controller.h"
#include "ui/panels/debug/cause_wording.h"
#include "ui/theme/wording.h"

#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTcpSocket>
#include <QTextDocumentFragment>
#include <QTreeWidget>

namespace broadscope::test {

/// Tests the way from a game's recording to the cause of its bug.
class AuditWindowTest : public QObject {
    Q_OBJECT

    using Topic = ui::Banners::Topic;

    /// A player runs through two coins, from frames 9 and 19, and their mask leaves it out. It passes under a bat on
    /// frame 25. From frame `swerve` it is 6 lower.
    static std::string coinRun(const std::string& header = "", int swerve = 100)
    {
        std::vector<std::string> frames;
        for (int number = 0; number < 30; ++number) {
            std::string frame = "'objects': [{'id': 1, 'type': 'player', 'name': '<b>hero', 'body': 'dynamic', "
                                "'category': 2, 'mask': 7, "
                                "'box': [X, Y, 20, 20]}, "
                                "{'id': 2, 'type': 'coin', 'body': 'static', 'sensor': true, 'category': 4, 'mask': 1, "
                                "'box': [62, 5, 10, 10]}, "
                                "{'id': 3, 'type': 'coin', 'body': 'static', 'sensor': true, 'category': 4, 'mask': 1, "
                                "'box': [112, 5, 10, 10]}, "
                                "{'id': 4, 'type': 'bat', 'body': 'static', 'box': [143, -40, 1, 10]}]";
            frames.push_back(
                replaced(replaced(frame, "X", std::to_string(5 * number)), "Y", number < swerve ? "0" : "6"));
        }
        return replaced(traceText("'masks': 'both'" + header, frames), doubleQuoted("'version': 1"),
                        doubleQuoted("'version': 2"));
    }

    static void open(User& user, const std::string& trace)
    {
        user.pickFile(user.write("coin run.jsonl", trace));
        user.key(Qt::Key_O, Qt::ControlModifier);
        user.settle();
    }

    static void ask(User& user, const QString& first, const QString& second)
    {
        user.key(Qt::Key_K, Qt::ControlModifier);
        for (const QString& word : {first, second}) {
            user.key(Qt::Key_A, Qt::ControlModifier);
            user.type(word);
            user.key(Qt::Key_Tab);
        }
        user.clickOn("Find");
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("Find"), 60'000);
        user.settle();
    }

    static QTreeWidget& list(const User& user) { return dynamic_cast<QTreeWidget&>(user.widget("Findings list")); }
    static std::string entry(const User& user, int row) { return list(user).topLevelItem(row)->text(0).toStdString(); }
    static std::string ladder(const User& user) { return user.widget("Ladder").accessibleDescription().toStdString(); }

    static void playUntilPaused(User& user)
    {
        user.session().playback.setSpeed(8);
        user.clickOn("Play");
        QTRY_VERIFY_WITH_TIMEOUT(!user.session().playback.isPlaying(), 60'000);
        user.settle();
    }

    static void compareWith(User& user, const QString& path)
    {
        user.pickFile(path);
        user.menu({"Debug", "Compare with a second run"});
        user.settle();
    }

    static std::string twoMovers(int speed)
    {
        return replaced("'interactions': [['a', 'b']], 'objects': ["
                        "{'id': 'ball', 'type': 'a', 'box': [0, 100, 20, 20], 'velocity': [V, 0]}, "
                        "{'id': 'post', 'type': 'b', 'box': [100, 100, 20, 20]}]",
                        "V", std::to_string(speed));
    }

private Q_SLOTS:
    void oneMistakeIsOneEntryWithItsCauseAndItsFindings()
    {
        User user;
        open(user, coinRun(", 'expect': [['player', 'coin']]"));
        QCOMPARE(list(user).topLevelItemCount(), 1);
        QVERIFY(user.shows("1 finding"));
        VERIFY_CONTAINS(entry(user, 0), "filtered · coin + player");
        VERIFY_CONTAINS(entry(user, 0), "Proven cause: mask.");
        VERIFY_CONTAINS(entry(user, 0), "Remedy: ");
        QCOMPARE(list(user).topLevelItem(0)->childCount(), 2);

        user.clickFinding("filtered");
        QCOMPARE(user.frame().number, 9);
        QCOMPARE(user.selected(), "1 2");
        QVERIFY(!user.shows("Expect these to collide"));
        const QTreeWidgetItem* second = list(user).topLevelItem(0)->child(1);
        list(user).scrollToItem(second);
        user.clickOn(*list(user).viewport(), list(user).visualItemRect(second).center());
        QCOMPARE(user.frame().number, 19);
        QCOMPARE(user.selected(), "1 3");
    }

    void aLongCallInARemedyCanBreakAfterItsBracket()
    {
        const Cause cause{.remedy = "Call `setActiveEvents(ActiveEvents.COLLISION_EVENTS)`, not `setActive(true)`."};
        QCOMPARE(ui::remedyText(cause),
                 "Remedy: Call `setActiveEvents( ActiveEvents.COLLISION_EVENTS)`, not `setActive(true)`.");
    }

    void aRemedyShowsItsCodeWithoutBackticksAndNamesStayText()
    {
        QCOMPARE(ui::codeAsHtml(R"(Call `on("hit", a < b)` for "`<b>`", not `this)"),
                 "Call <code>on(&quot;hit&quot;, a &lt; b)</code> for &quot;`&lt;b&gt;`&quot;, not `this");

        User user;
        open(user, coinRun(", 'engine': 'matter-js 0.20.0', 'expect': [['player', 'coin']]"));
        user.clickFinding("filtered");
        const std::string shown =
            QTextDocumentFragment::fromHtml(ui::qs(user.textIn("Why?"))).toPlainText().toStdString();
        VERIFY_CONTAINS(shown, "Remedy: The collisionFilter.mask of ");
        VERIFY_CONTAINS(shown, "Add it:\nbody.collisionFilter.mask |= ");
    }

    void aNoteIsNoProblemAndNeverPausesPlay()
    {
        User user;
        open(user, coinRun());
        VERIFY_CONTAINS(entry(user, 0), "filtered");
        VERIFY_CONTAINS(user.textIn("Findings"), "nothing wrong in frames 0–29");
        QVERIFY(!user.shows("1 finding"));
        playUntilPaused(user);
        QCOMPARE(user.frame().number, 29);
    }

    void twoTypesByNameLeadToTheRungThatFailed()
    {
        User user;
        open(user, coinRun());
        ask(user, "player", "coin");
        QCOMPARE(user.frame().number, 9);
        QCOMPARE(user.selected(), "1 2");
        VERIFY_CONTAINS(ladder(user), "Passed: Both switched on. Stopped: A mask leaves the other out. Not tested");
        VERIFY_CONTAINS(user.textIn("Why?"), "Proven cause: mask.");
        for (const QString name : {"Ladder", "Expect these to collide"})
            QCOMPARE(user.widget(name).visibleRegion().boundingRect(), user.widget(name).rect());

        ask(user, "<b>hero", "bat");
        QCOMPARE(user.frame().number, 25);
        VERIFY_CONTAINS(user.textIn("Why?"), "Their closest approach in frames 0 to 29.");
        ask(user, "player", "cion");
        VERIFY_CONTAINS(user.textIn("Why?"), "Nothing in frames 0 to 29 has the type, name or id \"cion\".");
        QVERIFY(!user.shows("Ladder"));
    }

    void twoClickedObjectsLeadToTheirOwnApproach()
    {
        User user;
        open(user, coinRun());
        user.click({10, 10});
        user.click({117, 10}, Qt::ShiftModifier);
        QCOMPARE(dynamic_cast<QLineEdit&>(user.widget("First type or object")).text(), "<b>hero");
        user.clickOn("Find");
        QTRY_COMPARE_WITH_TIMEOUT(user.frame().number, 19, 60'000);
        QCOMPARE(user.selected(), "1 3");
    }

    void aLevelIsRunOnToTheApproach()
    {
        User user(twoMovers(60));
        ask(user, "ball", "b");
        QCOMPARE(user.selected(), "ball post");
        QCOMPARE(user.frame().pairs.size(), 1U);
        QCOMPARE(user.frame().pairs[0].age, 0U);
        VERIFY_CONTAINS(user.textIn("Why?"), "They do collide.");
        QVERIFY(!user.shows("Expect these to collide"));
    }

    void expectingAPairAuditsTheRecordingAgain()
    {
        User user;
        open(user, coinRun());
        user.clickFinding("filtered");
        user.clickOn("Expect these to collide");
        QVERIFY(user.shows("1 finding"));
        QCOMPARE(list(user).topLevelItemCount(), 1);
        QCOMPARE(user.frame().number, 9);
        user.clickOn("Copy command");
        QCOMPARE(QGuiApplication::clipboard()->text(), "broadscope check 'coin run.jsonl' --expect player:coin");
        playUntilPaused(user);
        QCOMPARE(user.frame().number, 19);

        user.onDialog([](QWidget& dialog) {
            QCOMPARE(dialog.findChild<QListWidget*>()->item(0)->text(), "player and coin");
            for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
                if (button->text() == "Remove") QTest::mouseClick(button, Qt::LeftButton);
            }
            QTest::keyClick(&dialog, Qt::Key_Escape);
        });
        user.clickOn("Expected pairs…");
        QVERIFY(!user.shows("1 finding"));
        QCOMPARE(user.banner(Topic::Expectations), "");

        user.clickOn("Expect these to collide");
        user.key(Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(user.banner(Topic::Expectations), "");
    }

    void aLiveGameIsAuditedAgainAndFromThenOn()
    {
        User user;
        QVERIFY(!user.window().capturing().listen("0"));
        const std::string trace = coinRun();
        const std::size_t half = trace.rfind('\n', trace.size() / 2) + 1;
        QTcpSocket game;
        game.connectToHost(QHostAddress::LocalHost, user.window().capturing().listener().port());
        game.write(QByteArray::fromStdString(trace.substr(0, half)));
        QTRY_VERIFY_WITH_TIMEOUT(user.session().playback.view().held.last > 12, 60'000);
        ask(user, "player", "coin");
        QCOMPARE(user.frame().number, 9);
        user.clickOn("Expect these to collide");
        QVERIFY(user.shows("1 finding"));

        game.write(QByteArray::fromStdString(trace.substr(half)));
        QTRY_COMPARE_WITH_TIMEOUT(user.session().playback.view().held.last, 29, 60'000);
        QCOMPARE(list(user).topLevelItemCount(), 1);
        QCOMPARE(list(user).topLevelItem(0)->childCount(), 2);
        user.clickOn("Stop expecting");
        QVERIFY(!user.shows("1 finding"));
    }

    void aLiveErrorSettlesAsANoteOnceItsPoolIsSeen()
    {
        User user;
        QVERIFY(!user.window().capturing().listen("0"));
        const std::string trace = engineTraceText("'expect': [['player', 'coin']]", 20, [](int number) {
            return replaced("'objects': [{'id': 1, 'type': 'player', 'body': 'dynamic', 'box': [0, 0, 20, 20]}, "
                            "{'id': 2, 'type': 'coin', 'off': 'it is disabled', 'box': [5, 5, 10, 10]}MORE]",
                            "MORE", number < 19 ? "" : ", {'id': 3, 'type': 'coin', 'box': [90, 5, 10, 10]}");
        });
        const std::size_t lastLine = trace.rfind('\n', trace.size() - 2) + 1;
        QTcpSocket game;
        game.connectToHost(QHostAddress::LocalHost, user.window().capturing().listener().port());
        game.write(QByteArray::fromStdString(trace.substr(0, lastLine)));
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("1 finding"), 60'000);
        VERIFY_CONTAINS(entry(user, 0), "not settled");
        QVERIFY(user.session().playback.isPlaying());

        game.write(QByteArray::fromStdString(trace.substr(lastLine)));
        QTRY_VERIFY_WITH_TIMEOUT(!user.shows("1 finding"), 60'000);
        QCOMPARE(list(user).topLevelItemCount(), 1);
        QVERIFY(entry(user, 0).find("not settled") == std::string::npos);
    }

    void aSavedBugIsSmallAndStillFails()
    {
        User user;
        open(user, coinRun());
        user.clickFinding("filtered");
        user.clickOn("Expect these to collide");
        user.pickFile(user.path("bug.jsonl"));
        user.clickOn("Save this bug");
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("Open it"), 60'000);
        const std::string bug = bytesOf(ui::stdPath(user.path("bug.jsonl")));
        QVERIFY(framesIn(bug).size() < 10);
        QCOMPARE(framesIn(bug).back()->objects.size(), 2U);
        QVERIFY(checkOf(bug).log.findings().at(0).isError());
        user.clickOn("Open it");
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("1 finding"), 60'000);
    }

    void aSecondTraceIsAGhostThatPartsAtTheFirstDifference()
    {
        User user;
        open(user, coinRun());
        compareWith(user, user.write("same.jsonl", coinRun()));
        VERIFY_CONTAINS(user.banner(Topic::Comparison), "The runs are the same.");

        compareWith(user, user.write("other.jsonl", coinRun("", 14)));
        VERIFY_CONTAINS(user.banner(Topic::Comparison), "first differ on frame 14");
        QCOMPARE(user.frame().number, 14);
        QCOMPARE(user.selected(), "1");
        user.step(2);
        const FramePtr ghost = user.session().playback.view().ghost;
        QCOMPARE(ghost->number, 16);
        QCOMPARE(objectIn(*ghost, "1").box.y, 6.0F);
        user.clickOn("First difference");
        QCOMPARE(user.frame().number, 14);

        const auto belowThePlayer = [&] {
            ui::Canvas& canvas = user.window().canvas();
            return canvas.grab().toImage().pixel(canvas.camera().toScreen(Vec2{85, 24}).toPoint());
        };
        const QRgb withGhost = belowThePlayer();
        user.clickOn("Stop comparing");
        QVERIFY(belowThePlayer() != withGhost);
        QCOMPARE(user.banner(Topic::Comparison), "");
    }

    void aSecondLevelRunsBesideTheFirst()
    {
        User user(twoMovers(60));
        QString complaint;
        user.pickFile(user.write("broken.json", "{"));
        user.answer("OK", &complaint);
        user.menu({"Debug", "Compare with a second run"});
        VERIFY_CONTAINS(complaint.toStdString(), "broken.json");
        QCOMPARE(user.banner(Topic::Comparison), "");

        compareWith(user, user.write("faster.json", writeLevel(levelOf(twoMovers(120)))));
        QCOMPARE(user.frame().number, 1);
        user.step(9);
        QCOMPARE(objectIn(*user.session().playback.view().ghost, "ball").box.x, 2 * user.seen("ball").box.x);
    }
};

BROADSCOPE_SUITE(AuditWindowTest)

}  // namespace broadscope::test

#include "audit_window_test.moc"
