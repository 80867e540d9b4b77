#pragma once

#include "core/analysis/walk.h"

#include <span>

namespace broadscope {

/// A kind of stop on a walk through a frame. The first are the phases, in their order.
enum class Moment : std::uint8_t { Inputs, Fire, Move, File, Search, React, Retire, Query, Rebuild, Reuse, Test, Pair };

constexpr auto namesOf(Moment /*tag*/)
{
    return nameList("inputs", "fire", "move", "file", "search", "react", "retire", "query", "rebuild", "reuse", "test",
                    "pair");
}

struct CodeLine {
    std::string text;
    std::optional<Moment> moment;
};

/// All that a stop is, the most exact first: a pair is also a test, and part of the search.
std::vector<Moment> momentsOf(const Frame& frame, const WalkStop& stop);

/// The line that fits the stop most exactly. Nothing if the code leaves that phase out.
std::optional<std::size_t> currentLine(std::span<const CodeLine> code, const Frame& frame, const WalkStop& stop);

}  // namespace broadscope
