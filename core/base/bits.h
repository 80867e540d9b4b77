#pragma once

#include <bit>
#include <cstdint>

namespace broadscope {

/// Up to 64 yes-or-no answers. Choosing among many items this way needs no branch on each, which would often be
/// guessed wrong, and no write to a place that depends on the answers, which some processors wait for.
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
