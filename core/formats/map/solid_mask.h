#pragma once

#include "core/level/level_object.h"

#include <vector>

namespace broadscope {

/// A coarse picture of where a map is blocked. A cell is marked if anything covers more than a sliver of it.
class SolidMask {
public:
    struct Place {
        int column = 0;
        int row = 0;
    };

    /// Cells are `side` pixels wide, or wider if there would be more than a million.
    SolidMask(const Box& bounds, float side);

    void add(const Box& box);
    void add(const LevelObject& object);
    /// Call this after the last `add`, and before any question.
    void finish();

    [[nodiscard]] int columns() const { return m_columns; }
    [[nodiscard]] int rows() const { return m_rows; }
    [[nodiscard]] float side() const { return m_side; }
    [[nodiscard]] Box boxOf(Place place) const;
    [[nodiscard]] float markedArea() const;
    /// Returns false outside the bounds.
    [[nodiscard]] bool isMarked(Place place) const;
    /// Returns true if any cell under the box is marked.
    [[nodiscard]] bool touches(const Box& box) const;

private:
    /// The cells under a box, from `first` up to but not including `end`.
    struct Span {
        Place first;
        Place end;
    };

    [[nodiscard]] Span spanOf(const Box& box) const;
    [[nodiscard]] std::size_t indexAt(int column, int row) const;

    Box m_bounds;
    float m_side;
    int m_columns;
    int m_rows;
    /// Until `finish`, the difference of each cell's cover from its neighbours', so that a box of any size takes four
    /// writes. After it, the number of marked cells above and to the left, so that any box takes four reads.
    std::vector<std::int32_t> m_sums;
    std::size_t m_shapeTestsLeft = 2'000'000;
};

}  // namespace broadscope
