#include "core/base/random.h"
#include "core/base/text.h"
#include "core/formats/export.h"
#include "core/formats/native/level_writer.h"
#include "core/formats/native/shape_io.h"
#include "core/level/edits/reimport.h"
#include "tests/support/made_up_files.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace broadscope::test {

/// Tests how shapes come from maps and go back. Every expected shape was worked out from the format's description.
class MapShapesTest : public QObject {
    Q_OBJECT

    static std::string things(const std::string& inside)
    {
        return "<objectgroup name='Things'>" + inside + "</objectgroup>";
    }

    static std::string tileWith(const std::string& shapes)
    {
        return "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'><objectgroup>" + shapes +
               "</objectgroup></tile></tileset>";
    }

    static std::string cells(const std::string& data)
    {
        return "<layer name='Ground' width='4' height='2'><data encoding='csv'>" + data + "</data></layer>";
    }

    static Level imported(const std::string& inside, const std::string& attributes = "orientation='orthogonal'")
    {
        return MadeUpFiles{{"m.tmx", tmx(inside, attributes)}}.level("m.tmx");
    }

    /// Returns an object's geometry as a level spells it, in single quotes.
    static std::string geometryOf(const LevelObject& object)
    {
        if (!object.trueShape) return json::of(object.box).text;
        return fmt::format("{} at {} by {}", replaced(writeTrueShape(object.trueShape).text, "\"", "'"),
                           json::of(object.pose.at).text, object.pose.angle);
    }

    static std::string geometryOf(const std::string& attributes, const std::string& form = {})
    {
        return geometryOf(imported(things("<object id='1' " + attributes + '>' + form + "</object>")).objects.at(0));
    }

    static std::string cornersOf(const LevelObject& object)
    {
        std::string text;
        for (const Vec2 point : object.trueShape.parts().front().points)
            text += json::of(object.pose.transform().toWorld(shapes::Point::of(point)).rounded()).text;
        return text;
    }

    static Level shaped(const std::string& members)
    {
        return parseLevel(replaced(levelText(members), "\"version\": 1", "\"version\": 2"), "l.json")->level;
    }

    static Level oneShape(const std::string& rest)
    {
        return shaped("'objects': [{'id': 'a', 'type': 't', " + rest + "}]");
    }

    static std::string exported(const Level& level) { return *exportLevel(level, ExportFormat::Tiled, "out.tmx"); }

    /// Returns the first object of an export in which some text was replaced, as if in Tiled.
    static LevelObject afterEditing(const Level& level, const std::vector<std::pair<std::string, std::string>>& edits)
    {
        std::string text = exported(level);
        for (const auto& [from, to] : edits) {
            if (text.find(doubleQuoted(from)) == std::string::npos)
                throw std::invalid_argument(fmt::format("{} is not in {}", from, text));
            text = replaced(text, doubleQuoted(from), doubleQuoted(to));
        }
        const Level back = parseLevel(text, "out.tmx")->level;
        if (back.objects.size() != 1) throw std::invalid_argument("the pieces have come apart");
        return back.objects[0];
    }

    static std::string withoutSources(Level level)
    {
        level.setup.link.reset();
        for (LevelObject& object : level.objects) object.source.reset();
        return writeLevel(level);
    }

private Q_SLOTS:
    void objectsComeInAsTheyAre()
    {
        QCOMPARE(geometryOf("x='10' y='20' width='8' height='8'", "<ellipse/>"), "{'circle': 4} at [14, 24] by 0");
        QCOMPARE(geometryOf("x='10' y='20' width='8' height='8' rotation='90'", "<ellipse/>"),
                 "{'circle': 4} at [6, 24] by 90");
        QCOMPARE(geometryOf("width='8' height='20'", "<capsule/>"),
                 "{'capsule': [[0, -6], [0, 6]], 'radius': 4} at [4, 10] by 0");
        QCOMPARE(geometryOf("width='20' height='8' rotation='-90'", "<capsule/>"),
                 "{'capsule': [[-6, 0], [6, 0]], 'radius': 4} at [4, -10] by -90");
        QCOMPARE(geometryOf("x='5' y='6' rotation='30'", "<polygon points='0,0 30,2 9,9 2,30'/>"),
                 "{'polygon': [[0, 0], [30, 2], [9, 9], [2, 30]]} at [5, 6] by 30");
        QCOMPARE(geometryOf("x='5' y='6'", "<polyline points='0,0 30,0'/>"),
                 "{'chain': [[0, 0], [30, 0]]} at [5, 6] by 0");
        QCOMPARE(geometryOf("", "<polyline points='0,0 9,0 9,9 0,0'/>"),
                 "{'chain': [[0, 0], [9, 0], [9, 9]], 'loop': true} at [0, 0] by 0");
        QCOMPARE(geometryOf("", "<polygon points='0,0 9,4'/>"), "{'chain': [[0, 0], [9, 4]]} at [0, 0] by 0");
        QCOMPARE(geometryOf("width='20' height='20' rotation='45'"), "{'rect': [20, 20]} at [0, 14.142136] by 45");
    }

    void whatFillsItsBoxStaysAPlainBox()
    {
        QCOMPARE(geometryOf("x='10' y='20' width='8' height='4' rotation='90'"), "[6, 20, 4, 8]");
        QCOMPARE(geometryOf("x='10' y='20'", "<polygon points='0,0 0,4 8,4 8,0'/>"), "[10, 20, 8, 4]");
        QCOMPARE(geometryOf("x='10' y='20' rotation='30'", "<point/>"), "[10, 20, 0, 0]");
        QCOMPARE(geometryOf("x='10' y='20' rotation='30'", "<ellipse/>"), "[10, 20, 0, 0]");
        for (const char* whole :
             {"<object width='16' height='16'/>", "<object><polygon points='0,0 16,0 16,16 0,16'/></object>"}) {
            const Level level = imported(tileWith(whole) + cells("1,2147483649,536870913,1,0,0,0,0"));
            QCOMPARE(level.objects.size(), 2U);
            QCOMPARE(geometryOf(level.objects[0]), "[0, 0, 64, 16]");
            QVERIFY(level.objects[1].guessed);
        }
    }

    void anEllipseBecomesAPolygonWithinAQuarterPixelAndGoesBackAsAnEllipse()
    {
        Random random(6);
        for (int i = 0; i < 200; ++i) {
            const shapes::Point radii{1.0 + random.below(1500), 0.5 + random.below(40)};
            const double angle = i % 4 == 0 ? 0 : std::round(random.between(-179, 179));
            const Level level = imported(things(fmt::format(
                "<object width='{}' height='{}' rotation='{}'><ellipse/></object>", 2 * radii.x, 2 * radii.y, angle)));
            const LevelObject& object = level.objects.at(0);
            QCOMPARE(object.trueShape.collider().pieceCount(), 1U);
            const std::vector<Vec2>& corners = object.trueShape.parts().front().points;
            for (std::size_t corner = 0; corner < corners.size(); ++corner) {
                const shapes::Point from = shapes::Point::of(corners[corner]);
                const shapes::Point normal =
                    outwardNormal(shapes::Point::of(corners[(corner + 1) % corners.size()]) - from);
                const double gap = std::hypot(normal.x * radii.x, normal.y * radii.y) - dot(normal, from);
                QVERIFY(gap > -0.001 && gap <= 0.251);
            }
            const shapes::Point axis = shapes::Transform::axisAt(angle);
            QVERIFY(std::abs(object.box.width - 2 * std::hypot(axis.x * radii.x, axis.y * radii.y)) < 0.002);
            QVERIFY(std::abs(object.box.height - 2 * std::hypot(axis.y * radii.x, axis.x * radii.y)) < 0.002);
            VERIFY_CONTAINS(exported(level),
                            fmt::format("width=\"{}\" height=\"{}\"{}>\n   <ellipse />", 2 * radii.x, 2 * radii.y,
                                        angle == 0 ? "" : fmt::format(" rotation=\"{}\"", angle)));
        }
    }

    void anIsometricMapProjectsItsShapes()
    {
        const Level level =
            MadeUpFiles{
                {"m.tmx",
                 replaced(
                     tmx(things("<object width='16' height='16'/><object width='16' height='16'><ellipse/></object>"),
                         "orientation='isometric'"),
                     "tilewidth='16'", "tilewidth='32'")}}
                .level("m.tmx");
        QCOMPARE(cornersOf(level.objects.at(0)), "[32, 0][48, 8][32, 16][16, 8]");
        const Vec2 radii = ellipseRadiiOf(level.objects.at(1).trueShape.parts().front()).value();
        QCOMPARE(std::max(radii.x, radii.y), 11.313708F);
        QCOMPARE(level.objects[1].box.height, 11.313708F);
        QCOMPARE(level.objects[1].pose.at, (Vec2{32, 8}));
    }

    void aTilesShapeIsFlippedAndTurnedWithIt()
    {
        const std::array wanted{"[0, 16][16, 16][16, 8]", "[16, 0][16, 16][8, 16]", "[0, 0][16, 0][16, 8]",
                                "[16, 16][16, 0][8, 0]",  "[16, 16][0, 16][0, 8]",  "[0, 0][0, 16][8, 16]",
                                "[16, 0][0, 0][0, 8]",    "[0, 16][0, 0][8, 0]"};
        for (std::uint32_t flips = 0; flips < 8; ++flips) {
            const Level level = imported(tileWith("<object y='16'><polygon points='0,0 16,0 16,-8'/></object>") +
                                         cells(std::to_string(flips << 29U | 1U) + ",0,0,0,0,0,0,0"));
            QCOMPARE(cornersOf(level.objects.at(0)), wanted.at(flips));
        }
    }

    void severalShapesAreOneObjectForATileObjectAndOneEachForACell()
    {
        const std::string cart =
            tileWith("<object width='16' height='8'/><object y='10' width='6' height='6'><ellipse/></object>");
        const Level level =
            imported(cart + cells("1,1,0,0,0,0,0,0") +
                     things("<object gid='2147483649' x='100' y='100' width='32' height='32'/><object gid='1' x='100' "
                            "y='100' rotation='90'/><object gid='1' y='16' width='32' height='16'/>"));
        QCOMPARE(level.objects.size(), 8U);
        QCOMPARE(geometryOf(level.objects[2]), "[16, 0, 16, 8]");
        QCOMPARE(geometryOf(level.objects[3]), "{'circle': 3} at [19, 13] by 0");
        QCOMPARE(level.objects[1].trueShape.parts().data(), level.objects[3].trueShape.parts().data());
        QCOMPARE(geometryOf(level.objects[4]),
                 "[{'rect': [32, 16], 'centre': [0, -8]}, {'circle': 6, 'centre': [10, 10]}] at [116, 84] by 0");
        QCOMPARE(geometryOf(level.objects[5]),
                 "[{'rect': [16, 8], 'centre': [0, -4]}, {'circle': 3, 'centre': [-5, 5]}] at [108, 108] by 90");
        QVERIFY(level.objects[6].trueShape.parts()[1].kind == ShapePart::Kind::Polygon);
        QCOMPARE(level.objects[6].box, (Box{0, 0, 32, 16}));
    }

    void aPolygonThatCrossesItselfIsAWarningAndALoop()
    {
        const std::string bow = "<object id='7' name='bow'><polygon points='0,0 9,9 9,0 0,9'/></object>";
        const auto loaded = MadeUpFiles{{"m.tmx", tmx(things(bow))}}.load("m.tmx");
        QCOMPARE(geometryOf(loaded->level.objects.at(0)),
                 "{'chain': [[0, 0], [9, 9], [9, 0], [0, 9]], 'loop': true} at [0, 0] by 0");
        VERIFY_CONTAINS(
            loaded->notes.back().text(),
            "m.tmx: layer \"Things\", object 7: the polygon of \"bow\" crosses itself, where edge 0 meets edge 2");
        const auto tiles = MadeUpFiles{{"m.tmx", tmx(tileWith(bow) + cells("0,1,1,1,1,1,1,1"))}}.load("m.tmx");
        QCOMPARE(
            std::ranges::count_if(
                tiles->notes, [](const Diagnostic& note) { return note.cause.find("crosses") != std::string::npos; }),
            1);
        VERIFY_CONTAINS(tiles->notes.back().text(), "layer \"Ground\", cell [1, 0]: ");
    }

    void shapesPastALimitAreRefused()
    {
        const auto errorIn = [](const std::string& inside) {
            return MadeUpFiles{{"m.tmx", tmx(inside)}}.error("m.tmx");
        };
        std::string points;
        for (int i = 0; i <= 10'000; ++i) points += fmt::format("{},{} ", i, i % 2);
        VERIFY_CONTAINS(errorIn(things("<object id='3' name='saw'><polyline points='" + points + "'/></object>")),
                        "m.tmx: layer \"Things\", object 3: \"saw\" has 10,001 points; the limit is 10,000");
        std::string dots;
        for (int i = 0; i < 257; ++i) dots += "<object width='1' height='1'/>";
        VERIFY_CONTAINS(errorIn(tileWith(dots) + things("<object gid='1'/>")),
                        "257 collision shapes; the limit is 256");
        VERIFY_CONTAINS(errorIn(things("<object x='-2e7'><polyline points='2e7,0 20000010,5'/></object>")),
                        "coordinate limit");
    }

    void anLdtkEllipseIsATrueShape()
    {
        const Level level = MadeUpFiles{{"w.ldtk", R"({'jsonVersion': '1.5.3', 'defs': {
          'entities': [{'uid': 1, 'renderMode': 'Ellipse'}, {'uid': 2, 'renderMode': 'Cross'}]},
          'levels': [{'identifier': 'Cave', 'pxWid': 64, 'pxHei': 64, 'layerInstances': [
            {'__identifier': 'Things', '__type': 'Entities', '__gridSize': 16, 'entityInstances': [
              {'__identifier': 'Orb', 'defUid': 1, 'px': [8, 16], '__pivot': [0.5, 1], 'width': 8, 'height': 8},
              {'__identifier': 'Orb', 'defUid': 1, 'px': [8, 16], '__pivot': [0, 0], 'width': 20, 'height': 8},
              {'__identifier': 'Spot', 'defUid': 2, 'px': [8, 16], '__pivot': [0, 0], 'width': 8, 'height': 8}]}]}]})"}}
                                .level("w.ldtk");
        QCOMPARE(geometryOf(level.objects.at(0)), "{'circle': 4} at [8, 12] by 0");
        QCOMPARE(ellipseRadiiOf(level.objects.at(1).trueShape.parts().front()).value(), (Vec2{10, 4}));
        QCOMPARE(level.objects[1].box, (Box{8, 16, 20, 8}));
        QCOMPARE(geometryOf(level.objects.at(2)), "[8, 16, 8, 8]");
    }

    void reloadingTakesTheMapsShapesAndKeepsSpin()
    {
        const auto mapAt = [](int x) {
            return imported(things(fmt::format("<object id='1' x='{0}' width='8' height='8'><ellipse/></object><object "
                                               "id='2' x='{0}' width='8' height='2'/>",
                                               x)));
        };
        Level level = mapAt(0);
        QVERIFY(reimport(level, mapAt(0))->objects.empty());
        level.objects[0].oneWay = true;
        level.objects[1].setShape(TrueShape(ShapePart{.kind = ShapePart::Kind::Rect, .size = {8, 2}}), {{4, 1}});
        level.objects[1].spin = 90;
        Edit edit = *reimport(level, mapAt(50));
        swapInto(level, edit);
        QCOMPARE(geometryOf(level.objects[0]), "{'circle': 4} at [54, 4] by 0");
        QCOMPARE(geometryOf(level.objects[1]), "{'rect': [8, 2]} at [54, 1] by 0");
        QVERIFY(level.objects[0].oneWay && level.objects[1].spin == 90);
    }

    void reloadingALevelThatWasImportedWithOutlinesGivesItTrueShapes()
    {
        Level level = levelOf(
            "'import': {'map': 'm.tmx'}, 'script': [{'frame': 1, 'move': 'mine', 'to': [100, 100]}], "
            "'objects': [{'id': 'mine', 'type': 'Things', 'box': [10, 0, 20, 10], 'outline': [[0, 1], [1, 0], [1, 1]], "
            "'body': 'kinematic', 'source': {'layer': 'Things', 'object': 1}}]");
        const std::string before = writeLevel(level);
        Edit edit = *reimport(
            level, imported(things("<object id='1' x='10' y='10'><polygon points='0,0 20,-10 20,0'/></object>")));
        swapInto(level, edit);
        const LevelObject& object = level.objects.at(0);
        QCOMPARE(geometryOf(object), "{'polygon': [[0, 0], [20, -10], [20, 0]]} at [10, 10] by 0");
        QVERIFY(object.id == "mine" && object.body == BodyKind::Kinematic && object.shape.isBox());
        Run run(level);
        run.step();
        QCOMPARE(run.object("mine").box, (Box{100, 100, 20, 10}));
        swapInto(level, edit);
        QCOMPARE(writeLevel(level), before);
    }

    void theExportUsesTiledsOwnForms()
    {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"'at': [10, 20], 'shape': {'circle': 4}", "x='6' y='16' width='8' height='8'>\n   <ellipse />"},
            {"'at': [10, 20], 'angle': 90, 'shape': {'rect': [8, 2], 'radius': 1}",
             "x='12' y='15' width='10' height='4' rotation='90' />"},
            {"'shape': {'capsule': [[0, -6], [0, 6]], 'radius': 4}",
             "x='-4' y='-10' width='8' height='20'>\n   <capsule />"},
            {"'at': [1, 2], 'angle': 30, 'shape': {'polygon': [[0, 0], [9, 0], [0, 9]]}",
             "x='1' y='2' rotation='30'>\n   <polygon points='0,0 9,0 0,9' />"},
            {"'shape': {'chain': [[0, 0], [9, 0], [0, 9]], 'loop': true}", "<polyline points='0,0 9,0 0,9 0,0' />"},
            {"'shape': [{'circle': 1}, {'circle': 2}]", "nextobjectid='3'"}};
        for (const auto& [shape, form] : cases) VERIFY_CONTAINS(exported(oneShape(shape)), doubleQuoted(form));
        VERIFY_CONTAINS(*exportLevel(oneShape(cases[0].first), ExportFormat::Tiled, "out.tmj"), "\"ellipse\": true");
    }

    void anExportReadsBackTheSame()
    {
        Level scattered = loadLevel(sourceFolder() / "tests/samples/level-v2.json")->level;
        const Level sample = scattered;
        Random random(7);
        for (int copy = 0; copy < 300; ++copy) {
            LevelObject object = sample.objects[random.below(sample.objects.size())];
            const float far = std::pow(10.0F, random.between(0, 6));
            object.id = std::to_string(copy);
            object.setShape(object.trueShape,
                            {{random.between(-far, far), random.between(-far, far)}, random.between(-400, 400)});
            scattered.add(object);
        }
        for (const Level& level :
             {sample, scattered,
              oneShape("'shape': [{'circle': 0}, {'rect': [0, 4]}, {'capsule': [[1, 1], [1, 1]]}, {'capsule': [[1, 1], "
                       "[1, 1]], 'radius': 2}, {'chain': [[0, 0], [5, 0]], 'loop': true}]")}) {
            for (const char* name : {"out.tmx", "out.tmj"})
                QCOMPARE(withoutSources(parseLevel(*exportLevel(level, ExportFormat::Tiled, name), name)->level),
                         withoutSources(level));
        }
    }

    void changesInTiledKeepWhatItHasNoFormFor()
    {
        const Level pad =
            oneShape("'at': [10, 20], 'spin': 5, 'shape': {'rect': [8, 2], 'centre': [5, 0], 'radius': 1}");
        QCOMPARE(geometryOf(afterEditing(pad, {{"x='10'", "x='110'"}})),
                 "{'rect': [8, 2], 'centre': [5, 0], 'radius': 1} at [110, 20] by 0");
        QCOMPARE(geometryOf(afterEditing(pad, {{"height='4'", "height='4' rotation='90'"}})),
                 "{'rect': [8, 2], 'centre': [5, 0], 'radius': 1} at [8, 18] by 90");
        const LevelObject wider = afterEditing(pad, {{"width='10'", "width='30'"}});
        QCOMPARE(wider.box, (Box{10, 18, 30, 4}));
        QVERIFY(wider.trueShape.parts().front().radius == 1 && wider.spin == 5);

        const Level rope = oneShape("'shape': {'chain': [[0, 0], [9, 0], [0, 9]], 'loop': true, 'radius': 2}");
        QCOMPARE(geometryOf(afterEditing(rope, {{" 9,0 ", " 20,0 "}})),
                 "{'chain': [[0, 0], [20, 0], [0, 9]], 'radius': 2, 'loop': true} at [0, 0] by 0");
        const Level hero = oneShape("'shape': {'capsule': [[0, 0], [30, 40]], 'radius': 4}");
        QCOMPARE(geometryOf(afterEditing(hero, {{"<capsule />", ""}})), geometryOf(hero.objects[0]));
        const Level ramp = oneShape("'box': [5, 5, 20, 10], 'outline': [[0, 1], [1, 0], [1, 1]]");
        QVERIFY(afterEditing(ramp, {{"x='5'", "x='50'"}}).shape == ramp.objects[0].shape);
        QCOMPARE(geometryOf(afterEditing(ramp, {{"x='5'", "x='5' rotation='10'"}})),
                 "{'polygon': [[0, 10], [20, 0], [20, 10]]} at [5, 5] by 10");
    }

    void thePiecesOfAnObjectStayOneObject()
    {
        const Level cart = oneShape("'at': [60, 20], 'shape': [{'rect': [40, 10]}, {'circle': 5, 'centre': [-14, 8]}]");
        QCOMPARE(geometryOf(afterEditing(cart, {{"x='40'", "x='140'"}, {"x='41'", "x='141'"}})),
                 "[{'rect': [40, 10]}, {'circle': 5, 'centre': [-14, 8]}] at [160, 20] by 0");
        QCOMPARE(geometryOf(afterEditing(cart, {{"x='40'", "x='43'"}})),
                 "[{'rect': [40, 10], 'centre': [3, 0]}, {'circle': 5, 'centre': [-14, 8]}] at [60, 20] by 0");
        const LevelObject wheel =
            afterEditing(cart, {{"<object id='1' name='a' type='t' x='40' y='15' width='40' height='10' />", ""}});
        QCOMPARE(geometryOf(wheel), "{'circle': 5, 'centre': [-14, 8]} at [60, 20] by 0");
        QCOMPARE(wheel.id, "a");
    }
};

BROADSCOPE_SUITE(MapShapesTest)

}  // namespace broadscope::test

#include "map_shapes_test.moc"
