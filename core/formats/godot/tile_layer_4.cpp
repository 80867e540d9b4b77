#include "core/formats/base64.h"
#include "core/formats/godot/tile_layer.h"

#include <fmt/format.h>

namespace broadscope {
namespace {

/// A cell is six numbers of 16 bits: its column and row, its source, its place in the atlas, and its alternative.
constexpr std::size_t wordsInACell = 6;
using CellWords = std::vector<std::uint16_t>;

CellWords wordsOfInts(const GodotValue& data)
{
    CellWords words;
    for (const double number : data.numbers)
        words.insert(words.end(), {static_cast<std::uint16_t>(bitsOfPacked(number)),
                                   static_cast<std::uint16_t>(bitsOfPacked(number) >> 16U)});
    return words;
}

/// The first two bytes give the format, of which there is only one.
CellWords wordsOfBytes(const GodotValue& data)
{
    std::optional<std::vector<unsigned char>> bytes = decodeBase64(data.items.empty() ? "" : data.items.front().text);
    if (!bytes) data.fail("tile_map_data is not base64");
    for (const double number : data.numbers) bytes->push_back(static_cast<unsigned char>(bitsOfPacked(number)));
    CellWords words;
    for (std::size_t at = 2; at + 1 < bytes->size(); at += 2)
        words.push_back(static_cast<std::uint16_t>((*bytes)[at] | (*bytes)[at + 1] << 8U));
    return words;
}

/// Returns where a cell is along and across the rows that are shifted by half a tile, in tiles.
Point shiftedPlace(std::uint32_t layout, double along, double across, bool isVertical)
{
    const bool isOdd = std::fmod(across, 2) != 0;
    const double turn = isVertical ? -1 : 1;
    switch (layout) {
    case 0: return {along + (isOdd ? 0.5 : 0), across};
    case 1: return {along + (isOdd ? 0 : 0.5), across};
    case 2:
    case 3:
        return (layout == 2) != isVertical ? Point{along + across / 2, across} : Point{along / 2, across * 2 + along};
    case 4: return {(along + turn * across) / 2, across - turn * along};
    default: return {(along - turn * across) / 2, across + turn * along};
    }
}

std::function<Point(std::int32_t, std::int32_t)> middleOfCells(const GodotProperties& set, Point size)
{
    constexpr std::array overlaps{1.0, 0.5, 1.0, 0.75};
    const std::uint32_t shape = set.count("tile_shape") % overlaps.size();
    return [size, shape, overlap = overlaps.at(shape), layout = set.count("tile_layout"),
            isVertical = set.count("tile_offset_axis") == 1](std::int32_t column, std::int32_t row) {
        Point place{static_cast<double>(column), static_cast<double>(row)};
        if (shape != 0) {
            const Point shifted = isVertical ? shiftedPlace(layout, place.y, place.x, true)
                                             : shiftedPlace(layout, place.x, place.y, false);
            place = isVertical ? Point{shifted.y * overlap, shifted.x} : Point{shifted.x, shifted.y * overlap};
        }
        return Point{(place.x + 0.5) * size.x, (place.y + 0.5) * size.y};
    };
}

class Godot4TileSet {
public:
    Godot4TileSet(const GodotProperties& set, GodotProject& project) : m_set(set), m_project(project) {}

    /// `tile` is a cell's last four words.
    [[nodiscard]] GodotTileLayer::Stamp stampOf(std::span<const std::uint16_t> tile) const
    {
        const std::optional<GodotResource> source = m_project.resource(m_set.find(fmt::format("sources/{}", tile[0])));
        if (!source) return {};
        const GodotProperties& its = source->properties;
        const unsigned alternative = tile[3] & 0xfffU;
        if (source->type == "TileSetScenesCollectionSource")
            return {.scene = its.find(fmt::format("scenes/{}/scene", alternative))};

        const std::string inAtlas = fmt::format("{}:{}/", tile[1], tile[2]);
        const std::string key = fmt::format("{}{}/", inAtlas, alternative);
        const auto hasBit = [&](unsigned bit) { return (tile[3] >> bit & 1U) != 0; };
        const Affine painted = tileFlips(hasBit(12), hasBit(13), hasBit(14));
        GodotTileLayer::Stamp stamp{.tileset = fmt::format("source {}", tile[0]),
                                    .id = tile[2] * 100U + tile[1],
                                    .sprite = m_project.textureOf(its.find("texture"))};
        addShapes(stamp, its, key, painted);
        if (!stamp.sprite) return stamp;

        const Point region = its.point("texture_region_size", {16, 16});
        const Point gap = its.point("separation");
        const Point cells = its.point(inAtlas + "size_in_atlas", {1, 1});
        const Point size{cells.x * (region.x + gap.x) - gap.x, cells.y * (region.y + gap.y) - gap.y};
        const Point corner = its.point("margins") + Point{tile[1] * (region.x + gap.x), tile[2] * (region.y + gap.y)};
        stamp.tileset = fmt::format("{} {}", stamp.sprite->image.stem().string(), tile[0]);
        stamp.sprite->part = Box::at(stamp.sprite->part.position() + corner.rounded(), size.rounded());
        // An alternative's own flips turn only its picture. Its shapes are drawn to suit that.
        stamp.spritePlace = Affine::translation(its.point(key + "texture_origin") * -1) * painted *
                            tileFlips(its.flag(key + "flip_h", false), its.flag(key + "flip_v", false),
                                      its.flag(key + "transpose", false)) *
                            Affine::translation(size * -0.5);
        return stamp;
    }

private:
    /// A tile with shapes on several physics layers is on all their collision layers.
    void addShapes(GodotTileLayer::Stamp& stamp, const GodotProperties& source, const std::string& key,
                   const Affine& painted) const
    {
        LayerAndMask filter{0, 0};
        const std::string prefix = key + "physics_layer_";
        for (auto each = source.all().lower_bound(prefix);
             each != source.all().end() && each->first.starts_with(prefix); ++each) {
            const std::string& name = each->first;
            if (!name.ends_with("/points")) continue;
            const std::string layer = name.substr(key.size(), name.find('/', key.size()) - key.size());
            const bool oneWay = source.flag(name.substr(0, name.rfind('/')) + "/one_way", false);
            for (const GodotShape& piece : polygonShape(source.points(name))) {
                stamp.shapes.push_back({piece.shape, painted, oneWay});
                filter = {filter.layer | m_set.count(layer + "/collision_layer", 1),
                          filter.mask | m_set.count(layer + "/collision_mask", 1)};
            }
        }
        stamp.filter = filter;
    }

    const GodotProperties& m_set;
    GodotProject& m_project;
};

}  // namespace

std::vector<GodotTileLayer> tileLayersOfGodot4(const SceneNode& node, GodotProject& project)
{
    const GodotProperties& its = node.properties;
    const std::optional<GodotResource> set = project.resource(its.find("tile_set"));
    if (!set) return {};
    const Godot4TileSet tiles(set->properties, project);
    const Point size = set->properties.point("tile_size", {16, 16});
    std::vector<GodotTileLayer> layers;
    for (const auto& [name, data] : its.all()) {
        const bool isOneOfSeveral = name.starts_with("layer_") && name.ends_with("/tile_data");
        if (!isOneOfSeveral && name != "tile_map_data") continue;
        const std::string key = isOneOfSeveral ? name.substr(0, name.find('/') + 1) : "";
        if (!its.flag(key + "enabled", true)) continue;
        const CellWords words = isOneOfSeveral ? wordsOfInts(*data) : wordsOfBytes(*data);
        if (words.size() % wordsInACell != 0) data->fail(name + " ends in the middle of a cell");

        const std::string own = isOneOfSeveral ? its.text(key + "name") : "";
        GodotTileLayer& layer = layers.emplace_back(GodotTileLayer{.name = own.empty() ? node.name : own,
                                                                   .isSquare = set->properties.count("tile_shape") == 0,
                                                                   .cellSize = size,
                                                                   .cornerFromAnchor = size * -0.5,
                                                                   .anchorOf = middleOfCells(set->properties, size)});
        std::map<std::array<std::uint16_t, 4>, std::uint32_t> stamps;
        for (std::size_t at = 0; at < words.size(); at += wordsInACell) {
            const auto [known, isNew] =
                stamps.try_emplace({words[at + 2], words[at + 3], words[at + 4], words[at + 5]}, layer.stamps.size());
            if (isNew) layer.stamps.push_back(tiles.stampOf(known->first));
            if (!its.flag("collision_enabled", true)) layer.stamps.back().shapes.clear();
            layer.cells.push_back(
                {static_cast<std::int16_t>(words[at]), static_cast<std::int16_t>(words[at + 1]), known->second});
        }
    }
    return layers;
}

}  // namespace broadscope
