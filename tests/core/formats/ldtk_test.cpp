#include "core/formats/load_level.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <nlohmann/json.hpp>

namespace broadscope::test {

class LdtkTest : public QObject {
    Q_OBJECT

    using Json = nlohmann::json;

    /// Returns a project with IntGrid values listed out of order, a layer with an offset, and a player with a pivot.
    static Json project()
    {
        return Json::parse(doubleQuoted(R"({'jsonVersion': '1.5.3', 'defs': {
          'layers': [{'uid': 1, 'intGridValues': [{'value': 2, 'identifier': 'Ladders', 'color': '#102030'}, {'value': 1, 'identifier': 'rock'}, {'value': 3, 'identifier': null}]}],
          'entities': [{'uid': 5, 'color': '#00ff00'}]},
          'levels': [{'identifier': 'Cave', 'pxWid': 64, 'pxHei': 64, 'layerInstances': [
            {'__identifier': 'Things', '__type': 'Entities', '__gridSize': 16, '__pxTotalOffsetX': 2, '__pxTotalOffsetY': 0, 'entityInstances': [
              {'__identifier': 'Player', 'defUid': 5, 'iid': 'p-1', 'px': [8, 16], '__pivot': [0.5, 1], 'width': 8, 'height': 12},
              {'__identifier': 'Bat', 'iid': 'b-1', 'px': [32, 0], '__pivot': [0, 0], 'width': 8, 'height': 8,
               'fieldInstances': [{'__identifier': 'patrol', '__value': [{'cx': 3, 'cy': 0}]}]}]},
            {'__identifier': 'Walls', '__type': 'IntGrid', 'layerDefUid': 1, '__gridSize': 16, '__cWid': 4, '__cHei': 4,
             'intGridCsv': [0,0,0,3, 2,0,0,0, 1,1,1,0, 1,1,1,0]}]}]})"));
    }

    static Result<LoadedLevel> load(const Json& json, const LoadOptions& options = {})
    {
        return parseLevel(json.dump(), "game/world.ldtk", options);
    }

    static Box boxOf(const Json& corners, const Json& origin)
    {
        const auto at = [&](std::size_t i) {
            return Vec2{corners[i].get<float>() - origin[0].get<float>(),
                        corners[i + 1].get<float>() - origin[1].get<float>()};
        };
        return Box::between(at(0), at(2));
    }

    static void compareLevel(const Level& level, const Json& map, const Json& wanted)
    {
        std::vector<Box> entities;
        std::map<std::string, std::pair<float, Box>> layers;
        for (const LevelObject& object : level.objects) {
            if (object.guessed) continue;
            if (!std::holds_alternative<Source::Cell>(object.source->item)) {
                entities.push_back(object.box);
                continue;
            }
            auto& layer = layers.try_emplace(object.source->layer, 0.0F, object.box).first->second;
            layer = {layer.first + object.box.width * object.box.height, united(layer.second, object.box)};
        }
        std::vector<Box> expected;
        for (const Json& object : map["objects"]) {
            if (object["level"] == wanted["level"]) expected.push_back(boxOf(object["aabb"], wanted["origin"]));
        }
        QCOMPARE(entities, expected);
        for (const Json& layer : map["tile_layers"]) {
            if (layer["level"] != wanted["level"] || layer["kind"] != "IntGrid" || layer["cells"] == 0) continue;
            const auto& [area, box] = layers[layer["name"].get<std::string>()];
            QCOMPARE(area, layer["cells"].get<float>() * layer["grid"].get<float>() * layer["grid"].get<float>());
            QCOMPARE(box, boxOf(layer["bbox"], wanted["origin"]));
        }
    }

private Q_SLOTS:
    void cellsMergeAndEntitiesBecomeObjects()
    {
        const auto loaded = load(project());
        const Level& level = loaded->level;
        QVERIFY(loaded->imported());
        QCOMPARE(level.objects.size(), 5U);
        QCOMPARE(level.find("rock-1")->box, (Box{0, 32, 48, 32}));
        QCOMPARE(level.find("rock-1")->body, BodyKind::Static);
        QCOMPARE(level.find("rock-1")->source, (Source{"Walls", Source::Cell{0, 2}}));
        QCOMPARE(level.find("Walls_3-1")->box, (Box{48, 0, 16, 16}));
        QCOMPARE(level.setup.colourOf(level.find("Ladders-1")->type).text(), "#102030");
        QCOMPARE(level.find("Player")->box, (Box{6, 4, 8, 12}));
        QCOMPARE(level.find("Player")->source, (Source{"Things", std::string("p-1")}));
        QCOMPARE(level.find("Bat-1")->behaviour.to, (Vec2{16, 0}));
    }

    void thePlayerClimbsDownTheLadderOntoTheRock()
    {
        Run run(load(project())->level);
        run.step(40, {{.down = true}});
        QCOMPARE(run.pairs(), "Ladders-1+Player Player+rock-1");
    }

    void externalLevelsAreReadBesideTheProject()
    {
        Json json = project();
        const std::string level = json["levels"][0].dump();
        json["levels"][0]["layerInstances"] = nullptr;
        json["levels"][0]["externalRelPath"] = "world\\Cave.ldtkl";
        const auto read = [&](const std::filesystem::path& path) -> Result<std::string> {
            return path == "game/world/Cave.ldtkl" ? Result<std::string>(level) : readFile(path);
        };
        QCOMPARE(load(json, {.read = read})->level.objects.size(), 5U);
        VERIFY_CONTAINS(load(json).error().text(),
                        "levels[0].externalRelPath: the level's file \"world\\Cave.ldtkl\" cannot be read");
    }

    void badProjectsAreRefusedWithThePlace()
    {
        Json json = project();
        VERIFY_CONTAINS(load(json, {{.level = "Castle"}}).error().text(),
                        R"(has no level called "Castle"; it has "Cave")");
        json["levels"][0]["layerInstances"][1]["intGridCsv"].push_back(1);
        VERIFY_CONTAINS(load(json).error().text(),
                        "levels[0].layerInstances[1].intGridCsv: has 17 cells, but the layer \"Walls\" is 4 x 4");
        json["levels"] = Json::array();
        VERIFY_CONTAINS(load(json).error().text(), "has no levels");
    }

    void publicProjectsMatchTheirExpectedGeometry()
    {
        const auto bytes = readFile(sharedMaps() / "expected.json");
        if (!bytes) QSKIP("The public maps are not beside the checkout, in ../shared/maps.");
        const Json expected = Json::parse(*bytes);
        int levels = 0;
        for (const auto& entry : expected.items()) {
            if (entry.value()["format"] != "ldtk") continue;
            for (const Json& wanted : entry.value()["levels"]) {
                const auto loaded =
                    loadLevel(sharedMaps() / entry.key(), {{.level = wanted["level"].get<std::string>()}});
                QVERIFY2(static_cast<bool>(loaded), loaded ? "" : loaded.error().text().c_str());
                compareLevel(loaded->level, entry.value(), wanted);
                QVERIFY2(!QTest::currentTestFailed(), (entry.key() + ' ' + wanted["level"].dump()).c_str());
                ++levels;
            }
        }
        QVERIFY(levels > 30);
    }
};

BROADSCOPE_SUITE(LdtkTest)

}  // namespace broadscope::test

#include "ldtk_test.moc"
