#pragma once

#include "core/base/enum_names.h"

#include <cstdint>

namespace broadscope {

/// The words that say what kind of thing a game's object is. It has at most one of the first three.
enum class BodyWord : std::uint8_t { Static, Kinematic, Dynamic, Sensor };

constexpr auto namesOf(BodyWord /*tag*/)
{
    return nameList("static", "kinematic", "dynamic", "sensor");
}

/// The pairs of words that an engine never tests.
class NeverList {
public:
    constexpr void add(BodyWord a, BodyWord b)
    {
        m_cells = static_cast<std::uint16_t>(m_cells | bitOf(a, b) | bitOf(b, a));
    }
    [[nodiscard]] constexpr bool holds(BodyWord a, BodyWord b) const { return (m_cells & bitOf(a, b)) != 0; }
    [[nodiscard]] constexpr bool empty() const { return m_cells == 0; }

    /// Calls `visit(a, b)` once for each pair.
    template <typename Visit>
    void forEach(Visit visit) const
    {
        for (unsigned a = 0; a < words; ++a) {
            for (unsigned b = a; b < words; ++b) {
                if (holds(static_cast<BodyWord>(a), static_cast<BodyWord>(b)))
                    visit(static_cast<BodyWord>(a), static_cast<BodyWord>(b));
            }
        }
    }

    friend constexpr bool operator==(NeverList, NeverList) = default;

private:
    static constexpr unsigned words = 4;

    static constexpr unsigned bitOf(BodyWord a, BodyWord b)
    {
        return 1U << (static_cast<unsigned>(a) * words + static_cast<unsigned>(b));
    }

    std::uint16_t m_cells = 0;
};

}  // namespace broadscope
