#include "core/reach/box_index.h"

namespace broadscope {

void BoxIndex::add(const Box& box)
{
    constexpr float mostSquares = 256;
    const std::size_t number = m_boxes.size();
    m_boxes.push_back(box);
    if ((box.width / m_side + 1) * (box.height / m_side + 1) > mostSquares) return m_large.push_back(number);
    const Square first = Square::at(box.position(), m_side);
    const Square last = Square::at(box.position() + box.size(), m_side);
    for (std::int32_t column = first.column; column <= last.column; ++column) {
        for (std::int32_t row = first.row; row <= last.row; ++row) m_squares[{column, row}].push_back(number);
    }
}

std::vector<std::size_t> BoxIndex::near(const Box& area) const
{
    std::vector<std::size_t> found = m_large;
    const Square first = Square::at(area.position(), m_side);
    const Square last = Square::at(area.position() + area.size(), m_side);
    // It steps over empty columns and rows, so a huge area costs no more than the squares that are in use.
    for (auto each = m_squares.lower_bound(first); each != m_squares.end() && each->first.column <= last.column;) {
        const auto [column, row] = each->first;
        if (row < first.row || row > last.row) {
            each = m_squares.lower_bound({row < first.row ? column : column + 1, first.row});
            continue;
        }
        found.insert(found.end(), each->second.begin(), each->second.end());
        ++each;
    }
    std::erase_if(found, [&](std::size_t number) {
        const Box& box = m_boxes[number];
        return box.x > area.right() || box.right() < area.x || box.y > area.bottom() || box.bottom() < area.y;
    });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace broadscope
