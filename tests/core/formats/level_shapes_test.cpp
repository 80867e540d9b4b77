#include "core/base/text.h"
#include "core/formats/load_level.h"
#include "core/formats/native/level_writer.h"
#include "core/level/edit.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace broadscope::test {

/// Tests version 2 of the level format.
class LevelShapesTest : public QObject {
    Q_OBJECT

    using Kind = ShapePart::Kind;

    static Result<LoadedLevel> load(const std::string& members, int version = 2)
    {
        return parseLevel(
            doubleQuoted(fmt::format("{{'format': 'broadscope-level', 'version': {}, {}}}", version, members)),
            "cave.json");
    }

    static std::string objectWith(const std::string& rest)
    {
        return "'objects': [{'id': 'a', 'type': 't', " + rest + "}]";
    }
    static LevelObject object(const std::string& rest) { return load(objectWith(rest))->level.objects.at(0); }

    static std::string errorIn(const std::string& members, int version = 2)
    {
        const Result<LoadedLevel> loaded = load(members, version);
        return loaded ? "no error" : loaded.error().text();
    }

    static std::string repeated(std::size_t count, const auto& item)
    {
        std::string text;
        for (std::size_t i = 0; i < count; ++i) text += (i == 0 ? "[" : ", ") + std::string(item(i));
        return text + ']';
    }

private Q_SLOTS:
    void eachShapeHasItsBounds()
    {
        QCOMPARE(object("'at': [100, 50], 'shape': {'circle': 8}").box, (Box{92, 42, 16, 16}));
        QCOMPARE(object("'shape': {'circle': 5, 'centre': [-14, 8]}").box, (Box{-19, 3, 10, 10}));
        QCOMPARE(object("'shape': {'rect': [40, 10], 'centre': [1, 0], 'radius': 2}").box, (Box{-21, -7, 44, 14}));
        QCOMPARE(object("'at': [40, 90], 'shape': {'capsule': [[0, -6], [0, 6]], 'radius': 6}").box,
                 (Box{34, 78, 12, 24}));
        QCOMPARE(object("'shape': {'polygon': [[0, 100], [80, 60], [80, 100]]}").box, (Box{0, 60, 80, 40}));
        QCOMPARE(object("'shape': {'chain': [[0, 90], [50, 70], [120, 95]], 'loop': false}").box,
                 (Box{0, 70, 120, 25}));
        QCOMPARE(object("'at': [60, 20], 'shape': [{'rect': [40, 10]}, {'circle': 5, 'centre': [-14, 8]}]").box,
                 (Box{40, 15, 40, 18}));
    }

    void anAngleTakesXTowardYInDegreesOrRadians()
    {
        const std::string arm = "'at': [10, 10], 'shape': {'circle': 1, 'centre': [20, 0]}, ";
        QCOMPARE(object(arm + "'angle': 90").box, (Box{9, 29, 2, 2}));
        QVERIFY(object(arm + "'radians': 1.5707963267948966") == object(arm + "'angle': 90"));
        QCOMPARE(object(arm + "'radians': -0.5").pose.angle, -28.64789F);
        QCOMPARE(object(arm + "'spin': -45").spin, -45);
    }

    void aBoxBesideAShapeIsIgnoredAndWrittenAsItsBounds()
    {
        for (const char* box : {"[0, 0, 500, 500]", "'stale'"}) {
            const auto loaded =
                load(objectWith(fmt::format("'box': {}, 'at': [100, 50], 'shape': {{'circle': 8}}", box)));
            QVERIFY(loaded->notes.empty());
            VERIFY_CONTAINS(writeLevel(loaded->level), doubleQuoted("'box': [92, 42, 16, 16], 'at': [100, 50]"));
        }
    }

    void theLowestVersionThatHoldsTheContentIsWritten()
    {
        const std::string box = objectWith("'box': [0, 0, 1, 1], 'outline': [[0, 0], [1, 0], [1, 1]]");
        const auto recorded = [&](const std::string& edit) {
            return box + ", 'script': [{'after': 1, 'edit': " + edit + "}]";
        };
        const std::vector<std::pair<std::string, int>> cases{
            {box, 1},
            {objectWith("'box': [0, 0, 1, 1], 'oneWay': false, 'angle': 0"), 1},
            {"'faults': ['double-free']", 1},
            {recorded("{'remove': [0]}"), 1},
            {objectWith("'shape': {'rect': [1, 1]}"), 2},
            {objectWith("'box': [0, 0, 1, 1], 'oneWay': true"), 2},
            {"'types': [{'name': 't', 'role': 'ladder'}]", 2},
            {"'weapons': [{'id': 'g', 'type': 'b', 'shape': {'circle': 2}}]", 2},
            {"'faults': ['seam-snag']", 2},
            {recorded("{'put': [{'number': 0, 'id': 'a', 'type': 't', 'shape': {'circle': 1}}]}"), 2},
            {recorded("{'setup': {'types': [{'name': 't', 'role': 'goal'}]}}"), 2}};
        for (const auto& [members, version] : cases) {
            const std::string saved = writeLevel(load(members)->level);
            VERIFY_CONTAINS(saved, fmt::format("\"version\": {},", version));
            const auto again = parseLevel(saved, "saved.json");
            QVERIFY2(again && again->notes.empty(), saved.c_str());
            QCOMPARE(writeLevel(again->level), saved);
        }
    }

    void badInputNamesThePlaceAndTheCause_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("message");
        const auto row = [](const std::string& members, const char* message) {
            QTest::newRow(message) << members.c_str() << message;
        };
        const auto shape = [](const std::string& value) { return objectWith("'shape': " + value); };
        row(objectWith("'active': true"), "cave.json: objects[0]: must have a \"box\" or a \"shape\"");
        row(objectWith("'at': [1, 1], 'shap': {'circle': 1}"), "is \"shap\" meant to be");
        row(shape("'circle'"), "objects[0].shape: is the text \"circle\"; it must be a shape such as");
        row(shape("[]"), "objects[0].shape: is an empty list");
        row(shape("[[{'circle': 1}]]"), "objects[0].shape[0]: is a list of 1 item; it must be");
        row(shape("{'cirlce': 4}"), "did you mean \"circle\"?");
        row(shape("{'circle': 4, 'rect': [1, 1]}"), "objects[0].shape: has both \"circle\" and \"rect\"");
        row(shape("{'circle': -4}"), "objects[0].shape.circle: is -4; it must be 0 or more");
        row(shape("{'circle': 2e7}"), "past the limit of 10,000,000");
        row(shape("{'rect': [0, 0, 4, 4]}"), "shape.rect: is a list of 4 items; it must be [width, height]");
        row(shape("[{'circle': 1}, {'rect': [4, 4], 'radius': -1}]"), "objects[0].shape[1].radius: is -1");
        row(shape("{'capsule': [[0, 0]]}"), "shape.capsule: is a list of 1 item; it must be its two ends");
        row(shape("{'polygon': [[0, 0], [1, 1]]}"), "shape.polygon: has 2 points; it needs 3 or more");
        row(shape("{'polygon': [0, 0, 4, 0, 4, 4]}"), "shape.polygon[0]: is 0; it must be [x, y]");
        row(shape("{'chain': [[0, 0]]}"), "shape.chain: has 1 point; it needs 2 or more");
        row(shape("{'chain': [[0, 0], [1, 1]], 'loop': 1}"), "shape.loop: is 1; it must be true or false");
        row(shape("{'polygon': [[0, 0], [9, 9], [9, 0], [0, 9]]}"),
            "cave.json: objects[0].shape.polygon: crosses itself: edge 0 (from [0, 0] to [9, 9]) meets edge 2 (from "
            "[9, 0] to [0, 9])");
        row(shape("{'circle': 1}, 'angle': 1, 'radians': 1"), "objects[0].radians: an object has an \"angle\" or");
        row(shape("{'circle': 1}, 'spin': 'fast'"), "objects[0].spin: is the text \"fast\"");
        row(shape("{'circle': 1}, 'outline': [[0, 0], [1, 1]]"), "objects[0].outline: belongs to a plain box");
        row(objectWith("'box': [0, 0, 4, 2], 'angle': 30"),
            "objects[0].angle: needs a shape. For this box, write \"at\": [2, 1], \"shape\": {\"rect\": [4, 2]}");
        row(objectWith("'box': [0, 0, 4, 2], 'at': 0"), "objects[0].at: needs a shape");
        row(objectWith("'box': [0, 0, 4, 2], 'oneWay': 'yes'"), "objects[0].oneWay: is the text \"yes\"");
        row("'types': [{'name': 't', 'role': 'oneway'}]", "did you mean \"one-way\"?");
        row("'weapons': [{'id': 'g', 'type': 'b', 'shape': {'circle': -1}}]", "weapons[0].shape.circle: is -1");
        row(shape("{'circle': 1}") + ", 'script': [{'frame': 1, 'move': 'a', 'to': [0, 0], 'size': [1, 1]}]",
            "script[0].size: \"a\" has a shape");
    }

    void badInputNamesThePlaceAndTheCause()
    {
        QFETCH(QString, members);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorIn(members.toStdString()), message.toStdString());
    }

    void pointsAndPiecesAreLimited()
    {
        const auto zigzag = [](std::size_t i) { return fmt::format("[{}, {}]", i, i == 0 || i >= 9999 ? 50 : i % 2); };
        const auto dot = [](std::size_t /*i*/) { return "{'circle': 1}"; };
        for (const std::string kind : {"polygon", "chain"}) {
            const auto with = [&](std::size_t count) {
                return objectWith(fmt::format("'shape': {{'{}': {}}}", kind, repeated(count, zigzag)));
            };
            QCOMPARE(errorIn(with(10'000)), "no error");
            VERIFY_CONTAINS(errorIn(with(10'001)), kind + ": has 10,001 points; the limit is 10,000");
        }
        QCOMPARE(errorIn(objectWith("'shape': " + repeated(256, dot))), "no error");
        VERIFY_CONTAINS(errorIn(objectWith("'shape': " + repeated(257, dot))), "has 257 pieces; the limit is 256");
    }

    void unknownKeysOfAPieceAreKept()
    {
        const auto loaded = load(objectWith("'shape': [{'circle': 1, 'center': [2, 2]}, {'rect': [1, 1], 'tag': 7}]"));
        QCOMPARE(loaded->notes.size(), 2U);
        VERIFY_CONTAINS(loaded->notes[0].text(), "objects[0].shape[0].center: ");
        VERIFY_CONTAINS(loaded->notes[0].text(), "did you mean \"centre\"?");
        VERIFY_CONTAINS(writeLevel(loaded->level),
                        doubleQuoted("[{'circle': 1, 'center': [2,2]}, {'rect': [1, 1], 'tag': 7}]"));
    }

    void theNewKeysHaveNoEffectInVersion1EvenOnceItIsSavedAsVersion2()
    {
        const auto loaded =
            load("'types': [{'name': 't', 'role': 'boss'}], 'weapons': [{'id': 'g', 'type': 't', 'shape': 'star'}], " +
                     objectWith("'box': [0, 0, 4, 2], 'shape': {'circle': 9}, 'at': 'home', 'angle': 30, 'angle "
                                "(version 1)': 1, 'radians': 1, 'spin': 5, 'oneWay': true"),
                 1);
        VERIFY_CONTAINS(loaded->notes.at(0).text(),
                        "types[0].role: the key \"role\" is kept, but has no effect unless");
        Level level = loaded->level;
        VERIFY_CONTAINS(writeLevel(level), "\"version\": 1,");
        VERIFY_CONTAINS(writeLevel(level), doubleQuoted("'shape': {'circle':9}"));
        level.add(LevelObject{.id = "ball"}).setShape(TrueShape(ShapePart{.radius = 1}), {});
        const std::string saved = writeLevel(level);
        VERIFY_CONTAINS(saved, doubleQuoted("'shape (version 1)': {'circle':9}"));
        for (const Level& each : {loaded->level, parseLevel(saved, "saved.json")->level}) {
            const LevelObject& first = each.objects.at(0);
            QCOMPARE(first.box, (Box{0, 0, 4, 2}));
            QVERIFY(!first.trueShape && !first.oneWay && first.spin == 0 && first.extras.size() == 7);
            QVERIFY(!each.setup.types[0].role && !each.setup.weapons[0].shape);
        }
        VERIFY_CONTAINS(errorIn(objectWith("'shape': {'circle': 9}"), 1),
                        "objects[0].shape: a file with shapes must have \"version\": 2");
    }

    void anOutlineStillPairsByItsBoxAndAShapeDoesNot()
    {
        const auto pairsWith = [](const std::string& ramp) {
            return Run(load("'interactions': [['t', 't']], 'objects': [{'id': 'dot', 'type': 't', 'box': [1, 1, 2, "
                            "2]}, {'id': 'ramp', 'type': 't', " +
                            ramp + "}]")
                           ->level)
                .pairs();
        };
        QCOMPARE(pairsWith("'box': [0, 0, 40, 40], 'outline': [[0, 1], [1, 0], [1, 1]]"), "dot+ramp");
        QCOMPARE(pairsWith("'shape': {'polygon': [[0, 40], [40, 0], [40, 40]]}"), "");
    }

    void everyNumberOfAShapeSurvivesExactly()
    {
        Level level;
        level.setup.ensureType("t");
        Random random(4);
        for (int i = 0; i < 300; ++i) {
            const float scale = std::pow(10.0F, random.between(-4, 6));
            const auto size = [&] { return Vec2{random.between(0, scale), random.between(0, scale)}; };
            const auto point = [&] { return Vec2{random.between(-scale, scale), random.between(-scale, scale)}; };
            const std::vector<ShapePart> parts{
                {.kind = Kind::Circle, .centre = point(), .radius = size().x},
                {.kind = Kind::Rect, .centre = point(), .size = size(), .radius = size().x},
                {.kind = Kind::Capsule, .points = {point(), point()}, .radius = size().x},
                {.kind = Kind::Polygon, .points = {point(), point(), point()}},
                {.kind = Kind::Chain, .points = {point(), point(), point()}, .loop = i % 2 == 0}};
            LevelObject& added =
                level.add(LevelObject{.id = std::to_string(i), .spin = point().x, .oneWay = i % 3 == 0});
            added.setShape(i % 6 == 5 ? TrueShape(parts) : TrueShape(parts[static_cast<std::size_t>(i % 6)]),
                           {point(), random.between(-720, 720)});
        }
        QVERIFY(parseLevel(writeLevel(level), "cave.json")->level.objects == level.objects);
    }

    void mutatedSamplesLoadRunAndSaveOrAreRefused()
    {
        Random random(12);
        for (const char* name : {"level-v2.json", "run-v2.json"}) {
            const std::string sample = *readFile(sourceFolder() / "tests/samples" / name);
            int opened = 0;
            for (int i = 0; i < 500; ++i) {
                std::string bytes = sample;
                const std::array insertions{"0", "9", "-", "99999", "e-30", "e5", ".", "]", ""};
                const std::size_t digit = bytes.find_first_of("0123456789", random.below(bytes.size()));
                if (digit != std::string::npos)
                    bytes.replace(digit + random.below(2), random.below(2),
                                  insertions.at(random.below(insertions.size())));
                const auto loaded = parseLevel(bytes, name);
                QVERIFY(loaded || (!loaded.error().place.empty() && !loaded.error().cause.empty()));
                if (!loaded) continue;
                ++opened;
                QCOMPARE(Run(loaded->level).step(8).number, 8);
                const std::string saved = writeLevel(loaded->level);
                QCOMPARE(writeLevel(parseLevel(saved, name)->level), saved);
            }
            QVERIFY(opened > 100 && opened < 450);
        }
    }
};

BROADSCOPE_SUITE(LevelShapesTest)

}  // namespace broadscope::test

#include "level_shapes_test.moc"
