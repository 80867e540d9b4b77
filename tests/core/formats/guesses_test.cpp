#include "core/formats/native/level_writer.h"
#include "core/level/roles.h"
#include "core/shapes/narrow_phase.h"
#include "tests/support/made_up_files.h"
#include "tests/support/suite.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace broadscope::test {

/// Tries how a map's view, its start and its roles are guessed and overruled.
class GuessesTest : public QObject {
    Q_OBJECT

    /// Returns a tile layer of 8 by 6 cells, of which the lowest rows are filled.
    static std::string tiles(const std::string& name, int rowsFilled, int gid = 1)
    {
        std::string data;
        for (int cell = 0; cell < 48; ++cell)
            data += (cell > 0 ? "," : "") + std::to_string(cell / 8 >= 6 - rowsFilled ? gid : 0);
        return "<layer name='" + name + "' width='8' height='6'><data encoding='csv'>" + data + "</data></layer>";
    }

    static std::string object(const std::string& layer, const std::string& attributes)
    {
        return "<objectgroup name='" + layer + "'><object x='32' y='16' width='16' height='16' " + attributes +
               "/></objectgroup>";
    }

    static MadeUpFiles mapOf(const std::string& layers)
    {
        return {{"map.tmx", "<map orientation='orthogonal' width='8' height='6' tilewidth='16' tileheight='16'>"
                            "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' tilecount='4' columns='4'>"
                            "<tile id='1'><properties><property name='collides' type='bool' value='true'/></properties>"
                            "</tile></tileset>" +
                                layers + "</map>"}};
    }

    /// Returns the roles of the objects at a point, leaving out the player.
    static std::string rolesAt(const Level& level, Vec2 point)
    {
        std::string roles;
        for (const LevelObject& object : level.objects) {
            const std::optional<TypeRole> role = level.setup[object.type].role;
            const bool isThere =
                shapes::overlaps(object.startShape(), shapes::PlacedShape(Box::around(point, {0.5F, 0.5F})));
            if (isThere && role && !object.behaviour.isPlayer()) (roles += roles.empty() ? "" : " ") += nameOf(*role);
        }
        return roles;
    }

    static bool isSideView(const Level& level)
    {
        return level.setup.gravity.y > 0 && level.firstPlayer()->behaviour.kind == BehaviourKind::PlatformPlayer;
    }

    static std::string faultsOf(const Level& level, const nlohmann::json& game)
    {
        std::string faults = isSideView(level) == (game["view"] == "side") ? "" : " view";
        const auto pointOf = [](const nlohmann::json& pair) { return Vec2{pair[0], pair[1]}; };
        if (!game["player"].is_null() &&
            length(level.firstPlayer()->box.centre() - pointOf(game["player"])) > game["tile"])
            faults += " start";
        for (const auto& [key, role] : {std::pair{"solid", "solid"}, {"free", "solid"}, {"oneWay", "one-way"}}) {
            for (const nlohmann::json& point : game[key]) {
                const bool hasRole = rolesAt(level, pointOf(point)).find(role) != std::string::npos;
                if (hasRole == (key == std::string_view("free"))) faults += ' ' + (key + point.dump());
            }
        }
        return faults;
    }

private Q_SLOTS:
    void theSharedGamesNeedNoCorrection()
    {
        const std::filesystem::path folder = sharedMaps().parent_path() / "games";
        std::ifstream file(folder / "truth.json");
        if (!file) QSKIP("The games' maps are not in ../shared/games.");
        for (const nlohmann::json& game : nlohmann::json::parse(file)) {
            const std::string name = game["name"];
            const Result<LoadedLevel> loaded = loadLevel(folder / name / game["path"].get<std::string>(),
                                                         {{.level = game["level"].is_null() ? "" : game["level"]}});
            QVERIFY2(loaded && loaded->level.firstPlayer() != nullptr, name.c_str());
            QCOMPARE(name + faultsOf(loaded->level, game), name);
        }
    }

    void groundIsSolidFromTheSideAndAFloorFromAbove()
    {
        const Level side = mapOf(tiles("Ground", 2)).level("map.tmx");
        QVERIFY(isSideView(side));
        QCOMPARE(rolesAt(side, {8, 88}), "solid");
        const Level top = mapOf(tiles("Ground", 6) + tiles("Walls", 1)).level("map.tmx");
        QVERIFY(!isSideView(top));
        QCOMPARE(top.setup.gravity, Vec2());
        QCOMPARE(rolesAt(top, {8, 8}), "");
        QCOMPARE(rolesAt(top, {8, 88}), "solid");
    }

    void whatIsSaidBeatsWhatIsGuessed()
    {
        QCOMPARE(rolesAt(mapOf(tiles("Ground", 3) + tiles("World", 1, 2)).level("map.tmx"), {8, 56}), "");
        QCOMPARE(rolesAt(mapOf(tiles("Background", 3, 2) + tiles("World", 1, 2)).level("map.tmx"), {8, 56}), "");
        const Level level = mapOf(tiles("walls_nonblocking", 3) + tiles("trees_blocking", 1)).level("map.tmx");
        QCOMPARE(rolesAt(level, {8, 56}), "");
        QCOMPARE(rolesAt(level, {8, 88}), "solid");
    }

    void namesGiveRoles()
    {
        for (const auto& [layer, attributes, role] : {std::tuple{"Things", "name='Ladder2'", "ladder"},
                                                      {"Things", "type='FloorSpikes'", "hazard"},
                                                      {"Things", "type='DoorKey'", "pickup"},
                                                      {"Things", "type='jump_through'", "one-way"},
                                                      {"Things", "type='EnemySpawner'", "enemy"},
                                                      {"Coins", "", "pickup"},
                                                      {"Coins", "name='wall'", "solid"},
                                                      {"Things", "type='Wibble'", "marker"}}) {
            const Level level = mapOf(tiles("Platforms", 1) + object(layer, attributes)).level("map.tmx");
            QCOMPARE(attributes + rolesAt(level, {40, 24}), attributes + std::string(role));
        }
    }

    void aStartIsFoundByItsNameOrElseGuessed()
    {
        for (const std::string name : {"PlayerStart", "Spawn Point", "mainPlayer", "player_spawn_pos", "hero"}) {
            const Level level = mapOf(tiles("Ground", 1) + object("Things", "name='" + name + "'")).level("map.tmx");
            QVERIFY2(length(level.firstPlayer()->box.centre() - Vec2{40, 24}) < 2, name.c_str());
            QVERIFY(level.firstPlayer()->guessed != Guessed::Start);
        }
        const Level level = mapOf(tiles("Ground", 2) + object("Things", "name='EnemySpawn'")).level("map.tmx");
        QCOMPARE(level.firstPlayer()->guessed, Guessed::Start);
        QCOMPARE(level.firstPlayer()->box.bottom(), 64);
    }

    void choicesOverruleGuessesAndAreSaved()
    {
        const MadeUpFiles files = mapOf(tiles("Ground", 2) + tiles("Sky", 1, 3) + object("Things", "type='Wibble'"));
        const Level level =
            files.level("map.tmx", {.view = MapView::Top,
                                    .start = Vec2{100, 20},
                                    .roles = {{"wibble", TypeRole::Door}, {"set:2", TypeRole::Hazard}}});
        const Level again = files.level(
            "map.tmx", parseLevel(writeLevel(level), "saved.json")->level.setup.link.value_or(MapLink()).choices);
        for (const Level* each : {&level, &again}) {
            QVERIFY(!isSideView(*each));
            QCOMPARE(rolesAt(*each, {40, 24}), "door");
            VERIFY_CONTAINS(rolesAt(*each, {8, 88}), "hazard");
            QVERIFY(length(each->firstPlayer()->box.centre() - Vec2{100, 20}) < 0.01F);
        }
        VERIFY_CONTAINS(files.error("map.tmx", {.roles = {{"Grund", TypeRole::Solid}}}), "Grund");
    }
};

BROADSCOPE_SUITE(GuessesTest)

}  // namespace broadscope::test

#include "guesses_test.moc"
