#include "core/formats/map/solid_mask.h"

#include "core/shapes/narrow_phase.h"

namespace broadscope {
namespace {

constexpr float mostMaskCells = 1e6F;
constexpr float mostMaskLine = 16'384;

int cellsAlong(float length, float side)
{
    return std::max(1, static_cast<int>(std::fmin(std::ceil(length / side), mostMaskLine)));
}

}  // namespace

SolidMask::SolidMask(const Box& bounds, float side)
    : m_bounds(bounds), m_side(std::max({side, 1.0F, std::sqrt(bounds.width * bounds.height / mostMaskCells),
                                         bounds.width / mostMaskLine, bounds.height / mostMaskLine})),
      m_columns(cellsAlong(bounds.width, m_side)), m_rows(cellsAlong(bounds.height, m_side)),
      m_sums(indexAt(m_columns, m_rows) + 1)
{}

void SolidMask::add(const Box& box)
{
    const auto [first, end] = spanOf(box);
    ++m_sums[indexAt(first.column, first.row)];
    --m_sums[indexAt(end.column, first.row)];
    --m_sums[indexAt(first.column, end.row)];
    ++m_sums[indexAt(end.column, end.row)];
}

void SolidMask::add(const LevelObject& object)
{
    const auto [first, end] = spanOf(object.box);
    const auto cells =
        static_cast<std::size_t>(end.column - first.column) * static_cast<std::size_t>(end.row - first.row);
    if (!object.trueShape || cells > m_shapeTestsLeft) return add(object.box);
    m_shapeTestsLeft -= cells;
    const shapes::PlacedShape shape = object.startShape();
    for (int row = first.row; row < end.row; ++row) {
        for (int column = first.column; column < end.column; ++column) {
            // The cell reaches a little upward, so that a level line along its top edge is in it.
            const Box cell = boxOf({column, row});
            if (shapes::overlaps(shape, shapes::PlacedShape(cell.movedBy({0, -m_side / 100})))) add(cell);
        }
    }
}

void SolidMask::finish()
{
    const auto sumUp = [this] {
        for (int row = 0; row <= m_rows; ++row) {
            std::int32_t across = 0;
            for (int column = 0; column <= m_columns; ++column) {
                across += m_sums[indexAt(column, row)];
                m_sums[indexAt(column, row)] = across + (row > 0 ? m_sums[indexAt(column, row - 1)] : 0);
            }
        }
    };
    sumUp();
    for (int row = m_rows; row >= 0; --row) {
        for (int column = m_columns; column >= 0; --column)
            m_sums[indexAt(column, row)] = row > 0 && column > 0 && m_sums[indexAt(column - 1, row - 1)] > 0 ? 1 : 0;
    }
    sumUp();
}

Box SolidMask::boxOf(Place place) const
{
    return Box::at(m_bounds.position() + Vec2{static_cast<float>(place.column), static_cast<float>(place.row)} * m_side,
                   {m_side, m_side});
}

float SolidMask::markedArea() const
{
    return static_cast<float>(m_sums[indexAt(m_columns, m_rows)]) * m_side * m_side;
}

bool SolidMask::isMarked(Place place) const
{
    return touches(boxOf(place));
}

bool SolidMask::touches(const Box& box) const
{
    const auto [first, end] = spanOf(box);
    return m_sums[indexAt(end.column, end.row)] - m_sums[indexAt(first.column, end.row)] >
           m_sums[indexAt(end.column, first.row)] - m_sums[indexAt(first.column, first.row)];
}

SolidMask::Span SolidMask::spanOf(const Box& box) const
{
    const auto along = [this](float from, float length, int count) {
        constexpr float sliver = 0.1F;
        const float first = std::floor(from / m_side + sliver);
        const float end = std::max(first + 1, std::ceil((from + length) / m_side - sliver));
        // `fmax` also turns what is not a number into 0.
        const auto within = [count](float cell) {
            return static_cast<int>(std::fmin(std::fmax(cell, 0.0F), static_cast<float>(count)));
        };
        return std::pair(within(first), std::max(within(first), within(end)));
    };
    const auto [left, right] = along(box.x - m_bounds.x, box.width, m_columns);
    const auto [top, bottom] = along(box.y - m_bounds.y, box.height, m_rows);
    return {{left, top}, {right, bottom}};
}

std::size_t SolidMask::indexAt(int column, int row) const
{
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(m_columns + 1) + static_cast<std::size_t>(column);
}

}  // namespace broadscope
