#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace broadscope::packed {

constexpr float stepMaker = 0x1.8p23F;

/// Returns the nearest whole number, plus `stepOfZero`. Adding a large float leaves that in the low bits, with no
/// conversion and no branch. Beyond four million the steps grow longer, but a larger value never gives a smaller step,
/// which is all that a search relies on.
constexpr std::int32_t stepOf(float value)
{
    return std::max(0, std::bit_cast<std::int32_t>(value + stepMaker));
}

constexpr std::int32_t stepOfZero = stepOf(0);

}  // namespace broadscope::packed
