#include "core/base/text.h"
#include "core/formats/native/level_writer.h"
#include "tests/app/program.h"
#include "tests/support/made_up_files.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace broadscope::test {

class CommandsTest : public QObject {
    Q_OBJECT

    Program m_program;

private Q_SLOTS:
    void tuneComparesAndRecommends()
    {
        m_program.write("storm.json", writeLevel(demo("bullet-storm")));
        const Outcome json = m_program.run("tune storm.json --frames 40 --json --strategy brute");
        QCOMPARE(json.status, 0);
        const QJsonObject report = QJsonDocument::fromJson(json.out.c_str()).object();
        QCOMPARE(report["current"]["strategy"].toString(), "brute");
        QVERIFY(report["recommended"]["cellSize"].toDouble() >= 1);
        QCOMPARE(report["pools"].toArray().size(), 4);
        QSet<QString> strategies;
        for (const auto& trial : report["trials"].toArray()) strategies << trial.toObject()["strategy"].toString();
        QCOMPARE(strategies.size(), std::ssize(namesOf(Strategy{})));
        const std::string text = m_program.run("tune storm.json --frames 5").out;
        VERIFY_CONTAINS(text, "\ngrid, 48 px nodes, no-copy ");
        // Which of the two it advises depends on how fast this computer is.
        QVERIFY2(text.find("For a grid, use ") != std::string::npos ||
                     text.find("the search does not need tuning") != std::string::npos,
                 text.c_str());
        VERIFY_CONTAINS(m_program.run("tune storm.json --frames 5 --csv").out, "\r\nsweep,,,1,5,");
        QCOMPARE(m_program.run("tune storm.json --csv --json").status, 2);
        QCOMPARE(m_program.run("tune storm.json --threads 0").status, 2);
    }

    void mapsAreImportedAndExportedButNeverWrittenOver()
    {
        m_program.write("m.tmx",
                        doubleQuoted(tmx("<tileset firstgid='1' tilewidth='16' tileheight='16'/><layer name='L' "
                                         "width='4' height='2'><data encoding='csv'>0,0,0,0,1,1,1,1</data></layer>")));
        QCOMPARE(m_program.run("import m.tmx -o l.json").out, "l.json: 2 objects of 2 types; merging tiles saved 3\n");
        QCOMPARE(m_program.run("import --solid * m.tmx -o l.json --no-merge --no-tile-shapes").out,
                 "l.json: 4 objects of 1 type\n");
        QCOMPARE(m_program.run("check m.tmx --frames 2").status, 0);
        for (const char* format : {"tiled", "box2d", "godot", "unity", "csv"}) {
            // Each export runs twice, because an export may replace an earlier one.
            for (int i = 0; i < 2; ++i)
                QCOMPARE(m_program.run(QString("export l.json --to %1 -o out.%1").arg(format)).status, 0);
        }
        VERIFY_CONTAINS(m_program.run("import out.tiled -o back.json").out, "4 objects");
        for (const char* command : {"import m.tmx -o m.tmx", "export l.json --to tiled -o m.tmx",
                                    "export back.json --to csv -o m.tmx", "shrink l.json -o m.tmx"})
            VERIFY_CONTAINS(m_program.run(command).err, "never written over");
        QCOMPARE(m_program.run("import l.json -o x.json").status, 2);
        QCOMPARE(m_program.run("export l.json -o x").status, 2);
    }

    void queryListsWhatAProbeHits()
    {
        m_program.write("q.json", levelText(R"('objects': [{'id': 'z', 'type': 'wall', 'box': [100, -10, 10, 20]},
            {'id': 'a', 'type': 'ball', 'box': [190, -5, 10, 10], 'velocity': [600, 0]}, {'id': 'far', 'type': 'wall', 'box': [900, 900, 9, 9]},
            {'id': 'off', 'type': 'wall', 'box': [50, -5, 10, 10], 'active': false}])"));
        QCOMPARE(m_program.run("run q.json --frames 2 --trace q.jsonl").status, 0);
        const auto hitsOf = [this](const QString& arguments) {
            const std::string out = m_program.run("query --json " + arguments).out;
            return out.substr(0, out.find(", \"visited\""));
        };
        for (const QString input : {"q.json", "q.json --strategy packed", "q.json --strategy box2d-tree", "q.jsonl"}) {
            QCOMPARE(hitsOf(input + " --frame 1 --ray 0,0,400,0"),
                     doubleQuoted("{'hits': [{'id': 'z', 'fraction': 0.25, 'point': [100, 0], 'normal': [-1, 0]}, "
                                  "{'id': 'a', 'fraction': 0.5, 'point': [200, 0], 'normal': [-1, 0]}]"));
            QCOMPARE(hitsOf(input + " --box -50,-50,300,99"), doubleQuoted("{'hits': [{'id': 'a'}, {'id': 'z'}]"));
        }
        QCOMPARE(hitsOf("q.json --circle 150,0,45 --type wall"), doubleQuoted("{'hits': [{'id': 'z'}]"));
        QCOMPARE(hitsOf("q.json --point 100,0"), doubleQuoted("{'hits': []"));
        QCOMPARE(m_program.run("query q.json --ray 105,0,300,0 --strategy brute").out,
                 "Frame 0: 1 hit, after looking at 3 objects.\n  \"a\" at (190, 0), facing (-1, 0)\n");
        VERIFY_CONTAINS(m_program.run("query q.json --point 0,0 --type wal").err, "wall");
        VERIFY_CONTAINS(m_program.run("query q.json --circle 0,0,-1").err, "--circle R");
        for (const QString wrong : {"", "--point 1", "--point 1,nan", "--point 1,2 --circle 1,2,3"})
            QCOMPARE(m_program.run("query q.json " + wrong).status, 2);
    }

    void everyStrategyPrintsTheSamePairs()
    {
        m_program.write("field.json", writeLevel(demo("asteroid-field")));
        const auto pairsWith = [this](const QString& flags) {
            return QString::fromStdString(m_program.run("run field.json --frames 200 --json " + flags).out)
                .remove(QRegularExpression("\"stats\": {[^}]*}"));
        };
        const QString expected = pairsWith("");
        QVERIFY(expected.contains("\"begin\": [["));
        for (const char* flags : {"--strategy sweep", "--strategy box2d-tree", "--strategy packed --threads 3"})
            QVERIFY2(pairsWith(flags) == expected, flags);
    }
    void initTestCase()
    {
        m_program.write("a.json", levelText(R"('interactions': [['t', 't']], 'objects': [
            {'id': 'z', 'type': 't', 'box': [0, 0, 10, 10], 'velocity': [600, 0]}, {'id': 'B', 'type': 't', 'box': [25, 0, 10, 10]}])"));
        m_program.write("bad.json", levelText("'objects': [{'id': 'a', 'type': 't', 'box': [0, 0, -4, 1]}]"));
        m_program.write("fast.json", levelText("'weapons': [{'id': 'rail', 'type': 'b', 'velocity': [9000, 0]}]"));
    }

    void helpAndVersion()
    {
        const Outcome version = m_program.run("--version");
        QCOMPARE(version.status, 0);
        QCOMPARE(version.out, "broadscope " BROADSCOPE_VERSION "\n");
        VERIFY_CONTAINS(m_program.run("--help").out, "render");
        VERIFY_CONTAINS(m_program.run("run --help").out, "--cell-size");
    }

    void theManualPageNamesEveryCommandAndOption()
    {
        const Program program;
        const std::string page = replaced(bytesOf(sourceFolder() / "resources/broadscope.1"), "\\-", "-");
        QString help = QString::fromStdString(program.run("--help").out);
        const QString commands = help.section("Subcommands:", 1);
        for (const auto& command : QRegularExpression("\\n  ([a-z]+) ").globalMatch(commands)) {
            VERIFY_CONTAINS(replaced(page, "\"", ""), ".BI " + command.captured(1).toStdString());
            help += QString::fromStdString(program.run(command.captured(1) + " --help").out);
        }
        VERIFY_CONTAINS(help.toStdString(), "--once");
        for (const auto& option : QRegularExpression("--[a-z-]+").globalMatch(help))
            VERIFY_CONTAINS(page, option.captured().toStdString());
    }

    void theManualsLessonIsSoundAndAMistakeInItIsNamed()
    {
        const Program program;
        const QString page = QString::fromStdString(bytesOf(sourceFolder() / "docs/lessons.md"));
        const std::string lesson = page.section("```json", 1, 1).section("```", 0, 0).toStdString();
        program.write("mine.json", lesson);
        VERIFY_CONTAINS(program.run("check mine.json").out, "a lesson of 1 step");
        VERIFY_CONTAINS(program.run("run mine.json").err, "is a lesson");
        program.write("mine.json", replaced(lesson, "brute", "brut"));
        const Outcome outcome = program.run("check mine.json");
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "mine.json: steps[0].start.strategy");
    }

    void runPrintsALineForEachFrame()
    {
        const Outcome outcome = m_program.run("run a.json --frames 4 --json");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.err, "");
        const QByteArrayList lines = QByteArray::fromStdString(outcome.out).trimmed().split('\n');
        QCOMPARE(lines.size(), 5);
        QCOMPARE(QJsonDocument::fromJson(lines[2])["begin"].toArray().at(0), QJsonValue(QJsonArray{"B", "z"}));
        QCOMPARE(QJsonDocument::fromJson(lines[4])["end"].toArray().size(), 1);
        VERIFY_CONTAINS(m_program.run("run a.json").out, "frames 0 to 600, grid with 64 px nodes, pcl no-copy");
    }

    void flagsOverrideTheFile()
    {
        VERIFY_CONTAINS(m_program.run("run a.json --frames 010 --cell-size 8 --pcl linked").out,
                        "frames 0 to 10, grid with 8 px nodes, pcl linked");
        VERIFY_CONTAINS(m_program.run("run a.json --frames 0 --strategy brute --json").out, "\"dirtyNodes\": 0");
    }

    void aSpeedPastBox2dsCapIsWarnedOf()
    {
        VERIFY_CONTAINS(m_program.run("run fast.json --frames 1").err, "Box2D moves nothing faster than 7680");
    }

    void badInputAndUsageGiveStatusTwo_data()
    {
        QTest::addColumn<QString>("message");
        for (const char* command : {"run bad.json", "render bad.json -o out.png", "check bad.json"}) {
            QTest::newRow(command) << "bad.json: objects[0].box: width is -4; it must be 0 or more";
        }
        QTest::newRow("run none.json") << "none.json: cannot be read: No such file";
        QTest::newRow("rnu") << "no such file or command";
        QTest::newRow("run") << "FILE is required";
        QTest::newRow("run a.json --frames -1") << "--frames";
        QTest::newRow("run a.json --cell-size nan") << "--cell-size";
        QTest::newRow("run a.json --pcl fast") << "no-copy";
        QTest::newRow("render a.json -o nowhere/out.png") << "nowhere/out.png: cannot be written";
        QTest::newRow("render a.json -o a.json") << "must end in .png, .svg or .gif";
        QTest::newRow("render a.json -o out.png --overlays nodse") << "is not one of";
        QTest::newRow("run a.json --fault gremlins") << "first-reader-clears";
        QTest::newRow("why a.json z nobody --frame 1") << "no object or bullet has the id \"nobody\"";
        QTest::newRow("shrink a.json -o out.json") << "nothing to shrink";
        QTest::newRow("shrink a.json -o ./a.json") << "is an input file";
#if defined(Q_OS_LINUX)
        QTest::newRow("bad.json") << "bad.json: objects[0].box: width is -4; it must be 0 or more";
        QTest::newRow("a.json") << "needs a display";
#endif
    }

    void badInputAndUsageGiveStatusTwo()
    {
        QFETCH(QString, message);
        const Outcome outcome = m_program.run(QTest::currentDataTag());
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
        VERIFY_CONTAINS(outcome.err, message.toStdString());
    }

    void renderDrawsTheFrameAskedForWithNoDisplay()
    {
        const auto render = [this](const QString& flags) {
            const int status = m_program.run("render a.json -o out.png --width 668 --height 508 " + flags).status;
            return status == 0 ? QImage(m_program.path("out.png")) : QImage();
        };
        // At this size the world is drawn at full scale, 14 pixels from the corner.
        const QImage bare = render("--frame 20 --overlays none");
        QCOMPARE(bare.size(), QSize(668, 508));
        QVERIFY(qBlue(bare.pixel(14 + 205, 14 + 5)) > 180);
        QVERIFY(qBlue(bare.pixel(14 + 5, 14 + 5)) < 60);
        const QImage usual = render("--frame 20");
        QVERIFY(usual != bare && !usual.isNull());
        QVERIFY(render("--frame 20 --select z") != usual);
    }

    void checkListsLevelWarnings()
    {
        QCOMPARE(m_program.run("check a.json --fail-on warning").status, 0);
        QCOMPARE(m_program.run("check fast.json --fail-on warning").status, 1);
        const Outcome outcome = m_program.run("check fast.json --json --frames 5");
        QCOMPARE(outcome.status, 0);
        const QJsonObject finding =
            QJsonDocument::fromJson(QByteArray::fromStdString(outcome.out))["findings"][0].toObject();
        QCOMPARE(finding["kind"].toString(), "too-fast-for-box2d");
        QCOMPARE(finding["severity"].toString(), "warning");
        QCOMPARE(finding["objects"].toArray(), QJsonArray{"rail"});
        QVERIFY(!finding.contains("frame"));
    }

    void checkWhyAndShrinkTrackDownAFault()
    {
        const QString demo =
            QString::fromStdString((sourceFolder() / "resources/levels/platform-shooter.json").string());
        const auto parsed = [](const Outcome& outcome) {
            return QJsonDocument::fromJson(QByteArray::fromStdString(outcome.out)).object();
        };
        QCOMPARE(m_program.run("check \"" + demo + "\" --fail-on warning").status, 0);
        const Outcome shrunk =
            m_program.run("shrink --fault ignore-size --fault no-wrap-seam \"" + demo + "\" -o small.json");
        QCOMPARE(shrunk.status, 0);
        VERIFY_CONTAINS(shrunk.out, "small.json: 2 objects, with the finding missed");
        VERIFY_CONTAINS(shrunk.err, "no-wrap-seam can do nothing here");

        const Outcome checked = m_program.run("check small.json --json");
        QCOMPARE(checked.status, 1);
        const QJsonObject finding = parsed(checked)["findings"].toArray().at(0).toObject();
        QCOMPARE(finding["kind"].toString() + ' ' + finding["severity"].toString(), "missed error");
        QVERIFY(finding["lastFrame"].toInt(-1) >= finding["frame"].toInt());
        const QJsonArray ids = finding["objects"].toArray();
        const QString why = QString("why small.json %1 %2 --frame %3")
                                .arg(ids[0].toString(), ids[1].toString())
                                .arg(finding["frame"].toInt());
        const QJsonObject answer = parsed(m_program.run(why + " --json"));
        QCOMPARE(answer["stage"].toString(), "cells");
        QVERIFY(answer["overlapping"].toBool() && !answer["reported"].toBool(true));
        VERIFY_CONTAINS(m_program.run(why + " --fault none").out, "Deciding stage: reported");
        QCOMPARE(m_program.run("check small.json --fault none").status, 0);
    }

    void namesWithSpacesAndOtherLettersWork()
    {
        QVERIFY(QDir().mkpath(m_program.path("mes niveaux é 地図")));
        m_program.write("mes niveaux é 地図/ñ.json", m_program.read("a.json"));
        const std::string folder = "mes niveaux é 地図/";
        const auto run = [&](const std::string& arguments) { return m_program.run(QString::fromStdString(arguments)); };
        QCOMPARE(run("run \"" + folder + "ñ.json\" --frames 2 --trace \"" + folder + "ж.jsonl\"").status, 0);
        QVERIFY(QFile::exists(m_program.path("mes niveaux é 地図/ж.jsonl")));
        VERIFY_CONTAINS(run("check \"" + folder + "ж.jsonl\"").out, folder + "ж.jsonl: frames 0 to 2");
    }

    void theSchemaAcceptsWhatWeWriteAndRefusesWhatWeRefuse()
    {
        if (QSysInfo::kernelType() != "linux") QSKIP("This uses Debian's Python.");
        const auto validate = [](const std::filesystem::path& file) {
            QProcess python;
            python.start("/usr/bin/python3", {"-m", "jsonschema", "-i", file.string().c_str(),
                                              (sourceFolder() / "docs/level.schema.json").string().c_str()});
            return python.waitForFinished() && !python.readAllStandardError().contains("No module named")
                       ? python.exitCode()
                       : -1;
        };
        const int sample = validate(sourceFolder() / "tests/samples/level-v1.json");
        if (sample < 0) QSKIP("Python's jsonschema is not installed.");
        QCOMPARE(sample, 0);
        for (const char* name : {"run-v1.json", "level-v2.json", "run-v2.json"})
            QCOMPARE(validate(sourceFolder() / "tests/samples" / name), 0);
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sourceFolder() / "resources/levels")) {
            if (entry.is_regular_file()) QVERIFY2(validate(entry.path()) == 0, entry.path().string().c_str());
        }
        QCOMPARE(validate(m_program.path("bad.json").toStdString()), 1);
    }
};

BROADSCOPE_SUITE(CommandsTest)

}  // namespace broadscope::test

#include "commands_test.moc"
