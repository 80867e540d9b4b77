#include "tests/app/program.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <QImageReader>
#include <nlohmann/json.hpp>

namespace broadscope::test {

/// Tries `reach`, `report`, animations, and the options that overrule a map's guesses.
class DesignCommandsTest : public QObject {
    Q_OBJECT

    static std::string map()
    {
        return doubleQuoted(R"(<map orientation='orthogonal' width='30' height='20' tilewidth='16' tileheight='16'>
            <objectgroup name='Things'>
            <object id='1' name='Player' x='20' y='280' width='12' height='16'/>
            <object id='2' name='floor' type='platform' x='0' y='296' width='480' height='24'/>
            <object id='3' name='low' type='coin' x='300' y='280' width='8' height='8'/>
            <object id='4' name='&lt;b&gt;high' type='coin' x='300' y='20' width='8' height='8'/>
            </objectgroup></map>)");
    }

private Q_SLOTS:
    void reachListsWhatIsReachedAndWritesARouteThatPlays()
    {
        const Program program;
        program.write("map.tmx", map());
        const Outcome found = program.run("reach map.tmx --json");
        QCOMPARE(found.status, 0);
        const auto json = nlohmann::json::parse(found.out);
        QCOMPARE(json["reachable"].dump(), R"(["low"])");
        QCOMPARE(json["findings"].size(), 1U);
        QCOMPARE(json["findings"][0]["kind"].get<std::string>(), "unreachable");
        QCOMPARE(json["findings"][0]["objects"].dump(), R"(["<b>high"])");
        QCOMPARE(program.run("reach map.tmx --fail-on warning").status, 1);

        QCOMPARE(program.run("reach map.tmx --route low -o run.json").status, 0);
        VERIFY_CONTAINS(program.run("run run.json --json").out, R"(["Player", "low"])");
        QCOMPARE(program.run("reach map.tmx --route <b>high -o none.json").status, 1);
        QVERIFY(!QFile::exists(program.path("none.json")));
        QCOMPARE(program.run("reach map.tmx --route low -o map.tmx").status, 2);
        VERIFY_CONTAINS(program.run("reach map.tmx --route lwo -o run.json").err, "no object \"lwo\"");
    }

    void theViewAndTheRolesCanBeGiven()
    {
        const Program program;
        program.write("map.tmx", map());
        QCOMPARE(program.run("reach map.tmx --view top --fail-on warning").status, 0);
        QCOMPARE(program.run("reach map.tmx --role coin=scenery --fail-on warning").status, 0);
        const Outcome wrong = program.run("reach map.tmx --role coin=treasure");
        QCOMPARE(wrong.status, 2);
        VERIFY_CONTAINS(wrong.err, "pickup");
    }

    void aReportIsOnePageInWhichNamesStayText()
    {
        const Program program;
        program.write("map.tmx", map());
        QCOMPARE(program.run("report map.tmx --frames 30 -o page.html").status, 0);
        const std::string page = program.read("page.html");
        VERIFY_CONTAINS(page, "&lt;b&gt;high");
        QVERIFY(page.find("<b>high") == std::string::npos);
        VERIFY_CONTAINS(page, "src=\"data:image/");
        QCOMPARE(program.run("report map.tmx --frames 30 -o page.html").status, 0);
        QCOMPARE(program.run("report map.tmx -o map.tmx").status, 2);
    }

    void aRangeOfFramesBecomesAGifThatMoves()
    {
        const Program program;
        program.write(
            "level.json",
            levelText("'objects': [{'id': 'a', 'type': 't', 'box': [0, 200, 60, 60], 'velocity': [600, 0]}]"));
        QCOMPARE(program.run("render level.json --frames 0:30 --width 320 --height 240 -o out.gif").status, 0);
        QImageReader reader(program.path("out.gif"));
        QVERIFY(reader.imageCount() > 10);
        const QImage first = reader.read();
        QCOMPARE(first.size(), QSize(320, 240));
        QVERIFY(reader.read() != first);
        QCOMPARE(program.run("render level.json --frames 30:0 -o out.gif").status, 2);
        QCOMPARE(program.run("render level.json --frames 0:30 -o out.png").status, 2);
    }
};

BROADSCOPE_SUITE(DesignCommandsTest)

}  // namespace broadscope::test

#include "design_commands_test.moc"
