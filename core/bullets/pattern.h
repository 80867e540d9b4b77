#pragma once

#include "core/base/enum_names.h"
#include "core/geometry/vec2.h"

#include <cstdint>

namespace broadscope {

enum class PatternKind : std::uint8_t { Single, Spread, Ring, Spiral };

constexpr auto namesOf(PatternKind /*tag*/)
{
    return nameList("single", "spread", "ring", "spiral");
}

/// The bullets that one pull of the trigger sends out.
struct Pattern {
    static constexpr std::uint32_t mostBullets = 1000;

    PatternKind kind = PatternKind::Single;
    std::uint32_t count = 3;  ///< Bullets in a spread or a ring; arms of a spiral.
    float angle = 30;         ///< Degrees: a spread's whole width, or how far a spiral turns between pulls.

    [[nodiscard]] std::uint32_t bullets() const { return kind == PatternKind::Single ? 1 : count; }

    /// Returns the velocity of bullet `index` on trigger pull `pull`. Both count from 0.
    [[nodiscard]] Vec2 velocityOf(Vec2 aim, std::uint32_t index, std::uint64_t pull) const
    {
        const auto place = static_cast<float>(index);
        const auto all = static_cast<float>(count);
        switch (kind) {
        case PatternKind::Single: break;
        case PatternKind::Spread: return count > 1 ? turned(aim, angle * (place / (all - 1) - 0.5F)) : aim;
        case PatternKind::Ring: return turned(aim, 360 * place / all);
        case PatternKind::Spiral:
            return turned(aim,
                          360 * place / all + static_cast<float>(std::fmod(static_cast<double>(pull) * angle, 360)));
        }
        return aim;
    }

    friend constexpr bool operator==(const Pattern&, const Pattern&) = default;
};

}  // namespace broadscope
