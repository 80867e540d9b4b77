#include "core/formats/godot/scene_tiles.h"

#include "core/base/text.h"
#include "core/formats/input_error.h"
#include "core/formats/map/vocabulary.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

std::uint32_t kindOfStamp(const GodotTileLayer& layer, const GodotTileLayer::Stamp& stamp, Map& map)
{
    const bool collides = !stamp.shapes.empty();
    const bool isOneWay = collides && std::ranges::all_of(stamp.shapes, &GodotShape::oneWay);
    const std::string own = meaningOf(stamp.name) == Meaning::Hazard ? withoutNumber(stamp.name) : "";
    const std::string name =
        own + (own.empty() ? "" : ", ") + (isOneWay ? "one-way" : "with shapes") + markOfFilter(stamp.filter);
    return map.kindOf({.usual = {.layer = layer.name, .name = collides ? name : "", .cells = true, .type = layer.name},
                       .facts = {.className = collides ? own : "",
                                 .statedRole = isOneWay ? std::optional(TypeRole::OneWay) : std::nullopt,
                                 .hasShapes = collides,
                                 .physics = collides ? KindFacts::Physics::Static : KindFacts::Physics::None,
                                 .filter = collides ? std::optional(stamp.filter) : std::nullopt}});
}

}  // namespace

void addTileLayer(GodotTileLayer layer, const Affine& place, SceneArt::Look look, SceneArt& art, Map& map)
{
    std::size_t cells = layer.cells.size();
    for (const Map::CellLayer& earlier : map.cellLayers) cells += earlier.cells.size();
    if (cells > Map::mostCells)
        throw InputError({map.path.string(), {}, "has more than the limit of " + counted(Map::mostCells, "tile")});

    const auto shared = std::make_shared<const GodotTileLayer>(std::move(layer));
    const auto placeOf = [shared, place](const Map::Cell& cell) {
        return place * Affine::translation(shared->anchorOf(cell.column, cell.row));
    };
    const auto footprintOf = [shared, placeOf](const Map::Cell& cell) {
        return MapShape::rectangle(shared->cellSize)
            .placedBy(placeOf(cell) * Affine::translation(shared->cornerFromAnchor));
    };
    const Box first = footprintOf({}).box;
    Map::CellLayer made{shared->name, first.position(), first.size()};
    const bool isUpright = place.across.y == 0 && place.down.x == 0 && place.across.x > 0 && place.down.y > 0;
    if (!shared->isSquare || !isUpright) made.footprintOf = footprintOf;
    made.shapesOf = [shared, placeOf](const Map::Cell& cell) {
        std::vector<MapPiece> pieces;
        for (const GodotShape& shape : shared->stamps[cell.tile].shapes)
            pieces.push_back(shape.shape.placedBy(placeOf(cell) * shape.place));
        return pieces;
    };

    std::vector<std::uint32_t> kinds;
    std::vector<std::optional<std::size_t>> sprites;
    for (const GodotTileLayer::Stamp& stamp : shared->stamps) {
        kinds.push_back(kindOfStamp(*shared, stamp, map));
        sprites.push_back(stamp.sprite ? std::optional(art.indexOf(*stamp.sprite)) : std::nullopt);
        made.tiles.push_back(map.tileOf({stamp.tileset, stamp.id, sprites.back()}));
    }
    look.layer = shared->name;
    look.owner.reset();
    for (const GodotTileLayer::Cell& each : shared->cells) {
        const Map::Cell& cell =
            made.cells.emplace_back(Map::Cell{each.column, each.row, kinds[each.stamp], each.stamp});
        ++map.kinds[cell.kind].count;
        if (const std::optional<std::size_t> sprite = sprites[each.stamp])
            art.draw(*sprite, placeOf(cell) * shared->stamps[each.stamp].spritePlace, look);
    }
    map.seenFromAbove = map.seenFromAbove || !shared->isSquare;
    map.cellLayers.push_back(std::move(made));
}

std::string markOfFilter(LayerAndMask filter)
{
    return filter == LayerAndMask() ? "" : fmt::format(", layer {}, mask {}", filter.layer, filter.mask);
}

}  // namespace broadscope
