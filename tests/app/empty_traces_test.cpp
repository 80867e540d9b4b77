#include "core/base/text.h"
#include "tests/app/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

namespace broadscope::test {

/// A command that finds no frame to work on must fail and say why, or a game that crashes at start passes its CI.
class EmptyTracesTest : public QObject {
    Q_OBJECT

    static std::string header() { return traceText("'game': 'g'", {}); }

    static std::string traceWithAMiss()
    {
        const std::string objects = "'objects': [{'id': 1, 'box': [0, 0, 9, 9]}, {'id': 2, 'box': [5, 5, 9, 9]}]";
        return traceText("'game': 'g'", {"'frame': 5", "'frame': 6, " + objects, "'frame': 7, 'typo': 1"});
    }

private Q_SLOTS:
    void noFrameIsStatusTwoWithTheCause_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const std::string& bytes, const char* cause) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << cause;
        };
        const std::string binary = inForm(recordsOf(header()), TraceForm::Binary);
        row("empty", "", "the file is empty");
        row("header only", header(), "t: has no frames: the trace ends after its header");
        row("cut in the format's name", header().substr(0, 20), "not valid JSON");
        row("cut in the header", header().substr(0, 40),
            "t: line 1: has no frames: the trace is cut off inside its header");
        row("cut in the first frame", header() + "{\"frame\": 0, \"obj",
            "t: line 2: has no frames: the trace is cut off inside its first frame");
        row("other lines only", header() + "{\"Frame\": 0}\n", "has no frames");
        row("binary header only", binary, "the trace ends after its header");
        row("binary cut in the magic", binary.substr(0, 5), "cut off inside its header");
        row("binary cut in the header", binary.substr(0, 15), "cut off inside its header");
        row("binary cut in the first frame", binary + "\2\7", "cut off inside its first frame");
    }

    void noFrameIsStatusTwoWithTheCause()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const Program program;
        program.write("t", bytes.toStdString());
        for (const char* command : {"check t", "check t --json", "run t", "run t --trace out", "why t 1 2", "tune t",
                                    "import t -o out", "render t -o out.png"}) {
            const Outcome outcome = program.run(command);
            QVERIFY2(outcome.status == 2 && outcome.out.empty(), command);
            VERIFY_CONTAINS(outcome.err, cause.toStdString());
        }
        QVERIFY(!QFile::exists(program.path("out")));
    }

    void aRangeWithNoFrameIsStatusTwo()
    {
        const Program program;
        program.write("t", traceWithAMiss());
        for (const char* command : {"check t --frames 4", "check t --frames 4 --json", "run t --frames 4",
                                    "run t --frames 4 --trace out", "tune t --frames 4", "import t --last 4 -o out"}) {
            const Outcome outcome = program.run(command);
            QVERIFY2(outcome.status == 2, command);
            VERIFY_CONTAINS(outcome.err, "t: has no frame in the range asked for; its first frame is 5");
        }
        QCOMPARE(program.run("check t --frames 5").status, 0);
    }

    void everyKindOfLineEndGivesTheSameResult()
    {
        const Program program;
        program.write("t", traceWithAMiss());
        const Outcome clean = program.run("check t --json");
        QCOMPARE(clean.status, 1);
        VERIFY_CONTAINS(clean.err, "t: line 4, typo");
        for (const char* lineEnd : {"\r", "\r\n"}) {
            program.write("t", replaced(traceWithAMiss(), "\n", lineEnd));
            const Outcome outcome = program.run("check t --json");
            QCOMPARE(outcome.status, 1);
            QCOMPARE(outcome.out, clean.out);
            QCOMPARE(outcome.err, clean.err);
        }
    }
};

BROADSCOPE_SUITE(EmptyTracesTest)

}  // namespace broadscope::test

#include "empty_traces_test.moc"
