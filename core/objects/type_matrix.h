#pragma once

#include "core/objects/ids.h"

#include <algorithm>
#include <array>

namespace broadscope {

/// One cell of the matrix: two types, in either order.
class TypePair {
public:
    constexpr TypePair() = default;
    constexpr TypePair(TypeId a, TypeId b) : m_first(std::min(a, b)), m_second(std::max(a, b)) {}

    [[nodiscard]] constexpr TypeId first() const { return m_first; }
    [[nodiscard]] constexpr TypeId second() const { return m_second; }
    [[nodiscard]] constexpr bool includes(TypeId type) const { return type == m_first || type == m_second; }

    /// Returns the cell's index. The cells among the first `types` types have the indices below `cellCount(types)`.
    [[nodiscard]] constexpr std::size_t index() const { return cellCount(indexOf(m_second)) + indexOf(m_first); }
    static constexpr std::size_t cellCount(std::size_t types) { return types * (types + 1) / 2; }

    friend constexpr auto operator<=>(const TypePair&, const TypePair&) = default;

private:
    TypeId m_first{};
    TypeId m_second{};
};

template <typename Visit>
void forEachCell(std::size_t types, Visit visit)
{
    for (std::size_t first = 0; first < types; ++first) {
        for (std::size_t second = first; second < types; ++second) visit(TypePair(typeAt(first), typeAt(second)));
    }
}

/// Which types interact; none at first. Only half is stored, so it cannot be asymmetric.
class TypeMatrix {
public:
    [[nodiscard]] bool interacts(TypePair cell) const { return m_cells[cell.index()]; }
    [[nodiscard]] bool interactsWithAny(TypeId type) const { return m_partnerCounts[indexOf(type)] > 0; }

    void set(TypePair cell, bool on)
    {
        if (interacts(cell) == on) return;
        m_cells[cell.index()] = on;
        m_partnerCounts[indexOf(cell.first())] += on ? 1 : -1;
        m_partnerCounts[indexOf(cell.second())] += on ? 1 : -1;
    }

    friend bool operator==(const TypeMatrix&, const TypeMatrix&) = default;

private:
    std::bitset<TypePair::cellCount(limits::types)> m_cells;
    std::array<int, limits::types> m_partnerCounts{};
};

}  // namespace broadscope
