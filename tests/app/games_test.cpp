#include "tests/app/program.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QImage>
#include <QStandardPaths>
#include <QTcpServer>
#include <QTcpSocket>
#include <nlohmann/json.hpp>

namespace broadscope::test {

/// Tests the commands on traces, and runs the example games on their real engines.
class GamesTest : public QObject {
    Q_OBJECT

    static QString inSource(const QString& path)
    {
        return QString::fromStdString(sourceFolder().string()) + '/' + path;
    }

    static QString pythonWith(const QString& module)
    {
        for (const char* python : {"/usr/bin/python3", "python3"}) {
            if (QProcess::execute(python,
                                  {"-c", "import importlib.util as u; exit(not u.find_spec('" + module + "'))"}) == 0)
                return python;
        }
        return {};
    }

    static bool has(const QString& program) { return !QStandardPaths::findExecutable(program).isEmpty(); }

    static int play(const QStringList& command)
    {
        QProcess game;
        game.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        game.start("env", QStringList{"PYTHONDONTWRITEBYTECODE=1"} + command);
        return game.waitForFinished(120'000) && game.exitStatus() == QProcess::NormalExit ? game.exitCode() : -1;
    }

    /// Runs `broadscope record` on a free port.
    struct Recorder {
        QProcess process;
        QString port;

        Recorder(const Program& program, const QString& options)
        {
            program.start(process, "record --port 0 " + options);
            process.setReadChannel(QProcess::StandardError);
            while (!process.canReadLine() && process.waitForReadyRead(60'000)) {
            }
            port = QRegularExpression(R"(127\.0\.0\.1:(\d+))").match(process.readLine()).captured(1);
        }

        void send(const std::string& bytes) const
        {
            QTcpSocket socket;
            socket.connectToHost(QHostAddress::LocalHost, port.toUShort());
            socket.write(QByteArray::fromStdString(bytes));
            socket.waitForBytesWritten();
            socket.disconnectFromHost();
        }
    };

    /// Runs an example game twice: without its bug, recorded live, and with its bug, writing to a file.
    static void tryExample(const QStringList& game, const std::string& cause)
    {
        const Program program;
        Recorder recorder(program, "-o sound.bstrace --once");
        QCOMPARE(play(game + QStringList{"--to", "tcp:" + recorder.port, "--frames", "240"}), 0);
        QCOMPARE(Program::finish(recorder.process).status, 0);
        const Outcome sound = program.run("check sound.bstrace");
        QVERIFY2(sound.status == 0, sound.out.c_str());
        QVERIFY(!framesIn(bytesOf(program.path("sound.bstrace").toStdString())).back()->pairs.empty());

        QCOMPARE(play(game + QStringList{"--to", program.path("bug.jsonl"), "--frames", "240", "--bug"}), 0);
        const Outcome flawed = program.run("check bug.jsonl --json");
        QCOMPARE(flawed.status, 1);
        const auto report = nlohmann::json::parse(flawed.out);
        QCOMPARE(report["findings"][0]["kind"].get<std::string>(), "missed");
        VERIFY_CONTAINS(report["likelyCauses"][0].dump(), cause);
    }

    static std::string missingTrace()
    {
        const std::string objects = "'objects': [{'id': 'p', 'type': 'player', 'box': [0, 0, 10, 10]}, "
                                    "{'id': 7, 'type': 'coin', 'box': [5, 5, 4, 4]}]";
        return traceText("'interactions': [['player', 'coin']]",
                         {objects + ", 'pairs': [['p', 7]]", objects, "'frame': 3"});
    }

private Q_SLOTS:
    void thePygameExampleIsCleanUntilItsBugIsPlanted()
    {
        const QString python = pythonWith("pygame");
        if (python.isEmpty()) QSKIP("pygame is not installed (Debian: python3-pygame)");
        tryExample({"SDL_VIDEODRIVER=dummy", python, inSource("docs/examples/pygame_game.py")}, "large objects");
    }

    void theLoveExampleIsCleanUntilItsBugIsPlanted()
    {
        if (!has("love") || !has("xvfb-run"))
            QSKIP("LÖVE or Xvfb is not installed (Debian: love xvfb xauth libgl1-mesa-dri)");
        tryExample({"ALSOFT_DRIVERS=null", "xvfb-run", "-a", "love", inSource("docs/examples/love_game")},
                   "negative coordinates");
    }

    void theBox2dExampleIsClean()
    {
        const Program program;
        QCOMPARE(play({BROADSCOPE_PROGRAMS "/box2d-game", program.path("pit.bstrace"), "900"}), 0);
        const Outcome check = program.run("check pit.bstrace");
        QVERIFY2(check.status == 0, check.out.c_str());
        const FramePtr last = framesIn(bytesOf(program.path("pit.bstrace").toStdString())).back();
        QVERIFY(last->objects.size() > 100 && last->pairs.size() > 100 && !last->rules->ignored.empty());
    }

    void scriptClientsDropFramesRatherThanWait_data()
    {
        QTest::addColumn<QStringList>("command");
        QTest::newRow("Python") << QStringList{"PYTHONPATH=" + inSource("core/capture/client"), "python3", "-c", R"(
from broadscope_capture import Capture
capture = Capture('TARGET')
for frame in range(5000):
    for n in range(200 if capture.recording else 0): capture.box(n, 'x' * 200, n, 0, 1, 1)
    capture.end_frame()
exit(capture.recording))"};
        QTest::newRow("Lua") << QStringList{"LUA_PATH=" + inSource("core/capture/client/?.lua;;"), "lua5.4", "-e", R"(
local capture = require('broadscope_capture').open('TARGET')
for frame = 1, 5000 do
    for n = 1, capture.recording and 200 or 0 do capture:box(n, ('x'):rep(200), n, 0, 1, 1) end
    capture:endFrame()
end
os.exit(capture.recording and 1 or 0))"};
    }

    void scriptClientsDropFramesRatherThanWait()
    {
        QFETCH(QStringList, command);
        if (!has(command[1]) || (command[1] == "lua5.4" && play({"lua5.4", "-l", "socket", "-e", ""}) != 0))
            QSKIP("It is not installed (Debian: python3 lua5.4 lua-socket)");
        QTcpServer deaf;
        QVERIFY(deaf.listen(QHostAddress::LocalHost));
        command.last().replace("TARGET", "tcp:" + QString::number(deaf.serverPort()));
        QCOMPARE(play(command), 0);
        QVERIFY(deaf.waitForNewConnection(1000));
        deaf.close();
        QCOMPARE(play(command), 0);
    }

    void pythonsOwnObjectsGetNamesThatAreNeverReused()
    {
        if (!has("python3")) QSKIP("Python is not installed");
        const Program program;
        const QString game = R"(
from broadscope_capture import Capture
class Thing: pass
capture, wall = Capture('TARGET'), Thing()
for frame in range(20):
    bullet = Thing()
    if frame == 0: capture.pair(bullet, wall)
    capture.box(wall, 'wall', 50, 0, 10, 99)
    capture.box(bullet, 'bullet', 200 * (frame % 2), 9, 8, 8)
    capture.end_frame()
    del bullet)";
        QCOMPARE(play({"PYTHONPATH=" + inSource("core/capture/client"), "python3", "-c",
                       QString(game).replace("TARGET", program.path("out.jsonl"))}),
                 0);
        const std::string report = program.run("check out.jsonl").out;
        VERIFY_CONTAINS(report, "1 error, 0 warnings");
        VERIFY_CONTAINS(report, doubleQuoted("'bullet-1' and 'wall-2'"));
    }

    void recordOutlastsGarbageAndRestartsUntilInterrupted()
    {
        const Program program;
        Recorder recorder(program, "-o out.jsonl");
        std::string said;
        for (const std::string& bytes : {missingTrace() + "oops\n", missingTrace()}) {
            recorder.send(bytes);
            std::string more;
            while (more.find("has gone") == std::string::npos && recorder.process.waitForReadyRead(60'000))
                more += recorder.process.readAll().toStdString();
            said += more;
        }
        recorder.process.terminate();
        const Outcome outcome = Program::finish(recorder.process);
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.out, "out.jsonl: 6 frames; the game dropped 2\n");
        VERIFY_CONTAINS(said, "line 5: not a trace");
        QCOMPARE(spelled(checkOf(bytesOf(program.path("out.jsonl").toStdString())).log.findings()),
                 "missed 7 p 1-1; missed 7 p 5-5");
    }

    void recordRefusesBeforeAnyGameIsPlayed()
    {
        const Program program;
        program.write("level.json", levelText("'objects': []"));
        QTcpServer taken;
        QVERIFY(taken.listen(QHostAddress::LocalHost));
        for (const auto& [options, cause] : std::map<QString, std::string>{
                 {"-o level.json --port 0", "is a level, and is never written over with a trace"},
                 {"-o no/folder.bstrace --port 0", "cannot be written"},
                 {"-o x --port 70000", "is not a port"},
                 {"-o x --port " + QString::number(taken.serverPort()), "cannot listen on 127.0.0.1"}}) {
            const Outcome outcome = program.run("record " + options);
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.err, cause);
        }
    }

    void recordFailsAndKeepsTheEarlierFileIfTheGameSendsNoFrame()
    {
        const Program program;
        program.write("out.jsonl", missingTrace());
        Recorder recorder(program, "-o out.jsonl --once");
        recorder.send(traceText("'game': 'crashes'", {}));
        const Outcome outcome = Program::finish(recorder.process);
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "out.jsonl: was not written, because the game sent no whole frame");
        QCOMPARE(program.read("out.jsonl"), missingTrace());
    }

    void recordReplacesAnEarlierTraceWithoutWritingIntoIt()
    {
        const Program program;
        const std::string earlier = traceText("'game': 'earlier'", {"'frame': 9"});
        program.write("out.jsonl", earlier);
        std::filesystem::create_hard_link(program.path("out.jsonl").toStdString(), program.path("link").toStdString());
        Recorder recorder(program, "-o out.jsonl --once");
        recorder.send(missingTrace());
        QCOMPARE(Program::finish(recorder.process).status, 0);
        QCOMPARE(framesIn(program.read("out.jsonl")).size(), 3U);
        QCOMPARE(program.read("link"), earlier);
    }

    void everyCommandTakesATrace()
    {
        const Program program;
        program.write("game.log", missingTrace() + "{\"frame\": 4, \"obj");
        const Outcome check = program.run("check game.log --json");
        QCOMPARE(check.status, 1);
        QCOMPARE(nlohmann::json::parse(check.out)["findings"][0]["objects"].dump(), R"(["7","p"])");
        VERIFY_CONTAINS(check.err, "game.log: line 5: the trace is cut off");
        QCOMPARE(program.run("check game.log --frames 0").status, 0);

        const auto why = nlohmann::json::parse(program.run("why game.log p 7 --frame 1 --json").out);
        QVERIFY(why["overlapping"] == true && why["reported"] == false);
        VERIFY_CONTAINS(program.run("why game.log p 7 --frame 2").err, "the game dropped it");
        QCOMPARE(program.run("why game.log p nobody").status, 2);
        VERIFY_CONTAINS(program.run("run game.log --json").out, R"("end": [["7", "p"]])");

        QCOMPARE(program.run("render game.log --frame 1 -o a.png").status, 0);
        QCOMPARE(program.run("render game.log --frame 3 -o b.png").status, 0);
        QVERIFY(QImage(program.path("a.png")) != QImage(program.path("b.png")));
        VERIFY_CONTAINS(program.run("tune game.log --json").out, "cellSize");

        QCOMPARE(program.run("import game.log --first 1 --last 1 -o level.json").status, 0);
        QCOMPARE(program.run("run level.json --frames 2 --trace mended.bstrace").status, 0);
        VERIFY_CONTAINS(program.run("why mended.bstrace p 7 --json").out, R"("reported": true)");
        QCOMPARE(program.run("run game.log --trace game.log").status, 2);
    }
};

BROADSCOPE_SUITE(GamesTest)

}  // namespace broadscope::test

#include "games_test.moc"
