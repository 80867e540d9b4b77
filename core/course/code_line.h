#pragma once

#include "core/analysis/walk.h"
#include "core/level/level.h"

#include <span>

namespace broadscope {

/// A kind of point at which stepping through a frame can stop. The first values are the phases, in their order.
enum class Moment : std::uint8_t { Inputs, Fire, Move, File, Search, React, Retire, Query, Rebuild, Reuse, Test, Pair };

constexpr auto namesOf(Moment /*tag*/)
{
    return nameList("inputs", "fire", "move", "file", "search", "react", "retire", "query", "rebuild", "reuse", "test",
                    "pair");
}

/// A line of a lesson's pseudo-code, and the moment at which it is highlighted.
struct CodeLine {
    std::string text;
    std::optional<Moment> moment;
    std::optional<FaultKind> with;     ///< It is shown only while this fault is on.
    std::optional<FaultKind> without;  ///< It is shown only while this fault is off.

    [[nodiscard]] bool isShownWith(const Faults& faults) const
    {
        return (!with || faults.contains(*with)) && (!without || !faults.contains(*without));
    }
};

/// Returns every moment that applies to a stop, most specific first. For example, a pair is also a test and a search.
std::vector<Moment> momentsOf(const Frame& frame, const WalkStop& stop);

/// Returns the index of the line that matches a stop most specifically, or nothing if no line matches.
std::optional<std::size_t> currentLine(std::span<const CodeLine> code, const Frame& frame, const WalkStop& stop);

}  // namespace broadscope
