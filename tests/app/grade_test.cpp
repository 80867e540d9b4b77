#include "core/base/text.h"
#include "core/formats/files.h"
#include "tests/app/program.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QStandardPaths>
#include <nlohmann/json.hpp>

namespace broadscope::test {

/// Grades real programs. How time is judged has its own test, with no clock in it.
class GradeTest : public QObject {
    Q_OBJECT

    static std::string source(const char* path) { return *readFile(sourceFolder() / path); }

    /// Writes the student's program, and the bundled assignment without its timing.
    static void prepare(const Program& program, const std::string& more = "\"seconds\": 60,")
    {
        program.write("student.py", source("tests/programs/student.py"));
        program.write("lab.json", replaced(source("resources/lab/assignment.json"), "\"scenes\"",
                                           "\"growth\": false, " + more + " \"scenes\""));
    }

private Q_SLOTS:
    void initTestCase()
    {
        if (QStandardPaths::findExecutable("python3").isEmpty()) QSKIP("Python is not installed.");
    }

    void eachClassicMistakeFailsItsScene_data()
    {
        QTest::addColumn<QString>("scene");
        QTest::addColumn<QString>("words");
        QTest::newRow("positive-only") << "negative coordinates"
                                       << "left out";
        QTest::newRow("small-only") << "big and small"
                                    << "left out";
        QTest::newRow("whole-pixels") << "on the borders"
                                      << "left out";
        QTest::newRow("eight-a-cell") << "a dense clump"
                                      << "left out";
        QTest::newRow("near-only") << "a far outlier"
                                   << "left out";
        QTest::newRow("none") << "an even spread"
                              << "left out";
        QTest::newRow("all") << "an even spread"
                             << "124,750 candidates";
        QTest::newRow("crash") << "an even spread"
                               << "ValueError: my own words";
        QTest::newRow("chatter") << "an even spread"
                                 << "printed \"debugging\"";
        QTest::newRow("flood") << "an even spread"
                               << "without ending the line";
        QTest::newRow("index") << "an even spread"
                               << "candidates[0][0]";
    }

    void eachClassicMistakeFailsItsScene()
    {
        QFETCH(QString, scene);
        QFETCH(QString, words);
        const Program program;
        prepare(program, "");
        const Outcome outcome =
            program.run(QString("grade lab.json --json -- python3 student.py ") + QTest::currentDataTag());
        QCOMPARE(outcome.status, 1);
        const auto json = nlohmann::json::parse(outcome.out);
        const auto failed = std::find_if(json["scenes"].begin(), json["scenes"].end(), [&](const nlohmann::json& each) {
            return each["name"] == scene.toStdString();
        });
        QVERIFY(failed != json["scenes"].end() && (*failed)["passed"] == false);
        VERIFY_CONTAINS((*failed)["message"].get<std::string>(), words.toStdString());
    }

    void aHangIsEndedWithAllThatItStarted()
    {
        const Program program;
        prepare(program, "\"seconds\": 4,");
        VERIFY_CONTAINS(program.run("grade lab.json -- python3 student.py hang").out, "no answer in 4 seconds");
        for (const QString& id : QString::fromStdString(program.read("processes")).split(' '))
            QTRY_VERIFY(!QFile::exists("/proc/" + id + "/exe"));
    }

    void aClassGetsARowForEachProgramAndEveryStarterAnswersRightly()
    {
        const Program program;
        QVERIFY(QDir(program.path({})).mkdir("class"));
        program.write("class/sound.py", source("tests/programs/student.py"));
        program.write("class/wrong.cpp", "int main() { oops }");
        QStringList starters;
        for (const auto& [tool, file] : {std::pair{"python3", "broad_phase.py"},
                                         {"c++", "broad_phase.cpp"},
                                         {"node", "broad_phase.mjs"},
                                         {"javac", "BroadPhase.java"}}) {
            if (QStandardPaths::findExecutable(tool).isEmpty()) continue;
            program.write(QString("class/") + file, *readFile(sourceFolder() / "resources/lab" / file));
            starters << file;
        }
        program.write("lab.json", source("tests/samples/lab/assignment-v1.json"));
        const Outcome outcome = program.run("grade lab.json --class class");
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.out, "student,passed,growth,\"two\",\"crowd\",first failure\r\n");
        for (const QString& file : starters << "sound.py")
            VERIFY_CONTAINS(outcome.out, '"' + file.toStdString() + "\",yes,,yes,yes,\"\"");
        VERIFY_CONTAINS(outcome.out, "\"wrong.cpp\",no,,no,no,\"two: It does not compile");
    }

    void aSpatialHashPassesAndBadInputIsNamed()
    {
        const Program program;
        prepare(program);
        QCOMPARE(program.run("grade lab.json -- python3 student.py").status, 0);
        const Outcome absent = program.run("grade -- ./absent");
        QCOMPARE(absent.status, 1);
        VERIFY_CONTAINS(absent.out, "could not be started");
        QCOMPARE(program.run("grade").status, 2);
        program.write("tight.json", replaced(program.read("lab.json"), "24000", "2"));
        VERIFY_CONTAINS(program.run("grade tight.json -- python3 student.py").err,
                        "tight.json: scenes[4].budget: is below");
    }

    void checkRefusesALessonWhoseBudgetCannotBeMet()
    {
        const Program program;
        for (const int tests : {0, 1}) {
            program.write("lesson.json",
                          doubleQuoted("{'format': 'broadscope-lesson', 'version': 1, 'title': 'T', 'level': " +
                                       levelText("'interactions': [['t', 't']], 'objects': [{'id': 'a', 'type': 't', "
                                                 "'box': [0, 0, 90, 90], 'velocity': [6, 0]}, "
                                                 "{'id': 'b', 'type': 't', 'box': [9, 9, 90, 90]}]") +
                                       ", 'steps': [{'do': 'Go.', 'until': {'budget': {'tests': " +
                                       std::to_string(tests) + "}}}]}"));
            QCOMPARE(program.run("check lesson.json").status, tests == 0 ? 2 : 0);
        }
    }
};

BROADSCOPE_SUITE(GradeTest)

}  // namespace broadscope::test

#include "grade_test.moc"
