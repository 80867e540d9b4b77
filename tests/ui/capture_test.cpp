#include "core/base/text.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/ui/user.h"
#include "ui/capture/capture_controller.h"

#include <QLineEdit>
#include <QTcpSocket>

#include <future>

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

    /// Returns a trace whose frames are all correct.
    static std::string calm(std::size_t frames)
    {
        return traceText("", std::vector<std::string>(frames, "'objects': [{'id': 1, 'box': [0, 0, 9, 9]}]"));
    }

    static bool findingsSay(const User& user, std::string_view text)
    {
        return user.textIn("Findings").find(text) != std::string::npos;
    }

    static qsizetype bannersShown(const User& user)
    {
        return std::ranges::count_if(user.window().findChildren<QWidget*>("banner"), &QWidget::isVisible);
    }

    /// Keeps the worker busy for as long as it exists, as a very slow audit would.
    class BusyWorker {
    public:
        explicit BusyWorker(const User& user)
        {
            user.session().playback.postToWorker(
                [released = m_release.get_future().share()](auto& /*runner*/) { released.wait(); });
        }

    private:
        std::promise<void> m_release;  ///< Destroying the promise wakes the worker.
    };

private Q_SLOTS:
    void aLiveAuditNamesOnlyTheFramesThatItHasChecked()
    {
        User user;
        listen(user);
        VERIFY_CONTAINS(user.textIn("Findings"), "No frame has been audited yet.");
        QVERIFY(!findingsSay(user, "nothing wrong"));

        QTcpSocket game;
        send(user, game, calm(3));
        QTRY_VERIFY_WITH_TIMEOUT(findingsSay(user, "nothing wrong in frames 0–2."), 60'000);
        {
            const BusyWorker busy(user);
            send(user, game, doubleQuoted("{'frame': 3}\n"));
            QTRY_VERIFY_WITH_TIMEOUT(findingsSay(user, "data that has not been checked yet"), 60'000);
            VERIFY_CONTAINS(user.textIn("Findings"), "nothing wrong in frames 0–2.");
        }
        QTRY_VERIFY_WITH_TIMEOUT(findingsSay(user, "frames 0–3.") && !findingsSay(user, "not been checked"), 60'000);

        send(user, game, doubleQuoted("{'frame': 10}\n"));
        QTRY_VERIFY_WITH_TIMEOUT(findingsSay(user, "nothing wrong in frames 0–3, 10."), 60'000);
        VERIFY_CONTAINS(user.textIn("Findings"), "The game dropped 6 frames, which could not be checked.");
    }

    void withTheAuditOffNoFrameIsCalledCorrect()
    {
        User user;
        user.menu({"Debug", "Audit every frame"});
        user.pickFile(user.write("flight.jsonl", flight()));
        user.key(Qt::Key_O, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(findingsSay(user, "Not checked, because the audit is off: frames 0–19."), 60'000);
        VERIFY_CONTAINS(user.textIn("Findings"), "No frame has been audited yet.");
        QVERIFY(!findingsSay(user, "nothing wrong"));
    }

    void aTraceThatBreaksPartWayIsVouchedForOnlyUpToThere()
    {
        User user;
        user.pickFile(user.write("broken.jsonl", calm(5) + doubleQuoted("{'frame': 5, 'objects': 3}\n{'frame': 6}\n")));
        user.key(Qt::Key_O, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(findingsSay(user, "Note on the trace: line 7"), 60'000);
        VERIFY_CONTAINS(user.textIn("Findings"), "nothing wrong in frames 0–4.");
    }

    void aFailedRunIsNotCalledCorrect()
    {
        User user("'objects': [{'id': 'mine', 'type': 'a', 'box': [0, 0, 9, 9]}]");
        user.showTab("Findings");
        user.step(2);
        VERIFY_CONTAINS(user.textIn("Findings"), "nothing wrong in frames 0–2.");

        user.session().playback.postToWorker([](auto& /*runner*/) { throw std::runtime_error("it broke"); });
        user.settle();
        VERIFY_CONTAINS(user.textIn("Findings"), "The run stopped with an error");
        QVERIFY(!findingsSay(user, "nothing wrong"));

        user.key(Qt::Key_R);
        VERIFY_CONTAINS(user.textIn("Findings"), "nothing wrong in frame 0.");
    }

    void aSecondGameIsAnnouncedAndTakesOverFromTheFirst()
    {
        User user;
        listen(user);
        QTcpSocket first;
        QTcpSocket second;
        {
            // While the first game's data is unread, it does not count as silent, however slow this computer is.
            const BusyWorker busy(user);
            send(user, first, calm(3));
            QTRY_VERIFY_WITH_TIMEOUT(user.session().loader.hasBacklog(), 60'000);
            send(user, second, calm(4));
            QTRY_VERIFY_WITH_TIMEOUT(user.status().starts_with("A second game has connected."), 60'000);
            VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Capture), "A second game is waiting");
        }
        first.disconnectFromHost();
        QTRY_COMPARE_WITH_TIMEOUT(newest(user), 6, 60'000);
        QVERIFY(user.banner(ui::Banners::Topic::Capture).find("second game") == std::string::npos);
    }

    void badConnectionsShareOneBanner()
    {
        User user;
        listen(user);
        QTcpSocket game;
        send(user, game, traceText("", {"'surprise': 1", ""}) + doubleQuoted("{'frame': 2, 'obj"));
        QTRY_COMPARE_WITH_TIMEOUT(newest(user), 1, 60'000);
        game.disconnectFromHost();
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("Notes (2)"), 60'000);
        send(user, game, "garbage\n");
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("Notes (3)") && game.state() == QAbstractSocket::UnconnectedState, 60'000);
        QCOMPARE(bannersShown(user), 1);
        VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Capture), "not a trace");
        VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Capture), "Still listening");

        QString notes;
        user.answer("OK", &notes);
        user.clickOn("Notes (3)");
        VERIFY_CONTAINS(notes.toStdString(), "surprise");
        VERIFY_CONTAINS(notes.toStdString(), "broke off");

        send(user, game, calm(2));
        QTRY_VERIFY_WITH_TIMEOUT(user.banner(ui::Banners::Topic::Capture).starts_with("Live from a game"), 60'000);
        user.clickOn("Stop listening");
        QCOMPARE(bannersShown(user), 1);
        user.clickOn("Dismiss");
        user.key(Qt::Key_Comma);
        QCOMPARE(bannersShown(user), 0);
    }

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
        VERIFY_CONTAINS(user.banner(ui::Banners::Topic::Capture), "line 23: not a trace");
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
        QVERIFY(user.session().playback.source().can.edit);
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
        user.showTab("Interactions");
        user.clickCell("ship", "rock");
        QCOMPARE(user.undoSteps(), 0);
        VERIFY_CONTAINS(user.status(), "Make a sandbox level");
        user.key(Qt::Key_F, Qt::ControlModifier);
        user.type("rock");
        user.key(Qt::Key_Return);
        QCOMPARE(user.selected(), "rock");

        user.answer("Make the level");
        user.menu({"Game", "Make a sandbox level"});
        QVERIFY(user.session().playback.source().can.edit);
        user.step(11);
        QCOMPARE(user.pairs(), "<b>ship+rock");

        user.pickFile(user.path("mended.bstrace"));
        user.menu({"Game", "Save as a trace"});
        const RunCheck check = checkOf(bytesOf(user.path("mended.bstrace").toStdString()));
        QCOMPARE(check.frames->last, 11);
        QCOMPARE(spelled(check.log.findings()), "");

        user.answer("Discard");
        user.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!user.session().document.isModified());
    }

    void aBadTraceLeavesTheLevelOpen()
    {
        User user("'objects': [{'id': 'mine', 'type': 'a', 'box': [0, 0, 9, 9]}]");
        QString message;
        user.pickFile(user.write("bad.jsonl", traceText("", {"'objects': 3"})));
        user.answer("OK", &message);
        user.key(Qt::Key_O, Qt::ControlModifier);
        VERIFY_CONTAINS(message.toStdString(), "bad.jsonl: line 2, objects: ");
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
