#include "core/formats/tiled/tiled_grid.h"

#include "core/base/enum_names.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace broadscope {

TiledGrid::TiledGrid(const TiledNode& map)
{
    constexpr auto names = nameList("orthogonal", "isometric", "staggered", "hexagonal", "oblique");
    const std::string name = map.has("orientation") ? map.text("orientation") : "orthogonal";
    const auto* const found = std::ranges::find(names, name);
    if (found == names.end())
        map.fail(fmt::format("the orientation {} is unknown{}", inQuotes(name), suggestion(name, names)));
    m_orientation = static_cast<Orientation>(found - names.begin());
    constexpr auto most = static_cast<std::int64_t>(limits::coordinate);
    m_tile = {static_cast<double>(map.integer("tilewidth", 1, most)),
              static_cast<double>(map.integer("tileheight", 1, most))};
    m_cell = MapShape::rectangle(m_tile);
    m_anchor = {0, m_tile.y};
    const auto [width, height] = m_tile;
    if (m_orientation == Orientation::Isometric) {
        // On an isometric map, both coordinates of an object use the tile's height as the size of a cell.
        m_projection = {
            {width / height / 2, 0.5}, {-width / height / 2, 0.5}, {std::trunc(map.number("height") * width / 2), 0}};
        m_cell = MapShape::through({{0, 0}, {width / 2, height / 2}, {0, height}, {-width / 2, height / 2}}, true);
        m_anchor = {-width / 2, height};
    } else if (m_orientation == Orientation::Oblique) {
        m_projection = {{1, map.number("skewy") / width}, {map.number("skewx") / height, 1}, {}};
        m_anchor = m_projection({0, height});
        m_cell = MapShape::through({{0, 0}, m_projection({width, 0}), m_projection(m_tile), m_anchor}, true);
    } else if (isStaggered()) {
        layOutStaggered(map);
    }
}

MapPiece TiledGrid::footprint(std::int32_t column, std::int32_t row, Point offset) const
{
    return m_cell.placedBy(Affine::translation(offset) * Affine::translation(cornerOf(column, row)));
}

Point TiledGrid::anchorOf(std::int32_t column, std::int32_t row) const
{
    return Affine::translation(cornerOf(column, row))(m_anchor);
}

Point TiledGrid::cornerOf(std::int32_t column, std::int32_t row) const
{
    if (!isStaggered())
        return m_projection({column * (m_orientation == Orientation::Isometric ? m_tile.y : m_tile.x), row * m_tile.y});
    const bool isOdd = (m_staggersColumns ? column : row) % 2 != 0;
    const Point shift = isOdd != m_staggersEven ? m_stagger : Point{};
    return {column * m_pitch.x + shift.x, row * m_pitch.y + shift.y};
}

/// Lays out a staggered or hexagonal map. A staggered map is a hexagonal one with a side length of zero. Halves are
/// truncated to whole numbers, as in Tiled.
void TiledGrid::layOutStaggered(const TiledNode& map)
{
    m_staggersColumns = map.text("staggeraxis") == "x";
    m_staggersEven = map.text("staggerindex") == "even";
    const double length = m_orientation == Orientation::Hexagonal ? map.number("hexsidelength") : 0;
    const Point side = m_staggersColumns ? Point{length, 0} : Point{0, length};
    const Point slope{std::trunc((m_tile.x - side.x) / 2), std::trunc((m_tile.y - side.y) / 2)};
    const Point step{slope.x + side.x, slope.y + side.y};
    const Point size{step.x + slope.x, step.y + slope.y};
    m_pitch = m_staggersColumns ? Point{step.x, size.y} : Point{size.x, step.y};
    m_stagger = m_staggersColumns ? Point{0, step.y} : Point{step.x, 0};
    m_anchor = {0, size.y};
    m_cell =
        m_staggersColumns
            ? MapShape::through(
                  {{0, slope.y}, {slope.x, 0}, {step.x, 0}, {size.x, slope.y}, {step.x, size.y}, {slope.x, size.y}},
                  true)
            : MapShape::through(
                  {{slope.x, 0}, {size.x, slope.y}, {size.x, step.y}, {slope.x, size.y}, {0, step.y}, {0, slope.y}},
                  true);
}

}  // namespace broadscope
