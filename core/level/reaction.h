#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"
#include "core/level/extras.h"

namespace broadscope {

/// "First" and "second" are the types of the matrix cell, in its own order.
enum class ReactionKind : std::uint8_t { Report, Block, Bounce, DeactivateFirst, DeactivateSecond, DeactivateBoth };

constexpr auto namesOf(ReactionKind /*tag*/)
{
    return nameList("report", "block", "bounce", "deactivate-first", "deactivate-second", "deactivate-both");
}

/// What the pairs of one matrix cell do. In a cell without one, bodies are solid and other pairs are only reported.
struct Reaction {
    ReactionKind kind = ReactionKind::Report;
    Frames respawn = 0;  ///< Until a deactivated object is back at its start. 0: never.
    Extras extras;

    [[nodiscard]] bool deactivates() const { return kind >= ReactionKind::DeactivateFirst; }

    /// The same reaction, for the two types taken the other way round.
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
