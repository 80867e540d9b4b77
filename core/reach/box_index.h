#pragma once

#include "core/geometry/box.h"

#include <cstdint>
#include <map>
#include <vector>

namespace broadscope {

/// A square of a grid that starts at the origin.
struct Square {
    std::int32_t column = 0;
    std::int32_t row = 0;

    static Square at(Vec2 point, float side)
    {
        const auto along = [side](float value) {
            return static_cast<std::int32_t>(std::clamp(std::floor(value / side), -1e9F, 1e9F));
        };
        return {along(point.x), along(point.y)};
    }

    [[nodiscard]] Box box(float side) const
    {
        return {static_cast<float>(column) * side, static_cast<float>(row) * side, side, side};
    }
    friend constexpr auto operator<=>(const Square&, const Square&) = default;
};

/// Finds the boxes near an area, among many that never move.
class BoxIndex {
public:
    explicit BoxIndex(float side) : m_side(side) {}

    /// Boxes are numbered from 0, in the order in which they are added.
    void add(const Box& box);

    /// Returns the numbers of the boxes that overlap or touch an area, in order.
    [[nodiscard]] std::vector<std::size_t> near(const Box& area) const;

private:
    float m_side;
    std::vector<Box> m_boxes;
    std::map<Square, std::vector<std::size_t>> m_squares;
    std::vector<std::size_t> m_large;  ///< These would fill too many squares.
};

}  // namespace broadscope
