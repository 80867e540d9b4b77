#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"
#include "core/level/extras.h"

namespace broadscope {

/// What happens to a pair. "First" and "second" refer to the matrix cell's two types, in the cell's order.
enum class ReactionKind : std::uint8_t { Report, Block, Bounce, DeactivateFirst, DeactivateSecond, DeactivateBoth };

constexpr auto namesOf(ReactionKind /*tag*/)
{
    return nameList("report", "block", "bounce", "deactivate-first", "deactivate-second", "deactivate-both");
}

/// The reaction to the pairs of one matrix cell. If a cell has none, bodies are solid and other pairs are only
/// reported.
struct Reaction {
    ReactionKind kind = ReactionKind::Report;
    /// The number of frames until a deactivated object returns at its start. 0 means never.
    Frames respawn = 0;
    Extras extras;

    [[nodiscard]] bool deactivates() const { return kind >= ReactionKind::DeactivateFirst; }

    /// Returns the same reaction with the two types swapped.
    [[nodiscard]] Reaction mirrored() const
    {
        Reaction result = *this;
        if (kind == ReactionKind::DeactivateFirst) result.kind = ReactionKind::DeactivateSecond;
        if (kind == ReactionKind::DeactivateSecond) result.kind = ReactionKind::DeactivateFirst;
        return result;
    }

    friend bool operator==(const Reaction&, const Reaction&) = default;
};

}  // namespace broadscope
