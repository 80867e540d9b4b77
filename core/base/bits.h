#pragma once

#include <bit>
#include <cstdint>

namespace broadscope {

/// A mask of up to 64 yes-or-no answers. Selecting items with a mask avoids a hard-to-predict branch on each item, and
/// avoids writes whose address depends on the answers, which stall some processors.
using Bits = std::uint64_t;

constexpr std::size_t bitsAtOnce = 64;

constexpr Bits bitIf(bool condition, std::size_t place)
{
    return static_cast<Bits>(condition) << place;
}

template <typename Visit>
[[gnu::always_inline]] inline void forEachBit(Bits bits, Visit visit)
{
    for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

}  // namespace broadscope
