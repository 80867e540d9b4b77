#pragma once

#include "core/formats/map/map_shape.h"
#include "core/formats/tiled/tiled_file.h"

namespace broadscope {

/// Converts a map's cell and object coordinates to Tiled's screen space.
class TiledGrid {
public:
    enum class Orientation : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

    explicit TiledGrid(const TiledNode& map);

    [[nodiscard]] Orientation orientation() const { return m_orientation; }
    [[nodiscard]] Point tileSize() const { return m_tile; }

    /// Returns the transform from object coordinates to the screen.
    [[nodiscard]] const Affine& projection() const { return m_projection; }

    /// Returns a cell's outline: a rectangle, a diamond, a hexagon or a parallelogram.
    [[nodiscard]] MapPiece footprint(std::int32_t column, std::int32_t row, Point offset) const;

    /// Returns the point at which the bottom-left corner of a cell's tile is drawn.
    [[nodiscard]] Point anchorOf(std::int32_t column, std::int32_t row) const;

private:
    [[nodiscard]] bool isStaggered() const
    {
        return m_orientation == Orientation::Staggered || m_orientation == Orientation::Hexagonal;
    }
    [[nodiscard]] Point cornerOf(std::int32_t column, std::int32_t row) const;
    void layOutStaggered(const TiledNode& map);

    Orientation m_orientation = Orientation::Orthogonal;
    Point m_tile;
    Affine m_projection;
    MapShape m_cell;  ///< A cell's outline, relative to `cornerOf`.
    Point m_anchor;   ///< A tile's bottom-left corner, relative to `cornerOf`.
    Point m_pitch;
    Point m_stagger;
    bool m_staggersColumns = false;
    bool m_staggersEven = false;
};

}  // namespace broadscope
