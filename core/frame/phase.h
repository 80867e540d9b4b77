#pragma once

#include "core/base/enum_names.h"

#include <cstdint>

namespace broadscope {

/// The parts of a step, in the order that they run.
enum class Phase : std::uint8_t { Inputs, Fire, Move, File, FindPairs, React, Retire };

constexpr auto namesOf(Phase /*tag*/)
{
    return nameList("inputs and script", "weapons fire", "move and edges", "file in the grid", "find pairs",
                    "reactions", "retire bullets");
}

using PhaseMicroseconds = std::array<std::uint32_t, namesOf(Phase{}).size()>;

}  // namespace broadscope
