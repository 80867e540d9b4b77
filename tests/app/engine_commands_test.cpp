#include "core/base/text.h"
#include "core/formats/native/level_writer.h"
#include "tests/app/program.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <fmt/format.h>

namespace broadscope::test {

/// The commands, on version 2 traces and on levels with true shapes.
class EngineCommandsTest : public QObject {
    Q_OBJECT

    Program m_program;

    /// A hero walks past twenty coins, whose category its mask leaves out. It overlaps the first from frame 41.
    static std::string walk(const std::function<std::string(int)>& ofTheHero = {}, int frames = 300)
    {
        return engineTraceText("'masks': 'both', 'layers': ['world', 'heroes', 'pickups']", frames, [&](int n) {
            std::string objects = fmt::format("{{'id': 1, 'at': [{}, 0]{}", n, ofTheHero ? ofTheHero(n) : "");
            if (n > 0) return "'keep': true, 'objects': [" + objects + "}]";
            objects += ", 'type': 'hero', 'name': 'Walker', 'shape': {'circle': 5}, 'category': 2, 'mask': 1}";
            for (int coin = 0; coin < 20; ++coin)
                objects += fmt::format(
                    ", {{'id': 'c{}', 'type': 'coin', 'at': [{}, 0], 'shape': {{'circle': 5}}, 'category': 4}}", coin,
                    50 + 12 * coin);
            return "'objects': [" + objects + ", {'id': 'star', 'type': 'star', 'box': [100, 30, 4, 4]}]";
        });
    }

    QJsonValue json(const QString& arguments, int status) const
    {
        const Outcome outcome = m_program.run(arguments + " --json");
        if (outcome.status != status)
            throw std::runtime_error("exit status " + std::to_string(outcome.status) + ": " + outcome.err);
        return QJsonDocument::fromJson(QByteArray::fromStdString(outcome.out)).object();
    }

private Q_SLOTS:
    void initTestCase() { m_program.write("walk.jsonl", walk()); }

    void anExpectedPairTurnsANoteIntoOneError()
    {
        QCOMPARE(json("check walk.jsonl --fail-on warning", 0)["findings"][0]["severity"].toString(), "note");
        const QJsonArray findings = json("check walk.jsonl --expect Walker:coin", 1)["findings"].toArray();
        QCOMPARE(findings.size(), 1);
        const QJsonObject finding = findings[0].toObject();
        QCOMPARE(finding["kind"].toString() + ' ' + finding["cause"].toString() + ' ' + finding["certainty"].toString(),
                 "filtered mask proven");
        QVERIFY(finding["frame"] == 41 && finding["times"] == 20 && finding["objects"].toArray().size() == 21);
        VERIFY_CONTAINS(finding["message"].toString().toStdString(), "0x4 (bit 2 \"pickups\")");
        VERIFY_CONTAINS(m_program.run("check walk.jsonl --expect hero:coin").out, "  Remedy: ");
    }

    void aMisspeltExpectationIsNotPassedInSilence()
    {
        VERIFY_CONTAINS(m_program.run("check walk.jsonl --expect hero:star,hero:con").err,
                        "no object has the type, id or name \"con\"");
        const Outcome bad = m_program.run("check walk.jsonl --expect hero");
        QCOMPARE(bad.status, 2);
        VERIFY_CONTAINS(bad.err, "not of the form A:B");
    }

    void whyGoesToTheClosestApproach()
    {
        const QJsonValue filtered = json("why walk.jsonl hero coin", 0);
        QVERIFY(filtered["frame"] == 41 && filtered["cause"] == "mask" && filtered["objects"][1] == "c0");
        const QJsonValue apart = json("why walk.jsonl Walker star", 0);
        QVERIFY(apart["frame"] == 100 && apart["distance"] == 25 && apart["cause"].isUndefined() &&
                apart["remedy"].isUndefined());
        QCOMPARE(json("why walk.jsonl hero coin --frame 74", 0)["objects"][1].toString(), "c2");
        VERIFY_CONTAINS(m_program.run("why walk.jsonl hero moon").err, "\"moon\"");

        m_program.write("snag.json", writeLevel(demo("faults/seam-snag")));
        QCOMPARE(json("why snag.json hero tile", 0)["cause"].toString(), "inner-edge");
    }

    void shrinkCutsATraceDownToOneFinding()
    {
        VERIFY_CONTAINS(m_program.run("shrink walk.jsonl -o bug.jsonl").err, "has no error or warning");
        VERIFY_CONTAINS(m_program.run("shrink walk.jsonl --expect hero:coin -o bug.bstrace").out,
                        "2 objects in frames 39 to 41");
        QCOMPARE(json("check bug.bstrace", 1)["findings"][0]["cause"].toString(), "mask");
        QCOMPARE(m_program.run("shrink walk.jsonl --expect hero:coin -o walk.jsonl").status, 2);

        m_program.write("fault.json", writeLevel(demo("faults/ignore-size")));
        QCOMPARE(m_program.run("run fault.json --frames 200 --trace old.jsonl").status, 0);
        QCOMPARE(m_program.run("shrink old.jsonl -o small.jsonl").status, 0);
        QCOMPARE(json("check small.jsonl", 1)["findings"][0]["kind"].toString(), "missed");
        QVERIFY(m_program.read("small.jsonl").size() < 2000);
    }

    void diffNamesTheFirstDifference()
    {
        const auto differenceWith = [this](const std::string& other, const QString& flags = {}) {
            m_program.write("other.jsonl", other);
            const QJsonValue difference = json("diff walk.jsonl other.jsonl " + flags, 1);
            return QString("%1 %2 %3")
                .arg(difference["frame"].toInt())
                .arg(difference["what"].toString(), difference["objects"][0].toString());
        };
        const std::string nudged = replaced(walk(), "[70, 0]", "[70, 0.01]");
        QCOMPARE(differenceWith(nudged), "70 position 1");
        QVERIFY(json("diff walk.jsonl other.jsonl --tolerance 0.1", 0).toObject().isEmpty());
        QCOMPARE(differenceWith(walk([](int n) { return n == 9 ? ", 'values': {'coins': 1}" : ""; })), "9 values 1");
        QCOMPARE(differenceWith(replaced(walk(), "\"frame\": 5,", "\"frame\": 5, \"gone\": [\"star\"],")),
                 "5 objects star");
        QCOMPARE(differenceWith(replaced(walk(), "\"frame\": 6,", "\"frame\": 6, \"pairs\": [[\"star\", 1]],")),
                 "6 pairs 1");
        QCOMPARE(
            differenceWith(replaced(walk(), "\"frame\": 7,", "\"frame\": 7, \"events\": [{\"end\": [\"star\", 1]}],")),
            "7 events 1");
        QCOMPARE(differenceWith(walk({}, 100)), "100 objects 1");
        QVERIFY(json("diff walk.jsonl other.jsonl --frames 99", 0).toObject().isEmpty());
        m_program.write("empty.jsonl", walk({}, 0));
        VERIFY_CONTAINS(m_program.run("diff walk.jsonl empty.jsonl").err, "empty.jsonl: has no frames");

        Level level = demo("faults/ignore-size");
        m_program.write("faulty.json", writeLevel(level));
        level.setup.faults.clear();
        m_program.write("sound.json", writeLevel(level));
        QCOMPARE(json("diff faulty.json sound.json", 1)["what"].toString(), "pairs");
        QVERIFY(json("diff faulty.json sound.json --fault none", 0).toObject().isEmpty());
    }

    void runAndQueryGoByTrueShapes()
    {
        m_program.write("balls.json", levelText("'version': 2, 'interactions': [['t', 't']], 'objects': [{'id': 'b', "
                                                "'type': 't', 'at': [100, 100], 'shape': {'circle': 10}}, "
                                                "{'id': 'a', 'type': 't', 'at': [100, 118], 'shape': {'circle': 10}}, "
                                                "{'id': 'c', 'type': 't', 'box': [109, 85, 6, 6]}]"));
        const QJsonValue frame = json("run balls.json --frames 0 --contacts", 0);
        QVERIFY(frame["stats"]["candidates"] == 2 && frame["stats"]["shapeTests"] == 2);
        QCOMPARE(frame["contacts"].toArray(),
                 QJsonDocument::fromJson(
                     QByteArray::fromStdString(
                         doubleQuoted("[{'pair': ['a', 'b'], 'normal': [0, -1], 'depth': 2, 'points': [[100, 109]]}]")))
                     .array());
        QCOMPARE(json("why balls.json b c --frame 0", 0)["stage"].toString(), "shape");
        const QJsonArray hits = json("query balls.json --ray 100,0,100,200", 0)["hits"].toArray();
        QVERIFY(hits.size() == 2 && hits[0]["id"] == "b" && hits[0]["point"][1] == 90);
        QCOMPARE(json("query balls.json --point 91,91", 0)["hits"].toArray().size(), 0);
    }

    void publicRecordingsGetTheirKnownAnswers()
    {
        const QDir traces(QString::fromStdString((sharedMaps().parent_path() / "traces").string()));
        if (!traces.exists() || QStandardPaths::findExecutable("xz").isEmpty())
            QSKIP("The public recordings, or xz, are not here.");
        for (const QString folder : {"small", "engines"}) {
            const QJsonObject answers =
                QJsonDocument::fromJson(
                    QByteArray::fromStdString(bytesOf(traces.filePath(folder + "/expected.json").toStdString())))
                    .object();
            QVERIFY(!answers.isEmpty());
            for (const QString& name : answers.keys()) {
                QProcess xz;
                xz.setStandardOutputFile(m_program.path("public.jsonl"));
                xz.start("xz",
                         {"-dcf", traces.filePath(folder + '/' + name + (folder == "small" ? ".jsonl" : ".jsonl.xz"))});
                QVERIFY(xz.waitForFinished());
                const Outcome outcome = m_program.run("check public.jsonl --json --fail-on warning");
                const QJsonValue wanted = answers[name]["finding"];
                QVERIFY2(outcome.status == (wanted.isNull() ? 0 : 1), qPrintable(name));
                const QJsonValue first = QJsonDocument::fromJson(QByteArray::fromStdString(outcome.out))["findings"][0];
                QVERIFY2(wanted.isNull() || (first["kind"] == wanted["kind"] &&
                                             (wanted["cause"].isNull() || first["cause"] == wanted["cause"])),
                         qPrintable(name));
            }
        }
    }
};

BROADSCOPE_SUITE(EngineCommandsTest)

}  // namespace broadscope::test

#include "engine_commands_test.moc"
