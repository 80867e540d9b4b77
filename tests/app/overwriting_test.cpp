#include "tests/app/program.h"
#include "tests/support/made_up_files.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QRegularExpression>
#include <QXmlStreamReader>
#include <fmt/format.h>

#include <map>

namespace broadscope::test {

/// What the commands may and may not do to a file that is already at the output path.
class OverwritingTest : public QObject {
    Q_OBJECT

    Program m_program;
    /// The content of a file of each kind, by the kind's description in messages.
    std::map<std::string, std::string> m_files;

    /// The commands that write a file, by the description of what they write. The output path goes at the end.
    static std::map<std::string, QString> writers()
    {
        return {{"a level", "shrink in.json -o "},
                {"a trace", "run in.json --frames 1 --trace "},
                {"a picture", "render in.json --width 16 --height 16 -o "},
                {"an exported Tiled map", "export in.json --to tiled -o "},
                {"a Box2D export", "export in.json --to box2d -o "},
                {"a Godot export", "export in.json --to godot -o "},
                {"a Unity export", "export in.json --to unity -o "},
                {"a matrix in CSV", "export in.json --to csv -o "}};
    }

private Q_SLOTS:
    void initTestCase()
    {
        m_program.write("in.json", bytesOf(sourceFolder() / "resources/levels/faults/ignore-size.json"));
        for (const auto& [kind, command] : writers()) {
            QFile::remove(m_program.path("out.png"));
            QCOMPARE(m_program.run(command + "out.png").status, 0);
            m_files[kind] = m_program.read("out.png");
        }
        m_files["a saved run"] = bytesOf(sourceFolder() / "tests/samples/run-v1.json");
        m_files["a lesson"] = bytesOf(sourceFolder() / "tests/samples/lessons/lesson-v1.json");
        m_files["a Tiled or LDtk file"] = doubleQuoted(tmx(""));
        m_files["a Unity or Godot settings file"] = "config_version=5\n";
        m_files["a file of unknown kind"] = "int main() {}\n";
    }

    void aFileIsReplacedOnlyByItsOwnKind()
    {
        for (const auto& [written, command] : writers()) {
            for (const auto& [existing, bytes] : m_files) {
                m_program.write("out.png", bytes);
                const Outcome outcome = m_program.run(command + "out.png");
                QVERIFY2(outcome.status == (existing == written ? 0 : 2), outcome.err.c_str());
                if (existing == written) continue;
                VERIFY_CONTAINS(outcome.err,
                                fmt::format("out.png: is {}, and is never written over with {}", existing, written));
                QVERIFY(m_program.read("out.png") == bytes);
            }
        }
    }

    void theInputIsProtectedUnderAnyName()
    {
        const std::filesystem::path input = m_program.path("in.json").toStdString();
        const std::filesystem::path link = m_program.path("link.png").toStdString();
        // On Windows only an administrator may make a symbolic link.
        QSysInfo::productType() == "windows" ? create_hard_link(input, link) : create_symlink(input, link);
        for (const auto& writer : writers())
            VERIFY_CONTAINS(m_program.run(writer.second + "link.png").err, "link.png: is an input file");
    }

    void aDamagedLevelIsStillALevel()
    {
        m_program.write("cut.json", m_files["a level"].substr(0, 60));
        VERIFY_CONTAINS(m_program.run("export in.json --to csv -o cut.json").err, "is a level");
    }

    void aKilledRunLeavesTheEarlierTraceAsItWas()
    {
        if (QSysInfo::kernelType() != "linux") QSKIP("Only Linux shows how much a process has written.");
        m_program.write("kept.jsonl", m_files["a trace"]);
        QProcess process;
        m_program.start(process, "run in.json --frames 1000000000 --trace kept.jsonl");
        QVERIFY(process.waitForStarted());
        // A six-digit count of bytes written shows that the program is well into writing.
        const auto isWriting = [&] {
            const std::string info = bytesOf(fmt::format("/proc/{}/io", process.processId()));
            return QString::fromStdString(info).contains(QRegularExpression("wchar: \\d{6}"));
        };
        QTRY_VERIFY_WITH_TIMEOUT(isWriting(), 60'000);
        process.kill();
        QCOMPARE(Program::finish(process).status, -1);
        QCOMPARE(m_program.read("kept.jsonl"), m_files["a trace"]);
    }

    void aPipeIsWrittenToAndNotReplaced()
    {
        if (QSysInfo::productType() == "windows") QSKIP("Windows has no pipes in folders.");
        const std::string pipe = m_program.path("pipe").toStdString();
        QCOMPARE(QProcess::execute("mkfifo", {m_program.path("pipe")}), 0);
        QProcess reader;
        reader.start("cat", {m_program.path("pipe")});
        QCOMPARE(m_program.run("export in.json --to csv -o pipe").status, 0);
        QVERIFY(std::filesystem::is_fifo(pipe));
        QCOMPARE(Program::finish(reader).out, m_files["a matrix in CSV"]);
    }

    void controlCharactersInNamesNeverReachAnExport()
    {
        m_program.write("odd.json", levelText(R"('objects': [
            {'id': 'a\u0001\u0000b\uffff', 'type': 't\u0002\n\u0085\u2028\u007f\ufffe', 'box': [0, 0, 90, 90]},
            {'id': 'c\td', 'type': 't\u0000', 'box': [200, 0, 90, 90]}])"));
        const QRegularExpression forbidden(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
        for (const char* format : {"tiled", "box2d", "godot", "unity", "csv"}) {
            QCOMPARE(m_program.run(QString("export odd.json --to %1 -o odd.%1").arg(format)).status, 0);
            QVERIFY2(!QString::fromStdString(m_program.read(QString("odd.") + format)).contains(forbidden), format);
        }
        VERIFY_CONTAINS(m_program.read("odd.unity"), R"("t\u0002\n\u0085\u2028\u007f\ufffe")");
        QCOMPARE(m_program.run("render odd.json --overlays all -o odd.svg").status, 0);
        for (const char* name : {"odd.tiled", "odd.svg"}) {
            QXmlStreamReader xml(QByteArray::fromStdString(m_program.read(name)));
            while (!xml.atEnd()) xml.readNext();
            QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        }

        const Level original = loadLevel(m_program.path("odd.json").toStdString())->level;
        const Level back = loadLevel(m_program.path("odd.tiled").toStdString())->level;
        QCOMPARE(back.setup.types, original.setup.types);
        for (std::size_t index = 0; index < original.objects.size(); ++index) {
            QCOMPARE(back.objects.at(index).id, original.objects[index].id);
            QCOMPARE(back.objects.at(index).type, original.objects[index].type);
        }
    }
};

BROADSCOPE_SUITE(OverwritingTest)

}  // namespace broadscope::test

#include "overwriting_test.moc"
