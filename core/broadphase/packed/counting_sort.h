#pragma once

#include <cstdint>
#include <span>

namespace broadscope::packed {

/// Replaces each key with its item's place in sorted order; equal keys keep their order. `starts` has one more than
/// there are possible keys, and is given the first place of each, counted from `first`. `ranks` is room for as many as
/// `keys`. Returns how many have the commonest key.
std::uint32_t turnKeysIntoPlaces(std::span<std::uint32_t> keys, std::span<std::uint32_t> starts, std::uint32_t first,
                                 std::uint32_t* ranks);

}  // namespace broadscope::packed
