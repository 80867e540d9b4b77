#include "core/broadphase/packed/counting_sort.h"

#include <algorithm>
#include <utility>

namespace broadscope::packed {

std::uint32_t turnKeysIntoPlaces(std::span<std::uint32_t> keys, std::span<std::uint32_t> starts, std::uint32_t first,
                                 std::uint32_t* ranks)
{
    std::ranges::fill(starts, 0);
    std::size_t i = 0;
    // Four are read before any is counted, or each read would wait to learn where the last count was written.
    for (; i + 4 <= keys.size(); i += 4) {
        const std::uint32_t a = keys[i];
        const std::uint32_t b = keys[i + 1];
        const std::uint32_t c = keys[i + 2];
        const std::uint32_t d = keys[i + 3];
        ranks[i] = starts[a]++;
        ranks[i + 1] = starts[b]++;
        ranks[i + 2] = starts[c]++;
        ranks[i + 3] = starts[d]++;
    }
    for (; i < keys.size(); ++i) ranks[i] = starts[keys[i]]++;

    std::uint32_t commonest = 0;
    for (std::uint32_t& start : starts) {
        commonest = std::max(commonest, start);
        first += std::exchange(start, first);
    }
    for (i = 0; i < keys.size(); ++i) keys[i] = starts[keys[i]] + ranks[i];
    return commonest;
}

}  // namespace broadscope::packed
