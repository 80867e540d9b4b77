#include "core/formats/load_level.h"
#include "core/sim/simulation.h"
#include "tests/support/suite.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace broadscope::test {

/// Compares the import of every public map with the geometry from a reference reader.
class PublicMapsTest : public QObject {
    Q_OBJECT

    using Json = nlohmann::json;
    using Corners = std::array<double, 4>;

    struct Heap {
        std::size_t count = 0;
        Corners around{HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
        Corners sum{};

        void add(const Corners& corners)
        {
            ++count;
            for (std::size_t i = 0; i < 4; ++i) {
                around[i] = i < 2 ? std::min(around[i], corners[i]) : std::max(around[i], corners[i]);
                sum[i] += corners[i];
            }
        }

        void add(const Box& box)
        {
            add(Corners{box.x, box.y, static_cast<double>(box.x) + box.width, static_cast<double>(box.y) + box.height});
        }
    };

    /// Returns a description of the first difference, or an empty string if there is none.
    static std::string differs(const std::string& what, const Corners& found, const Json& wanted,
                               const Json& origin = {0, 0}, std::size_t terms = 1)
    {
        for (std::size_t i = 0; i < 4; ++i) {
            if (!(std::abs(found[i] + origin[i % 2].get<double>() - wanted[i].get<double>()) <
                  0.0015 * static_cast<double>(terms)))
                return what + " is " + Json(found).dump() + ", not " + wanted.dump() + '\n';
        }
        return {};
    }

    static std::string shapesDiffer(const std::string& what, const Heap& heap, const Json& owner)
    {
        const Json wanted = owner.value("shapes", Json{{"count", 0}});
        if (heap.count != wanted["count"]) return what + " has " + std::to_string(heap.count) + " shapes\n";
        return heap.count == 0 ? ""
                               : differs(what + " shapes", heap.around, wanted["bbox"]) +
                                     differs(what + " shape sum", heap.sum, wanted["sum"], {0, 0}, heap.count);
    }

    /// Layers that have the same name are counted together, as they are in a level.
    static std::string cellsDiffer(const Level& level, const Json& layers, const Json& origin)
    {
        std::map<std::string, Heap> found;
        for (const LevelObject& object : level.objects) {
            if (std::holds_alternative<Source::Cell>(object.source->item)) found[object.source->layer].add(object.box);
        }
        std::map<std::string, Heap> wanted;
        std::map<std::string, std::size_t> counts;
        for (const Json& layer : layers) {
            if (layer["cells"] == 0) continue;
            wanted[layer["name"]].add(layer["bbox"].get<Corners>());
            counts[layer["name"]] += layer["cells"].get<std::size_t>();
        }
        std::string faults = found.size() == wanted.size() ? "" : "other layers than expected\n";
        for (const auto& [name, heap] : wanted) {
            if (found[name].count != counts[name])
                faults += name + " has " + std::to_string(found[name].count) + " cells\n";
            faults += differs(name, found[name].around, Json(heap.around), origin);
        }
        return faults;
    }

    static std::string objectsDiffer(const Level& level, const Json& objects, const Json& origin)
    {
        std::vector<const LevelObject*> found;
        for (const LevelObject& object : level.objects) {
            if (!std::holds_alternative<Source::Cell>(object.source->item)) found.push_back(&object);
        }
        if (found.size() != objects.size())
            return std::to_string(found.size()) + " objects, not " + std::to_string(objects.size()) + '\n';
        std::string faults;
        for (std::size_t i = 0; i < found.size(); ++i) {
            const Json& wanted = objects[i];
            Heap heap;
            heap.add(found[i]->box);
            faults += differs("object " + wanted["id"].dump(), heap.around, wanted["aabb"], origin);
            const Source& source = *found[i]->source;
            const bool sameId =
                wanted["id"].is_null() ||
                (wanted["id"].is_string() ? source.item == decltype(source.item)(wanted["id"].get<std::string>())
                                          : source.item == decltype(source.item)(wanted["id"].get<std::int64_t>()));
            const bool sameClass = wanted["class"].get<std::string>().empty() ||
                                   level.setup[found[i]->type].name == wanted["class"].get<std::string>();
            if (source.layer != wanted["layer"].get<std::string>() || !sameId || !sameClass)
                faults += "object " + wanted["id"].dump() + " has another layer, id or class\n";
        }
        return faults;
    }

    static std::string tiledDiffers(const std::filesystem::path& path, const Json& wanted)
    {
        const Result<LoadedLevel> loaded = loadLevel(path, {{.solid = {"*"}, .merge = false, .tileShapes = false}});
        if (!loaded) return loaded.error().text();
        Json objects = Json::array();
        std::ranges::copy_if(wanted["objects"], std::back_inserter(objects),
                             [](const Json& object) { return object["shape"] != "text"; });
        std::string faults =
            cellsDiffer(loaded->level, wanted["tile_layers"], {0, 0}) + objectsDiffer(loaded->level, objects, {0, 0});

        const Result<Map> map = loadMap(path);
        for (std::size_t i = 0; i < map->cellLayers.size(); ++i) {
            Heap heap;
            for (const Map::Cell& cell : map->cellLayers[i].cells) {
                for (const MapPiece& piece : map->cellLayers[i].shapesOf(cell)) heap.add(piece.box);
            }
            faults += shapesDiffer(map->cellLayers[i].name, heap, wanted["tile_layers"].at(i));
        }
        for (std::size_t i = 0; i < map->entities.size(); ++i) {
            Heap heap;
            for (const MapPiece& piece : map->entities[i].tileShapes) heap.add(piece.box);
            faults += shapesDiffer("object " + objects.at(i)["id"].dump(), heap, objects.at(i));
        }
        return faults;
    }

    static std::string ldtkDiffers(const std::filesystem::path& path, const Json& wanted)
    {
        std::string faults;
        for (const Json& level : wanted["levels"]) {
            const auto inLevel = [&](const Json& list) {
                Json some = Json::array();
                std::ranges::copy_if(list, std::back_inserter(some), [&](const Json& item) {
                    return item["level"] == level["level"] && item.value("world", "") == level.value("world", "");
                });
                return some;
            };
            const Json layers = inLevel(wanted["tile_layers"]);
            ImportChoices choices{.level = (level.contains("world") ? level["world"].get<std::string>() + '/' : "") +
                                           level["level"].get<std::string>(),
                                  .solid = {"*"},
                                  .merge = false};
            for (const Json& layer : layers) {
                if (layer["cells"] > 0) choices.solid.push_back(layer["name"]);
            }
            const Result<LoadedLevel> loaded = loadLevel(path, {choices});
            if (!loaded) return loaded.error().text();
            if (loaded->level.setup.space.bounds.size() != Vec2{level["size"][0], level["size"][1]})
                faults += choices.level + " has another size\n";
            faults += cellsDiffer(loaded->level, layers, level["origin"]) +
                      objectsDiffer(loaded->level, inLevel(wanted["objects"]), level["origin"]);
        }
        return faults;
    }

private Q_SLOTS:
    void eachMatchesTheReferenceAndRunsWithTheUsualChoices()
    {
        std::ifstream file(sharedMaps() / "expected.json");
        if (!file) QSKIP("The public maps are not in ../shared/maps.");
        const Json all = Json::parse(file);
        std::string faults;
        for (const auto& [name, wanted] : all.items()) {
            const std::string found = wanted["format"] == "ldtk" ? ldtkDiffers(sharedMaps() / name, wanted)
                                                                 : tiledDiffers(sharedMaps() / name, wanted);
            if (!found.empty()) faults += name + ":\n" + found.substr(0, 400) + '\n';
            Result<LoadedLevel> loaded = loadLevel(sharedMaps() / name);
            QVERIFY2(static_cast<bool>(loaded), name.c_str());
            Simulation simulation(std::move(loaded->level));
            for (int frame = 0; frame < 3; ++frame) simulation.step();
        }
        if (!faults.empty()) qWarning("%s", faults.c_str());
        QVERIFY(faults.empty());
        QVERIFY(all.size() >= 35);
    }
};

BROADSCOPE_SUITE(PublicMapsTest)

}  // namespace broadscope::test

#include "public_maps_test.moc"
