#include "core/formats/godot/tile_layer.h"

namespace broadscope {
namespace {

Affine cellAxesOf(const GodotProperties& node, Point size)
{
    constexpr std::uint32_t isometric = 1;
    constexpr std::uint32_t custom = 2;
    if (node.count("mode") == isometric) return {size * 0.5, {-size.x / 2, size.y / 2}, {}};
    return node.count("mode") == custom ? transformIn(node.find("cell_custom_transform"))
                                        : Affine::scale(size.x, size.y);
}

/// Returns the transform from a tile's image to its cell's anchor.
Affine placeInCell(const GodotProperties& node, Point cellSize, Point size, std::uint32_t word)
{
    const auto hasBit = [word](unsigned bit) { return (word >> bit & 1U) != 0; };
    const Point shown = hasBit(31) ? Point{size.y, size.x} : size;
    const Point middle = (node.flag("centered_textures", false) ? cellSize : shown) * 0.5;
    return Affine::translation(middle) * tileFlips(hasBit(29), hasBit(30), hasBit(31)) *
           Affine::translation(size * -0.5);
}

/// Returns the tile that a cell's second and third numbers give: its id and flips, and its place in an autotile.
GodotTileLayer::Stamp stampOfGodot3(const GodotProperties& node, const GodotProperties& set, GodotProject& project,
                                    Point cellSize, std::pair<std::uint32_t, std::uint32_t> words)
{
    const std::uint32_t id = words.first & 0x1fffffffU;
    const std::string key = std::to_string(id) + '/';
    const bool isSingle = set.count(key + "tile_mode") == 0;
    const Point within =
        isSingle ? Point{}
                 : Point{static_cast<double>(words.second & 0xffffU), static_cast<double>(words.second >> 16U)};
    Box part = set.rect(key + "region");
    if (!isSingle) {
        const Point size = set.point(key + "autotile/tile_size", {64, 64});
        const double spacing = set.number(key + "autotile/spacing");
        part = Box::at(part.position() + Point{within.x * (size.x + spacing), within.y * (size.y + spacing)}.rounded(),
                       size.rounded());
    }
    const Affine place = placeInCell(node, cellSize, part.width > 0 ? Point::of(part.size()) : cellSize, words.first);
    GodotTileLayer::Stamp stamp{.tileset = set.text(key + "name"),
                                .id = isSingle ? 0 : (words.second >> 16U) * 100 + (words.second & 0xffffU),
                                .sprite = project.textureOf(set.find(key + "texture")),
                                .spritePlace = place * Affine::translation(set.point(key + "tex_offset")),
                                .filter = {node.count("collision_layer", 1), node.count("collision_mask", 1)}};
    // A tile is called after its image until someone names it.
    if (stamp.tileset.find('.') == std::string::npos) stamp.name = stamp.tileset;
    if (stamp.sprite && part.width > 0) stamp.sprite->part = part.movedBy(stamp.sprite->part.position());

    const GodotValue* list = set.find(key + "shapes");
    if (list == nullptr) return stamp;
    for (const GodotValue& entry : list->items) {
        const GodotValue* at = entry["autotile_coord"];
        if (!isSingle && (at == nullptr || at->numbers != std::vector{within.x, within.y})) continue;
        const std::optional<GodotResource> resource = project.resource(entry.type.empty() ? entry["shape"] : &entry);
        const GodotValue* oneWay = entry["one_way"];
        for (const GodotShape& piece : resource ? shapesOfResource(*resource) : std::vector<GodotShape>())
            stamp.shapes.push_back({piece.shape, place * transformIn(entry["shape_transform"]) * piece.place,
                                    oneWay != nullptr && oneWay->text == "true"});
    }
    return stamp;
}

}  // namespace

std::vector<GodotTileLayer> tileLayersOfGodot3(const SceneNode& node, GodotProject& project)
{
    const GodotProperties& its = node.properties;
    const std::optional<GodotResource> set = project.resource(its.find("tile_set"));
    const GodotValue* data = its.find("tile_data");
    if (!set || data == nullptr) return {};
    const std::size_t stride = its.count("format") == 0 ? 2 : 3;
    if (data->numbers.size() % stride != 0) data->fail("tile_data ends in the middle of a cell");

    constexpr std::uint32_t noHalfOffset = 2;
    const std::uint32_t halfOffset = its.count("cell_half_offset", noHalfOffset);
    const Point size = its.point("cell_size", {64, 64});
    const Affine axes = cellAxesOf(its, size);
    // An image is drawn from the top-left corner of its cell's bounds.
    const Point corner{std::min({0.0, axes.across.x, axes.down.x}), std::min({0.0, axes.across.y, axes.down.y})};
    GodotTileLayer layer{
        .name = node.name, .isSquare = its.count("mode") == 0 && halfOffset == noHalfOffset, .cellSize = size};
    layer.anchorOf = [=](std::int32_t column, std::int32_t row) {
        const double shift = halfOffset > noHalfOffset ? -0.5 : 0.5;
        const bool shiftsRow = halfOffset % 3 == 0 && row % 2 != 0;
        const bool shiftsColumn = halfOffset % 3 == 1 && column % 2 != 0;
        return axes({column + (shiftsRow ? shift : 0), row + (shiftsColumn ? shift : 0)}) + corner;
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> stamps;
    for (std::size_t at = 0; at < data->numbers.size(); at += stride) {
        const std::uint32_t place = bitsOfPacked(data->numbers[at]);
        const std::pair words(bitsOfPacked(data->numbers[at + 1]),
                              stride == 3 ? bitsOfPacked(data->numbers[at + 2]) : 0);
        const auto [known, isNew] = stamps.try_emplace(words, layer.stamps.size());
        if (isNew) layer.stamps.push_back(stampOfGodot3(its, set->properties, project, size, words));
        layer.cells.push_back(
            {static_cast<std::int16_t>(place), static_cast<std::int16_t>(place >> 16U), known->second});
    }
    return {std::move(layer)};
}

}  // namespace broadscope
