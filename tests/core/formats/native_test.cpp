#include "core/course/lesson_file.h"
#include "core/formats/load_level.h"
#include "core/formats/native/level_writer.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace broadscope::test {

class NativeFormatTest : public QObject {
    Q_OBJECT

    static std::string errorIn(const std::string& bytes)
    {
        const auto loaded = parseLevel(bytes, "cave.json");
        return loaded ? "no error" : loaded.error().text();
    }

private Q_SLOTS:
    /// Every later release must be able to open all that an earlier one saved, so the samples never change.
    void loadThenSaveChangesNothing_data()
    {
        QTest::addColumn<QString>("file");
        for (const char* folder : {"tests/samples", "resources/levels"}) {
            for (const auto& entry : std::filesystem::recursive_directory_iterator(sourceFolder() / folder)) {
                if (entry.path().extension() == ".json" && !isLesson(entry.path()) &&
                    entry.path().parent_path().filename() != "lab")
                    QTest::newRow(entry.path().filename().string().c_str()) << entry.path().string().c_str();
            }
        }
    }

    void loadThenSaveChangesNothing()
    {
        QFETCH(QString, file);
        const auto loaded = loadLevel(file.toStdString());
        QVERIFY2(static_cast<bool>(loaded), loaded ? "" : loaded.error().text().c_str());
        QVERIFY(loaded->notes.empty());
        QCOMPARE(writeLevel(loaded->level), *readFile(file.toStdString()));
    }

    void onlyIdTypeAndBoxAreRequired()
    {
        const Level level = levelOf("'objects': [{'id': 'a', 'type': 't', 'box': [1, 2, 0, 0]}], 'weapons': [{'id': "
                                    "'g', 'type': 'b'}], 'faults': []");
        QCOMPARE(level.setup.types.size(), 2U);
        QCOMPARE(level.setup.matrix, TypeMatrix{});
        QCOMPARE(level.setup.broadPhase, BroadPhaseSettings{});
        QCOMPARE(level.setup.weapons[0].pool.capacity, 32U);
        QCOMPARE(level.setup.weapons[0].body, BodyKind::Dynamic);
    }

    void badInputNamesThePlaceAndTheCause_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& members, const char* message) {
            QTest::newRow(message) << members << message;
        };
        const auto object = [](const QString& rest) { return "'objects': [{'id': 'a', 'type': 't', " + rest + "}]"; };
        const QString sound = object("'box': [0, 0, 1, 1]");
        row(object("'box': [0, 0, -4, 1]"), "cave.json: objects[0].box: width is -4; it must be 0 or more");
        row(object("'box': [0, 0, 1]"), "objects[0].box: is a list of 3 items; it must be [x, y, width, height]");
        row(object("'box': [0, '5', 1, 1]"), "objects[0].box: y is the text \"5\"; it must be a number");
        row(object("'box': [2e7, 0, 1, 1]"), "past the limit of 10,000,000");
        row(object("'box': [1e999, 0, 1, 1]"), "line 1, column");
        row(object("'bx': [0, 0, 1, 1]"), "objects[0]: \"box\" is missing; is \"bx\" meant to be it?");
        row(object("'box': [0, 0, 1, 1], 'box': [0, 0, 2, 2]"), "objects[0]: the key \"box\" is given twice");
        row(object("'box': [0, 0, 1, 1], 'active': 1"), "objects[0].active: is 1; it must be true or false");
        row(object("'box': [0, 0, 1, 1], 'body': 'statik'"), "did you mean \"static\"?");
        row(object("'box': [0, 0, 1, 1]}, {'id': 'a', 'type': 't', 'box': [0, 0, 1, 1]"),
            "objects[1].id: \"a\" is already the id");
        row("'types': [{'name': 'wall'}], " + sound, "objects[0].type: \"t\" is not in \"types\"");
        row("'types': [{'name': 'a'}, {'name': 'a'}]", "types[1].name: \"a\" is already the name");
        row(sound + ", 'interactions': [['t', 'ghost']]", "interactions[0][1]: \"ghost\" is the type of no object");
        row(sound + ", 'script': [{'frame': 1, 'move': 'b', 'to': [0, 0]}]",
            "script[0].move: no object has the id \"b\"");
        row(sound + ", 'script': [{'frame': 1}]", "script[0]: a step must have exactly one of");
        row("'broadphase': {'cellSize': 0.5}", "broadphase.cellSize: is 0.5; it must be 1 or more");
        row("'world': {'bounds': [0, 0, 0, 10], 'edges': 'wrap'}",
            "world.bounds: is [0,0,0,10]; a world must be at least 1 pixel");
        row("'weapons': [{'id': 'g', 'type': 'b', 'capacity': 2000001}]",
            "weapons[0].capacity: is 2000001, past the limit of 2,000,000");
        row(sound + ", 'weapons': [{'id': 'g', 'type': 'b', 'capacity': 2000000}]", "2,000,001 objects and pool slots");
        row("'weapons': [{'id': 'g', 'type': 'b', 'every': 1.5}]",
            "weapons[0].every: is 1.5; it must be a whole number");
        row("'weapons': [{'id': 'g', 'type': 'b'}], 'objects': [{'id': 'g#2', 'type': 't', 'box': [0, 0, 1, 1]}]",
            "are reserved for the bullets");
        row("'faults': ['gremlins']", "faults[0]: ");
        row("\n'objects': [\n  {'id': 'a',}]",
            "cave.json: line 3, column 13: not valid JSON: a comma with nothing after it");
        row("\n'interactions': [['a', 'b'],\r\n]", "line 2, column 28: not valid JSON: a comma with nothing after it");
        row("\n  // The cave\n'objects': []", "line 2, column 3: not valid JSON: it cannot have comments");
        row("\n'name': “cave”", "line 2, column 9: not valid JSON: text needs straight double quotes");
        row("\r\r'objects': [1 2]", "line 3, column 15: not valid JSON: unexpected number");
        row("'x': [0, {'y': [[], {'k': 1, 'k': 1}]}]", "cave.json: x[1].y[1]: the key \"k\" is given twice");
        row("'view': [0, 0, 0, -1], 'faults': [0, 0, -1]", "cave.json: view: height is -1");
        row("\n'objects': [1 2]", "line 2, column 15: not valid JSON: unexpected number");
        row("'x': " + QString(200, '[') + QString(200, ']'), "nesting is deeper than the limit of 128");
    }

    void badInputNamesThePlaceAndTheCause()
    {
        QFETCH(QString, members);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorIn(levelText(members.toStdString())), message.toStdString());
    }

    void otherFilesAreRefusedForWhatTheyAre()
    {
        VERIFY_CONTAINS(errorIn(" \n"), "the file is empty");
        VERIFY_CONTAINS(errorIn("[1, 2]"), "is not a Broadscope level");
        VERIFY_CONTAINS(errorIn(R"({"format": "broadscope-level", "version": 9})"),
                        "version: is 9, from a newer Broadscope");
        VERIFY_CONTAINS(errorIn("\xff\xfe{"), "UTF-16");
        VERIFY_CONTAINS(errorIn(levelText("'objects': []") + '\0' + "lost"), "a zero byte");
        VERIFY_CONTAINS(loadLevel("/nowhere/cave.json").error().text(),
                        "/nowhere/cave.json: cannot be read: No such file");
        VERIFY_CONTAINS(loadLevel(sourceFolder()).error().text(), "is a folder");
        QCOMPARE(errorIn("\xef\xbb\xbf" + levelText("'objects': []\r\n")), "no error");
    }

    void theIdOfAnUnknownKeyIsAnError()
    {
        const Level level = levelOf("'objects': [{'id': 'a', 'type': 't', 'box': [0, 0, 1, 1]}]");
        QCOMPARE(level.idOf(keyAt(0)), "a");
        QVERIFY_THROWS_EXCEPTION(std::out_of_range, static_cast<void>(level.idOf(keyAt(1))));
    }

    void tooManyTypesAreRefused()
    {
        std::string types = "{'name': '0'}";
        for (int i = 1; i < 256; ++i) types += ", {'name': '" + std::to_string(i) + "'}";
        QCOMPARE(Run(levelOf("'types': [" + types + "], 'interactions': [['255', '255']]")).step().number, 1);
        VERIFY_CONTAINS(errorIn(levelText("'types': [" + types + ", {'name': 'more'}]")),
                        "types[256]: is one type more than the limit of 256");
    }

    void unknownKeysAreKeptAndWarnedOfOnce()
    {
        const auto loaded = parseLevel(
            levelText(
                R"('author': {'name': 'x'}, 'world': {'wind': 3}, 'broadphase': {'filters': {'odd': null}}, 'objects': [
            {'id': 'a', 'type': 't', 'box': [0, 0, 1, 1], 'velocty': [1, 2], 'behaviour': {'kind': 'drift', 'mood': 'calm'}},
            {'id': 'b', 'type': 't', 'box': [0, 0, 1, 1], 'velocty': [3, 4]}])"),
            "cave.json");
        QCOMPARE(loaded->notes.size(), 5U);
        QCOMPARE(
            loaded->notes[3].text(),
            R"(cave.json: objects[0].velocty: the key "velocty" is unknown; it is kept, but has no effect; did you mean "velocity"?)");
        const std::string saved = writeLevel(loaded->level);
        for (const char* kept : {R"("author": {"name":"x"})", R"("wind": 3)", R"("odd": null)", R"("velocty": [3,4])",
                                 R"("mood": "calm")"}) {
            VERIFY_CONTAINS(saved, kept);
        }
        QCOMPARE(writeLevel(parseLevel(saved, "cave.json")->level), saved);
    }

    void unknownValuesAreSavedInOneCanonicalForm()
    {
        const auto loaded = parseLevel(
            levelText("'x': {'b': [1.0, 0.10, 1E2, -0.0, 18446744073709551615], 'a': 100000000000000000000}"),
            "cave.json");
        VERIFY_CONTAINS(writeLevel(loaded->level), R"("x": {"a":1e+20,"b":[1.0,0.1,100.0,-0.0,18446744073709551615]})");
    }

    void namesAndNumbersSurviveExactly()
    {
        Level level;
        level.setup.ensureType("<b>\"a\"\\\n\xc3\xa9");
        Random random(3);
        for (int i = 0; i < 500; ++i) {
            const float scale = std::pow(10.0F, random.between(-8, 7));
            level.add({.id = "\t" + std::to_string(i), .box = {random.between(-1, 1) * scale, 0.1F, scale, 1.0F / 3}});
        }
        const auto again = parseLevel(writeLevel(level), "cave.json");
        QCOMPARE(again->level.setup.types, level.setup.types);
        QCOMPARE(again->level.objects, level.objects);
    }

    void mutatedLevelsLoadAndRunOrAreRefused()
    {
        const std::string sample = *readFile(sourceFolder() / "tests/samples/level-v1.json");
        Random random(11);
        int refused = 0;
        for (int i = 0; i < 1500; ++i) {
            std::string bytes = sample;
            constexpr std::string_view letters = "0123456789-e.\"[]{},: a";
            bytes[random.below(bytes.size())] = letters[random.below(letters.size())];
            const auto loaded = parseLevel(bytes, "cave.json");
            if (loaded) {
                QCOMPARE(Run(loaded->level).step(6).number, 6);
            } else {
                QVERIFY(!loaded.error().cause.empty());
                ++refused;
            }
        }
        QVERIFY(refused > 500 && refused < 1400);
    }
};

BROADSCOPE_SUITE(NativeFormatTest)

}  // namespace broadscope::test

#include "native_test.moc"
