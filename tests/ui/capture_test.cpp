#include "core/base/text.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/ui/user.h"

#include <QLineEdit>
#include <QTcpSocket>

namespace broadscope::test {

class CaptureTest : public QObject {
    Q_OBJECT

    /// A ship flies into a rock on frame 11, and the game notices on frame 14.
    static std::string flight()
    {
        std::vector<std::string> frames;
        frames.reserve(20);
        for (int number = 0; number < 20; ++number) {
            frames.push_back(replaced("'objects': [{'id': '<b>ship', 'type': 'ship', 'box': [X, 0, 20, 20]}, "
                                      "{'id': 'rock', 'type': 'rock', 'box': [40, 0, 40, 40]}], 'notes': ['at X']",
                                      "X", std::to_string(2 * number))
                                 .append(number >= 14 ? ", 'pairs': [['<b>ship', 'rock']]" : ""));
        }
        return traceText("'game': 'Flight'", frames);
    }

    static void listen(User& user)
    {
        user.onDialog([](QWidget& dialog) {
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "0");
            QTest::keyClick(dialog.findChild<QLineEdit*>(), Qt::Key_Return);
        });
        user.menu({"Game", "Listen on another port or address"});
    }

    static void send(const User& user, QTcpSocket& game, const std::string& bytes)
    {
        if (game.state() == QAbstractSocket::UnconnectedState)
            game.connectToHost(QHostAddress::LocalHost, user.window().capturing().listener().port());
        game.write(QByteArray::fromStdString(bytes));
    }

    static FrameNumber newest(const User& user) { return user.session().playback.view().held.last; }

private Q_SLOTS:
    void aLiveGamePausesOnItsBugAndTheCaptureGoesOn()
    {
        User user;
        QVERIFY(!user.window().capturing().listener().isListening());
        listen(user);
        VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Capture), "Waiting for a game on 127.0.0.1:");

        QTcpSocket game;
        send(user, game, flight());
        QTRY_VERIFY_WITH_TIMEOUT(!user.session().playback.isPlaying(), 60'000);
        user.settle();
        QCOMPARE(user.frame().number, 11);
        QCOMPARE(user.selected(), "<b>ship rock");
        VERIFY_CONTAINS(user.textIn("Why?"), "cannot tell");

        send(user, game, doubleQuoted("{'frame': 30}\n"));
        QTRY_COMPARE_WITH_TIMEOUT(newest(user), 30, 60'000);
        user.key(Qt::Key_Comma);
        QCOMPARE(user.frame().number, 10);
        VERIFY_CONTAINS(user.textIn("Game"), "at 20");
        user.clickOn("Go live");
        QTRY_COMPARE_WITH_TIMEOUT(user.frame().number, 30, 60'000);
        QCOMPARE(user.frame().game->droppedBefore, 10);

        send(user, game, "garbage");
        QTRY_COMPARE_WITH_TIMEOUT(game.state(), QAbstractSocket::UnconnectedState, 60'000);
        VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Connection), "line 23: not a trace");
        send(user, game, flight());
        QTRY_COMPARE_WITH_TIMEOUT(newest(user), 50, 60'000);

        user.clickOn("Stop listening");
        QVERIFY(!user.window().capturing().listener().isListening());
        user.answer("Cancel");
        user.key(Qt::Key_N, Qt::ControlModifier);
        user.pickFile(user.path("kept.jsonl"));
        user.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(spelled(checkOf(bytesOf(user.path("kept.jsonl").toStdString())).log.findings()),
                 "missed <b>ship rock 11-13; missed <b>ship rock 42-44");
        user.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!user.session().trace());
    }

    void aMissOnTheVeryFirstFramePausesToo()
    {
        User user;
        listen(user);
        QTcpSocket game;
        send(user, game,
             traceText("", {"'objects': [{'id': 1, 'box': [0, 0, 9, 9]}, {'id': 2, 'box': [1, 1, 9, 9]}]", ""}));
        QTRY_VERIFY_WITH_TIMEOUT(!user.session().playback.isPlaying() && newest(user) == 1, 60'000);
        VERIFY_CONTAINS(user.status(), "Paused at a breakpoint");
        user.step(1);
        QCOMPARE(user.status(), "");
    }

    void aTraceOpensTakesNoEditsAndBecomesALevel()
    {
        User user;
        user.pickFile(user.write("flight.jsonl", flight() + "{\"frame\": 20, "));
        user.key(Qt::Key_O, Qt::ControlModifier);
        QTRY_COMPARE_WITH_TIMEOUT(newest(user), 19, 60'000);
        QTRY_VERIFY(user.banner(ui::Banners::Topic::Notes).find("cut off") != std::string::npos);
        user.clickFinding("missed");
        QCOMPARE(user.frame().number, 11);

        user.drag({70, 30}, {70, 60});
        user.key(Qt::Key_Delete);
        user.clickCell("ship", "rock");
        QCOMPARE(user.undoSteps(), 0);
        VERIFY_CONTAINS(user.status(), "Make a sandbox level");
        user.key(Qt::Key_F, Qt::ControlModifier);
        user.type("rock");
        user.key(Qt::Key_Return);
        QCOMPARE(user.selected(), "rock");

        user.answer("Make the level");
        user.menu({"Game", "Make a sandbox level"});
        QVERIFY(!user.session().trace());
        user.step(11);
        QCOMPARE(user.pairs(), "<b>ship+rock");

        user.pickFile(user.path("mended.bstrace"));
        user.menu({"Game", "Save as a trace"});
        const TraceCheck check = checkOf(bytesOf(user.path("mended.bstrace").toStdString()));
        QCOMPARE(check.frames->last, 11);
        QCOMPARE(spelled(check.log.findings()), "");

        user.answer("Discard");
        user.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!user.session().document.isModified());
    }

    void aBadTraceLeavesTheLevelOpen()
    {
        User user("'objects': [{'id': 'mine', 'type': 'a', 'box': [0, 0, 9, 9]}]");
        QString said;
        user.pickFile(user.write("bad.jsonl", traceText("", {"'objects': 3"})));
        user.answer("OK", &said);
        user.key(Qt::Key_O, Qt::ControlModifier);
        VERIFY_CONTAINS(said.toStdString(), "bad.jsonl: line 2, objects: ");
        QCOMPARE(user.object("mine").id, "mine");
    }

    void onlyANamedAddressLeavesLoopback()
    {
        for (const char* local : {"", "9000", "0", "localhost:9000"})
            QVERIFY2(ui::Listener::endpointOf(local).value().host.isLoopback(), local);
        QCOMPARE(ui::Listener::endpointOf("192.168.1.20:81")->host.toString(), "192.168.1.20");
        for (const char* wrong : {"70000", ":80", "example:80", "1.2.3:80"})
            QVERIFY2(!ui::Listener::endpointOf(wrong), wrong);
    }
};

BROADSCOPE_SUITE(CaptureTest)

}  // namespace broadscope::test

#include "capture_test.moc"
