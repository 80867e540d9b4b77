#include "core/base/number_in.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/formats/native/level_writer.h"
#include "tests/support/made_up_files.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#include <fstream>

namespace broadscope::test {

/// Tests the Tiled features that the public maps do not cover. Every expected box was worked out from the format's
/// description.
class TiledTest : public QObject {
    Q_OBJECT

    static std::string tileset(const std::string& attributes = {}, const std::string& inside = {})
    {
        return "<tileset firstgid='1' tilewidth='32' tileheight='16' " + attributes + '>' + inside + "</tileset>";
    }

    static std::string shaped()
    {
        return "<tile id='0'><objectgroup><object x='0' y='0' width='8' height='4'/></objectgroup></tile>";
    }
    static std::string layer(const std::string& data, const std::string& how = "encoding='csv'")
    {
        return "<layer name='Ground' width='4' height='2'><data " + how + '>' + data + "</data></layer>";
    }
    static std::string objects(const std::string& inside)
    {
        return "<objectgroup name='Things'>" + inside + "</objectgroup>";
    }
    static Box firstBox(const std::string& inside)
    {
        return MadeUpFiles{{"m.tmx", tmx(inside)}}.level("m.tmx").objects.at(0).box;
    }
    static std::string errorIn(const std::string& inside) { return MadeUpFiles{{"m.tmx", tmx(inside)}}.error("m.tmx"); }

    /// qCompress puts the length in front of the zlib stream.
    static std::string zlibOf(const QByteArray& bytes) { return qCompress(bytes).mid(4).toBase64().toStdString(); }

private Q_SLOTS:
    void aTileObjectIsAlignedThenOffsetThenTurned()
    {
        const std::string object = objects("<object id='1' gid='1' x='100' y='100'/>");
        QCOMPARE(firstBox(tileset() + object), (Box{100, 84, 32, 16}));
        const std::map<std::string, Vec2> corners{
            {"topleft", {100, 100}},   {"top", {84, 100}},   {"topright", {68, 100}},
            {"left", {100, 92}},       {"center", {84, 92}}, {"right", {68, 92}},
            {"bottomleft", {100, 84}}, {"bottom", {84, 84}}, {"bottomright", {68, 84}}};
        for (const auto& [name, corner] : corners) {
            const std::string aligned = tileset(std::string("objectalignment='").append(name).append("'"));
            QCOMPARE(firstBox(aligned + object), Box::at(corner, {32, 16}));
        }
        const std::string offset = tileset({}, "<tileoffset x='2' y='3'/>");
        QCOMPARE(firstBox(offset + objects("<object gid='2147483649' x='100' y='100' width='64' height='32'/>")),
                 (Box{104, 74, 64, 32}));
        QCOMPARE(firstBox(tileset() + objects("<object gid='1' x='100' y='100' rotation='90'/>")),
                 (Box{100, 100, 16, 32}));
    }

    void groupsAddTheirOffsetsAndLeaveTheLayerItsOwnName()
    {
        const Level level =
            MadeUpFiles{
                {"m.tmx", tmx("<group name='a' offsetx='10' visible='0'><group name='b' offsetx='1' "
                              "offsety='5'><objectgroup name='c' offsety='0.5'>"
                              "<object id='7' x='1' y='2' width='3' height='4'/></objectgroup></group></group>")}}
                .level("m.tmx");
        QCOMPARE(level.objects.at(0).box, (Box{12, 7.5, 3, 4}));
        QCOMPARE(level.objects[0].source, (Source{"c", std::int64_t{7}}));
        QVERIFY(level.objects[0].active);
    }

    void aTilesShapesFollowItsRenderSizeAndFlips()
    {
        const std::string second = layer("0,1,0,0,0,0,0,0");
        QCOMPARE(firstBox(tileset({}, shaped()) + second), (Box{16, 0, 8, 4}));
        QCOMPARE(firstBox(tileset("tilerendersize='grid'", shaped()) + second), (Box{16, 0, 4, 4}));
        QCOMPARE(firstBox(tileset("tilerendersize='grid' fillmode='preserve-aspect-fit'", shaped()) + second),
                 (Box{16, 4, 4, 2}));
        QCOMPARE(firstBox(tileset({}, shaped()) + layer("0,3221225473,0,0,0,0,0,0")), (Box{40, 12, 8, 4}));
        QCOMPARE(firstBox(tileset({}, shaped()) + layer("0,536870913,0,0,0,0,0,0")), (Box{16, -16, 4, 8}));
    }

    void aNumberIsTheWholeTextAndDecimal()
    {
        for (const auto& [text, value] : {std::pair{"12", 12.0},
                                          {"-0.5", -0.5},
                                          {".25", 0.25},
                                          {"3.", 3.0},
                                          {"007", 7.0},
                                          {"1e+3", 1000.0},
                                          {"0.1", 0.1}})
            QVERIFY2(numberIn(text) == value, text);
        for (const char* text :
             {"", "-", ".", "+1", " 1", "1 ", "1,5", "1e", "1-2", "1.2.3", "0x10", "inf", "nan", "1e999"})
            QVERIFY2(!numberIn(text), text);
    }

    void oldJsonHasKeyedTilesAndProperties()
    {
        const MadeUpFiles files{
            {"m.json",
             R"({'version': 1, 'orientation': 'orthogonal', 'width': 3, 'height': 1, 'tilewidth': 16, 'tileheight': 16,
            'tilesets': [{'firstgid': 1, 'tilewidth': 16, 'tileheight': 16, 'tileproperties': {'1': {'solid': 'true'}},
                          'tiles': {'0': {'type': 'spike', 'objectgroup': {'objects': [{'x': 2, 'y': 8, 'width': 12, 'height': 8}]}}}}],
            'layers': [{'type': 'tilelayer', 'name': 'Main', 'width': 3, 'height': 1, 'data': [1, 2, 3]},
                       {'type': 'objectgroup', 'name': 'Things', 'objects': [{'x': 1, 'y': 1, 'properties': {'hp': 3}}]}]})"}};
        const Level level = files.level("m.json");
        QCOMPARE(level.objects.size(), 4U);
        QCOMPARE(level.find("spike-1")->box, (Box{2, 8, 12, 8}));
        QCOMPARE(level.find("Main-1")->box, (Box{16, 0, 16, 16}));
        QCOMPARE(level.find("Things-1")->source->properties, doubleQuoted("{'hp': 3}"));
    }

    void classAndPropertiesComeFromTheObjectThenItsTemplateThenItsTile()
    {
        const auto property = [](const char* name, const char* value) {
            return std::string("<property name='") + name + "' type='int' value='" + value + "'/>";
        };
        const MadeUpFiles files{
            {"my maps/é.tmx",
             tmx(objects(R"(<object id='1' template='..\shared stuff\t.tx' x='5' y='40' rotation='0'><properties>)" +
                         property("a", "1") + "</properties></object>"))},
            {"shared stuff/t.tx",
             "<template><tileset firstgid='9' source='ü.tsx'/><object gid='9' rotation='45'><properties>" +
                 property("a", "2") + property("b", "2") + "</properties></object></template>"},
            {"shared stuff/ü.tsx", "<tileset tilewidth='8' tileheight='8'><tile id='0' class='crate'><properties>" +
                                       property("b", "3") +
                                       "<property name='c'>two\nlines</property></properties></tile></tileset>"}};
        const Level level = files.level("my maps/é.tmx");
        QCOMPARE(level.find("crate-1")->box, (Box{5, 32, 8, 8}));
        QCOMPARE(level.objects[0].source->properties, doubleQuoted(R"({'a': 1, 'b': 2, 'c': 'two\nlines'})"));
    }

    void tilesMergeUnlessAskedNotToAndTheSolidLayersCanBeNamed()
    {
        const MadeUpFiles files{
            {"m.tmx",
             tmx(tileset() + layer("0,0,0,0,1,2,3,4") +
                 "<layer name='Sky' width='4' height='2'><data encoding='csv'>1,0,0,0,0,0,0,0</data></layer>")}};
        QCOMPARE(files.level("m.tmx").objects.size(), 2U);
        QCOMPARE(files.load("m.tmx")->savedByMerging, 3U);
        VERIFY_CONTAINS(files.load("m.tmx")->notes.back().cause, "left out: 1 on \"Sky\"");
        QCOMPARE(files.level("m.tmx", {.merge = false}).objects.size(), 5U);
        QCOMPARE(files.level("m.tmx", {.solid = {"*"}}).objects.size(), 2U);
        QCOMPARE(files.level("m.tmx", {.solid = {"Sky"}}).objects.at(0).source, (Source{"Sky", Source::Cell{0, 0}}));
        VERIFY_CONTAINS(files.error("m.tmx", {.solid = {"Grond"}}), "did you mean \"Ground\"");
    }

    void aWorldPlacesItsMapsByPositionOrByName()
    {
        const QTemporaryDir folder;
        const std::filesystem::path root = folder.path().toStdString();
        const auto write = [&](const char* name, const std::string& text) {
            std::ofstream(root / name) << doubleQuoted(text);
        };
        for (const char* name : {"start.tmx", "room_2_1.tmx"})
            write(name, tmx(objects("<object id='1' x='1' y='1' width='2' height='2'/>")));
        write("all.world", R"({'type': 'world', 'maps': [{'fileName': 'start.tmx', 'x': -64, 'y': 0}],
                               'patterns': [{'regexp': 'room_(?<x>\\d+)_(?<y>\\d+)\\.tmx', 'multiplierX': 64, 'multiplierY': 32, 'offsetX': 5}]})");
        const Level level = loadLevel(root / "all.world")->level;
        QCOMPARE(level.objects.at(0).box, (Box{-63, 1, 2, 2}));
        QCOMPARE(level.objects.at(1).box, (Box{134, 33, 2, 2}));
        QCOMPARE(level.setup.space.bounds, (Box{-64, 0, 261, 64}));
        QCOMPARE(loadLevel(root / "all.world", {{.level = "start.tmx"}})->level.objects.size(), 2U);
    }

    void badInputNamesTheFileThePlaceAndTheCause()
    {
        VERIFY_CONTAINS(errorIn("<tileset firstgid='1' source='gone.tsx'/>"),
                        "m.tmx: line 3: the tileset \"gone.tsx\" cannot be read");
        VERIFY_CONTAINS(errorIn("<tileset firstgid='1' source='http://example.invalid/t.tsx'/>"), "cannot be read");
        VERIFY_CONTAINS(errorIn(objects("<object template='gone.tx'/>")), "the template \"gone.tx\" cannot be read");
        VERIFY_CONTAINS(errorIn(tileset() + layer("1,1,1")), "the layer \"Ground\" has 3 cells, but is 4 x 2");
        VERIFY_CONTAINS(errorIn(tileset() + layer("1,1,x")), "\"x\" for cell 3");
        VERIFY_CONTAINS(errorIn(layer("1,0,0,0,0,0,0,0")), "in no tileset");
        VERIFY_CONTAINS(errorIn(objects("<object x='1,5'/>")), "x is \"1,5\"");
        VERIFY_CONTAINS(errorIn(objects("<object x='1e9'/>")), "coordinate limit");
        VERIFY_CONTAINS(errorIn("<layer>"), "line 4: is not well-formed XML");
        const std::string zlib = "encoding='base64' compression='zlib'";
        QCOMPARE(errorIn(layer(zlibOf(QByteArray(32, 0)), zlib)), "");
        VERIFY_CONTAINS(errorIn(layer(zlibOf(QByteArray(32, 0)).substr(0, 8), zlib)), "corrupt zlib data");
        VERIFY_CONTAINS(errorIn(layer(zlibOf(QByteArray(20'000'000, 0)), zlib)), "data for more cells than its 4 x 2");
        VERIFY_CONTAINS(errorIn(layer("AAAAAAAA", "encoding='base64' compression='zstd'")), "corrupt zstd data");
        VERIFY_CONTAINS(errorIn("<layer width='100000' height='100000'><data/></layer>"), "limit of 512 MB");
        std::string deep;
        for (int i = 0; i < 200; ++i) deep.insert(0, "<group>").append("</group>");
        VERIFY_CONTAINS(errorIn(deep), "limit of 128");
        const MadeUpFiles cycle{{"m.tmx", tmx(objects("<object template='a.tx'/>"))},
                                {"a.tx", "<template><object template='./a.tx'/></template>"}};
        VERIFY_CONTAINS(cycle.error("m.tmx"), "a.tx: line 1: the template \"./a.tx\" leads back to itself");
        VERIFY_CONTAINS(cycle.error("a.tx"), "is a Tiled template; open a map");
    }

    /// This test finds the most under the sanitizers, which catch bad reads that do not crash.
    void aMutatedMapIsRefusedOrGivesALevelThatRunsAndSaves()
    {
        const MadeUpFiles sound{
            {"m.tmx",
             tmx("<tileset firstgid='1' source='t.tsj'/><group offsetx='3'>" +
                     layer(zlibOf(QByteArray(1, 1) + QByteArray(31, 0)), "encoding='base64' compression='zlib'") +
                     layer("1,2,536870913,0,1,1,1,1") +
                     "</group><objectgroup name='Walls'><object id='1' x='4' y='5' width='20' height='9' "
                     "rotation='30'><ellipse/></object><object id='2' template='p.tx' x='9' y='9'/>"
                     "<object id='3' x='1' y='1'><polygon points='0,0 30,2 9,9 2,30'/></object><object id='4' gid='1' "
                     "x='7' y='30' width='20' height='20'/></objectgroup>",
                 "orientation='hexagonal' hexsidelength='6' staggeraxis='x'")},
            {"t.tsj",
             "{'tilewidth': 16, 'tileheight': 16, 'columns': 2, 'image': 'gone.png', 'tiles': [{'id': 0, "
             "'objectgroup': {'objects': [{'x': 0, 'y': 16, 'polyline': [{'x': 0, 'y': 0}, {'x': 16, 'y': -16}]}]}}]}"},
            {"p.tx",
             "<template><object type='player' width='6' height='12'><properties><property name='n' type='list'><item "
             "type='float' value='1.5'/></property></properties><capsule/></object></template>"}};
        const std::vector<std::string> insertions{"-",  "0", "9", "99999999", "e9",  "e-9",        ".", ",",
                                                  "\"", "<", "/", "\xff",     "nan", "4294967295", " "};
        Random random(1);
        int opened = 0;
        for (int round = 0; round < 3000; ++round) {
            MadeUpFiles files = sound;
            for (std::uint32_t edits = 1 + random.below(3); edits > 0; --edits) {
                std::string& text = std::next(files.bytes.begin(), random.below(3))->second;
                const std::size_t digit = text.find_first_of("0123456789", random.below(text.size()));
                const std::size_t at = digit != std::string::npos && random.chance(0.8F) ? digit + random.below(2)
                                                                                         : random.below(text.size());
                text.replace(at, random.below(2), insertions[random.below(insertions.size())]);
            }
            const Result<LoadedLevel> loaded = files.load("m.tmx");
            QVERIFY(loaded || (!loaded.error().file.empty() && !loaded.error().cause.empty()));
            if (!loaded) continue;
            ++opened;
            const std::string saved = writeLevel(loaded->level);
            const Result<LoadedLevel> again = parseLevel(saved, "saved.json");
            QVERIFY2(static_cast<bool>(again), again ? "" : again.error().text().c_str());
            Run(again->level).step(3, {{.right = true}});
        }
        QVERIFY(opened > 300 && opened < 2700);
    }

    void aSlopeCarriesABodyAlongItsOutline()
    {
        for (const char* shape : {"<polygon points='0,100 200,0 200,100'/>", "<polyline points='0,100 200,0'/>",
                                  "<polygon points='0,100 200,0 200,100 150,60'/>"}) {
            const MadeUpFiles files{
                {"m.tmx", replaced(tmx("<objectgroup name='Things'><object type='player' x='40' y='20' width='10' "
                                       "height='20'/><object type='slope' x='0' y='0'>" +
                                       std::string(shape) + "</object></objectgroup>"),
                                   "width='4' height='2'", "width='20' height='10'")}};
            Run run(files.level("m.tmx"));
            run.step(18);
            const Box landed = run.object("player").box;
            QVERIFY2(std::abs(landed.bottom() - (100 - landed.right() / 2)) < 2, shape);
            run.step(40, {{.right = true}});
            QVERIFY2(run.object("player").box.bottom() < landed.bottom() - 20, shape);
        }
    }
};

BROADSCOPE_SUITE(TiledTest)

}  // namespace broadscope::test

#include "tiled_test.moc"
